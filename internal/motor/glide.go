package motor

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
)

// maxBend is by how much a glide may leave the ground's plane, per metre of its length.
const maxBend = 0.2

// glide is the short way to take the usual stride, over gentle floor and along
// plain walls. Floors are not swept: the capsule slides past the walls, and is
// then set on the highest floor where it ends. At a step, a ledge or anything
// else it reports false, having changed only m.at and Corners.
func (m *Motor) glide(wish geom.Vec3, distance float64, from *footing) bool {
	if distance > m.radius {
		return false
	}
	// A slide along one wall ends within the circle that has the wish for its diameter.
	travel := geom.Vec3{X: wish.X, Y: rise(from.normal, wish), Z: wish.Z}
	m.gather(m.at.AddScaled(travel, 0.5), float64(math.Abs(travel.Y)*0.5)+float64(distance*maxBend)+graze, float64(distance*0.5)+graze)
	area := m.covered
	floors, obstacles := m.sortNear()

	var walls planes
	var c contact
	if len(obstacles)+len(m.Fences) == 0 {
		m.at = m.at.Add(travel)
	} else if !m.glidePast(obstacles, &walls, wish, &area, from) {
		return false
	}
	if m.at == from.center {
		m.brake(&walls, from.normal)
		return true
	}

	lowest := geom.Vec3{X: m.at.X, Y: area.center.Y - area.reach, Z: m.at.Z}
	i, rest := collide.Highest(floors, lowest, m.radius, m.suspects)
	to := geom.Vec3{X: m.at.X, Y: rest.Height, Z: m.at.Z}
	if i < 0 || to.Y > area.center.Y+area.reach || rest.Height-rest.Point.Y < m.radius*m.Config.MinGroundDot ||
		rest.Point.Y > m.stepLimit(from, rest.Point) || !m.snapsTo(from, rest.Point, up) {
		return false
	}
	if len(obstacles)+len(m.Fences) > 0 && math.Abs(to.Y-m.at.Y) > hair {
		if _, hit := m.advanceAmong(obstacles, to.Sub(m.at), &c); hit {
			return false
		}
	}
	m.at = to
	m.stand(floors[i].Owner, floors[i].Index, floors[i].Upward(), rest.Point.Y)
	m.brake(&walls, from.normal)
	return true
}

// sortNear parts the gentle floors well below the middle of the lower sphere from everything else.
func (m *Motor) sortNear() (floors, obstacles []collide.Triangle) {
	const gentle = 0.7 // the Y of a normal; steeper floors could reach above what is covered
	minY, minDepth := geom.Max(m.Config.MinGroundDot, gentle), float64(m.radius*0.5)
	lists, counts := [2][]collide.Triangle{m.floors, m.walls}, [2]int{}
	for i := range m.near {
		t := &m.near[i]
		k := (math.Float64bits(math.Abs(t.Normal.Y)-minY) | math.Float64bits(t.Depth(m.covered.center)-minDepth)) >> 63
		lists[k][counts[k]] = *t
		counts[k]++
	}
	return m.floors[:counts[0]], m.walls[:counts[1]]
}

// glidePast slides along obstacles, and reports whether they were all plain walls.
func (m *Motor) glidePast(obstacles []collide.Triangle, walls *planes, wish geom.Vec3, area *region, from *footing) bool {
	var c contact
	travel, share := wish, 1.0
	for range maxSlides {
		if travel.Y = rise(from.normal, travel); !area.holds(m.at.Add(travel)) {
			return false
		}
		left, hit := m.advanceAmong(obstacles, travel, &c)
		if !hit {
			return true
		}
		if m.walkable(c.Normal) || m.isStep(&c, from) {
			return false
		}
		walls.add(&c)
		m.noteCorner()
		if _, holds := walls.cradle(m.Config.MinGroundDot); holds {
			return false
		}
		share = float64(share * left)
		if travel = walls.allowOn(from.normal, wish).Scale(share); travel == (geom.Vec3{}) {
			return true
		}
	}
	return false
}
