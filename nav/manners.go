package nav

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// A jam is undone by two rules. One who is held up leans on those in the way, by turns with looking
// for a way round. One who is leant on steps aside, if it has arrived or the other has the right of way.

// heldUp is the seconds without progress after which an agent takes itself to be blocked.
const heldUp = 0.4

func (a *Agent) insists(c *controls) bool {
	const spell = 1.5 // seconds
	onMesh := distance(a.here.at, c.at) < c.def.Radius/4
	return onMesh && !a.dodge.goalTaken && a.watch.stalled > heldUp && math.Mod(a.watch.stalled-heldUp, 2*spell) < spell
}

// makeWay returns the velocity at which to get out of the way of whoever leans on the character, or zero.
// It starts from a way that the character must go in any case.
func (a *Agent) makeWay(c *controls, near []*body, wanted, away geom.Vec2) geom.Vec2 {
	const reach, straight = 1.4, 0.3 // times the distance of touching; the cosine within which a move is toward it
	for _, b := range near {
		way := c.at.Sub(b.at)
		touch := float64((b.radius + c.def.Radius) * reach)
		if b.move == (geom.Vec2{}) || way.Dot(way) > touch*touch || a.status == Moving && (a.watch.stalled < heldUp || !a.yieldsTo(b, wanted)) {
			continue
		}
		if push, way := b.move.Unit(), way.Unit(); push.Dot(way) > straight || a.status == Moving && push.Dot(way) > 0 && a.watch.stalled > 3*heldUp {
			away = away.Add(way).Add(geom.Vec2{X: -push.Y, Y: push.X}.Scale(math.Copysign(1, push.Cross(way))))
		}
	}
	if away == (geom.Vec2{}) || !a.locate(c) {
		return geom.Vec2{}
	}
	away = away.Unit()
	for i := 1; i < 2*len(turns)-6; i++ {
		turn := turns[i/2]
		turn.Y *= float64(1 - i%2*2)
		if direction := turned(away, turn); a.room(direction, c.def.Radius) == c.def.Radius {
			return direction.Scale(c.def.WalkSpeed / 2)
		}
	}
	return geom.Vec2{}
}

// yieldsTo settles the right of way. Head on it goes by the compass, so that a whole queue backs out of a passage.
func (a *Agent) yieldsTo(b *body, wanted geom.Vec2) bool {
	own, other := wanted.Unit(), b.move.Unit()
	if own.Dot(other) < 0 {
		return other.Sub(own).Dot(geom.Vec2{X: 0.9, Y: 0.37}) > 0
	}
	return b.id < a.id
}

// rest has a character that has arrived make way, and then go back to where it stood.
func (a *Agent) rest(w *amble.World, c *controls) {
	const pause = 0.5 // seconds before it goes back
	d := &a.dodge
	if isTimeToLook(w, c) && c.supported {
		near := a.crowd.neighbours(w, c, c.spot)
		out, _ := a.crowd.keepOff(w, c, geom.Vec2{})
		if d.aside = a.makeWay(c, near, geom.Vec2{}, out); d.aside != (geom.Vec2{}) {
			a.displaced, a.watch.stalled = true, 0
		} else if back := a.home.at.Sub(c.at); a.displaced && a.watch.stalled > pause {
			step := geom.Min(back.Len(), c.def.Radius)
			a.displaced = step > c.def.Radius/10 && a.locate(c) && c.mesh.isClear(a.here, a.home, infinity)
			if a.displaced && freeWay(c, near, back, step) == step {
				d.aside = back.Scale(1 / (4 * dodgeEvery)).Limit(c.def.WalkSpeed / 2)
			}
		}
	}
	a.watch.stalled += c.dt
	c.drive(d.aside, geom.Vec2{}, false)
}

// isGoalTaken reports whether the agent is held up because others stand on its goal, and all round it as far out as itself.
func (a *Agent) isGoalTaken(w *amble.World, c *controls, left float64) bool {
	const packing, farthest = 6, 4 // square radii that each takes; sights
	if a.dodge.goalTaken = false; a.watch.stalled < heldUp*3/4 || left > farthest*a.crowd.sight() {
		return false
	}
	goal, filled, taken := a.stops[len(a.stops)-1].spot, 0.0, false
	for _, b := range a.crowd.neighbours(w, c, goal) {
		if gap := distance(b.at, goal.at); b.move == (geom.Vec2{}) && b.velocity == (geom.Vec2{}) && gap < left {
			taken, filled = taken || gap < b.radius+c.def.Radius, filled+float64(packing*b.radius*b.radius)
		}
	}
	a.dodge.goalTaken = taken && geom.Min(left, a.crowd.sight()) < math.Sqrt(filled)+c.def.Radius
	return a.dodge.goalTaken && a.watch.stalled > 3*heldUp // one who stands there only to make way is gone by then
}
