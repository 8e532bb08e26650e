package ability

import "github.com/amble/amble"

var _ = amble.Register("effect", DefaultEffect)

// Effect does nothing but hold its Preset for its Duration: a boost, a stun or a shield.
// An [amble.Pickup] or [amble.World.RenewAbility] starts it, and gives it its whole time again.
type Effect struct{ amble.Lifecycle }

// DefaultEffect returns one that lasts three seconds. Its Name and Preset are yet to be set.
func DefaultEffect() *Effect {
	e := &Effect{amble.DefaultLifecycle()}
	e.Start, e.Duration = amble.CueManual, 3
	return e
}
