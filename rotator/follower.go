package rotator

import (
	"math"

	"github.com/amble/amble/geom"
)

// Follower is a rotator that turns toward a goal at a limited rate. It keeps
// fractions of a unit, so a rate of less than one unit a tick still arrives on
// time. It is plain data, and may be part of an ability's state.
type Follower struct {
	Current Rotator
	Carry   [3]float64 // fractions of a unit of pitch, yaw and roll, turned but not yet in Current
}

// Toward turns for dt seconds and reports whether Current is now [Rotator.Equal]
// to goal. Each angle goes the way that [Rotator.Lerp] does, at its own rate in
// units per second, whose sign is ignored, and stops at the goal.
func (f *Follower) Toward(goal, rate Rotator, dt float64) (arrived bool) {
	if dt > 0 {
		gap := goal.Sub(f.Current).Normalize()
		f.Current.Pitch += approach(gap.Pitch, rate.Pitch, dt, &f.Carry[0])
		f.Current.Yaw += approach(gap.Yaw, rate.Yaw, dt, &f.Carry[1])
		f.Current.Roll += approach(gap.Roll, rate.Roll, dt, &f.Carry[2])
	}
	return f.Current.Equal(goal)
}

// approach returns the whole units to turn now, and leaves the rest in carry.
func approach(gap, rate int32, dt float64, carry *float64) int32 {
	if rate == 0 {
		return 0
	}
	reach := geom.Min(float64(math.Abs(float64(rate))*dt), Turn)
	travel := *carry + geom.Clamp(float64(gap)-*carry, -reach, reach)
	step := round(travel)
	*carry = travel - float64(step)
	if step == gap {
		*carry = 0
	}
	return step
}
