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
	area      region
	bend      float64 // how far above or below the ground's plane it may end
	obstacles int     // triangles in Near that are not floors
	underfoot int     // the place in Near of the ground, or -1
	walls     planes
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
	g.bend, g.walls.count, g.walls.fences = float64(distance*maxBend)+m.graze, 0, 0
	// A slide along one wall ends on the circle that has the wish for its diameter.
	across := float64(distance * 0.5)
	upward := float64(across*(flat(from.normal).Len()/from.normal.Y)) + g.bend
	g.area.center, g.area.slack = m.at.AddScaled(travel, 0.5), geom.Vec2{X: across, Y: upward}.Len()+m.graze
	m.survey()

	if g.obstacles+len(m.Fences) == 0 {
		m.at = m.at.Add(travel)
	} else if !m.glidePast(wish, travel, from) {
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
	const (
		gentle = 0.7  // the Y of a normal; steeper floors could reach above what is covered
		deep   = 0.72 // of the radius, straight down
	)
	g := &m.glider
	m.gather(g.area.center, 0, g.area.slack)
	g.obstacles, g.underfoot = collide.MarkFloors(m.finder.Near, g.area.center, float64(m.radius*deep), geom.Max(m.minGroundY, gentle), m.Ground.Triangle, ownerLevel)
}

// glidePast slides along the obstacles, and reports whether they were all plain walls.
func (m *Motor) glidePast(wish, travel geom.Vec3, from *footing) bool {
	var c contact
	g, share := &m.glider, 1.0
	for range maxSlides {
		left, hit := m.advanceAmongNear(travel, &c, true)
		if !hit {
			return true
		}
		if m.walkable(&c) || m.isStep(&c, from) {
			return false
		}
		if m.covered != g.area { // isStep has looked elsewhere
			m.survey()
		}
		g.walls.add(&c)
		m.meet(&c)
		if _, holds := g.walls.cradle(m.limit(c.owner, c.index)); holds {
			return false
		}
		share = float64(share * left)
		if travel = g.walls.allowOn(from.normal, wish).Scale(share); travel == (geom.Vec3{}) {
			return true
		}
		travel.Y = rise(from.normal, travel)
		// The slide, and the bend at its end, must stay in the area.
		off := m.at.Add(travel).Sub(g.area.center)
		if off.Y = math.Abs(off.Y) + g.bend; off.Dot(off) >= g.area.slack*g.area.slack {
			return false
		}
	}
	return false
}

// setDown puts the capsule on the floor, if that is where a glide expects it.
func (m *Motor) setDown(from *footing) bool {
	g, to := &m.glider, m.at
	floor, rest := collide.Highest(m.finder.Near, g.underfoot, geom.Vec3{X: to.X, Y: to.Y - g.bend, Z: to.Z}, m.radius)
	if floor == nil || rest.Height > to.Y+g.bend || rest.Height-rest.Point.Y < m.radius*m.minGroundY {
		return false
	}
	if m.choosy && rest.Height-rest.Point.Y < m.radius*m.limit(floor.Owner, floor.Index) {
		return false
	}
	// On level ground the limits are at their tightest, so a gain within those needs no more thought.
	gain := rest.Point.Y - from.height
	if gain > m.Config.StepHeight && rest.Point.Y > m.stepLimit(from, rest.Point) || -gain > m.Config.SnapDistance && !m.snapsTo(from, rest.Point, up) {
		return false
	}
	if change := rest.Height - to.Y; math.Abs(change) > hair && g.obstacles+len(m.Fences) > 0 {
		if _, hit := m.advanceAmongNear(geom.Vec3{Y: change}, new(contact), true); hit {
			return false
		}
	}
	m.at = geom.Vec3{X: to.X, Y: rest.Height, Z: to.Z}
	m.stand(floor.Owner, floor.Index, floor.Upward(), rest.Point.Y)
	return true
}
