package inputs

import (
	"encoding/binary"
	"errors"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/locomotion"
)

// A rounded input is these whole numbers, and then those of each event. The ones
// that are most often set come first, where a journal's mask of them is one byte.
const (
	wireYaw = iota
	wirePitch
	wireMoveX
	wireMoveY
	wireHeld
	wirePressed
	wireEventCount
	wireRoll
	wireAimX
	wireAimY
	wireVersion
	wireTracked
	wireRecentered
	wireGame
	wireHead
	wireHands   = wireHead + 3
	wireNumbers = wireHands + 2*wireHandSize

	wireHandSize = 7
)

// The numbers of an event. Those that its kinds do not use are 0.
const (
	wireTranslation = iota
	wireRotation
	wireAction
	wirePosition
	wireTurn      = wirePosition + 3 // a rotation or a spin
	wireEventSize = wireTurn + 4
)

type (
	inputNumbers [wireNumbers]int64
	eventNumbers [wireEventSize]int64
)

// MaxNumbers is the most that [Input.Flatten] appends.
const MaxNumbers = wireNumbers + MaxEvents*wireEventSize

// Flatten appends a checked input as whole numbers, which change little from tick to tick.
func (in *Input[B]) Flatten(dst []int64) []int64 {
	n := in.numbers()
	dst = append(dst, n[:]...)
	for _, event := range in.Events {
		e := numbersOf(event)
		dst = append(dst, e[:]...)
	}
	return dst
}

// Unflatten undoes [Input.Flatten]. Numbers that are missing count as 0.
func (in *Input[B]) Unflatten(flat []int64) error {
	var n inputNumbers
	flat = flat[copy(n[:], flat):]
	return in.setNumbers(&n, func() (e eventNumbers) {
		flat = flat[copy(e[:], flat):]
		return e
	})
}

func (in *Input[B]) numbers() (n inputNumbers) {
	move, aim, look := roundStick(in.Move), roundStick(in.Aim), in.Look.Normalize()
	n[wireYaw], n[wirePitch], n[wireRoll] = int64(look.Yaw), int64(look.Pitch), int64(look.Roll)
	n[wireMoveX], n[wireMoveY] = stickGrid.Steps(move.X), stickGrid.Steps(move.Y)
	n[wireAimX], n[wireAimY] = stickGrid.Steps(aim.X), stickGrid.Steps(aim.Y)
	n[wireHeld], n[wirePressed], n[wireVersion] = int64(in.Held), int64(in.Pressed), int64(in.LookVersion)
	n[wireGame], n[wireEventCount] = int64(binary.LittleEndian.Uint64(in.Game[:])), int64(len(in.Events))
	if in.Recentered {
		n[wireRecentered] = 1
	}
	if in.Tracked {
		n[wireTracked] = 1
		HeadGrid.putVec(n[wireHead:], in.Head)
		for i, hand := range in.Hands {
			handGrid.putVec(n[wireHands+i*wireHandSize:], hand.Position)
			handTurnGrid.putQuat(n[wireHands+i*wireHandSize+3:], hand.Rotation)
		}
	}
	return n
}

// setNumbers replaces in, and reuses the room in in.Events. Whatever the numbers,
// it either fails or gives an input that is safe to simulate.
func (in *Input[B]) setNumbers(n *inputNumbers, nextEvent func() eventNumbers) error {
	if uint64(n[wireEventCount]) > MaxEvents {
		return errors.New("an input has too many events")
	}
	read := inputOf[B](n)
	read.Events = in.Events[:0]
	for range n[wireEventCount] {
		read.Events = append(read.Events, nextEvent().event())
	}
	if err := read.Check(); err != nil {
		return err
	}
	*in = Input[B]{Events: read.Events}
	in.SetRounded(&read)
	return nil
}

// inputOf returns all but the events.
func inputOf[B ~uint32](n *inputNumbers) (in Input[B]) {
	in.Look.Yaw, in.Look.Pitch, in.Look.Roll = int32(n[wireYaw]), int32(n[wirePitch]), int32(n[wireRoll])
	in.Move = geom.Vec2{X: stickGrid.Value(n[wireMoveX]), Y: stickGrid.Value(n[wireMoveY])}
	in.Aim = geom.Vec2{X: stickGrid.Value(n[wireAimX]), Y: stickGrid.Value(n[wireAimY])}
	in.Held, in.Pressed, in.LookVersion = B(n[wireHeld]), B(n[wirePressed]), uint16(n[wireVersion])
	binary.LittleEndian.PutUint64(in.Game[:], uint64(n[wireGame]))
	in.Tracked, in.Recentered = n[wireTracked] != 0, n[wireRecentered] != 0
	in.Head = HeadGrid.vec(n[wireHead:])
	for i := range in.Hands {
		hand := n[wireHands+i*wireHandSize:]
		in.Hands[i] = geom.Pose{Position: handGrid.vec(hand), Rotation: handTurnGrid.quat(hand[3:])}
	}
	return in
}

func numbersOf(e locomotion.Event) eventNumbers {
	e = roundEvent(e)
	n := eventNumbers{int64(e.Translation), int64(e.Rotation), int64(e.Action)}
	placeGrid.putVec(n[wirePosition:], e.Pose.Position)
	if e.Rotation == locomotion.RotationVelocity {
		spinGrid.putVec(n[wireTurn:], e.Spin)
	} else {
		turnGrid.putQuat(n[wireTurn:], e.Pose.Rotation)
	}
	return n
}

// event reads the turn both as a rotation and as a spin. Rounding drops the one that is not meant.
func (n eventNumbers) event() locomotion.Event {
	return locomotion.Event{
		Translation: locomotion.Translation(n[wireTranslation]),
		Rotation:    locomotion.Rotation(n[wireRotation]),
		Action:      locomotion.Action(n[wireAction]),
		Pose:        geom.Pose{Position: placeGrid.vec(n[wirePosition:]), Rotation: turnGrid.quat(n[wireTurn:])},
		Spin:        spinGrid.vec(n[wireTurn:]),
	}
}

// used returns the run of numbers, after the kinds, that those kinds use.
func (n *eventNumbers) used() []int64 {
	start, end := wirePosition, wireEventSize
	if locomotion.Translation(n[wireTranslation]) == locomotion.TranslationNone {
		start = wireTurn
	}
	switch locomotion.Rotation(n[wireRotation]) {
	case locomotion.RotationNone:
		end = wireTurn
	case locomotion.RotationVelocity:
		end = wireTurn + 3
	}
	return n[start:end]
}

func (g Grid) putVec(n []int64, v geom.Vec3) {
	n[0], n[1], n[2] = g.Steps(v.X), g.Steps(v.Y), g.Steps(v.Z)
}

func (g Grid) putQuat(n []int64, q geom.Quat) {
	n[0], n[1], n[2], n[3] = g.Steps(q.X), g.Steps(q.Y), g.Steps(q.Z), g.Steps(q.W)
}

func (g Grid) vec(n []int64) geom.Vec3 {
	return geom.Vec3{X: g.Value(n[0]), Y: g.Value(n[1]), Z: g.Value(n[2])}
}

func (g Grid) quat(n []int64) geom.Quat {
	return geom.Quat{X: g.Value(n[0]), Y: g.Value(n[1]), Z: g.Value(n[2]), W: g.Value(n[3])}
}
