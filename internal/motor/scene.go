package motor

import (
	"math"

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
	scope   scope
	graze   float64
	covered geom.Box // near has every triangle that reaches into it
	near    []collide.Triangle
	slots   []uint32
	pending []int32
}

func (s *scene) see(scope scope) {
	s.scope, s.graze, s.covered.Min.X = scope, graze, math.Inf(1)
}

// contact is where the capsule touches a triangle or a fence.
type contact struct {
	collide.Contact
	face  geom.Vec3 // the triangle's upward normal
	slot  uint32
	owner int32
}

func touching(t *collide.Triangle, c collide.Contact) contact {
	return contact{c, t.Upward(), t.Slot, t.Owner}
}

// span returns the box that holds the capsule at two places.
func (m *Motor) span(a, b geom.Vec3) geom.Box {
	box := geom.Box{Min: a.Min(b), Max: a.Max(b)}.Grow(m.radius)
	box.Max.Y += m.length
	return box
}

// cover makes sure that near has every triangle that reaches into box.
func (m *Motor) cover(box geom.Box) {
	if have := &m.covered; box.Min.X < have.Min.X || box.Min.Y < have.Min.Y || box.Min.Z < have.Min.Z ||
		box.Max.X > have.Max.X || box.Max.Y > have.Max.Y || box.Max.Z > have.Max.Z {
		m.gather(box.Grow(Skin))
	}
}

func (m *Motor) gather(box geom.Box) {
	m.covered, m.near = box, m.near[:0]
	if m.slots == nil {
		const roomy = 512 // so that ordinary levels never make a later tick allocate
		m.slots, m.near, m.pending = make([]uint32, 0, roomy), make([]collide.Triangle, 0, roomy), make([]int32, 0, roomy)
	}
	world := m.frame.BoxOut(box)
	if m.Level != nil && m.scope.has(ownerLevel) {
		var cache *collide.Cache
		if m.Cache != nil {
			cache = &m.Cache.triangles
		}
		m.slots = m.tree(ownerLevel).Find(m.slots[:0], world, cache, m.Velocity)
		m.load(ownerLevel, &m.frame)
	}
	for i := range m.Movers {
		if mover := &m.Movers[i]; mover.Bounds.Overlaps(world) && m.scope.has(int32(i)) {
			frame := m.frame.Within(mover.Pose)
			m.slots = m.tree(int32(i)).Find(m.slots[:0], frame.BoxOut(box), nil, geom.Vec3{})
			m.load(int32(i), &frame)
		}
	}
	if cap(m.pending) < len(m.near) {
		m.pending = make([]int32, 0, cap(m.near))
	}
}

func (m *Motor) load(owner int32, frame *collide.Frame) {
	tree, ignored := m.tree(owner), m.Config.IgnoreLayers
	for _, slot := range m.slots {
		if ignored != 0 && ignored>>tree.Layer(slot)&1 != 0 {
			continue
		}
		m.near = append(m.near, collide.Triangle{Owner: owner})
		tree.Load(&m.near[len(m.near)-1], slot, frame)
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
	m.cover(m.span(m.at, m.at.Add(travel)))
	sweep := collide.Sweep{Base: m.at, Length: m.length, Radius: m.radius, Travel: travel, Graze: m.graze, Share: 1}
	if len(m.Fences) > 0 && m.scope.has(ownerLevel) {
		sweep.Share, hit = m.fenceAhead(travel, c)
	}
	if i := sweep.Against(m.near, m.pending); i >= 0 {
		*c, hit = touching(&m.near[i], sweep.Contact), true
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
	m.cover(m.span(m.at, m.at))
	c.Distance = m.radius - hair
	for i := range m.near {
		if nearest := m.near[i].Closest(m.at, m.length); nearest.Distance < c.Distance {
			c, found = touching(&m.near[i], nearest), true
		}
	}
	return c, found
}
