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
	floors  collide.Floors
	bend    float64 // how far above or below the ground's plane it may end
	swept   bool    // Near is that of its last sweep
	steady  bool    // it has slid all the way along the one wall that it met
	walls   planes
	contact contact
	rest    collide.Rest
}

func (g *glider) size(radius, minGroundY float64) {
	const (
		gentle = 0.7  // the Y of a floor's normal; a steeper one could reach above what is covered
		deep   = 0.72 // of the radius: a floor lies well below the middle of the lower sphere
	)
	g.floors.Depth, g.floors.MinY = float64(radius*deep), geom.Max(minGroundY, gentle)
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
	g.bend, g.walls.count, g.walls.fences, g.steady = float64(distance*maxBend)+m.graze, 0, 0, false
	g.floors.Above = m.at.AddScaled(travel, 0.5)

	if left, hit := m.advanceOver(&g.floors, travel, &g.contact); hit && !m.glidePast(wish, left, from) {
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

// glidePast slides by a share of a wish along what it has met and meets next, and reports whether those were all plain walls.
func (m *Motor) glidePast(wish geom.Vec3, share float64, from *footing) bool {
	g, c := &m.glider, &m.glider.contact
	for range maxSlides {
		if m.walkable(c) || m.isStep(c, from) {
			return false
		}
		g.walls.add(c)
		m.meet(c)
		if _, holds := g.walls.cradle(m.limit(c.owner, c.index)); holds {
			return false
		}
		travel := g.walls.allowOn(from.normal, wish).Scale(share)
		if travel == (geom.Vec3{}) {
			return true
		}
		travel.Y = rise(from.normal, travel)
		left, hit := m.advanceOver(&g.floors, travel, c)
		if !hit {
			g.steady = share == 1 && g.walls.count == 1
			return true
		}
		share = float64(share * left)
	}
	return false
}

// setDown puts the capsule on the floor, if that is where a glide expects it.
func (m *Motor) setDown(from *footing) bool {
	g, rest := &m.glider, &m.glider.rest
	floor, walls := m.recallGround(), true
	holds := floor != nil && g.floors.Gentle(floor) && floor.RestOnFace(rest, m.at, m.radius)
	// While the ground is where it was expected, the last sweep has found all that can be higher.
	if !holds || !g.swept || rest.Height < m.at.Y-float64(m.give*0.25) {
		if floor, walls = m.floorBelow(floor, holds); floor == nil {
			return false
		}
	} else if len(m.finder.Near) > 0 {
		floor = collide.Raise(m.finder.Near, floor, rest, m.at, m.radius, m.give)
	}
	if above := rest.Height - rest.Point.Y; rest.Height > m.at.Y+g.bend || above < m.radius*m.minGroundY ||
		m.choosy && above < m.radius*m.limit(floor.Owner, floor.Index) {
		return false
	}
	// On level ground the limits are at their tightest, so a gain within those needs no more thought.
	gain := rest.Point.Y - from.height
	if gain > m.Config.StepHeight && rest.Point.Y > m.stepLimit(from, rest.Point) || -gain > m.Config.SnapDistance && !m.snapsTo(from, rest.Point, up) {
		return false
	}
	if floor != &m.ground {
		m.rememberGround(floor)
	}
	if change := rest.Height - m.at.Y; math.Abs(change) > m.hair && (walls || len(m.Fences) > 0) {
		if _, hit := m.advanceOver(&g.floors, geom.Vec3{Y: change}, &g.contact); hit {
			return false
		}
	}
	m.at.Y = rest.Height
	m.standOnGround(rest.Point.Y)
	return true
}

// floorBelow returns the floor that holds the capsule highest, no lower than a glide may bend, or nil.
// Of floors that are level with each other it prefers the ground, which the caller may have
// tried already. It also reports whether walls may be near.
func (m *Motor) floorBelow(ground *collide.Triangle, holds bool) (floor *collide.Triangle, walls bool) {
	g, rest := &m.glider, &m.glider.rest
	lowest := geom.Vec3{X: m.at.X, Y: m.at.Y - g.bend, Z: m.at.Z}
	m.aim(lowest, geom.Vec3{Y: g.bend + g.bend}, 0)
	m.finder.Kind = collide.Ray // the sweep has just renewed the bounds
	m.gather(m.finder.Sift(), 0)
	near := m.finder.Near
	for i := 0; ground == nil && i < len(near); i++ {
		if t := &near[i]; m.isGround(t) {
			ground, holds = t, g.floors.Gentle(t) && t.RestOnFace(rest, lowest, m.radius)
		}
	}
	if walls = g.floors.Mark(near) > 0; !holds || rest.Height < lowest.Y {
		ground = collide.FirstFace(near, ground, rest, lowest, m.radius)
	}
	return collide.Raise(near, ground, rest, lowest, m.radius, m.give), walls
}

func (m *Motor) isGround(t *collide.Triangle) bool {
	return t.Index == m.Ground.Triangle && (t.Owner == ownerLevel && m.Ground.Mover == 0 || t.Owner != ownerLevel && m.mover(t.Owner).ID == m.Ground.Mover)
}
