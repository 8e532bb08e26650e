package amble

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/rotator"
)

// LookSettings say where a character's eyes are, and how its look turns its body.
type LookSettings struct {
	Offset      geom.Vec3 `key:"offset" range:"-1000 1000"` // the eyes from the feet, when standing and untracked
	MinPitch    float64   `key:"min_pitch" range:"-90 90"`  // a headset is not limited
	MaxPitch    float64   `key:"max_pitch" range:"-90 90"`
	IgnoreInput bool      `key:"ignore_input"`

	Freeze      []Axis    `key:"freeze"`                        // body axes that the look does not turn...
	FreezeEuler geom.Vec3 `key:"freeze_euler" range:"-720 720"` // ...and the pitch, yaw and roll that they are held at

	EyeLevel bool `key:"eye_level"` // a tracked head is measured from eye level, not from the floor
}

// Axis is one of the body's axes.
type Axis uint8

// The axes.
const (
	AxisX Axis = iota // of pitch
	AxisY             // of yaw
	AxisZ             // of roll
)

var axisNames = fields.Enum[Axis]{"x", "y", "z"}

// String returns the name used in files.
func (a Axis) String() string { return axisNames.Name(a) }

// MarshalText returns the name used in files.
func (a Axis) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads the name used in files.
func (a *Axis) UnmarshalText(name []byte) error { return axisNames.Parse(a, name) }

// look takes the view's look, unless the view has yet to hear of an override.
func (c *Character) look() {
	in := c.input
	if in == &idleInput {
		return
	}
	if in.Tracked || c.Tracked {
		c.track()
	}
	if c.rules.Look.IgnoreInput || in.LookVersion != c.LookVersion && !c.Tracked {
		return
	}
	look := in.Look
	for a := range c.running(c.rules.lookAdjusters) {
		look = a.lookAdjuster.AdjustLook(c, look).Normalize()
	}
	c.setLook(look)
}

func (c *Character) setLook(look rotator.Rotator) {
	if !c.Tracked {
		look.Pitch = min(max(look.Pitch, c.rules.minPitch), c.rules.maxPitch)
	}
	c.Look = look
}

// ForceLook is [World.ForceLook].
func (c *Character) ForceLook(yaw, pitch float64) {
	if !geom.IsFinite(yaw) || !geom.IsFinite(pitch) {
		return
	}
	c.LookVersion++
	if c.Tracked {
		c.turnAboutHead(geom.AngleDelta(c.lookYaw(), yaw))
		return
	}
	c.setLook(rotator.FromDegrees(geom.Clamp(pitch, -90, 90), geom.AngleDelta(c.FrameYaw, yaw), 0).Normalize())
}

// LookSource is the heading that look-relative abilities go by. A character starts with [OwnLook].
type LookSource struct {
	kind uint8
	from uint32 // a character's ID, or a heading in steps of fixedLookStep
}

const (
	ownLook = iota
	noLook
	fixedLook
	borrowedLook
	brokenLook // a heading that is not finite
)

const fixedLookStep = 1e-7 // degrees

// OwnLook is the look that comes with the character's input.
func OwnLook() LookSource { return LookSource{} }

// NoLook detaches the source, so look-relative abilities go by the world.
func NoLook() LookSource { return LookSource{kind: noLook} }

// FixedLook is a heading that game code supplies, such as a camera's or an AI's.
func FixedLook(heading float64) LookSource {
	if !geom.IsFinite(heading) {
		return LookSource{kind: brokenLook}
	}
	return LookSource{fixedLook, uint32(math.RoundToEven(geom.WrapHeading(heading) / fixedLookStep))}
}

// LookOf is another character's look, for as long as that character is there.
func LookOf(character ID) LookSource { return LookSource{borrowedLook, uint32(character)} }

// LookSourceYaw returns the heading of the character's [LookSource], if it has one.
func (c *Character) LookSourceYaw() (yaw float64, attached bool) {
	switch c.lookKind {
	case ownLook:
		return c.lookYaw(), true
	case fixedLook:
		return geom.WrapHeading(float64(c.lookFrom) / (1 / fixedLookStep)), true
	case borrowedLook:
		if other := c.world.peer(ID(c.lookFrom)); other != nil {
			forward, _ := geom.HeadingAxes(other.up, other.lookYaw)
			return geom.Heading(c.Up, forward), true
		}
	}
	return 0, false
}
