package ability

import (
	"errors"
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

var _ = amble.Register("restrict_rotation", DefaultRestrictRotation)

// HeadingChanged names the [amble.EventCustom] that [RestrictRotation] emits for
// its first heading and for each other that it picks. The event's Value is that
// heading in the world. A heading that only turns with the look is not a new one.
const HeadingChanged = "heading_changed"

// RestrictRotation snaps the way that a character wants to face to the
// [NearestHeading] of a grid about its up. It keeps pitch and roll, and leaves
// movement alone. List it after the abilities whose facing it is to snap.
type RestrictRotation struct {
	amble.Lifecycle
	amble.Memory[gridChoice]

	Restriction float64 `key:"restriction"`             // degrees between headings, above 0
	Offset      float64 `key:"offset" range:"-1e6 1e6"` // one of the headings

	// RelativeToLook turns the grid by the heading of the [amble.LookSource] plus
	// LookOffset. With no source attached, neither counts.
	RelativeToLook bool    `key:"relative_to_look"`
	LookOffset     float64 `key:"look_offset" range:"-1e6 1e6"`

	Smoothing bool `key:"smoothing"` // turn to the heading at the character's turning speed, not at once

	// HalfLife, if above 0, smooths too, and eases: half of what is left of the turn is made in so many seconds.
	HalfLife float64 `key:"half_life" range:"0 100"`
}

type gridChoice struct {
	heading float64 `key:"heading"` // less the look's, if the grid turns with that
	aside   float64 `key:"aside"`   // from there to the facing that was wanted
	made    bool    `key:"made"`
}

// DefaultRestrictRotation returns eight headings, fixed in the world.
func DefaultRestrictRotation() *RestrictRotation {
	return &RestrictRotation{Lifecycle: amble.DefaultLifecycle(), Restriction: 45}
}

// Validate refuses a grid without spacing.
func (r *RestrictRotation) Validate() error {
	if r.Restriction <= 0 {
		return errors.New("restriction must be above 0; it is the degrees between headings, such as 45 or 90")
	}
	return nil
}

// Started makes the next heading a new one.
func (r *RestrictRotation) Started(c *amble.Character) { *r.State(c) = gridChoice{} }

// AdjustFacing lets a grid that turns with the look take an idle body along.
func (r *RestrictRotation) AdjustFacing(c *amble.Character, f *amble.Facing) {
	if last := r.State(c); r.RelativeToLook && f.Idle && last.made {
		if look, attached := c.LookSourceYaw(); attached {
			f.Yaw = look + last.heading + last.aside
		}
	}
}

// ConstrainFacing picks the heading.
func (r *RestrictRotation) ConstrainFacing(c *amble.Character, f *amble.Facing) {
	look, offset := 0.0, r.Offset
	if r.RelativeToLook {
		if yaw, attached := c.LookSourceYaw(); attached {
			look, offset = yaw, offset+r.LookOffset
		}
	}
	heading, last := NearestHeading(f.Yaw-look, r.Restriction, offset), r.State(c)
	changed := !last.made || last.heading != heading
	*last = gridChoice{heading: heading, aside: geom.AngleDelta(heading, f.Yaw-look), made: true}
	f.Yaw, f.Instant, f.HalfLife = geom.WrapHeading(look+heading), !r.Smoothing && r.HalfLife == 0, r.HalfLife
	if changed {
		c.Emit(HeadingChanged, f.Yaw)
	}
}

// sameAngle is the degrees by which rounding can part two equal angles.
const sameAngle = 1e-9

// NearestHeading returns the heading of a grid that is nearest to yaw, from 0
// to below 360 degrees. Midway between two it takes the one to the right.
//
// The grid starts at offset and goes right in steps of spacing for less than a
// full turn. So if spacing does not divide 360, the gap that ends at offset is
// narrower: 100 gives 0, 100, 200 and 300. A spacing that is not positive
// allows every heading.
func NearestHeading(yaw, spacing, offset float64) float64 {
	if !(spacing > sameAngle) {
		return geom.WrapHeading(yaw)
	}
	spacing = geom.Min(spacing, 360)
	angle := geom.WrapHeading(yaw - offset)
	steps := math.Floor(angle / spacing)
	nearest, right := float64(steps*spacing), geom.Min(float64((steps+1)*spacing), 360)
	if right-angle <= angle-nearest+sameAngle {
		nearest = right
	}
	if nearest > 360-sameAngle {
		nearest = 0
	}
	return geom.WrapHeading(offset + nearest)
}

// NearestRotation turns a rotation about a unit up to its [NearestHeading]. Its pitch and roll stay.
func NearestRotation(rotation geom.Quat, up geom.Vec3, spacing, offset float64) geom.Quat {
	const vertical = 1e-6 // the most of a unit vector that lies across up
	yaw := geom.Heading(up, rotation.Forward())
	if rotation.Forward().Across(up).Len() < vertical {
		yaw = geom.Heading(up, rotation.Right()) - 90
	}
	return geom.AxisAngle(up, yaw-NearestHeading(yaw, spacing, offset)).Mul(rotation)
}
