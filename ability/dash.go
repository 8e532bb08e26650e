package ability

import (
	"errors"
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

var _ = amble.Register("dash", DefaultDash)

// Dash is a burst in one direction, which covers Speed times Duration unless
// something is in the way. Its button, duration and cooldown are in the
// [amble.Lifecycle], so a dodge, a charge or a backstep takes no code.
type Dash struct {
	amble.Lifecycle
	amble.Memory[dashState]

	Speed     float64 `key:"speed" range:"0 1e6"`      // metres per second
	ExitSpeed float64 `key:"exit_speed" range:"0 1e6"` // the most that is left when it stops

	Direction  geom.Vec2 `key:"direction" range:"-1e6 1e6"` // right and forward of the body, of any length but 0
	FollowMove bool      `key:"follow_move"`                // go the way of the move input instead, if there is any

	AirDashes uint8 `key:"air_dashes"` // how many may start between leaving the ground and landing
	Hover     bool  `key:"hover"`      // neither rise nor fall while it lasts
}

type dashState struct {
	direction geom.Vec3      `key:"direction"`
	air       amble.AirMoves `key:"air" renamed:"started=air.last in_air=air.in_air"`
}

// DefaultDash returns a dash of 3 metres in 0.2 seconds on the first of the
// game's buttons, with a cooldown of 0.5 seconds. A jump waits for its end.
func DefaultDash() *Dash {
	d := &Dash{
		Lifecycle: amble.DefaultLifecycle(),
		Speed:     15, ExitSpeed: 4,
		Direction: geom.Vec2{Y: 1}, FollowMove: true,
		AirDashes: 1, Hover: true,
	}
	d.Start, d.Button, d.Duration, d.Cooldown = amble.CueButtonDown, amble.ButtonGame, 0.2, 0.5
	d.Concurrent, d.Blocks = false, []string{"jump"}
	return d
}

// Validate refuses a dash to nowhere.
func (d *Dash) Validate() error {
	if d.Direction.Len() == 0 {
		return errors.New("direction is zero; want right and forward, such as [0, 1]")
	}
	return nil
}

// CanStart allows a dash on the ground, or while air dashes are left.
func (d *Dash) CanStart(c *amble.Character) bool {
	return !c.Seated && (c.Grounded || d.State(c).air.Used(c) < d.AirDashes)
}

// Started fixes the direction.
func (d *Dash) Started(c *amble.Character) {
	s := d.State(c)
	s.direction = c.Move
	if !d.FollowMove || c.Move == (geom.Vec3{}) {
		forward, right := geom.HeadingAxes(c.Up, c.Yaw)
		s.direction = forward.Scale(d.Direction.Y).AddScaled(right, d.Direction.X)
	}
	s.air.Note(c, !c.Grounded)
	if d.Hover {
		c.Launch(c.Velocity.Across(c.Up))
	}
}

// AdjustMotion holds the speed, and the direction as far as a turning up allows.
func (d *Dash) AdjustMotion(c *amble.Character, m *amble.Motion) {
	s := d.State(c)
	s.direction = s.direction.Across(c.Up).Unit()
	m.Direction, m.Speed, m.Acceleration = s.direction, d.Speed, math.Inf(1)
	if d.Hover {
		m.Gravity = geom.Vec3{}
	}
}

// Stopped sheds the speed.
func (d *Dash) Stopped(c *amble.Character) {
	if across := c.Velocity.Across(c.Up); across.Len() > d.ExitSpeed {
		c.Launch(c.Velocity.Sub(across).Add(across.Limit(d.ExitSpeed)))
	}
}

// Teleporting ends the dash.
func (d *Dash) Teleporting(c *amble.Character) { c.StopAbility(d.Name) }
