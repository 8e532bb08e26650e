package nav

import (
	"math"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// dodge is how an agent departs from the straight way, which it works out only every few ticks.
type dodge struct {
	turn      geom.Vec2 // the cosine and sine of its turn, times the share of its speed that it keeps
	side      float64   // that it has chosen to pass on: 1 for the right, -1 for the left, or 0
	aside     geom.Vec2 // the velocity at which it makes way, in place of all that
	crowded   bool
	flowing   bool // others are getting on
	goalTaken bool
}

// dodgeEvery is the seconds between looks at the neighbours.
const dodgeEvery = 0.05

func isTimeToLook(w *amble.World, c *controls) bool {
	return w.Tick()%max(amble.Tick(dodgeEvery/c.dt), 1) == 0
}

// turns are the ways to the right that are tried, in steps of 15 degrees.
var turns = func() (all [11]geom.Vec2) {
	for i := range all {
		all[i].Y, all[i].X = geom.SinCosDegrees(float64(15 * i))
	}
	return all
}()

// avoid returns a velocity near to the one wanted that keeps clear of other characters.
func (a *Agent) avoid(w *amble.World, c *controls, wanted geom.Vec2, left float64) geom.Vec2 {
	d := &a.dodge
	if isTimeToLook(w, c) || d.turn == (geom.Vec2{}) {
		near := a.crowd.neighbours(w, c, c.spot)
		d.turn = a.bestTurn(c, near, wanted)
		out, barred := a.crowd.keepOff(w, c, turned(wanted, d.turn))
		if barred {
			d.turn = turns[0].Scale(hair)
		}
		d.crowded, d.aside = len(near) > 0 || barred, a.makeWay(c, near, wanted, out)
		d.flowing = barred || slices.ContainsFunc(near, func(b *body) bool { return b.velocity.Len() > c.def.WalkSpeed/4 })
		if d.crowded && a.isGoalTaken(w, c, left) {
			a.arrive(c)
			return geom.Vec2{}
		}
	}
	if d.aside != (geom.Vec2{}) {
		return d.aside
	}
	return turned(wanted, d.turn)
}

// room returns how far the mesh goes in a direction, up to a limit.
func (a *Agent) room(direction geom.Vec2, limit float64) float64 {
	_, share := a.here.walk(a.here.at.Add(direction.Scale(limit)), nil)
	return float64(share * limit)
}

// locate reports whether the character is on the mesh or near it.
func (a *Agent) locate(c *controls) bool {
	if a.here.polygon == nil || a.here.at != c.at {
		a.here = c.mesh.snap(c.spot)
	}
	return a.here.polygon != nil
}

// bestTurn picks the way on which the character gets nearest to where it is going before it meets anything.
func (a *Agent) bestTurn(c *controls, near []*body, wanted geom.Vec2) geom.Vec2 {
	const (
		caution   = 0.2 // seconds of way that it keeps free
		leftward  = 0.9 // the worth of a turn to the left, so that two who meet agree
		fickle    = 0.4 // the worth of a change of side
		wideTurns = 6   // those from here on gain nothing
	)
	speed, next, d := wanted.Len(), &a.stops[a.next], &a.dodge
	boldness := float64(float64(a.id*5%8) * 0.04) // so that no crowd is quite symmetrical
	horizon := geom.Min(a.crowd.sight()*(1-boldness), distance(c.at, next.at)+next.leg)
	if len(near) == 0 || speed == 0 || freeWay(c, near, wanted, horizon) == horizon || !a.locate(c) {
		d.side = 0
		return turns[0]
	}
	if a.insists(c) {
		return turns[0].Scale(geom.Min(c.def.WalkSpeed/(3*speed), 1))
	}
	least := geom.Min(c.def.Radius, horizon/4)
	best, most := geom.Vec2{}, float64(least*horizon)
	for i := 1; i < 2*wideTurns; i++ {
		side, weight := float64(1-i%2*2), 1.0
		if i > 1 && d.side == -side {
			weight = fickle
		} else if i > 1 && side < 0 {
			weight = leftward
		}
		turn := geom.Vec2{X: turns[i/2].X, Y: turns[i/2].Y * side}
		ideal, velocity := float64(horizon*turn.X), turned(wanted, turn)
		worth := func(free float64) float64 { return free * (2*ideal - free) * weight }
		if worth(ideal) <= most {
			continue
		}
		free := freeWay(c, near, velocity, ideal)
		if i > 1 && worth(free) > most {
			free = a.room(velocity.Scale(1/speed), free)
		}
		if worth(free) > most {
			if most, best = worth(free), turn; free < ideal {
				best = turn.Scale(geom.Min(free/(caution*speed), 1))
			}
		}
	}
	if best == (geom.Vec2{}) {
		return a.skirt(c, near, wanted)
	}
	if best.Y != 0 {
		d.side = math.Copysign(1, best.Y)
	} else if veer := turned(best, turns[2]); best.X < 1 && a.room(turned(wanted, veer).Unit(), least) == least {
		return veer // those who all make for one spot come to circle it
	}
	return best
}

// skirt goes along those who bar the way, and keeps to one side for as long as it can.
func (a *Agent) skirt(c *controls, near []*body, wanted geom.Vec2) geom.Vec2 {
	d, needed := &a.dodge, c.def.Radius
	pace := geom.Min(c.def.WalkSpeed/(2*wanted.Len()), 1)
	if d.side == 0 {
		d.side = 1
	}
	for _, turn := range turns[2:] {
		turn.Y *= d.side
		if velocity := turned(wanted, turn).Scale(pace); freeWay(c, near, velocity, needed) == needed {
			if a.room(velocity.Unit(), needed) == needed {
				return turn.Scale(pace)
			}
			break
		}
	}
	d.side = -d.side
	return turns[0].Scale(hair)
}

// freeWay returns how far the character can go at a velocity, up to a limit, before it touches another.
func freeWay(c *controls, near []*body, velocity geom.Vec2, limit float64) float64 {
	const berth = 1.08
	speed := velocity.Len()
	for _, b := range near {
		way, closing := b.at.Sub(c.at), velocity.Sub(b.velocity)
		toward := way.Dot(closing)
		if toward <= 0 || way.Dot(velocity) <= 0 {
			continue
		}
		touch := float64((b.radius + c.def.Radius) * berth)
		gap := geom.Max(way.Dot(way)-float64(touch*touch), 0)
		if squared := float64(toward*toward) - float64(closing.Dot(closing)*gap); squared > 0 {
			limit = geom.Min(limit, float64(gap/(toward+math.Sqrt(squared))*speed))
		}
	}
	return limit
}
