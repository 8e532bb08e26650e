package bridge

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

// The parts of an input that a host may leave out, as bits, in the order that they follow.
const (
	hasAim = 1 << iota
	hasYaw
	hasPitch
	hasLookVersion
	hasGame
	hasTracking
	hasEvents
)

// setInput keeps what the host leaves out of the look, so that an AI need not track its version.
func setInput(e *engine) {
	w := e.ownWorld()
	s := w.state(e.id())
	input := amble.Input{Move: e.vec2(), Held: e.buttons(), Pressed: e.buttons(), Look: s.Look, LookVersion: s.LookVersion}
	parts := e.whole("parts", math.MaxUint8)
	if parts&hasAim != 0 {
		input.Aim = e.vec2()
	}
	if parts&hasYaw != 0 {
		input.Look.Yaw = rotator.FromDegrees(0, e.finite("input.yaw"), 0).Yaw
	}
	if parts&hasPitch != 0 {
		input.Look.Pitch = rotator.FromDegrees(e.finite("input.pitch"), 0, 0).Pitch
	}
	if parts&hasLookVersion != 0 {
		input.LookVersion = uint16(e.whole("input.lookVersion", math.MaxUint16))
	}
	if parts&hasGame != 0 {
		input.Game = e.gameBytes()
	}
	if parts&hasTracking != 0 {
		tracked := e.tracking()
		input.Tracked, input.Head, input.Look = true, tracked.Head.Position, rotator.FromQuat(tracked.Head.Rotation)
		input.Hands = [2]geom.Pose{tracked.LeftHand, tracked.RightHand}
	}
	if parts&hasEvents != 0 {
		input.Events = e.events()
	}
	check(w.SetInput(s.ID, input))
}

func (e *engine) buttons() amble.Buttons { return amble.Buttons(e.whole("buttons", math.MaxUint32)) }

func (e *engine) gameBytes() (game [8]byte) {
	data := e.bytes()
	if len(data) > len(game) {
		check(fields.Fault("input.game", "has over 8 bytes"))
	}
	copy(game[:], data)
	return game
}

func (e *engine) tracking() locomotion.Tracking {
	tracked := locomotion.Tracking{Head: e.pose(), LeftHand: e.pose(), RightHand: e.pose()}
	if !tracked.Head.IsFinite() || !tracked.LeftHand.IsFinite() || !tracked.RightHand.IsFinite() {
		check(fields.Fault("tracking", "is not finite"))
	}
	return tracked
}

func (e *engine) events() (events []locomotion.Event) {
	check(fields.Under("input.events", fields.Assign(&events, e.tree())))
	return events
}
