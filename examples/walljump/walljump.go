package main

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// WallJump kicks off a wall that the character pushes against in the air.
type WallJump struct {
	amble.Lifecycle
	amble.Memory[kick]

	Reach float64 `range:"0 10"`  // metres to the wall
	Rise  float64 `range:"0 100"` // metres per second upward...
	Push  float64 `range:"0 100"` // ...and away from the wall
}

type kick struct{ away geom.Vec3 }

var _ = amble.Register("wall_jump", DefaultWallJump)

// DefaultWallJump returns one on the jump button.
func DefaultWallJump() *WallJump {
	j := &WallJump{Lifecycle: amble.DefaultLifecycle(), Reach: 0.2, Rise: 5.5, Push: 4}
	j.Start, j.Button = amble.CueButtonDown, amble.ButtonJump
	j.Duration, j.Cooldown = 0.2, 0.2
	j.Interrupts = []string{"jump"}
	return j
}

// wall returns the way out from a wall in the direction of the stick.
func (j *WallJump) wall(c *amble.Character) (away geom.Vec3, found bool) {
	const maxLean = 0.3 // sine of a wall's angle from the vertical
	hit, ok := c.Cast(c.Capsule(), c.Move.Unit().Scale(j.Reach), level.Filter{})
	lean := hit.Normal.Dot(c.Up)
	return hit.Normal.Across(c.Up).Unit(), ok && -maxLean < lean && lean < maxLean
}

// CanStart needs a whole tick in the air, or a jump off the ground would kick as well.
func (j *WallJump) CanStart(c *amble.Character) bool {
	_, found := j.wall(c)
	return found && c.AirTicks > 0
}

// Started kicks.
func (j *WallJump) Started(c *amble.Character) {
	away, _ := j.wall(c)
	j.State(c).away = away
	c.Launch(away.Scale(j.Push).AddScaled(c.Up, j.Rise))
}

// AdjustMotion keeps the stick from steering straight back.
func (j *WallJump) AdjustMotion(c *amble.Character, m *amble.Motion) {
	m.Direction, m.Speed = j.State(c).away, j.Push
}
