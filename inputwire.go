package amble

import (
	"encoding/binary"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/wire"
	"github.com/amble/amble/locomotion"
)

// An input on the wire is a mask of the numbers that differ from a base, their
// differences, and its events. Those that change most come first, where the mask is one byte.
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

type inputNumbers [wireNumbers]int64

func (in *Input) numbers() (n inputNumbers) {
	move, aim, look := roundStick(in.Move), roundStick(in.Aim), in.Look.Normalize()
	n[wireYaw], n[wirePitch], n[wireRoll] = int64(look.Yaw), int64(look.Pitch), int64(look.Roll)
	n[wireMoveX], n[wireMoveY] = stickGrid.steps(move.X), stickGrid.steps(move.Y)
	n[wireAimX], n[wireAimY] = stickGrid.steps(aim.X), stickGrid.steps(aim.Y)
	n[wireHeld], n[wirePressed], n[wireVersion] = int64(in.Held), int64(in.Pressed), int64(in.LookVersion)
	n[wireGame] = int64(binary.LittleEndian.Uint64(in.Game[:]))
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

func (in *Input) setNumbers(n *inputNumbers) {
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

// AppendDelta appends the input as its difference from base, such as the tick
// before or a zero Input. One that has not changed and has no events takes one
// byte. Both must be inputs that [World.SetInput] accepts.
func (in *Input) AppendDelta(dst []byte, base *Input) []byte {
	now, before := in.numbers(), base.numbers()
	now[wireEventCount] = int64(len(in.Events))
	var changed uint64
	for i := range now {
		if now[i] != before[i] {
			changed |= 1 << i
		}
	}
	dst = binary.AppendUvarint(dst, changed)
	for i := range now {
		if now[i] != before[i] {
			dst = binary.AppendVarint(dst, now[i]-before[i])
		}
	}
	for i := range in.Events {
		dst = appendEvent(dst, &in.Events[i])
	}
	return dst
}

// ReadDelta replaces in with what [Input.AppendDelta] wrote against the same
// base, which may be in itself, and returns the data that follows. It reuses
// the room in in.Events. Whatever the data, the result is safe to simulate.
func (in *Input) ReadDelta(data []byte, base *Input) (rest []byte, err error) {
	r, n := wire.Reader{Data: data}, base.numbers()
	changed := r.Uvarint()
	for i := range n {
		if changed&(1<<i) != 0 {
			n[i] += r.Varint()
		}
	}
	if changed>>wireNumbers != 0 || n[wireEventCount] < 0 || n[wireEventCount] > MaxInputEvents {
		r.Fail(wire.ErrShort)
		return nil, r.Err
	}
	var events [MaxInputEvents]locomotion.Event
	read := Input{Events: events[:n[wireEventCount]]}
	read.setNumbers(&n)
	for i := range read.Events {
		read.Events[i] = readEvent(&r)
	}
	if r.Fail(read.check()); r.Err != nil {
		return nil, r.Err
	}
	in.setRounded(&read)
	return r.Data, nil
}

// eventShape returns how many numbers an event's translation and rotation take.
func eventShape(e *locomotion.Event) (translation, rotation int) {
	if e.Translation != locomotion.TranslationNone {
		translation = 3
	}
	switch e.Rotation {
	case locomotion.RotationNone:
		return translation, 0
	case locomotion.RotationVelocity:
		return translation, 3
	}
	return translation, 4
}

func appendEvent(dst []byte, e *locomotion.Event) []byte {
	var n [7]int64
	translation, rotation := eventShape(e)
	placeGrid.putVec(n[:], e.Pose.Position)
	if e.Rotation == locomotion.RotationVelocity {
		spinGrid.putVec(n[translation:], e.Spin)
	} else {
		turnGrid.putQuat(n[translation:], nearUnit(e.Pose.Rotation))
	}
	dst = append(dst, byte(e.Translation)|byte(e.Rotation)<<4, byte(e.Action))
	for _, steps := range n[:translation+rotation] {
		dst = binary.AppendVarint(dst, steps)
	}
	return dst
}

// readEvent fills the parts that the kinds do not use with noise, which rounding drops.
func readEvent(r *wire.Reader) locomotion.Event {
	kinds := r.Byte()
	e := locomotion.Event{
		Translation: locomotion.Translation(kinds & 0xf),
		Rotation:    locomotion.Rotation(kinds >> 4),
		Action:      locomotion.Action(r.Byte()),
	}
	var n [7]int64
	translation, rotation := eventShape(&e)
	for i := range translation + rotation {
		n[i] = r.Varint()
	}
	e.Pose = geom.Pose{Position: placeGrid.vec(n[:]), Rotation: turnGrid.quat(n[translation:])}
	e.Spin = spinGrid.vec(n[translation:])
	return e
}
