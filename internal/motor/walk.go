package motor

import "github.com/amble/amble/geom"

// walk takes one level stride on firm ground, and reports whether it got anywhere.
func (m *Motor) walk(wish geom.Vec3) bool {
	distance := wish.Len()
	if distance == 0 {
		return false
	}
	from, corners := m.footing(), len(m.Corners)
	if m.glide(wish, distance, &from) {
		return m.at != from.center
	}
	m.at, m.Corners = from.center, m.Corners[:corners]

	m.stride(wish, &from)
	if flat(m.at) == flat(from.center) {
		m.at = from.center
		return false
	}
	m.descend(&from, geom.Max(m.at.Y-from.center.Y, 0)+m.snapDistance()+distance, distance)
	return true
}

// stride follows the ground's plane, taking ramps and steps and sliding along
// walls. It may end above the ground.
func (m *Motor) stride(wish geom.Vec3, from *footing) {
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
		case c.Face && m.walkable(c.Normal):
			ground = c.Normal
		case m.isStep(&c, from) && m.climb(&c, travel.Scale(left), from):
			ground = up
		default:
			walls.add(&c)
			m.noteCorner()
			if floor, holds := walls.cradle(m.Config.MinGroundDot); holds && rise(floor, wish) > rise(ground, wish) {
				ground = floor
			}
		}
		if travel = walls.allowOn(ground, wish).Scale(share); travel == (geom.Vec3{}) {
			break
		}
	}
	m.brake(&walls, ground)
}

// brake takes from a walker's velocity what goes into walls.
func (m *Motor) brake(walls *planes, ground geom.Vec3) {
	if walls.count > 0 {
		m.Velocity = m.frame.Out(walls.allowOn(ground, flat(m.frame.In(m.Velocity))))
	}
}
