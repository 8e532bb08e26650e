package ability

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

var _ = amble.Register("rotate_towards", DefaultRotateTowards)

// RotateTowards turns the body, about its up alone, to what [amble.World.SetTarget]
// gave it. It is active only while there is a target. The look stays the player's.
type RotateTowards struct {
	amble.Lifecycle

	TurnSpeed float64 `key:"turn_speed" range:"0 inf"` // degrees per second; 0 for the character's own
}

// DefaultRotateTowards returns one that starts as soon as there is a target.
func DefaultRotateTowards() *RotateTowards {
	return &RotateTowards{Lifecycle: amble.DefaultLifecycle()}
}

// CanStart reports whether there is a target.
func (*RotateTowards) CanStart(c *amble.Character) bool {
	_, ok := c.Target()
	return ok
}

// Update stops the ability once the target is gone.
func (r *RotateTowards) Update(c *amble.Character) {
	if _, ok := c.Target(); !ok {
		c.StopAbility(r.Name)
	}
}

// AdjustFacing faces the target. One that is straight above or below holds the body still.
func (r *RotateTowards) AdjustFacing(c *amble.Character, f *amble.Facing) {
	const overhead = 1.0 / 300 // radii from the body's axis
	target, _ := c.Target()
	f.Yaw, f.Instant, f.Idle = c.Yaw, false, false
	if way := target.Sub(c.Position).Across(c.Up); way.Len() > overhead*c.Def().Radius {
		f.Yaw = geom.Heading(c.Up, way)
	}
	if r.TurnSpeed > 0 {
		f.TurnSpeed = r.TurnSpeed
	}
}
