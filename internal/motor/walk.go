package motor

import (
	"slices"

	"github.com/amble/amble/geom"
)

// walk takes one level stride on firm ground, and reports whether it got anywhere.
func (m *Motor) walk(wish geom.Vec3) bool {
	distance := wish.Len()
	if distance == 0 {
		return false
	}
	var from footing
	m.mark(&from)
	corners, ground := len(m.Corners), m.Ground
	m.slowed = false
	glided := m.glide(wish, distance, &from)
	if !glided {
		m.at, m.Corners = from.center, m.Corners[:corners]
		m.clamber(wish, &from)
	}
	if m.slowed {
		// A plain slide along one wall, on the same ground, will mostly go on as it is.
		if !glided || !m.glider.steady || m.Ground.Normal != ground.Normal || m.nearsStep(wish, &from) {
			m.pressOn(wish, &from)
		}
		if m.isThwarted(wish, &from) {
			m.resume(&attempt{at: from.center, ground: ground, corners: corners})
		}
	}
	return m.at != from.center
}

// leastKept is the share of its progress that a stride must keep on coming down, or it was shed.
const leastKept = 0.75

// attempt is how a stride turned out.
type attempt struct {
	at, velocity geom.Vec3
	ground       Ground
	corners      int
}

func (m *Motor) attempt() attempt { return attempt{m.at, m.Velocity, m.Ground, len(m.Corners)} }

func (m *Motor) resume(a *attempt) {
	m.at, m.Velocity, m.Ground, m.Corners = a.at, a.velocity, a.ground, m.Corners[:a.corners]
}

// progress returns the share of a wish that the capsule has gained since it was at start.
func (m *Motor) progress(start, wish geom.Vec3) float64 {
	return m.at.Sub(start).Dot(wish) / wish.Dot(wish)
}

// isThwarted reports whether a slow stride toward Wanted has been turned away from it. Refusing
// those leaves a held stick no way round in a circle, however the ground and a slope meet.
func (m *Motor) isThwarted(wish geom.Vec3, from *footing) bool {
	const slow = 0.25 // of the wanted speed
	wanted := flat(m.frame.In(m.Wanted))
	return wish.Dot(wanted) > 0 && m.at.Sub(from.center).Dot(wanted) < 0 && m.Velocity.Len() < slow*wanted.Len()
}

// clamber takes any stride that a glide cannot. What looks like a step may lead
// nowhere, so a climb that gains little is weighed against going round. A stride
// that loses ground is not taken at all, and so no steady input can cause a shake.
func (m *Motor) clamber(wish geom.Vec3, from *footing) {
	const leastProgress = 0.05 // of the wish
	start := m.attempt()
	best, most := start, 0.0
	best.velocity = geom.Vec3{}
	for _, stepping := range [...]bool{true, false} {
		earlier := len(m.Corners)
		climbed := m.stride(wish, from, stepping)
		planned := m.progress(start.at, wish)
		progress := planned
		if flat(m.at) != flat(start.at) {
			progress = m.comeDown(wish, from)
		}
		if progress > most+hair {
			m.Corners = slices.Delete(m.Corners, start.corners, earlier) // of a climb that is not taken
			best, most = m.attempt(), progress
		}
		if !climbed || progress >= geom.Max(leastKept*planned, leastProgress) {
			break
		}
		m.at, m.Velocity, m.Ground = start.at, start.velocity, start.ground
	}
	m.resume(&best)
}

// comeDown ends a stride on the ground if it can, and returns its progress. A
// stride on to a steep slope that would shed the capsule ends where that leads, or has made none.
func (m *Motor) comeDown(wish geom.Vec3, from *footing) (progress float64) {
	distance := wish.Len()
	depth := geom.Max(m.at.Y-from.center.Y, 0) + m.snapDistance() + distance
	m.descend(from, depth, float64(distance*0.5))
	if progress = m.progress(from.center, wish); m.Ground.Firm || !m.slipped {
		return progress
	}
	sliding := m.attempt()
	uphill := m.at.Y > from.center.Y+m.skin && flat(m.slope).Unit().Dot(wish) < -open*distance
	m.descend(from, depth+m.radius, m.radius)
	if shed := m.progress(from.center, wish); m.Ground.Firm {
		if flat(m.at.Sub(from.center)).Len() <= distance+m.skin {
			return shed
		}
		if fallen := m.at.Y < from.center.Y-m.footReach(); shed <= 0 || shed < leastKept*progress && !fallen {
			progress = 0
		}
	} else if uphill { // however far down it leads, it leads back
		progress = 0
	}
	m.resume(&sliding)
	return progress
}

// stride follows the ground's plane, taking ramps and perhaps steps, and sliding
// along walls. It may end above the ground.
func (m *Motor) stride(wish geom.Vec3, from *footing, stepping bool) (climbed bool) {
	var walls planes
	var c contact
	ground, travel, share, tooHigh := from.normal, wish, 1.0, false
	for range maxSlides {
		travel.Y = rise(ground, travel)
		left, hit := m.advance(travel, &c)
		if !hit {
			break
		}
		share = float64(share * left)
		switch {
		case m.walkable(&c) && (c.Face || !stepping && m.isStep(&c, from)):
			ground = c.Normal
		case stepping && m.isStep(&c, from) && m.climb(&c, travel.Scale(left), from):
			ground, climbed = up, true
		default:
			walls.add(&c)
			m.meet(&c)
			tooHigh = tooHigh || m.walkable(&c)
			if floor, holds := walls.cradle(m.limit(c.owner, c.index)); holds && !tooHigh && rise(floor, wish) > rise(ground, wish) {
				ground = floor
			}
		}
		if travel = walls.allowOn(ground, wish).Scale(share); travel == (geom.Vec3{}) {
			break
		}
	}
	m.brake(&walls, ground)
	return climbed
}

// brake takes from a walker's velocity what goes into walls. One that moves away is
// followed, and one that comes on only pushes, for the feet keep their grip.
func (m *Motor) brake(walls *planes, ground geom.Vec3) {
	if walls.count == 0 {
		return
	}
	if walls.sloping(sheer) {
		m.slowed, m.unbraked = true, m.Velocity
	}
	velocity := flat(m.frame.In(m.Velocity))
	if away := flat(m.receding); away.Dot(walls.normals[walls.count-1]) < 0 {
		m.Velocity = m.frame.Out(walls.allowOn(ground, velocity.Sub(away)).Add(away))
		return
	}
	m.Velocity = m.frame.Out(walls.allowOn(ground, velocity))
}
