package motor

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// Touch is a surface that was in the capsule's way.
type Touch struct {
	Point, Normal geom.Vec3
	Speed         float64  // at which the capsule closed on it
	Mover         level.ID // 0 for the level, or a Fence's Of
	Triangle      int32
	Surface       level.Surface
}

// meet records that something is in the capsule's way.
func (m *Motor) meet(c *contact) {
	m.met, m.receding = true, geom.Vec3{}
	if c.owner >= 0 || m.Carried != (geom.Vec3{}) && c.owner == ownerLevel {
		m.receding = m.velocityOf(c.owner, c.Point)
	}
	m.noteCorner()
	if m.Config.KeepTouches && (c.owner != ownerFence || m.Fences[c.index].Of != 0) {
		m.noteTouch(c)
	}
}

// velocityOf returns how fast the level or a mover is moving at a point, relative to Carried.
func (m *Motor) velocityOf(owner int32, point geom.Vec3) geom.Vec3 {
	const rounding = 1e-7 // metres per second
	velocity := m.Carried.Neg()
	if owner != ownerLevel {
		var own geom.Vec3
		if m.has(space.Platforms) { // or it is a piece, and need not be read
			own = m.mover(owner).VelocityAt(m.frame.Origin.Add(m.frame.Out(point)), m.Seconds)
		}
		velocity = velocity.Add(own)
	}
	if velocity.Dot(velocity) < rounding*rounding {
		return geom.Vec3{}
	}
	return m.frame.In(velocity)
}

// noteTouch lists a contact once, however many strides and attempts meet it.
func (m *Motor) noteTouch(c *contact) {
	const (
		alike = 0.95 // the cosine of the angle within which two normals are of one surface
		most  = 16
	)
	point := c.Point
	touch := Touch{Normal: m.frame.Out(c.Normal), Speed: geom.Max(m.receding.Sub(m.frame.In(m.Velocity)).Dot(c.Normal), 0), Triangle: -1}
	if c.owner == ownerFence {
		touch.Mover, point = m.Fences[c.index].Of, m.at.AddScaled(c.Normal, -m.radius)
	} else if touch.Triangle, touch.Surface = c.index, level.Surface(m.shape(c.owner).Surface(c.index)); c.owner != ownerLevel {
		touch.Mover = m.mover(c.owner).ID
	}
	touch.Point = m.frame.Origin.Add(m.frame.Out(point))
	for i := range m.Touches {
		if known := &m.Touches[i]; known.Mover == touch.Mover && known.Normal.Dot(touch.Normal) > alike {
			return
		}
	}
	if len(m.Touches) < most {
		m.Touches = append(m.Touches, touch)
	}
}
