package locomotion

import (
	"math"

	"github.com/amble/amble/geom"
)

// TurnMode says how a selection turns the player.
type TurnMode uint8

// The modes.
const (
	SnapAtStart TurnMode = iota // once, as soon as the selection has a side
	SnapAtEnd                   // once, on release, to the last side chosen
	Smooth                      // for as long as the selection lasts
)

// Turner broadcasts turns about the player's up. Its settings may change at any time.
type Turner struct {
	Mode        TurnMode
	SnapDegrees float64
	Speed       float64 // of a smooth turn at full deflection, in degrees per second
	Curve       Curve   // of a smooth turn

	axis    float64 // now; 0 outside a selection
	side    float64 // -1 or 1, once the selection has had one
	pending float64 // degrees snapped since the last tick
}

// DefaultTurner returns a turner that snaps by 45 degrees at the start of a
// selection. Made smooth, it eases up to 100 degrees a second.
func DefaultTurner() *Turner { return &Turner{SnapDegrees: 45, Speed: 100, Curve: Ease} }

// Update takes one frame's state, and an axis from -1 for left to 1 for right.
// An axis that is not finite counts as 0, which has no side.
func (t *Turner) Update(state State, axis float64) {
	t.axis = 0
	switch {
	case state != StateSelect:
		if t.Mode == SnapAtEnd && state != StateDisabled {
			t.snap()
		}
		t.side = 0
	case axis != 0 && geom.IsFinite(axis):
		first := t.side == 0
		t.axis, t.side = axis, math.Copysign(1, axis)
		if t.Mode == SnapAtStart && first {
			t.snap()
		}
	}
}

func (t *Turner) snap() { t.pending += float64(t.side * t.SnapDegrees) }

// Broadcast implements [Broadcaster]. Snaps that fall within one tick add up to one event.
func (t *Turner) Broadcast(events []Event, player Player) []Event {
	rightward := player.Up.Neg()
	if t.pending != 0 {
		events = append(events, TurnBy(geom.AxisAngle(rightward, t.pending)))
		t.pending = 0
	}
	if t.Mode == Smooth && t.axis != 0 {
		events = append(events, TurnAt(rightward.Scale(t.side*t.Speed*t.Curve.at(math.Abs(t.axis)))))
	}
	return events
}
