package amble

import "github.com/amble/amble/geom"

func builtIn(name string, start Cue, button Buttons) Lifecycle {
	l := DefaultLifecycle()
	l.Name, l.Start, l.Stop, l.Button = name, start, CueButtonUp, button
	return l
}

// Jump is the built-in ability that is active while a jump rises. Its numbers
// are in [CharacterDef]. A jump by action goes to full height.
type Jump struct {
	Lifecycle
	Memory[AirMoves]
}

// CanStart allows a jump on the ground, just off a ledge, or while air jumps are left.
func (j *Jump) CanStart(c *Character) bool {
	return hasFooting(c) || j.State(c).Used(c) < c.rules.AirJumps
}

func hasFooting(c *Character) bool {
	return c.Grounded || c.Support >= SupportFloat || c.coyote && c.AirTicks <= c.ticks(c.rules.CoyoteTime)
}

// Started leaves the ground.
func (j *Jump) Started(c *Character) {
	j.State(c).Note(c, !hasFooting(c))
	c.report(Event{Kind: EventJump})
	if thrown := c.Velocity; thrown.Dot(c.Up) > c.rules.JumpSpeed+c.leastRise() { // none of that is the jump's to cut
		c.stop(jumpIndex)
		c.Velocity = thrown
	}
	c.takeOff()
}

func (c *Character) takeOff() {
	rise := geom.Max(c.Velocity.Dot(c.Up), c.rules.JumpSpeed)
	if n := c.Ground.Normal; c.Grounded {
		// Running uphill, the ground would rise faster than the jump and take it back at once.
		const clearance = 0.5 // share of JumpSpeed that is kept over the slope
		rise = geom.Max(rise, float64(clearance*c.rules.JumpSpeed)-c.Velocity.Dot(n)/geom.Max(n.Dot(c.Up), c.steepestDot()))
	}
	c.launch(c.Velocity.Across(c.Up).AddScaled(c.Up, rise))
}

// Update ends the jump at its top.
func (j *Jump) Update(c *Character) {
	if c.Grounded || c.Velocity.Dot(c.Up) <= c.leastRise() {
		c.stop(j.index)
	}
}

// Stopped cuts short what is left of the rise.
func (j *Jump) Stopped(c *Character) {
	if rise := c.Velocity.Dot(c.Up); rise > 0 {
		c.Velocity = c.Velocity.AddScaled(c.Up, rise*(c.rules.JumpCut-1))
	}
}

// Crouch is the built-in ability that lowers and slows the character. Asked to
// stop under a ceiling, it stands up by itself once there is room.
type Crouch struct{ Lifecycle }

// CanStop reports whether there is room to stand.
func (*Crouch) CanStop(c *Character) bool { return c.Fits(c.standingHeight()) }

// AdjustMotion sets the crouching speed and height.
func (*Crouch) AdjustMotion(c *Character, m *Motion) {
	m.Speed = c.rules.CrouchSpeed
	// A tracked player goes down by as much as an untracked one.
	m.Height = geom.Min(m.Height, c.rules.CrouchHeight+(m.Height-c.rules.Height))
}

// Run is the built-in ability that speeds the character up, unless it crouches.
type Run struct{ Lifecycle }

// AdjustMotion sets the running speed.
func (*Run) AdjustMotion(c *Character, m *Motion) {
	if !c.active.has(crouchIndex) && !c.heldLow {
		m.Speed = c.rules.RunSpeed
	}
}
