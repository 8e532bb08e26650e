package rotator

import (
	"math"

	"github.com/amble/amble/geom"
)

// Turn is the number of units in a full circle.
const Turn = 65536

const (
	degreesPerUnit = 360.0 / Turn
	unitsPerRadian = Turn / (2 * math.Pi)
)

// Rotator is an orientation. Its angles may count whole turns, which only
// [Rotator.Normalize] removes. The zero value faces -Z.
type Rotator struct{ Pitch, Yaw, Roll int32 }

// FromDegrees returns the nearest rotator. It keeps whole turns.
func FromDegrees(pitch, yaw, roll float64) Rotator {
	return Rotator{round(pitch / degreesPerUnit), round(yaw / degreesPerUnit), round(roll / degreesPerUnit)}
}

// Degrees returns the angles of r exactly, whole turns included.
func (r Rotator) Degrees() (pitch, yaw, roll float64) {
	return degrees(r.Pitch), degrees(r.Yaw), degrees(r.Roll)
}

// Random returns a rotator whose angles are each uniform over a turn, so its
// directions crowd toward straight up and down. Roll is 0 unless asked for.
// It draws one number from source, which may be any source of math/rand/v2.
func Random(source interface{ Uint64() uint64 }, roll bool) Rotator {
	bits := source.Uint64()
	r := Rotator{Pitch: int32(int16(bits >> 48)), Yaw: int32(int16(bits >> 32))}
	if roll {
		r.Roll = int32(int16(bits >> 16))
	}
	return r
}

// Add returns the sum angle by angle, which is not one rotation followed by
// the other: for that, multiply their quaternions. Overflow loses only whole turns.
func (r Rotator) Add(s Rotator) Rotator {
	return Rotator{r.Pitch + s.Pitch, r.Yaw + s.Yaw, r.Roll + s.Roll}
}

// Sub returns the difference angle by angle. Normalize it for the short way round.
func (r Rotator) Sub(s Rotator) Rotator {
	return Rotator{r.Pitch - s.Pitch, r.Yaw - s.Yaw, r.Roll - s.Roll}
}

// Scale returns each angle times k.
func (r Rotator) Scale(k float64) Rotator {
	return Rotator{round(float64(r.Pitch) * k), round(float64(r.Yaw) * k), round(float64(r.Roll) * k)}
}

// Div returns each angle divided by k. A k of 0 gives the zero rotator.
func (r Rotator) Div(k float64) Rotator {
	return Rotator{round(float64(r.Pitch) / k), round(float64(r.Yaw) / k), round(float64(r.Roll) / k)}
}

// Normalize returns the same orientation with each angle from -32768 to 32767.
func (r Rotator) Normalize() Rotator {
	return Rotator{wrap(r.Pitch), wrap(r.Yaw), wrap(r.Roll)}
}

// Equal reports whether the angles of r and s differ by whole turns only,
// whereas == tells those apart.
func (r Rotator) Equal(s Rotator) bool { return r.Normalize() == s.Normalize() }

// Lerp returns the rotator a share t of the way from r to s. Each angle goes
// the short way round, and downward at exactly half a turn. To go through whole
// turns, use r.Add(s.Sub(r).Scale(t)).
func (r Rotator) Lerp(s Rotator, t float64) Rotator {
	return r.Add(s.Sub(r).Normalize().Scale(t))
}

// SmoothLerp is like [Rotator.Lerp], but starts and ends at rest, and holds t between 0 and 1.
func (r Rotator) SmoothLerp(s Rotator, t float64) Rotator {
	t = geom.Clamp(t, 0, 1)
	return r.Lerp(s, t*t*(3-float64(2*t)))
}

func wrap(angle int32) int32 { return int32(int16(angle)) }

func degrees(angle int32) float64 { return float64(float64(angle) * degreesPerUnit) }

// round overflows as integer arithmetic does. Converting a float that does not
// fit would give a different answer on each processor.
func round(units float64) int32 {
	if !(math.Abs(units) < math.MaxInt32) {
		if !geom.IsFinite(units) {
			return 0
		}
		units = math.Mod(units, 1<<32)
	}
	return int32(int64(math.Round(units)))
}
