package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

// CharacterDef describes a kind of character. Start from [DefaultCharacter].
// A world checks and copies a definition once, and shares it among all
// characters that are spawned with an equal one.
//
// Lengths are metres, times seconds and angles degrees. Speeds are measured
// across up, so a slope does not slow a character.
type CharacterDef struct {
	Movement Movement `key:"movement"`

	Radius       float64 `key:"radius" range:"0.01 100"`
	Height       float64 `key:"height" range:"0.02 1000"`        // at least two radii
	CrouchHeight float64 `key:"crouch_height" range:"0.02 1000"` // held between two radii and Height

	WalkSpeed       float64 `key:"walk_speed" range:"0 1e6"`
	RunSpeed        float64 `key:"run_speed" range:"0 1e6"`
	CrouchSpeed     float64 `key:"crouch_speed" range:"0 1e6"`
	Acceleration    float64 `key:"acceleration" range:"0 inf"` // on the ground, braking too
	AirAcceleration float64 `key:"air_acceleration" range:"0 inf"`
	MaxFallSpeed    float64 `key:"max_fall_speed" range:"0 1e6"`
	TurnSpeed       float64 `key:"turn_speed" range:"0 inf"`    // of the body
	UpTurnSpeed     float64 `key:"up_turn_speed" range:"0 inf"` // of up, when gravity changes

	JumpSpeed  float64 `key:"jump_speed" range:"0 1e6"`
	JumpCut    float64 `key:"jump_cut" range:"0 1"`      // share of the rise that is kept when the button is let go early
	CoyoteTime float64 `key:"coyote_time" range:"0 100"` // how long after walking off a ledge a jump still counts
	JumpBuffer float64 `key:"jump_buffer" range:"0 100"` // how long before landing a press still counts
	AirJumps   uint8   `key:"air_jumps"`

	MaxSlope     float64 `key:"max_slope" range:"0 89"`
	StepHeight   float64 `key:"step_height" range:"0 100"`
	SnapDistance float64 `key:"snap_distance" range:"0 100"` // how far down the ground may drop and still hold the character

	// Two characters ignore each other if either ignores the other's layer.
	// Otherwise they push softly if either is soft to the other's layer, and
	// failing that they block each other if both are solid.
	Layer        level.Layer  `key:"layer" range:"0 31"`
	IgnoreLayers level.Layers `key:"ignore_layers"` // of triangles, triggers and characters
	SoftLayers   level.Layers `key:"soft_layers"`
	Solid        bool         `key:"solid"`
	Carries      bool         `key:"carries"`                   // those whom it blocks can stand and ride on its head
	PushSpeed    float64      `key:"push_speed" range:"0 1000"` // at which it moves out of another character
	Mass         float64      `key:"mass" range:"0 1e6"`        // kilograms; above 0, [World.Contacts] lists what it presses on

	Look LookSettings `key:"look"`

	Frozen    bool   `key:"frozen"`    // its input moves only its look, as during a countdown; the world still moves it
	Untrusted bool   `key:"untrusted"` // holds input to Limits, as a server must for a client's
	Limits    Limits `key:"limits"`

	// The built-in abilities come first in priority, then Abilities in order.
	Jump      Jump      `key:"jump"`
	Crouch    Crouch    `key:"crouch"`
	Run       Run       `key:"run"`
	Abilities []Ability `key:"-"` // their key is "ability"
	Presets   []Preset  `key:"-"` // their key is "state"
}

// DefaultCharacter returns a human who walks, runs, crouches and jumps.
func DefaultCharacter() CharacterDef {
	return CharacterDef{
		Radius: 0.3, Height: 1.8, CrouchHeight: 1,
		WalkSpeed: 4, RunSpeed: 7, CrouchSpeed: 2,
		Acceleration: 50, AirAcceleration: 15, MaxFallSpeed: 200,
		TurnSpeed: 720, UpTurnSpeed: 360,
		JumpSpeed: 4.5, JumpCut: 0.5, CoyoteTime: 0.1, JumpBuffer: 0.1,
		MaxSlope: 45, StepHeight: 0.3, SnapDistance: 0.3,
		PushSpeed: 3,
		Look: LookSettings{
			Offset:   geom.Vec3{Y: 1.65},
			MinPitch: -90, MaxPitch: 90,
			Freeze: []Axis{AxisX, AxisZ},
		},
		Limits: Limits{
			TeleportCooldown: 0.5, TeleportRise: 4,
			Step: 0.5, SlideSpeed: 7, HeadSpeed: 5, Lean: 1, EyeHeight: 2.2,
		},
		Jump:   Jump{Lifecycle: builtIn("jump", CueButtonDown, ButtonJump)},
		Crouch: Crouch{Lifecycle: builtIn("crouch", CueButtonHeld, ButtonCrouch)},
		Run:    Run{Lifecycle: builtIn("run", CueButtonHeld, ButtonRun)},
	}
}

// check covers what the range of no single field can.
func (d *CharacterDef) check() error {
	switch {
	case d.Height < 2*d.Radius:
		return fields.Fault("height", "is "+fields.Number(d.Height)+"; want at least twice the radius of "+fields.Number(d.Radius))
	case d.Look.MinPitch > d.Look.MaxPitch:
		return fields.Fault("look.min_pitch", "is above max_pitch")
	}
	return nil
}

// Movement is how input turns into a direction to go and a way to face.
type Movement uint8

// The movement types. Except for Tank, a move is relative to the look's heading.
const (
	Strafe    Movement = iota // the body faces the look
	Adventure                 // the body faces the move
	FreeLook                  // the body keeps its facing
	TopDown                   // the body faces [Input.Aim], or without one the move
	SideView                  // 2.5D: as TopDown, but only left and right count
	Tank                      // left and right turn the body at TurnSpeed; forward is where it faces
)

var movementNames = fields.Enum[Movement]{"strafe", "adventure", "free_look", "top_down", "side_view", "tank"}

// String returns the name used in files.
func (m Movement) String() string { return movementNames.Name(m) }

// MarshalText returns the name used in files.
func (m Movement) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads the name used in files.
func (m *Movement) UnmarshalText(name []byte) error { return movementNames.Parse(m, name) }
