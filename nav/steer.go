package nav

import (
	"math"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// steer is one tick of walking.
func (a *Agent) steer(w *amble.World, c *controls) {
	const stumble = 0.2 // seconds in the air after which it may land anywhere
	if !c.supported && (len(a.stops) == 0 || float64(c.state.AirTicks)*c.dt > stumble) {
		a.fall(c)
		return
	}
	if (a.fell || !a.keepToWay(c)) && !a.plan(c) {
		a.status = NoPath
		return
	}
	left := a.left(c)
	if a.hasArrived(c, left) {
		a.arrive(c)
		return
	}
	if a.stops[a.next].endsLeg && a.next < len(a.stops)-1 && a.approach(w, c, a.stops[a.next+1].link) {
		return
	}
	a.watch.note(left, c.def.Radius)
	velocity := a.struggle(c, a.velocity(c))
	if c.collides() {
		velocity = a.avoid(w, c, velocity, left)
	}
	if a.wait(c, a.dodge.crowded); a.status != Moving {
		return
	}
	facing := velocity
	if left < c.def.Radius || a.dodge.aside != (geom.Vec2{}) {
		facing = geom.Vec2{}
	}
	c.drive(velocity, facing, a.Run)
}

// fall goes on toward the next waypoint, and leaves the planning until the character is down.
func (a *Agent) fall(c *controls) {
	a.fell = true
	if a.wait(c, true); len(a.stops) > 0 {
		c.drive(a.struggle(c, a.velocity(c).Scale(0.5)), geom.Vec2{}, false)
	}
}

// struggle gets a character past ground that holds it up: first by a step to either side, then by a hop.
func (a *Agent) struggle(c *controls, wanted geom.Vec2) geom.Vec2 {
	const spell = 0.15 // seconds
	since := a.watch.alone - heldUp
	switch phase := int(since / spell); {
	case since < 0 || a.dodge.crowded:
	case (phase == 0 || phase == 3) && c.supported && a.locate(c):
		direction := turned(wanted.Unit(), geom.Vec2{X: -0.28, Y: math.Copysign(0.96, float64(1-phase))})
		return direction.Scale(geom.Min(c.def.WalkSpeed/2, math.Sqrt(a.room(direction, c.def.Radius)*c.acceleration())))
	case phase == 7 && c.supported:
		c.input.Pressed |= c.def.Jump.Button
		fallthrough
	case phase == 7, phase == 8:
		c.input.Held |= c.def.Jump.Button
	}
	return wanted
}

// tolerance returns how near the character must come to a point. One that is held up makes do with less.
func (a *Agent) tolerance(c *controls, radii float64) float64 {
	if a.watch.stalled > heldUp*3/4 && !a.dodge.crowded {
		return geom.Max(float64(radii*c.def.Radius), 2*c.mesh.options.Cell)
	}
	return float64(radii * c.def.Radius)
}

// approach reports whether the character stands where a link was proved from. It starts the link once that is free.
func (a *Agent) approach(w *amble.World, c *controls, l *link) bool {
	gap := distance(c.at, l.from.at)
	if c.collides() && (gap > claimFrom*c.def.Radius || !a.crowd.claim(w, a.id, l)) {
		return false
	}
	if c.collides() {
		if a.claimed += c.dt; a.claimed > lonePatience+claimFrom*c.def.Radius/c.def.WalkSpeed {
			a.shun(l)
			return true
		}
	}
	if !c.supported || gap > a.tolerance(c, 0.01) || c.velocity.Len() > c.acceleration()*c.dt {
		return false
	}
	if !c.collides() || a.crowd.isFree(w, c, l) {
		a.manoeuvre, a.claimed = manoeuvre{link: l}, 0 // this tick's want of input brings it to rest
	}
	return true
}

// shun has the next plans do without a link.
func (a *Agent) shun(l *link) {
	copy(a.shunned[1:], a.shunned[:])
	a.shunned[0], a.claimed = l, 0
	a.forget()
}

func (a *Agent) hasArrived(c *controls, left float64) bool {
	near := geom.Max(a.Within, a.tolerance(c, 0.15))
	if a.target != 0 {
		near = a.Within + a.beside
	}
	return left <= near && c.supported && !slices.ContainsFunc(a.stops[a.next:], func(s waypoint) bool { return s.link != nil })
}

func (a *Agent) arrive(c *controls) {
	a.status, a.arrivedAt = Arrived, a.goal.Distance(c.state.Position)
	a.home, a.displaced, a.dodge = c.spot, false, dodge{}
	a.forget()
}
