package ability

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

var _ = amble.Register("fly", DefaultFly)

// Fly moves a character along its look, free of gravity. The jump and crouch buttons go up and
// down. It starts at once; for a flight that can be switched, give its [amble.Lifecycle] a button.
type Fly struct {
	amble.Lifecycle

	Speed        float64 `key:"speed" range:"0 1e6"`
	Acceleration float64 `key:"acceleration" range:"0 inf"`
	Collide      bool    `key:"collide"` // without it, one who stops inside something is moved out as a spawn is
}

// DefaultFly returns one at 8 metres per second, which collides.
func DefaultFly() *Fly {
	f := &Fly{Lifecycle: amble.DefaultLifecycle(), Speed: 8, Acceleration: 40, Collide: true}
	f.Concurrent, f.Blocks, f.Interrupts = false, []string{"jump", "crouch"}, []string{"jump", "crouch"}
	return f
}

// AdjustMotion flies.
func (f *Fly) AdjustMotion(c *amble.Character, m *amble.Motion) {
	m.Direction, m.Speed, m.Flow = alongLook(c), f.Speed, geom.Vec3{}
	m.Mode, m.Acceleration = amble.ModeFloat, f.Acceleration
	if !f.Collide {
		m.Mode = amble.ModeGhost
	}
}
