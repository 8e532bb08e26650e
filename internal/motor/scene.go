package motor

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/space"
)

// An owner is what a triangle belongs to: a mover's index, or one of these.
const (
	ownerLevel = -1
	ownerFence = -2
	ownerNone  = -3
	ownerStill = -4 // in a scope, the level and the pieces
)

// scope chooses what the capsule collides with. Fences go with the level.
type scope struct{ only, except int32 }

var everything = scope{ownerNone, ownerNone}

func only(owner int32) scope   { return scope{owner, ownerNone} }
func except(owner int32) scope { return scope{ownerNone, owner} }

func (s scope) has(owner int32) bool {
	return owner != s.except && (owner == s.only || s.only <= ownerNone)
}

func (s scope) kinds() space.Kinds {
	if s.only == ownerStill {
		return space.Pieces
	}
	return space.Triangles
}

// scene is the triangles round the capsule, in the motor's frame. Nothing in it
// outlives a call.
//
// Besides the triangles that it must have, Near may have others, depending on the
// cache and the processor. So whatever reads it first covers all that could matter.
type scene struct {
	finder  collide.Finder
	scope   scope
	covered region  // Near has all that the capsule can touch from there
	tall    float64 // the length of the axis that the finder looks round
	give    float64 // how far the capsule may cut into a floor that it does not stand on; it is more than a cache can tell
	lively  bool    // whether there is more to the scene than what stands still and always collides
	oneWays bool    // whether some triangles may be passable
	sweep   collide.Sweep
	glider  glider
	caching
}

func (m *Motor) see(scope scope) {
	m.scope, m.sweep.Graze, m.covered.slack = scope, m.graze, 0
	m.finder.Pause(m.Cache == nil || !scope.has(ownerLevel))
}

// contact is where the capsule touches a triangle or a fence.
type contact struct {
	collide.Contact
	face  geom.Vec3 // the triangle's upward normal
	index int32
	owner int32
}

func (c *contact) set(t *collide.Triangle, at *collide.Contact) {
	c.Point, c.Normal, c.Distance, c.Face = at.Point, at.Normal, at.Distance, at.Face
	c.face, c.index, c.owner = t.Upward(), t.Index, t.Owner
}

// bounds returns the box of the world that holds an upright capsule of the frame.
func (m *Motor) bounds(base geom.Vec3, length, radius float64) geom.Box {
	low := m.frame.Origin.Add(m.frame.Out(base))
	high := low.AddScaled(m.Up, length)
	return geom.Box{Min: low.Min(high), Max: low.Max(high)}.Grow(radius)
}

func (m *Motor) shape(owner int32) *collide.Shape {
	if owner == ownerLevel {
		return collide.ShapeOf(m.Level)
	}
	return collide.ShapeOf(m.mover(owner).Shape)
}

// advance moves the capsule until something stops it. It returns the share of
// the travel that is left, and whether it set c to what is in the way.
func (m *Motor) advance(travel geom.Vec3, c *contact) (left float64, hit bool) {
	return m.advanceOver(nil, travel, c)
}

// advanceOver is advance that passes over some floors, unless that is nil.
func (m *Motor) advanceOver(floors *collide.Floors, travel geom.Vec3, c *contact) (left float64, hit bool) {
	s := &m.sweep
	s.Base, s.Travel, s.Floors = m.at, travel, floors
	m.glider.swept, m.sweepBit = floors != nil, m.sweepBit<<1
	// One who was pressed against something mostly still is.
	if m.pressed&m.sweepBit == 0 || !m.stopsWithin(0, c) {
		m.aim(s.Base, s.Travel, m.give)
		if m.gather(m.finder.Sift(), 0); len(m.finder.Near)+len(m.Fences) == 0 || !m.sweepNear(c) {
			m.at = s.Base.Add(s.Travel)
			return 0, false
		}
	}
	if s.Share == 0 && m.Cache != nil {
		m.Cache.pressed |= m.sweepBit
	}
	m.at = s.Base.AddScaled(s.Travel, s.Share)
	return 1 - s.Share, true
}

// stopsWithin reports whether the sweep is stopped within a share of its travel, for which little needs to be found.
func (m *Motor) stopsWithin(share float64, c *contact) bool {
	const spare = 1.0 / (1 << 20) // so that there is a direction, and ties fall as they would
	m.aim(m.sweep.Base, m.sweep.Travel.Scale(float64(share*1.25)+spare), m.give)
	m.gather(m.finder.Sift(), 0)
	return m.sweepNear(c) && m.sweep.Share <= share
}

// advanceSoon is advance for a travel that is likely to be stopped within a share.
func (m *Motor) advanceSoon(share float64, travel geom.Vec3, c *contact) (hit bool) {
	s := &m.sweep
	if s.Base, s.Travel, s.Floors = m.at, travel, nil; share < 0.5 && m.stopsWithin(share, c) {
		m.at = s.Base.AddScaled(s.Travel, s.Share)
		return true
	}
	_, hit = m.advance(travel, c)
	return hit
}

// sweepNear reports whether something in Near or a fence stops the sweep, and sets c to that.
func (m *Motor) sweepNear(c *contact) (hit bool) {
	s, fence := &m.sweep, -1
	if s.Share = 1; len(m.Fences) > 0 && m.scope.has(ownerLevel) {
		s.Share, fence = m.fenceAhead(s.Travel)
	}
	if t := m.finder.Sweep(s); t != nil {
		c.set(t, &s.Contact)
		return true
	}
	if fence >= 0 {
		*c = contact{owner: ownerFence, index: int32(fence)}
		c.Normal = m.frame.In(m.Fences[fence].Normal).Unit()
	}
	return fence >= 0
}

// fenceAhead returns the share of a travel that the fences allow, and the index of the one in the way, or -1.
func (m *Motor) fenceAhead(travel geom.Vec3) (share float64, first int) {
	share, first = 1, -1
	least := float64(collide.Parallel * travel.Len())
	for i := range m.Fences {
		fence := &m.Fences[i]
		normal := m.frame.In(fence.Normal)
		room := fence.Normal.Dot(m.Position) - fence.Offset + normal.Dot(m.at)
		room = float64((room + math.Abs(room)) * 0.5) // no less than 0, with no branch
		if closing := -normal.Dot(travel); room < closing*share && closing > least {
			share, first = room/closing, i
		}
	}
	return share, first
}

// deepest returns the nearest triangle, if it is within the capsule's skin.
func (m *Motor) deepest() (c contact, found bool) {
	m.cover(m.at, m.at)
	c.Distance = m.radius - m.hair
	var nearest collide.Contact
	for i := range m.finder.Near {
		if m.finder.Near[i].Closest(&nearest, m.at, m.length); nearest.Distance < c.Distance {
			c.set(&m.finder.Near[i], &nearest)
			found = true
		}
	}
	return c, found
}
