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
	center, half := m.path(geom.Vec3{X: wish.X, Y: -m.snapDistance(), Z: wish.Z})
	across := float64(distance * 0.5)
	m.cover(center, geom.Vec3{X: across, Y: half.Y + distance, Z: across})

	floor, open := m.survey()
	if open && m.glide(wish, distance, floor, &from) {
		return true
	}
	m.stride(wish, &from)
	if flat(m.at) == flat(from.center) {
		m.at = from.center
		return false
	}
	if m.staysOn(floor) {
		return true
	}
	m.descend(&from, geom.Max(m.at.Y-from.center.Y, 0)+m.snapDistance()+distance, distance)
	return true
}

// survey returns the place in near of the triangle that was stood on, or else 0,
// and whether there are triangles near and all of them are walkable.
func (m *Motor) survey() (floor int, open bool) {
	flattest := uint64(math.MaxUint64) // floats that are not negative compare as their bits do
	for i := range m.near {
		t := &m.near[i]
		flattest = min(flattest, math.Float64bits(math.Abs(t.Normal.Y)))
		if t.Index == m.Ground.Triangle {
			floor = i
		}
	}
	return floor, len(m.near) > 0 && m.walkable(geom.Vec3{Y: math.Float64frombits(flattest)})
}

// staysOn spares the descent to a capsule that a stride has left on a floor, if that is in near.
func (m *Motor) staysOn(floor int) bool {
	if floor >= len(m.near) {
		return false
	}
	t := &m.near[floor]
	rest, onFace := t.RestOnFace(m.at, m.radius)
	if !onFace || m.at.Y > rest.Height+hair || m.at.Y < rest.Height-graze || !m.walkable(t.Upward()) {
		return false
	}
	m.stand(t.Owner, t.Index, t.Upward(), rest.Point.Y)
	return true
}

// glide is the short way to take a stride in the open. Where all that is near
// is gentle floor, nothing can be in the way, and only the height there is needed.
func (m *Motor) glide(wish geom.Vec3, distance float64, likeliest int, from *footing) bool {
	to := m.at.Add(wish)
	i, rest := collide.Highest(m.near, likeliest, to, m.radius, m.suspects)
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
	m.stand(floor.Owner, floor.Index, floor.Upward(), rest.Point.Y)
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
