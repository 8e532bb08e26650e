package locomotion

import (
	"math"

	"github.com/amble/amble/geom"
)

// State is the state of an interactor: the stick, button or gesture that drives a broadcaster.
type State uint8

// The states. A selection that ends in StateDisabled is cancelled.
const (
	StateDisabled State = iota // switched off, or not tracked
	StateNormal                // at rest
	StateHover                 // ready, as a hand is before it pinches
	StateSelect                // pressed
)

// Directions is a set of the four quarters of a stick's circle.
type Directions uint8

// The quarters.
const (
	StickLeft Directions = 1 << iota
	StickRight
	StickForward
	StickBack
)

// Thumbstick makes an interactor of a stick. Several with different directions
// can share one stick: a push belongs to the quarter in which it began, however
// the thumb then rolls around the rim.
type Thumbstick struct {
	Directions Directions // where a selection can begin
	Press      float64    // deflection, 0 to 1, at which it begins
	Release    float64    // deflection at which it ends; below Press, so that a trembling thumb selects once

	began Directions // of the push under way, if any
	last  geom.Vec2
}

// DefaultThumbstick returns a thumbstick that selects from 0.6 until back at 0.3.
func DefaultThumbstick(directions Directions) *Thumbstick {
	return &Thumbstick{Directions: directions, Press: 0.6, Release: 0.3}
}

// Update takes one frame's reading. It returns [StateSelect] during a push in one of
// its directions, [StateDisabled] during another push or for a reading that is not
// finite, and otherwise [StateNormal].
func (t *Thumbstick) Update(stick geom.Vec2) State {
	if !stick.IsFinite() {
		t.began = 0
		return StateDisabled
	}
	deflection := stick.Len()
	// A quick flick passes the centre between two readings.
	crossedCentre := stick.Dot(t.last) < 0
	t.last = stick
	switch {
	case t.began != 0 && (deflection <= geom.Min(t.Release, t.Press) || crossedCentre):
		t.began = 0
	case t.began == 0 && deflection > 0 && deflection >= t.Press:
		t.began = quarter(stick)
	}
	switch {
	case t.began == 0:
		return StateNormal
	case t.began&t.Directions == 0:
		return StateDisabled
	default:
		return StateSelect
	}
}

func quarter(stick geom.Vec2) Directions {
	switch sideways := math.Abs(stick.X); {
	case stick.Y >= sideways:
		return StickForward
	case stick.Y <= -sideways:
		return StickBack
	case stick.X < 0:
		return StickLeft
	default:
		return StickRight
	}
}

// Curve maps a deflection from 0 to 1 to a share of full speed. Nil is linear.
type Curve func(deflection float64) float64

// Ease is the [Curve] that is flat at both ends, for fine control near the centre.
func Ease(deflection float64) float64 {
	return float64(deflection * deflection * (3 - float64(2*deflection)))
}

func (c Curve) at(deflection float64) float64 {
	deflection = geom.Clamp(deflection, 0, 1)
	if c == nil {
		return deflection
	}
	return c(deflection)
}
