package nav

import (
	"math"
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// Move is a way of getting from one place to the next. Later versions may add kinds.
type Move uint8

// The moves.
const (
	Walk Move = iota
	Drop
	Jump
	Mantle // a jump, or a push from the water, that ends in pulling itself up
	Climb  // a ladder, up or down
	Swim   // for all or part of the way
	moveCount
)

// String returns the name in lower case.
func (m Move) String() string {
	if m >= moveCount {
		return strconv.Itoa(int(m))
	}
	return [moveCount]string{"walk", "drop", "jump", "mantle", "climb", "swim"}[m]
}

// link is a move that the simulation has played from one place to another.
type link struct {
	from, to spot
	move     Move
	run      bool    // with the run button held
	runUp    float64 // metres to the take-off of one that is not steered in the air, or 0
	cost     float64 // the metres that could be walked in its time, and some
	owner    *tile
}

// manoeuvre plays a link. Proofs and agents both use it, and start it at rest.
type manoeuvre struct {
	link    *link
	seconds float64
	jumps   float64
	flying  bool
	down    bool // and braking
	hasHeld bool // on to a ledge or a ladder
	grazed  bool // ground that is too steep
}

// outcome is how a manoeuvre stands.
type outcome uint8

const (
	underWay outcome = iota
	landed
	failed
)

// play fills in the input for a tick.
func (v *manoeuvre) play(c *controls) outcome {
	v.seconds += c.dt
	if result := v.judge(c); result != underWay || v.down {
		return result
	}
	v.flying, v.hasHeld = !c.state.Grounded && !c.swimming, v.hasHeld || c.holding
	v.grazed = v.grazed || c.state.Sliding
	switch {
	case v.link.move == Climb:
		v.climb(c)
	case v.link.runUp > 0:
		v.hurl(c)
	default:
		v.leap(c)
	}
	return underWay
}

func (v *manoeuvre) judge(c *controls) outcome {
	const (
		takeOff, longest = 1.5, 6 // seconds
		margin           = 1.5    // radii from the landing that count as there
		skid             = 0.05   // radii in which it must then be able to stop
	)
	l, a, radius := v.link, &c.mesh.ability, c.def.Radius
	rise, limit := l.to.height-c.height, float64(longest)
	if l.move == Climb {
		limit += l.from.distance(l.to) / a.climb.Speed
	}
	there := distance(l.to.at, c.at) < margin*radius && math.Abs(rise) < radius+float64(c.def.StepHeight/2)
	if l.runUp > 0 && v.flying { // it comes down where it does, and the proof sees that it can walk on from there
		there = math.Abs(rise) < radius+c.def.StepHeight
	}
	switch v.down = v.down || c.supported && there; {
	case v.seconds > limit, v.down && !c.state.Grounded && !c.swimming:
		return failed
	case v.down && c.supported && c.velocity.Dot(c.velocity) < 2*c.acceleration()*skid*radius:
		return landed
	case v.down, l.move == Climb:
		return underWay
	case c.state.Grounded && (v.flying || v.jumps > 0), !v.flying && !c.swimming && v.seconds > takeOff+2*l.runUp/c.def.WalkSpeed,
		c.swimming && v.flying && rise > c.def.Height/2, c.climb < 0 && rise > a.rise && !c.swimming:
		return failed
	}
	return underWay
}

// climb makes for the ladder, and then pushes the way that leads along it.
func (v *manoeuvre) climb(c *controls) {
	const slowest = 0.25 // of the stick, at which a ladder is still taken hold of
	facing, way, top := v.link.to.at.Sub(v.link.from.at).Unit(), v.link.to.at.Sub(c.at), c.topSpeed(false)
	if c.holding {
		if c.push(facing, facing); c.def.Movement == amble.Tank && c.faces(facing.Scale(-1)) {
			c.input.Move = geom.Vec2{Y: -1} // the ladder has turned it round, so down is in reverse
		}
		return
	}
	speed := geom.Clamp(math.Sqrt(way.Len()*c.acceleration()), slowest*top, top/2)
	c.drive(way.Unit().Scale(speed), facing, false)
}

// leap steers so as to be over the landing well before it comes down.
func (v *manoeuvre) leap(c *controls) {
	const (
		briefest = 0.08 // seconds
		runUp    = 0.4  // radii
	)
	l, a, earliest := v.link, &c.mesh.ability, 0.6 // share of the flight
	if l.runUp > 0 {
		earliest = 1 // it could not brake again
	}
	way, rise := l.to.at.Sub(c.at), l.to.height-c.height
	seconds := a.flightTime(c.climb, rise)
	if l.move != Drop {
		if v.jumps == 0 {
			seconds = a.jumpTime(rise)
		}
		upward, blocked := l.to.height > l.from.height+c.def.StepHeight, v.seconds > c.dt && c.velocity == geom.Vec2{}
		ready := v.jumps == 0 && c.faces(way) && (upward || blocked || v.flying || distance(l.from.at, c.at) >= runUp*c.def.Radius)
		short := rise > 0 || way.Len() > float64(earliest*seconds*c.velocity.Len())+c.def.Radius
		if ready || v.jumps > 0 && v.jumps < a.jumps && c.climb <= 0 && short {
			c.input.Pressed |= c.def.Jump.Button
			v.jumps++
		}
		if v.jumps > 0 && !c.swimming || ready {
			c.input.Held |= c.def.Jump.Button
		}
	}
	speed := way.Len() / max(earliest*seconds, briefest, 2*c.dt)
	if c.supported && l.move == Drop || a.mantle != nil && rise > c.def.StepHeight {
		speed = geom.Max(speed, c.topSpeed(l.run)/2)
	}
	c.drive(way.Unit().Scale(speed), l.to.at.Sub(l.from.at), l.run)
}
