package motor

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/level"
)

// underfoot is the triangle on which a glide has last set a capsule down. It is forgotten when any piece changes.
type underfoot struct {
	triangle collide.Stored
	owner    int32
	mover    level.ID // or 0
	surface  level.Surface
	known    bool
	still    bool // it is the level's or a piece's
	inPlace  bool // it is still, and its shape's axes are the world's
}

// KnowsStill reports whether the cache can tell that a mover is a piece.
func (m *Motor) KnowsStill(id level.ID) bool {
	c := m.Cache
	return c.ground.known && c.ground.still && c.ground.mover == id && c.seen == m.Movers.changes.count
}

// recallGround returns the triangle of the ground, if the cache has it.
func (m *Motor) recallGround() *collide.Triangle {
	if m.Cache == nil || m.oneWays {
		return nil
	}
	u := &m.Cache.ground
	switch {
	case !u.known || u.triangle.Index != m.Ground.Triangle || u.mover != m.Ground.Mover:
		return nil
	case u.inPlace:
		u.triangle.Place(&m.ground, &m.frame, u.owner)
	case m.Movers.collides(u.owner, u.mover) && m.shape(u.owner) == m.Cache.groundShape:
		frame := m.frame.Within(m.mover(u.owner).Pose)
		u.triangle.Place(&m.ground, &frame, u.owner)
	default:
		return nil
	}
	return &m.ground
}

// rememberGround is for standOnGround, and the next recallGround.
func (m *Motor) rememberGround(t *collide.Triangle) {
	m.ground.Normal, m.ground.Index, m.ground.Owner = t.Normal, t.Index, t.Owner
	if m.Cache == nil {
		return
	}
	u, shape := &m.Cache.ground, m.shape(t.Owner)
	shape.Store(&u.triangle, t)
	u.owner, u.mover, u.surface, u.known, u.still, u.inPlace = t.Owner, 0, level.Surface(shape.Surface(t.Index)), true, true, true
	if t.Owner != ownerLevel {
		mover := m.mover(t.Owner)
		u.mover, u.still, u.inPlace, m.Cache.groundShape = mover.ID, mover.IsStill(), mover.IsStill() && mover.isInPlace(), shape
	}
}

// standOnGround is stand for the triangle that was last recalled or remembered.
func (m *Motor) standOnGround(height float64) {
	if t := &m.ground; m.Cache == nil {
		m.stand(t.Owner, t.Index, t.Upward(), height)
		return
	}
	g, u := &m.Ground, &m.Cache.ground
	g.Normal, g.Foothold = m.frame.Out(m.ground.Upward()).Add(geom.Vec3{}), float32(height-m.at.Y+m.Config.Radius)
	g.Triangle, g.Surface, g.Mover, g.Firm, g.Steep = u.triangle.Index, u.surface, u.mover, true, false
}
