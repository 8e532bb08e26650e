package motor

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/level"
)

const (
	sheer = collide.Sheer // the Y of a normal below which a surface is a plain wall
	// slopeLeeway, in the Y of a normal, keeps a ramp of exactly the limit walkable
	// though its vertices were rounded. At 45 degrees it is 0.04 degrees.
	slopeLeeway = 5e-4
)

// footing is where a capsule stood before it moved. Steps and drops are measured
// between points of contact, since round feet hang below an edge that they stand on.
type footing struct {
	center geom.Vec3 // of the lower sphere
	normal geom.Vec3
	height float64 // of the contact
}

// mark is footing without the copy, which would stall a stride.
func (m *Motor) mark(f *footing) {
	normal := m.frame.In(m.Ground.Normal)
	if !(normal.Y > sheer) || !m.Ground.Firm {
		normal = up
	}
	f.center, f.normal, f.height = m.at, normal, m.at.Y-m.Config.Radius+float64(m.Ground.Foothold)
}

func (m *Motor) footing() (f footing) {
	m.mark(&f)
	return f
}

// riseTo returns how much higher than the footing its plane is at p.
func (m *Motor) riseTo(from *footing, p geom.Vec3) float64 {
	return rise(from.normal, p.Sub(from.center).AddScaled(from.normal, m.radius))
}

// stepLimit returns the height of the highest contact at p that is one step from a footing.
func (m *Motor) stepLimit(from *footing, p geom.Vec3) float64 {
	return from.height + geom.Max(m.riseTo(from, p), 0) + geom.Max(m.Config.StepHeight, m.skin) + m.leeway()
}

// snapsTo reports whether ground at p is near enough below a footing. The capsule
// meets it up to a radius from the foot of the drop, where a slope is lower.
func (m *Motor) snapsTo(from *footing, p, normal geom.Vec3) bool {
	short := from.height - m.snapDistance() - p.Y
	return short <= 0 || short+geom.Min(m.riseTo(from, p), 0) <= m.radius*flat(normal).Len()/normal.Y
}

// snapDistance is never so short that gently rolling ground would be lost.
func (m *Motor) snapDistance() float64 {
	return geom.Max(m.Config.SnapDistance, m.footReach()) + m.leeway()
}

// descend lowers the capsule by at most depth on to ground. It slips past steep
// surfaces, by at most sideways. If it finds none it stays where it was, in the air.
func (m *Motor) descend(from *footing, depth, sideways float64) {
	start, travel := m.at, up.Scale(-depth)
	var steep planes
	var c contact
	m.Ground, m.slipped = Ground{}, false
	for range maxSlides {
		before := m.at
		if !m.advanceSoon(float64(m.radius*0.2)/travel.Len(), travel, &c) {
			break
		}
		if m.at.Distance(before) > m.graze {
			steep = planes{} // they may have been left behind
		}
		if m.standOn(&c, from) {
			return
		}
		if m.walkable(&c) {
			break
		}
		steep.add(&c)
		m.slipped, m.slope = true, c.Normal
		if m.standBetween(&steep, &c) {
			return
		}
		if m.at.Y > start.Y-m.skin {
			m.slipOn(&c, &steep)
		}
		downhill := steep.allow(up.Neg())
		if downhill.Y >= 0 {
			break
		}
		travel = downhill.Scale(geom.Min((start.Y-depth-m.at.Y)/downhill.Y, (sideways+m.skin)/(flat(downhill).Len()+hair)))
	}
	m.at = start
}

// standOn makes a contact the ground, if a capsule that comes from a footing can stand on it.
func (m *Motor) standOn(c *contact, from *footing) bool {
	if c.owner == ownerFence || c.Normal.Y <= sheer {
		return false
	}
	if m.walkable(c) {
		if m.at.Y < from.center.Y-m.footReach() && !m.snapsTo(from, c.Point, c.Normal) {
			return false
		}
		m.standAt(c)
		return true
	}

	// The rest is for a capsule that is part of the way up or down a step.
	falling := m.at.Y < from.center.Y-m.hair
	if m.treadAt(c) == nil {
		if !m.isBevel(c, from, falling) {
			return false
		}
		m.stand(c.owner, c.index, up, from.height) // a bevel earns no height of its own
		return true
	}
	if c.Point.Y > m.stepLimit(from, c.Point) || !m.snapsTo(from, c.Point, up) ||
		falling && !m.hasFloorBeyond(c, &footing{m.at, up, c.Point.Y}) {
		return false
	}
	m.standAt(c)
	return true
}

// isBevel reports whether a steep contact that has no tread is the side of a step.
func (m *Motor) isBevel(c *contact, from *footing, falling bool) bool {
	if m.isStep(c, from) {
		return !falling || m.hasFloorBeyond(c, from)
	}
	// One who is part of the way up a boulder stays there when it turns out too high.
	raised := from.center.Y-m.radius > from.height+m.leeway()
	return raised && c.Point.Y <= m.stepLimit(from, c.Point) && m.hasFloorBeyond(c, from)
}

// treadAt returns a walkable triangle that a contact lies on, or nil. Where
// triangles share an edge, the sweep may have found any of them.
func (m *Motor) treadAt(c *contact) *collide.Triangle {
	if c.Face {
		return nil
	}
	near := m.along(c.Point, geom.Vec3{}, m.graze)
	for i := range near {
		if t := &near[i]; m.isTread(t, c.Point) {
			return t
		}
	}
	return nil
}

func (m *Motor) isTread(t *collide.Triangle, p geom.Vec3) bool {
	return m.isFloor(t) && t.Holds(p, m.graze)
}

// standAt makes a contact the ground. On an edge, the ground is the walkable face that ends there.
func (m *Motor) standAt(c *contact) {
	if c.face.Y >= m.limit(c.owner, c.index) {
		m.stand(c.owner, c.index, c.face, c.Point.Y)
	} else if tread := m.treadAt(c); tread != nil {
		m.stand(tread.Owner, tread.Index, tread.Upward(), c.Point.Y)
	} else {
		m.stand(c.owner, c.index, up, c.Point.Y)
	}
}

// standBetween makes steep planes the ground if they hold the capsule up; c is the last of them.
func (m *Motor) standBetween(steep *planes, c *contact) bool {
	normal, holds := steep.cradle(m.limit(c.owner, c.index))
	if holds = holds && c.owner != ownerFence; holds {
		m.stand(c.owner, c.index, normal, m.at.Y-m.radius)
	}
	return holds
}

func (m *Motor) stand(owner, index int32, normal geom.Vec3, height float64) {
	m.setGround(owner, index, normal)
	m.Ground.Firm, m.Ground.Foothold = true, float32(height-m.at.Y+m.Config.Radius)
}

// slipOn notes a contact that is too steep to stand on. In a gully of several planes, the slope
// is that of the way down. A plain wall counts only as one side of a gully.
func (m *Motor) slipOn(c *contact, touched *planes) {
	sloping := c.Normal.Y > sheer
	if c.owner == ownerFence || !sloping && !m.Ground.Steep {
		return
	}
	if sloping {
		m.setGround(c.owner, c.index, c.Normal)
		m.Ground.Steep = true
	}
	if touched.count < 2 {
		return
	}
	if gully, _ := touched.cradle(m.limit(c.owner, c.index)); gully.Y > sheer {
		if m.Ground.Normal = m.frame.Out(gully).Add(geom.Vec3{}); touched.faceEachOther() {
			m.Ground.Foothold = float32(m.skin)
		}
	}
}

// findSteep keeps Ground true for a capsule without firm ground that has been moved.
func (m *Motor) findSteep() {
	if !m.Ground.Steep {
		return
	}
	var c contact
	start := m.at
	m.Ground = Ground{}
	if _, hit := m.advance(up.Scale(-m.footReach()), &c); hit && !m.walkable(&c) {
		m.slipOn(&c, new(planes))
	}
	m.at = start
}

func (m *Motor) setGround(owner, index int32, normal geom.Vec3) {
	g := &m.Ground
	g.Normal = m.frame.Out(normal).Add(geom.Vec3{}) // turns -0 into 0
	g.Triangle, g.Surface = index, level.Surface(m.shape(owner).Surface(index))
	g.Foothold, g.Mover, g.Firm, g.Steep = 0, 0, false, false
	if owner != ownerLevel {
		g.Mover = m.mover(owner).ID
	}
}
