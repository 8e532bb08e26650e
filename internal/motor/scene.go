package motor

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/space"
)

// An owner is what a triangle belongs to: a mover's slot, or one of these.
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
	covered region // Near has all that the capsule can touch from there
	sweep   collide.Sweep
	glider  glider
}

func (m *Motor) see(scope scope) { m.scope, m.sweep.Graze, m.covered.slack = scope, m.graze, 0 }

// region is the places within slack of an upright segment.
type region struct {
	center geom.Vec3
	reach  float64 // up and down from center
	slack  float64
}

func (r *region) holds(p geom.Vec3) bool {
	p = p.Sub(r.center)
	p.Y = math.Abs(p.Y) - r.reach
	p.Y = float64((p.Y + math.Abs(p.Y)) * 0.5)
	return p.Dot(p) < r.slack*r.slack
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

// cover makes sure that Near has all that the capsule can touch between two places.
func (m *Motor) cover(from, to geom.Vec3) {
	if !m.covered.holds(from) || !m.covered.holds(to) {
		half := to.Sub(from).Scale(0.5)
		m.gather(from.Add(half), math.Abs(half.Y), flat(half).Len()+m.skin)
	}
}

func (m *Motor) gather(center geom.Vec3, reach, slack float64) {
	m.covered.center, m.covered.reach, m.covered.slack = center, reach, slack
	f := &m.finder
	f.Base, f.Rise, f.Reach, f.Owner, f.Near = center, reach, m.radius+m.graze+slack, ownerLevel, f.Near[:0]
	if m.Level != nil && m.scope.has(ownerLevel) {
		f.Find(m.shape(ownerLevel), &m.frame, m.Cache)
	}
	if m.hasMovers() {
		m.gatherMovers()
	}
	if m.choosy {
		m.dropPassable()
	}
}

func (m *Motor) gatherMovers() {
	f := &m.finder
	bounds := m.bounds(f.Base.AddScaled(up, -f.Rise), f.Length+f.Rise+f.Rise, f.Reach)
	for _, item := range m.moversNear(m.scope.kinds(), bounds) {
		if mover, owner := m.mover(item.Slot), item.Slot; mover.Bounds.Overlaps(bounds) && m.scope.has(owner) {
			frame := m.frame.Within(mover.Pose)
			f.Owner = owner
			f.Find(m.shape(owner), &frame, nil)
		}
	}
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
	m.cover(m.at, m.at.Add(travel))
	return m.advanceAmongNear(travel, c, false)
}

// advanceAmongNear is advance for a travel that is covered, and may leave out the floors of a survey.
func (m *Motor) advanceAmongNear(travel geom.Vec3, c *contact, overFloors bool) (left float64, hit bool) {
	if len(m.finder.Near)+len(m.Fences) == 0 {
		m.at = m.at.Add(travel)
		return 0, false
	}
	sweep := &m.sweep
	sweep.Base, sweep.Travel, sweep.Share, sweep.OverFloors = m.at, travel, 1, overFloors
	if len(m.Fences) > 0 && m.scope.has(ownerLevel) {
		sweep.Share, hit = m.fenceAhead(travel, c)
	}
	if t := sweep.Against(m.finder.Near); t != nil {
		c.set(t, &sweep.Contact)
		hit = true
	}
	m.at = m.at.AddScaled(sweep.Travel, sweep.Share)
	return 1 - sweep.Share, hit
}

// fenceAhead returns the share of a travel that the fences allow.
func (m *Motor) fenceAhead(travel geom.Vec3, c *contact) (share float64, hit bool) {
	share = 1
	least := float64(collide.Parallel * travel.Len())
	for _, fence := range m.Fences {
		normal := m.frame.In(fence.Normal)
		room := geom.Max(fence.Normal.Dot(m.Position)-fence.Offset+normal.Dot(m.at), 0)
		if closing := -normal.Dot(travel); closing > least && room < closing*share {
			share, hit = room/closing, true
			*c = contact{Contact: collide.Contact{Normal: normal.Unit()}, owner: ownerFence}
		}
	}
	return share, hit
}

// deepest returns the nearest triangle, if it is within the capsule's skin.
func (m *Motor) deepest() (c contact, found bool) {
	m.cover(m.at, m.at)
	c.Distance = m.radius - hair
	var nearest collide.Contact
	for i := range m.finder.Near {
		if m.finder.Near[i].Closest(&nearest, m.at, m.length); nearest.Distance < c.Distance {
			c.set(&m.finder.Near[i], &nearest)
			found = true
		}
	}
	return c, found
}
