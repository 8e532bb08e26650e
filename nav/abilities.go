package nav

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
)

// abilities are bounds on what a definition can do, which say what is worth trying.
type abilities struct {
	gravity   float64
	jumpSpeed float64 // 0 if it cannot
	jumps     float64 // in one flight
	runSpeed  float64
	rise      float64 // of the highest ledge that it might get on to, other than by a step

	climb  *ability.Climb
	swim   *ability.Swim
	mantle *ability.Mantle
}

func abilitiesOf(def *amble.CharacterDef, gravity float64) abilities {
	a := abilities{gravity: gravity, runSpeed: def.WalkSpeed, jumps: 1}
	if def.Run.Enabled {
		a.runSpeed = geom.Max(def.RunSpeed, def.WalkSpeed)
	}
	if def.Jump.Enabled && def.JumpSpeed > 0 {
		a.jumpSpeed, a.jumps = def.JumpSpeed, 1+float64(def.AirJumps)
		a.rise = a.jumpHeight() + float64(def.Radius/2)
	}
	if climb, ok := amble.Find[*ability.Climb](def); ok && climb.Enabled && climb.Speed > 0 {
		a.climb = climb
	}
	if swim, ok := amble.Find[*ability.Swim](def); ok && swim.Enabled {
		a.swim = swim
	}
	if mantle, ok := amble.Find[*ability.Mantle](def); ok && mantle.Enabled {
		a.mantle, a.rise = mantle, a.jumpHeight()+mantle.Reach
	}
	return a
}

func (a *abilities) jumpHeight() float64 {
	return a.jumps * a.jumpSpeed * a.jumpSpeed / (2 * a.gravity)
}

// flightTime returns the seconds until one who goes up at a speed comes down to a height, or is as near as it gets.
func (a *abilities) flightTime(speed, rise float64) float64 {
	return (speed + math.Sqrt(geom.Max(float64(speed*speed)-float64(2*a.gravity*rise), 0))) / a.gravity
}

// jumpTime is flightTime for the longest jump, with each air jump made at the top of the one before.
func (a *abilities) jumpTime(rise float64) float64 {
	more := (a.jumps - 1) / a.jumps
	return (a.jumps-1)*a.jumpSpeed/a.gravity + a.flightTime(a.jumpSpeed, rise-float64(more*a.jumpHeight()))
}
