package motor

import (
	"math"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
)

// An owner is what a triangle belongs to: a mover's index, or one of these.
const (
	ownerLevel = -1
	ownerFence = -2
	ownerNone  = -3
)

// scope chooses what the capsule collides with. Fences go with the level.
type scope struct{ only, except int32 }

var everything = scope{ownerNone, ownerNone}

func only(owner int32) scope   { return scope{owner, ownerNone} }
func except(owner int32) scope { return scope{ownerNone, owner} }

func (s scope) has(owner int32) bool {
	return owner != s.except && (owner == s.only || s.only == ownerNone)
}

// scene is the triangles round the capsule, in the motor's frame. Nothing in it
// outlives a call.
type scene struct {
	scope        scope
	near         []collide.Triangle
	center, half geom.Vec3 // of the box that near is complete for
	finder       collide.Finder
	suspects     []collide.Suspect
	sweep        collide.Sweep
}

func (s *scene) see(scope scope) { s.scope, s.sweep.Graze, s.half.X = scope, graze, -1 }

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

// path returns the box that holds the capsule's axis all along a travel.
func (m *Motor) path(travel geom.Vec3) (center, half geom.Vec3) {
	center = travel.Scale(0.5)
	axis := float64(m.length * 0.5)
	return geom.Vec3{X: center.X + m.at.X, Y: center.Y + m.at.Y + axis, Z: center.Z + m.at.Z},
		geom.Vec3{X: math.Abs(center.X), Y: math.Abs(center.Y) + axis, Z: math.Abs(center.Z)}
}

// cover makes sure that near has every triangle that the capsule can touch with its axis in a box.
func (m *Motor) cover(center, half geom.Vec3) {
	if need := collide.Abs(center.Sub(m.center)).Add(half); need.X > m.half.X || need.Y > m.half.Y || need.Z > m.half.Z {
		m.gather(center, half)
	}
}

// coverAlso is cover that keeps what is covered already.
func (m *Motor) coverAlso(center, half geom.Vec3) {
	low, high := center.Sub(half).Min(m.center.Sub(m.half)), center.Add(half).Max(m.center.Add(m.half))
	m.cover(low.Lerp(high, 0.5), high.Sub(low).Scale(0.5).Sub(geom.Vec3{X: hair, Y: hair, Z: hair}))
}

func (m *Motor) gather(center, half geom.Vec3) {
	half = half.Add(geom.Vec3{X: Skin, Y: Skin, Z: Skin})
	m.center, m.half, m.near = center, half, m.near[:0]
	low, high := m.frame.BoxOut(center, half)
	if m.Level != nil && m.scope.has(ownerLevel) {
		var cache *collide.Cache
		if m.Cache != nil {
			cache = &m.Cache.triangles
		}
		tree := m.tree(ownerLevel)
		if slots := m.finder.Find(tree, low, high, m.radius, cache, m.Velocity); len(slots) > 0 {
			m.near = tree.Load(m.near, slots, &m.frame, uint32(m.Config.IgnoreLayers), ownerLevel)
		}
	}
	if len(m.Movers) > 0 {
		m.gatherMovers(geom.Box{Min: low, Max: high}.Grow(m.radius))
	}
	if len(m.suspects) <= len(m.near) {
		const roomy = 512 // so that ordinary levels never make a later tick allocate
		m.near = slices.Grow(m.near, roomy)
		m.suspects = make([]collide.Suspect, cap(m.near))
	}
}

func (m *Motor) gatherMovers(world geom.Box) {
	for i := range m.Movers {
		if mover, owner := &m.Movers[i], int32(i); mover.Bounds.Overlaps(world) && m.scope.has(owner) {
			tree, frame := m.tree(owner), m.frame.Within(mover.Pose)
			low, high := frame.BoxOut(m.center, m.half)
			m.near = tree.Load(m.near, m.finder.Find(tree, low, high, m.radius, nil, geom.Vec3{}), &frame, uint32(m.Config.IgnoreLayers), owner)
		}
	}
}

func (m *Motor) tree(owner int32) *collide.Tree {
	if owner == ownerLevel {
		return (*collide.Tree)(m.Level)
	}
	return (*collide.Tree)(m.Movers[owner].Shape)
}

// advance moves the capsule until something stops it. It returns the share of
// the travel that is left, and whether it set c to what is in the way.
func (m *Motor) advance(travel geom.Vec3, c *contact) (left float64, hit bool) {
	m.cover(m.path(travel))
	sweep := &m.sweep
	sweep.Base, sweep.Travel, sweep.Share = m.at, travel, 1
	if len(m.Fences) > 0 && m.scope.has(ownerLevel) {
		sweep.Share, hit = m.fenceAhead(travel, c)
	}
	if i := sweep.Against(m.near, m.suspects); i >= 0 {
		c.set(&m.near[i], &sweep.Contact)
		hit = true
	}
	m.at = m.at.AddScaled(travel, sweep.Share)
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

// slide moves the capsule along whatever it meets, and reports whether it met anything.
func (m *Motor) slide(travel geom.Vec3) (met bool) {
	for left := 1.0; left > collide.Parallel; {
		share := strideShare(travel, m.flightStride(), left)
		left -= share
		var touched planes
		var c contact
		for range maxSlides {
			rest, hit := m.advance(touched.allow(travel).Scale(share), &c)
			if !hit {
				break
			}
			share, met = float64(share*rest), true
			touched.add(&c)
			if m.scope == everything {
				m.noteCorner()
			}
		}
	}
	return met
}

// deepest returns the nearest triangle, if it is within the capsule's skin.
func (m *Motor) deepest() (c contact, found bool) {
	m.cover(m.path(geom.Vec3{}))
	c.Distance = m.radius - hair
	var nearest collide.Contact
	for i := range m.near {
		if m.near[i].Closest(&nearest, m.at, m.length); nearest.Distance < c.Distance {
			c.set(&m.near[i], &nearest)
			found = true
		}
	}
	return c, found
}
