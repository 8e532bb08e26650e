package ability

import (
	"errors"
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

var _ = amble.Register("restrict_position", DefaultRestrictPosition)

// RestrictPosition keeps a character's feet in a box. Infinite bounds leave a
// side open, and equal ones flatten the box to a plane or a lane.
//
// The character slides along the sides as along walls. From outside it is drawn
// in as far as geometry allows, and never into or through any.
type RestrictPosition struct {
	amble.Lifecycle

	Min geom.Vec3 `key:"min" range:"-inf inf"`
	Max geom.Vec3 `key:"max" range:"-inf inf"`

	// Min and Max are measured from Origin, along axes that are turned by Euler.
	Origin geom.Vec3 `key:"origin" range:"-1e8 1e8"`
	Euler  geom.Vec3 `key:"euler" range:"-720 720"` // pitch, yaw and roll, as [geom.Euler] takes them
}

// DefaultRestrictPosition returns a box that is open on every side.
func DefaultRestrictPosition() *RestrictPosition {
	open := geom.Vec3{X: math.Inf(1), Y: math.Inf(1), Z: math.Inf(1)}
	return &RestrictPosition{Lifecycle: amble.DefaultLifecycle(), Min: open.Neg(), Max: open}
}

// Validate refuses a box that holds no place.
func (r *RestrictPosition) Validate() error {
	const farthest = 1e8 // metres; no character can be put beyond
	low, high := components(r.Min), components(r.Max)
	for i, axis := range [...]string{"x", "y", "z"} {
		switch {
		case low[i] > high[i]:
			return errors.New("min is above max along " + axis)
		case low[i] > farthest || high[i] < -farthest:
			return errors.New("min and max leave no place along " + axis + "; an open side is -inf in min and inf in max")
		}
	}
	return nil
}

// Confine fences each side that is not open.
func (r *RestrictPosition) Confine(c *amble.Character) {
	axes := [...]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}
	if r.Euler != (geom.Vec3{}) {
		turn := geom.Euler(r.Euler.X, r.Euler.Y, r.Euler.Z)
		axes = [...]geom.Vec3{turn.Right(), turn.Up(), turn.Forward().Neg()}
	}
	low, high := components(r.Min), components(r.Max)
	for i, axis := range axes {
		if geom.IsFinite(low[i]) {
			c.Fence(r.Origin.AddScaled(axis, low[i]), axis)
		}
		if geom.IsFinite(high[i]) {
			c.Fence(r.Origin.AddScaled(axis, high[i]), axis.Neg())
		}
	}
}

func components(v geom.Vec3) [3]float64 { return [...]float64{v.X, v.Y, v.Z} }
