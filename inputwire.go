package amble

import (
	"encoding/binary"
	"errors"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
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

func (in *Input) numbers() (n inputNumbers) {
	move, aim, look := roundStick(in.Move), roundStick(in.Aim), in.Look.Normalize()
	n[wireYaw], n[wirePitch], n[wireRoll] = int64(look.Yaw), int64(look.Pitch), int64(look.Roll)
	n[wireMoveX], n[wireMoveY] = stickGrid.steps(move.X), stickGrid.steps(move.Y)
	n[wireAimX], n[wireAimY] = stickGrid.steps(aim.X), stickGrid.steps(aim.Y)
	n[wireHeld], n[wirePressed], n[wireVersion] = int64(in.Held), int64(in.Pressed), int64(in.LookVersion)
	n[wireGame], n[wireEventCount] = int64(binary.LittleEndian.Uint64(in.Game[:])), int64(len(in.Events))
	if in.Recentered {
		n[wireRecentered] = 1
	}
	if in.Tracked {
		n[wireTracked] = 1
		headGrid.putVec(n[wireHead:], in.Head)
		for i, hand := range in.Hands {
			handGrid.putVec(n[wireHands+i*wireHandSize:], hand.Position)
			handTurnGrid.putQuat(n[wireHands+i*wireHandSize+3:], hand.Rotation)
		}
	}
	return n
}

// setNumbers replaces in, and reuses the room in in.Events. Whatever the numbers,
// it either fails or gives an input that is safe to simulate.
func (in *Input) setNumbers(n *inputNumbers, nextEvent func() eventNumbers) error {
	if uint64(n[wireEventCount]) > MaxInputEvents {
		return errors.New("an input has too many events")
	}
	read := n.input()
	read.Events = in.Events[:0]
	for range n[wireEventCount] {
		read.Events = append(read.Events, nextEvent().event())
	}
	if err := read.check(); err != nil {
		return err
	}
	*in = Input{Events: read.Events}
	in.setRounded(&read)
	return nil
}

// input returns all but the events.
func (n *inputNumbers) input() (in Input) {
	in.Look.Yaw, in.Look.Pitch, in.Look.Roll = int32(n[wireYaw]), int32(n[wirePitch]), int32(n[wireRoll])
	in.Move = geom.Vec2{X: stickGrid.value(n[wireMoveX]), Y: stickGrid.value(n[wireMoveY])}
	in.Aim = geom.Vec2{X: stickGrid.value(n[wireAimX]), Y: stickGrid.value(n[wireAimY])}
	in.Held, in.Pressed, in.LookVersion = Buttons(n[wireHeld]), Buttons(n[wirePressed]), uint16(n[wireVersion])
	binary.LittleEndian.PutUint64(in.Game[:], uint64(n[wireGame]))
	in.Tracked, in.Recentered = n[wireTracked] != 0, n[wireRecentered] != 0
	in.Head = headGrid.vec(n[wireHead:])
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

func (g grid) putVec(n []int64, v geom.Vec3) {
	n[0], n[1], n[2] = g.steps(v.X), g.steps(v.Y), g.steps(v.Z)
}

func (g grid) putQuat(n []int64, q geom.Quat) {
	n[0], n[1], n[2], n[3] = g.steps(q.X), g.steps(q.Y), g.steps(q.Z), g.steps(q.W)
}

func (g grid) vec(n []int64) geom.Vec3 {
	return geom.Vec3{X: g.value(n[0]), Y: g.value(n[1]), Z: g.value(n[2])}
}

func (g grid) quat(n []int64) geom.Quat {
	return geom.Quat{X: g.value(n[0]), Y: g.value(n[1]), Z: g.value(n[2]), W: g.value(n[3])}
}

// appendInput appends a checked input for a journal: a mask of the numbers that are not 0, those, and the events.
func appendInput(dst []byte, in *Input) []byte {
	n, mask := in.numbers(), uint64(0)
	for i := range n {
		if n[i] != 0 {
			mask |= 1 << i
		}
	}
	dst = binary.AppendUvarint(dst, mask)
	for _, x := range n {
		if x != 0 {
			dst = binary.AppendVarint(dst, x)
		}
	}
	for _, event := range in.Events {
		e := numbersOf(event)
		dst = append(dst, byte(e[wireTranslation]|e[wireRotation]<<4), byte(e[wireAction]))
		for _, x := range e.used() {
			dst = binary.AppendVarint(dst, x)
		}
	}
	return dst
}

func readInput(r *wire.Reader, in *Input) {
	var n inputNumbers
	mask := r.Uvarint()
	if mask>>wireNumbers != 0 {
		r.Fail(wire.ErrShort)
	}
	for i := range n {
		if mask&(1<<i) != 0 {
			n[i] = r.Varint()
		}
	}
	r.Fail(in.setNumbers(&n, func() eventNumbers {
		kinds := int64(r.Byte())
		e := eventNumbers{kinds & 0xf, kinds >> 4, int64(r.Byte())}
		for i := range e.used() {
			e.used()[i] = r.Varint()
		}
		return e
	}))
}
