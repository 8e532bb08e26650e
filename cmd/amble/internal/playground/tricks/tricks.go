// Package tricks has the playground's own abilities. A server could do all that
// they do with triggers and commands, but its clients would hear of it a round
// trip late and be corrected. Abilities run on both sides, so they are predicted.
//
//amble:simulation
package tricks

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

var (
	_ = amble.Register("jump_pad", DefaultJumpPad)
	_ = amble.Register("zone", DefaultZone)
	_ = amble.Register("mode", DefaultMode)
	_ = amble.Register("travel", DefaultTravel)
)

// gated starts and stops an ability whenever its gates allow.
func gated() amble.Lifecycle {
	l := amble.DefaultLifecycle()
	l.Stop = amble.CueAutomatic
	return l
}

// JumpPad launches a character whose feet come near it, and is active until it lands.
type JumpPad struct {
	amble.Lifecycle
	Center   geom.Vec3
	Radius   float64 `range:"0 100"`
	Velocity geom.Vec3
}

// DefaultJumpPad returns one of no size.
func DefaultJumpPad() *JumpPad { return &JumpPad{Lifecycle: gated()} }

// CanStart reports whether the character stands on the pad.
func (p *JumpPad) CanStart(c *amble.Character) bool {
	return c.Grounded && c.Position.Distance(p.Center) <= p.Radius
}

// Started launches.
func (p *JumpPad) Started(c *amble.Character) { c.Launch(p.Velocity) }

// AdjustMotion turns air control off, which would brake the flight short of its goal.
func (*JumpPad) AdjustMotion(_ *amble.Character, m *amble.Motion) { m.Acceleration = 0 }

// CanStop reports whether the flight is over.
func (*JumpPad) CanStop(c *amble.Character) bool { return c.Grounded }

// Zone is active, and so is its preset, while the character's feet are in a box.
// It takes the camera, so it leaves VR players alone.
type Zone struct {
	amble.Lifecycle
	Box        geom.Box
	Yaw, Pitch float64 // of the look on entering
}

// DefaultZone returns one of no size.
func DefaultZone() *Zone { return &Zone{Lifecycle: gated()} }

// CanStart reports whether the character is in the zone.
func (z *Zone) CanStart(c *amble.Character) bool { return !c.Tracked && z.Box.Contains(c.Position) }

// Started turns the look.
func (z *Zone) Started(c *amble.Character) { c.ForceLook(z.Yaw, z.Pitch) }

// CanStop reports whether the character has left.
func (z *Zone) CanStop(c *amble.Character) bool { return !z.CanStart(c) }

// Mode does nothing but hold its preset, which lets a button switch settings.
type Mode struct{ amble.Lifecycle }

// DefaultMode returns one that is active while its button is held.
func DefaultMode() *Mode {
	m := &Mode{Lifecycle: amble.DefaultLifecycle()}
	m.Start, m.Stop, m.Button = amble.CueButtonHeld, amble.CueButtonUp, amble.ButtonGame
	return m
}

// Travel teleports the character to a stop: on its button to the one that the
// first of the input's game bytes numbers, and after a fall to the nearest.
type Travel struct {
	amble.Lifecycle
	Stops []Stop
	Floor float64 // the height below which a character has fallen
	Pitch float64 // of the look on arrival
}

// Stop is a place to arrive at.
type Stop struct {
	Position geom.Vec3
	Yaw      float64
}

// DefaultTravel returns one without stops.
func DefaultTravel() *Travel { return &Travel{Lifecycle: gated()} }

// CanStart reports whether there is cause to travel.
func (t *Travel) CanStart(c *amble.Character) bool {
	_, ok := t.destination(c)
	return ok
}

// Started travels.
func (t *Travel) Started(c *amble.Character) {
	stop, _ := t.destination(c)
	c.Teleport(stop.Position)
	c.ForceLook(stop.Yaw, t.Pitch)
}

func (t *Travel) destination(c *amble.Character) (Stop, bool) {
	in := c.Input()
	switch chosen := int(in.Game[0]); {
	case in.Pressed&t.Button != 0 && chosen < len(t.Stops):
		return t.Stops[chosen], true
	case c.Position.Y < t.Floor && len(t.Stops) > 0:
		return t.nearest(c.Position), true
	}
	return Stop{}, false
}

func (t *Travel) nearest(point geom.Vec3) Stop {
	best := t.Stops[0]
	for _, stop := range t.Stops[1:] {
		if stop.Position.Distance(point) < best.Position.Distance(point) {
			best = stop
		}
	}
	return best
}
