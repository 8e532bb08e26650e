package ability

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

var _ = amble.Register("slide", DefaultSlide)

// Slide lets a runner who crouches coast along the ground, and further downhill or on a surface
// of little traction. It stops at the crouching speed, on standing up, and on leaving the ground.
type Slide struct {
	amble.Lifecycle

	Friction float64 `key:"friction" range:"0 1e6"` // metres per second that it loses in a second, on the level
	Steering float64 `key:"steering" range:"0 1e6"` // the acceleration to the side that the move input has
	MaxSpeed float64 `key:"max_speed" range:"0 1e6"`
}

// DefaultSlide returns one that takes the default runner 4.5 metres.
func DefaultSlide() *Slide {
	s := &Slide{Lifecycle: amble.DefaultLifecycle(), Friction: 5, Steering: 4, MaxSpeed: 20}
	s.Concurrent = false
	return s
}

// CanStart allows one who crouches while running faster than a walk.
func (s *Slide) CanStart(c *amble.Character) bool {
	const faster = 1.05
	return c.Grounded && c.Velocity.Len() > faster*geom.Max(c.Def().WalkSpeed, c.Def().CrouchSpeed) &&
		c.AbilityActive("crouch") && c.AbilityActive("run")
}

// Update ends the slide.
func (s *Slide) Update(c *amble.Character) {
	if !c.Grounded || c.Velocity.Len() <= c.Def().CrouchSpeed || !c.AbilityActive("crouch") {
		c.StopAbility(s.Name)
	}
}

// AdjustMotion coasts.
func (s *Slide) AdjustMotion(c *amble.Character, m *amble.Motion) {
	surface, normal, dt := c.Surface(), c.Ground.Normal, c.TickLength()
	if surface.Speed == 0 {
		return
	}
	pull := m.Gravity.Across(normal).Across(c.Up).AddScaled(c.Move.Across(c.Velocity.Unit()), s.Steering)
	level := normal.Dot(c.Up)
	velocity := c.Velocity.AddScaled(pull, dt)
	velocity = velocity.Sub(velocity.Limit(float64(s.Friction * surface.Traction / surface.Speed * level * level * dt)))
	// A slow surface has had its say in the friction, and must not take its share of the speed again on every tick.
	m.Aim(velocity.Limit(s.MaxSpeed).Scale(1 / surface.Speed))
	m.Acceleration = math.Inf(1)
}
