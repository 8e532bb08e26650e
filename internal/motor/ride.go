package motor

import (
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// Ridden is what came of a [Motor.Ride].
type Ridden struct {
	Pushed    geom.Vec3 // how far the capsule is from where its frame of reference alone would have taken it
	CrushedBy level.ID  // the first mover that would have forced it into something else
}

// Flown returns the part of a capsule's own move that the pushes have made for it: a push is no gain to one who is flying that way.
func (r *Ridden) Flown(own geom.Vec3) geom.Vec3 {
	return r.Pushed.Limit(geom.Max(own.Dot(r.Pushed.Unit()), 0))
}

// Ride takes the capsule through the tick with its frame of reference, which is the mover of
// its Ground or else Carried, and has whatever moves otherwise push it aside. After that the
// scene stands still for the capsule's own move, so a scene that all moves alike is as one at rest.
//
// The capsule is never forced into anything. A mover that would do so passes through it.
// Pieces count as level, unless one may have appeared round the capsule.
func (m *Motor) Ride(appeared bool) (ridden Ridden) {
	bearer, kinds := m.bearer(), space.Platforms
	if appeared || m.Crushed {
		kinds = space.Triangles
	}
	m.begin()
	parts, carried := 1, m.carriedBy(bearer)
	if m.has(space.Triangles) {
		path := m.path(carried)
		first := m.nextMover(kinds, path, 0)
		if first == ownerNone && carried == (geom.Vec3{}) && !m.Crushed {
			return ridden
		}
		for i := first; i != ownerNone; i = m.nextMover(kinds, path, m.mover(i).ID) {
			parts = max(parts, m.mover(i).parts())
		}
	}
	seconds := m.Seconds
	m.Seconds, m.parts = seconds/float64(parts), parts
	for m.part = range parts {
		if m.posed = m.posed[:0]; m.part > 0 {
			bearer = m.bearer()
			m.begin()
		}
		m.ridePart(&ridden, bearer, kinds)
	}
	m.Seconds, m.parts = seconds, 0
	return ridden
}

// carriedBy returns the move of the capsule's frame of reference.
func (m *Motor) carriedBy(bearer int32) geom.Vec3 {
	switch {
	case bearer != ownerNone:
		return m.drift(m.mover(bearer))
	case m.Ground.Firm:
		return geom.Vec3{}
	}
	return m.frame.In(m.Carried.Scale(m.Seconds))
}

// path returns the box that holds the capsule from where it started to a place.
func (m *Motor) path(to geom.Vec3) geom.Box {
	return m.bounds(geom.Vec3{}, m.length, m.radius).Union(m.bounds(to, m.length, m.radius))
}

// ride is the state of a Ride.
type ride struct {
	disturbed bool // something has moved the capsule off its ground, or on to some
	supported bool
}

func (m *Motor) ridePart(ridden *Ridden, bearer int32, kinds space.Kinds) {
	carried := m.carriedBy(bearer)
	r := ride{disturbed: bearer != ownerNone && !m.turnGround(bearer) || m.Crushed}
	// The frame's move meets only what stands still. Platforms have their turn in yield, where their own motion is counted.
	if m.see(only(ownerStill)); isTravel(carried) && m.slide(carried, false) {
		m.takePush(&r, ownerLevel, m.at.Sub(carried))
	}

	from, crushed, path := m.footing(), m.Crushed && len(m.passing) > 0, m.path(m.at)
	for last := level.ID(0); m.has(space.Triangles); {
		i := m.nextMover(kinds, path, last)
		if i == ownerNone {
			break
		}
		if last = m.mover(i).ID; m.Crushed && slices.Contains(m.passing, i) {
			continue
		}
		push, forced := m.yield(i)
		if crushed = crushed || forced; forced && ridden.CrushedBy == 0 {
			ridden.CrushedBy = last
		}
		if m.takePush(&r, i, push) {
			path = path.Union(m.path(m.at))
		}
	}
	if crushed != m.Crushed || ridden.CrushedBy != 0 {
		m.Crushed, m.choosy = crushed, true
		m.findPassing()
	}
	if r.disturbed {
		m.regainGround(&r, &from)
		ridden.Pushed = ridden.Pushed.Add(m.frame.Out(m.at.Sub(carried)))
	}
	m.commit()
}

// bearer returns the mover that the capsule stands on or holds on to. It clears ground on one that is gone.
func (m *Motor) bearer() (owner int32) {
	if m.Ground.Mover == 0 {
		return ownerNone
	}
	if owner, ok := m.Movers.Find(m.Ground.Mover); !ok || !m.mover(owner).Enabled {
		m.Ground = Ground{}
	} else if !m.Ground.Steep {
		return owner
	}
	return ownerNone
}

// drift returns where the capsule's starting place has gone if it is fixed to a mover.
func (m *Motor) drift(mover *Mover) geom.Vec3 {
	if mover.Pose.Rotation == mover.Previous.Rotation {
		return m.frame.In(mover.Pose.Position.Sub(mover.Previous.Position))
	}
	return m.frame.In(mover.Pose.ToWorld(mover.Previous.ToLocal(m.frame.Origin)).Sub(m.frame.Origin))
}

// turnGround turns the ground with its mover, and reports whether it can still be stood on.
func (m *Motor) turnGround(owner int32) bool {
	mover := m.mover(owner)
	if mover.Pose.Rotation == mover.Previous.Rotation || !m.Ground.Firm {
		return true
	}
	m.Ground.Normal = mover.turn().Rotate(m.Ground.Normal).Unit()
	known := uint(m.Ground.Triangle) < uint(mover.Shape.Len()) // a stored state may have any
	return known && m.frame.In(m.Ground.Normal).Y >= m.limit(owner, m.Ground.Triangle)
}

// takePush sees to what follows from being pushed by the level or a mover, unless the push is
// only rounding. Off the ground, the capsule loses the velocity that goes into it.
func (m *Motor) takePush(r *ride, owner int32, push geom.Vec3) bool {
	if push.Dot(push) <= still*still {
		return false
	}
	if r.disturbed = true; m.Ground.Firm {
		return true
	}
	c := contact{owner: owner}
	c.Normal = push.Unit()
	body := m.velocityOf(owner, m.at.AddScaled(c.Normal, -m.radius))
	relative := m.frame.In(m.Velocity).Sub(body)
	if c.Normal.Y >= m.minGroundY && !m.Floating {
		r.supported = r.supported || relative.Y <= m.hair // a lift does not catch one who rises faster
		return true
	}
	var touched planes
	touched.add(&c)
	if m.Floating {
		relative = touched.allow(relative)
	} else {
		relative = touched.allowFalling(relative)
	}
	m.Velocity = m.frame.Out(relative.Add(body))
	return true
}

func (m *Motor) regainGround(r *ride, from *footing) {
	m.see(everything)
	switch {
	case m.Ground.Firm:
		m.descend(from, m.snapDistance(), m.skin)
	case r.supported:
		*from = m.footing()
		m.descend(from, m.footReach(), m.skin)
	default:
		m.findSteep()
	}
	if m.Ground.Firm {
		m.Velocity = m.Velocity.Across(m.Up)
	}
}

// yield gets the capsule out of one mover's way. It returns the last push that it was given.
func (m *Motor) yield(owner int32) (push geom.Vec3, crushed bool) {
	// As the mover sees it, the capsule travels from the drifted place to where
	// it is. Sweeping that path lets no speed pass through.
	mover := m.mover(owner)
	here, from := m.at, m.drift(mover)
	if travel := here.Sub(from); isTravel(travel) && travel.Dot(travel) > still*still {
		m.at = from
		m.see(only(owner))
		if m.slide(travel, false) {
			push = m.at.Sub(here)
		}
		m.at = here
	}
	if push.Len() > m.hair {
		m.see(except(owner))
		crushed = m.shove(push.Unit(), push.Len()) > m.skin
	}

	// What still overlaps has turned into the capsule, or appeared round it.
	clear, turning := m.Config.Radius-m.hair, mover.Pose.Rotation != mover.Previous.Rotation
	if turning {
		clear = m.radius - m.graze
	}
	for range maxShoves {
		m.see(only(owner))
		c, touches := m.deepest()
		// One who has just come up through a one-way floor is a little way into it, as on the level.
		if !touches || c.Distance >= clear || !turning && m.oneWays && m.traitOf(c.owner, c.index).OneWay {
			return push, crushed
		}
		push = c.Normal
		m.see(except(owner))
		if m.shoveFrom(&c) > m.hair {
			break
		}
	}
	m.see(only(owner))
	return push, crushed || !m.isFree()
}
