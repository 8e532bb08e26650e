package motor

import "github.com/amble/amble/geom"

// walk takes one level stride on firm ground, and reports whether it got anywhere.
func (m *Motor) walk(wish geom.Vec3) bool {
	distance := wish.Len()
	if distance == 0 {
		return false
	}
	var from footing
	m.mark(&from)
	corners := len(m.Corners)
	if !m.glide(wish, distance, &from) {
		m.at, m.Corners = from.center, m.Corners[:corners]
		m.clamber(wish, &from)
	}
	return m.at != from.center
}

// attempt is how a stride turned out.
type attempt struct {
	at, velocity geom.Vec3
	ground       Ground
	progress     float64 // share of the wish
}

// clamber takes any stride that a glide cannot. What looks like a step may lead
// nowhere, so a climb that gains little is weighed against going round. A stride
// that loses ground is not taken at all, and so no steady input can cause a shake.
func (m *Motor) clamber(wish geom.Vec3, from *footing) {
	const (
		leastProgress = 0.05 // of the wish
		leastKept     = 0.75 // of the progress, after coming down
	)
	start := attempt{at: m.at, velocity: m.Velocity, ground: m.Ground}
	best := attempt{at: m.at, ground: m.Ground}
	for _, stepping := range [...]bool{true, false} {
		climbed := m.stride(wish, from, stepping)
		planned := m.at.Sub(start.at).Dot(wish) / wish.Dot(wish)
		if distance := wish.Len(); flat(m.at) != flat(start.at) {
			m.descend(from, geom.Max(m.at.Y-start.at.Y, 0)+m.snapDistance()+distance, float64(distance*0.5))
		}
		progress := m.at.Sub(start.at).Dot(wish) / wish.Dot(wish)
		if progress > best.progress+hair {
			best = attempt{m.at, m.Velocity, m.Ground, progress}
		}
		if !climbed || progress >= geom.Max(leastKept*planned, leastProgress) {
			break
		}
		m.at, m.Velocity, m.Ground = start.at, start.velocity, start.ground
	}
	m.at, m.Velocity, m.Ground = best.at, best.velocity, best.ground
}

// stride follows the ground's plane, taking ramps and perhaps steps, and sliding
// along walls. It may end above the ground.
func (m *Motor) stride(wish geom.Vec3, from *footing, stepping bool) (climbed bool) {
	var walls planes
	var c contact
	ground, travel, share := from.normal, wish, 1.0
	for range maxSlides {
		travel.Y = rise(ground, travel)
		left, hit := m.advance(travel, &c)
		if !hit {
			break
		}
		share = float64(share * left)
		switch {
		case m.walkable(c.Normal) && (c.Face || !stepping && m.isStep(&c, from)):
			ground = c.Normal
		case stepping && m.isStep(&c, from) && m.climb(&c, travel.Scale(left), from):
			ground, climbed = up, true
		default:
			walls.add(&c)
			m.noteCorner()
			if floor, holds := walls.cradle(m.minGroundY); holds && rise(floor, wish) > rise(ground, wish) {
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

// brake takes from a walker's velocity what goes into walls.
func (m *Motor) brake(walls *planes, ground geom.Vec3) {
	if walls.count > 0 {
		m.Velocity = m.frame.Out(walls.allowOn(ground, flat(m.frame.In(m.Velocity))))
	}
}
