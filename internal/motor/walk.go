package motor

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
)

// walk takes one level stride on firm ground, and reports whether it got anywhere.
func (m *Motor) walk(wish geom.Vec3) bool {
	distance := wish.Len()
	if distance == 0 {
		return false
	}
	from := m.footing()

	// A slide along one wall ends within the circle that has the wish for its diameter.
	middle, half := m.at.AddScaled(wish, 0.5), float64(distance*0.5)
	spread := geom.Vec3{X: half, Y: distance, Z: half}
	box := m.span(middle.Sub(spread), middle.Add(spread))
	box.Min.Y -= m.snapDistance()
	m.cover(box)

	if m.glide(wish, distance, &from) {
		return true
	}
	m.stride(wish, &from)
	if flat(m.at) == flat(from.center) {
		m.at = from.center
		return false
	}
	m.descend(&from, geom.Max(m.at.Y-from.center.Y, 0)+m.snapDistance()+distance, distance)
	return true
}

// glide is the short way to take a stride in the open. Where all that is near
// is gentle floor, nothing can be in the way, and only the height there is needed.
func (m *Motor) glide(wish geom.Vec3, distance float64, from *footing) bool {
	for i := range m.near {
		if math.Abs(m.near[i].Normal.Y) < m.Config.MinGroundDot {
			return false
		}
	}
	to := m.at.Add(wish)
	i, rest := collide.Highest(m.near, to, m.radius)
	if i < 0 || distance > m.radius || math.Abs(rest.Height-to.Y) > distance+graze ||
		rest.Height-rest.Point.Y < m.radius*m.Config.MinGroundDot ||
		rest.Point.Y > m.stepLimit(from, rest.Point) || !m.snapsTo(from, rest.Point, m.near[i].Upward()) {
		return false
	}
	to.Y = rest.Height
	if len(m.Fences) > 0 {
		if _, hit := m.fenceAhead(to.Sub(m.at), new(contact)); hit {
			return false
		}
	}
	m.at = to
	floor := &m.near[i]
	m.stand(floor.Owner, floor.Slot, floor.Upward(), rest.Point.Y)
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
	if walls.count > 0 {
		m.Velocity = m.frame.Out(walls.allowOn(ground, flat(m.frame.In(m.Velocity))))
	}
}
