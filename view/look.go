package view

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// look is the view's own look, in degrees relative to the frame. It keeps
// fractions that a rotator would round away, so a slow turn is even.
type look struct {
	yaw, pitch float64
	version    uint16
	of         amble.ID     // the character that it last followed...
	in         *amble.World // ...and its world, since another uses the same IDs

	minPitch, maxPitch float64
	locked             bool
}

// follow adopts the simulation's look whenever that has the last word.
func (l *look) follow(world *amble.World, state *amble.State, settings *amble.LookSettings) {
	l.minPitch, l.maxPitch, l.locked = settings.MinPitch, settings.MaxPitch, settings.IgnoreInput
	if world != l.in || state.ID != l.of || state.LookVersion != l.version || l.locked || state.Tracked {
		l.pitch, l.yaw, _ = state.Look.Normalize().Degrees()
		l.in, l.of, l.version = world, state.ID, state.LookVersion
	}
	l.set(l.yaw, l.pitch)
}

func (l *look) set(yaw, pitch float64) {
	if !l.locked {
		l.yaw, l.pitch = geom.WrapHeading(yaw), geom.Clamp(pitch, l.minPitch, l.maxPitch)
	}
}
