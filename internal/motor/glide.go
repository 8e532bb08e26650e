package motor

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
)

// maxBend is by how much a glide may leave the ground's plane, per metre of its length.
const maxBend = 0.25

// glider is the state of a glide.
type glider struct {
	area              region
	bend              float64 // how far above or below the ground's plane it may end
	floors, obstacles []int32 // places in near
	walls             planes
}

// glide is the short way to take the usual stride, over gentle floor and along
// plain walls. Floors are not swept: the capsule slides past the walls, and is
// then set on the highest floor where it ends. At a step, a ledge or anything
// else it reports false, having changed only m.at and Corners.
func (m *Motor) glide(wish geom.Vec3, distance float64, from *footing) bool {
	if distance > m.radius {
		return false
	}
	g, travel := &m.glider, geom.Vec3{X: wish.X, Y: rise(from.normal, wish), Z: wish.Z}
	g.bend, g.walls.count, g.walls.fences = float64(distance*maxBend)+graze, 0, 0
	// A slide along one wall ends on the circle that has the wish for its diameter.
	across := float64(distance * 0.5)
	upward := float64(across*(flat(from.normal).Len()/from.normal.Y)) + g.bend
	g.area.center, g.area.slack = m.at.AddScaled(travel, 0.5), geom.Vec2{X: across, Y: upward}.Len()+graze
	m.survey()

	if len(g.obstacles)+len(m.Fences) == 0 {
		m.at = m.at.Add(travel)
	} else if !m.glidePast(wish, from) {
		return false
	}
	if m.at != from.center && !m.setDown(from) {
		return false
	}
	if g.walls.count > 0 {
		m.brake(&g.walls, from.normal)
	}
	return true
}

// survey gathers a glide's area, and parts the gentle floors that lie well below
// the middle of the lower sphere from everything else.
func (m *Motor) survey() {
	m.gather(m.glider.area.center, 0, m.glider.area.slack)
	const gentle = 0.7 // the Y of a normal; steeper floors could reach above what is covered
	minY, minDepth := geom.Max(m.minGroundY, gentle), float64(m.radius*0.5)
	near, center := m.near, m.glider.area.center
	floors, obstacles, n := m.glider.floors[:len(near)], m.glider.obstacles[:len(near)], 0
	for i := range near {
		t := &near[i]
		floors[i-n], obstacles[n] = int32(i), int32(i)
		n += int((math.Float64bits(math.Abs(t.Normal.Y)-minY) | math.Float64bits(t.Depth(center)-minDepth)) >> 63)
	}
	m.glider.floors, m.glider.obstacles = floors[:len(near)-n], obstacles[:n]
}

// glidePast slides along the obstacles, and reports whether they were all plain walls.
func (m *Motor) glidePast(wish geom.Vec3, from *footing) bool {
	var c contact
	g, travel, share := &m.glider, wish, 1.0
	for range maxSlides {
		travel.Y = rise(from.normal, travel)
		end := m.at.Add(travel)
		if end.Y = g.area.center.Y + math.Abs(end.Y-g.area.center.Y) + g.bend; !g.area.holds(end) {
			return false
		}
		left, hit := m.advanceAmong(g.obstacles, travel, &c)
		if !hit {
			return true
		}
		if m.walkable(c.Normal) || m.isStep(&c, from) {
			return false
		}
		if m.covered != g.area { // isStep has looked elsewhere
			m.survey()
		}
		g.walls.add(&c)
		m.noteCorner()
		if _, holds := g.walls.cradle(m.minGroundY); holds {
			return false
		}
		share = float64(share * left)
		if travel = g.walls.allowOn(from.normal, wish).Scale(share); travel == (geom.Vec3{}) {
			return true
		}
	}
	return false
}

// setDown puts the capsule on the floor, if that is where a glide expects it.
func (m *Motor) setDown(from *footing) bool {
	g, to := &m.glider, m.at
	i, rest := collide.Highest(m.near, g.floors, geom.Vec3{X: to.X, Y: to.Y - g.bend, Z: to.Z}, m.radius, m.suspects)
	if i < 0 || rest.Height > to.Y+g.bend || rest.Height-rest.Point.Y < m.radius*m.minGroundY ||
		rest.Point.Y > m.stepLimit(from, rest.Point) || !m.snapsTo(from, rest.Point, up) {
		return false
	}
	if change := rest.Height - to.Y; math.Abs(change) > hair && len(g.obstacles)+len(m.Fences) > 0 {
		if _, hit := m.advanceAmong(g.obstacles, geom.Vec3{Y: change}, new(contact)); hit {
			return false
		}
	}
	floor := &m.near[i]
	m.at = geom.Vec3{X: to.X, Y: rest.Height, Z: to.Z}
	m.stand(floor.Owner, floor.Index, floor.Upward(), rest.Point.Y)
	return true
}
