// Package inputs rounds a character's input to what can be sent, and spells it as
// whole numbers for the network and as bytes for a journal.
//
//amble:simulation
package inputs

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

// Input has the very fields of package amble's, with B for its buttons, so a pointer to one converts to the other.
type Input[B ~uint32] struct {
	Move, Aim           geom.Vec2
	Look                rotator.Rotator
	LookVersion         uint16
	Tracked, Recentered bool
	Held, Pressed       B
	Game                [8]byte
	Events              []locomotion.Event
	Head                geom.Vec3
	Hands               [2]geom.Pose
}

// Bounds on an input.
const (
	MaxEvents     = 16
	MaxCoordinate = 1e8 // metres
	MaxSpeed      = 1e6 // metres or degrees per second
)

// Grid is how one kind of number is rounded: to whole steps, up to a limit either way.
type Grid struct{ stepsPerUnit, limit float64 }

var (
	stickGrid    = Grid{30000, 1}
	HeadGrid     = Grid{4000, 1000} // metres
	handGrid     = Grid{1000, 1000} // metres
	handTurnGrid = Grid{2000, 1}    // parts of a quaternion
	placeGrid    = Grid{10000, MaxCoordinate}
	turnGrid     = Grid{1 << 22, 1}
	spinGrid     = Grid{1000, MaxSpeed}
)

func (g Grid) wholeSteps(x float64) float64 {
	const whole = 3 << 51 // a sum with this has no fraction, and is rounded to even
	return float64(geom.Clamp(x, -g.limit, g.limit)*g.stepsPerUnit) + whole - whole
}

// Steps rounds a number to whole steps.
func (g Grid) Steps(x float64) int64 { return int64(g.wholeSteps(x)) }

// Value undoes [Grid.Steps].
func (g Grid) Value(steps int64) float64 { return float64(steps) / g.stepsPerUnit }

func (g Grid) round(x float64) float64 { return g.wholeSteps(x) / g.stepsPerUnit }

func (g Grid) roundVec(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: g.round(v.X), Y: g.round(v.Y), Z: g.round(v.Z)}
}

func (g Grid) roundQuat(q geom.Quat) geom.Quat {
	return geom.Quat{X: g.round(q.X), Y: g.round(q.Y), Z: g.round(q.Z), W: g.round(q.W)}
}

// roundStick leaves alone a stick that is over length 1 only by rounding. It
// tests the rounded one too, since a journal or the network will round that again.
func roundStick(v geom.Vec2) geom.Vec2 {
	const roundedUnit = 1.0001
	if v.Dot(v) <= roundedUnit {
		if r := (geom.Vec2{X: stickGrid.round(v.X), Y: stickGrid.round(v.Y)}); r.Dot(r) <= roundedUnit {
			return r
		}
	}
	v = geom.Vec2{X: geom.Clamp(v.X, -MaxSpeed, MaxSpeed), Y: geom.Clamp(v.Y, -MaxSpeed, MaxSpeed)}.Unit()
	return geom.Vec2{X: stickGrid.round(v.X), Y: stickGrid.round(v.Y)}
}

// roundTurn is [roundStick] for a rotation.
func roundTurn(q geom.Quat) geom.Quat {
	const rounding = 1e-5
	if r := turnGrid.roundQuat(q); math.Abs(q.Dot(q)-1) < rounding && math.Abs(r.Dot(r)-1) < rounding {
		return r
	}
	return turnGrid.roundQuat(q.Unit().Unit()) // twice, since one that is too long to square gives zero
}

// Check names the first part that cannot be simulated.
func (in *Input[B]) Check() error {
	if !in.Tracked && len(in.Events) == 0 && geom.IsFinite(in.Move.X+in.Move.Y+in.Aim.X+in.Aim.Y) { // as most are
		return nil
	}
	return in.findFault()
}

func (in *Input[B]) findFault() error {
	switch {
	case !in.Move.IsFinite():
		return fields.Fault("input.move", "is not finite")
	case !in.Aim.IsFinite():
		return fields.Fault("input.aim", "is not finite")
	case in.Tracked && !in.Head.IsFinite():
		return fields.Fault("input.head", "is not finite")
	case in.Tracked && (!in.Hands[0].IsFinite() || !in.Hands[1].IsFinite()):
		return fields.Fault("input.hands", "is not finite")
	case len(in.Events) > MaxEvents:
		return fields.TooMany("locomotion events in one tick", len(in.Events), MaxEvents)
	}
	for i := range in.Events {
		if err := in.Events[i].Validate(); err != nil {
			return fields.Under(fields.Index("input.events", i), err)
		}
	}
	return nil
}

// SetRounded copies from, which is checked, over one that is rounded, and reuses the room in in.Events.
func (in *Input[B]) SetRounded(from *Input[B]) {
	if from.Tracked {
		in.Head = HeadGrid.roundVec(from.Head)
		for i, hand := range from.Hands {
			in.Hands[i] = geom.Pose{Position: handGrid.roundVec(hand.Position), Rotation: handTurnGrid.roundQuat(hand.Rotation)}
		}
	} else if in.Tracked {
		in.Head, in.Hands = geom.Vec3{}, [2]geom.Pose{}
	}
	// Rounding again changes nothing, so a stick that is held at a whole step needs none.
	if from.Move != in.Move {
		in.Move = roundStick(from.Move)
	}
	if from.Aim != in.Aim {
		in.Aim = roundStick(from.Aim)
	}
	in.Look, in.LookVersion = from.Look.Normalize(), from.LookVersion
	in.Tracked, in.Recentered = from.Tracked, from.Recentered
	in.Held, in.Pressed, in.Game = from.Held, from.Pressed, from.Game
	in.Events = in.Events[:0]
	for _, e := range from.Events {
		in.Events = append(in.Events, roundEvent(e))
	}
}

// roundEvent also drops the parts that the event's kinds do not use.
func roundEvent(e locomotion.Event) locomotion.Event {
	rounded := locomotion.Event{Translation: e.Translation, Rotation: e.Rotation, Action: e.Action}
	if e.Translation != locomotion.TranslationNone {
		rounded.Pose.Position = placeGrid.roundVec(e.Pose.Position)
	}
	switch e.Rotation {
	case locomotion.RotationNone:
	case locomotion.RotationVelocity:
		rounded.Spin = spinGrid.roundVec(e.Spin)
	default:
		rounded.Pose.Rotation = roundTurn(e.Pose.Rotation)
	}
	return rounded
}
