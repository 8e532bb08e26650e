package motor

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// Ride takes the capsule through the movers' motion from Previous to Pose: the
// one that it stands on carries it, and any in its way push it. It is never
// forced into anything else; the mover that would do so is returned instead.
//
// Seconds is the length of the tick. A lift does not catch a capsule that rises faster than it.
func (m *Motor) Ride(seconds float64) (crushedBy level.ID) {
	ridden := m.ridden()
	m.begin()
	if ridden != ownerNone {
		m.carry(m.mover(ridden))
	}
	from, disturbed := m.footing(), false
	if ridden != ownerNone {
		disturbed = m.at.Distance(m.drift(m.mover(ridden))) > hair || !m.walkable(m.frame.In(m.Ground.Normal))
	}

	supported := m.Ground.Firm
	path := m.bounds(geom.Vec3{}, m.length, m.radius).Union(m.bounds(m.at, m.length, m.radius))
	for i := m.nextMover(space.Triangles, path, 0); i != ownerNone; i = m.nextMover(space.Triangles, path, m.mover(i).ID) {
		push, crushed := m.yield(i)
		if crushed && crushedBy == 0 {
			crushedBy = m.mover(i).ID
		}
		if push != (geom.Vec3{}) {
			outrun := m.frame.In(m.Velocity.Scale(seconds)).Y > geom.Max(m.drift(m.mover(i)).Y, 0)+hair
			disturbed, supported = true, supported || m.walkable(push.Unit()) && !outrun
			path = path.Union(m.bounds(m.at, m.length, m.radius))
		}
	}

	if !disturbed {
		m.commit()
		return crushedBy
	}
	m.see(everything)
	switch {
	case m.Ground.Firm:
		m.descend(&from, m.snapDistance(), m.skin)
	case supported:
		from = m.footing()
		m.descend(&from, m.footReach(), m.skin)
	default:
		m.findSteep()
	}
	m.end()
	return crushedBy
}

// ridden returns the mover that the capsule stands on. It clears ground on one that is gone.
func (m *Motor) ridden() (owner int32) {
	if m.Ground.Mover == 0 {
		return ownerNone
	}
	if owner, ok := m.Movers.Find(m.Ground.Mover); !ok || !m.mover(owner).Enabled {
		m.Ground = Ground{}
	} else if m.Ground.Firm {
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

// carry collides with the level alone. The other movers have their turn in yield,
// where their own motion is counted.
func (m *Motor) carry(mover *Mover) {
	m.see(only(ownerLevel))
	if travel := m.drift(mover); isTravel(travel) {
		m.slide(travel)
	}
	if mover.Pose.Rotation != mover.Previous.Rotation {
		m.Ground.Normal = mover.Pose.Rotation.Rotate(mover.Previous.Rotation.Inverse().Rotate(m.Ground.Normal)).Unit()
	}
}

// yield gets the capsule out of one mover's way. It returns the last push that it was given.
func (m *Motor) yield(owner int32) (push geom.Vec3, crushed bool) {
	// As the mover sees it, the capsule travels from the drifted place to where
	// it is. Sweeping that path lets no speed pass through.
	here, from := m.at, m.drift(m.mover(owner))
	if travel := here.Sub(from); isTravel(travel) {
		m.at = from
		m.see(only(owner))
		if m.slide(travel) {
			push = m.at.Sub(here)
		}
		m.at = here
	}
	if push.Len() > hair {
		m.see(except(owner))
		crushed = m.shove(push.Unit(), push.Len()) > m.skin
	}

	// What still overlaps has turned into the capsule, or appeared round it.
	for range maxShoves {
		m.see(only(owner))
		c, touches := m.deepest()
		if !touches || c.Distance >= m.radius-m.graze {
			return push, crushed
		}
		push = c.Normal
		m.see(except(owner))
		if m.shoveFrom(&c) > hair {
			break
		}
	}
	m.see(only(owner))
	return push, crushed || !m.isFree()
}
