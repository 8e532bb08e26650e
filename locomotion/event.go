package locomotion

import (
	"errors"

	"github.com/amble/amble/geom"
)

// Event asks for a move. It translates first and then rotates.
type Event struct {
	Translation Translation
	Rotation    Rotation
	Action      Action
	Pose        geom.Pose // what Translation and Rotation use, in world axes
	Spin        geom.Vec3 // for RotationVelocity: the right-handed axis times degrees per second
}

// Translation says what an event's Pose.Position means.
type Translation uint8

// The kinds of translation.
const (
	TranslationNone         Translation = iota
	TranslationAbsolute                 // where the feet go
	TranslationAbsoluteHead             // where the head goes
	TranslationRelative                 // a step
	TranslationVelocity                 // metres per second, for one tick
)

// Rotation says what an event's Pose.Rotation or Spin means.
type Rotation uint8

// The kinds of rotation. All pivot on the head.
const (
	RotationNone     Rotation = iota
	RotationAbsolute          // which way the head is to face
	RotationRelative          // a turn
	RotationVelocity          // Spin, for one tick
)

// Action is a command that travels by value in an otherwise empty event.
type Action uint8

// The actions.
const (
	ActionNone Action = iota
	ActionCrouch
	ActionStandUp
	ActionToggleCrouch
	ActionRun
	ActionWalk
	ActionToggleRun
	ActionJump
	ActionInvalidTarget
	ActionSelect

	// ActionGame is the first value that is the game's own to define.
	ActionGame Action = 128
)

// MoveFeetTo returns a teleport that lands the feet on a point.
func MoveFeetTo(point geom.Vec3) Event { return translation(TranslationAbsolute, point) }

// MoveHeadTo returns a teleport that puts the eyes at a point, as for a seat.
func MoveHeadTo(point geom.Vec3) Event { return translation(TranslationAbsoluteHead, point) }

// MoveBy returns a step.
func MoveBy(step geom.Vec3) Event { return translation(TranslationRelative, step) }

// MoveAt returns one tick of sliding, in metres per second.
func MoveAt(velocity geom.Vec3) Event { return translation(TranslationVelocity, velocity) }

// TurnTo returns a turn that leaves the head facing the way of a rotation.
func TurnTo(facing geom.Quat) Event {
	return Event{Rotation: RotationAbsolute, Pose: geom.Pose{Rotation: facing}}
}

// TurnBy returns a turn about the head, in world axes.
func TurnBy(turn geom.Quat) Event {
	return Event{Rotation: RotationRelative, Pose: geom.Pose{Rotation: turn}}
}

// TurnAt returns one tick of turning. Spin is the right-handed axis times
// degrees per second, so up.Scale(-90) turns right at 90.
func TurnAt(spin geom.Vec3) Event {
	return Event{Rotation: RotationVelocity, Pose: geom.Pose{Rotation: geom.Identity()}, Spin: spin}
}

// Act returns the empty event that carries an action.
func Act(action Action) Event {
	return Event{Action: action, Pose: geom.Pose{Rotation: geom.Identity()}}
}

func translation(kind Translation, value geom.Vec3) Event {
	return Event{Translation: kind, Pose: geom.Pose{Position: value, Rotation: geom.Identity()}}
}

// maxSize bounds every vector taken in, so that no sum or square overflows.
const maxSize = 1e9

func inBounds(v geom.Vec3) bool { return v.Len() <= maxSize }

// Validate says what is wrong with e, if anything. It ignores the fields that
// the kinds of e do not use. A rotation may have any length but zero.
func (e Event) Validate() error {
	usesQuat := e.Rotation == RotationAbsolute || e.Rotation == RotationRelative
	squared := e.Pose.Rotation.Dot(e.Pose.Rotation)
	var fault string
	switch {
	case e.Translation > TranslationVelocity:
		fault = "Translation " + e.Translation.String() + " is unknown"
	case e.Rotation > RotationVelocity:
		fault = "Rotation " + e.Rotation.String() + " is unknown"
	case e.Action > ActionSelect && e.Action < ActionGame:
		fault = "Action " + e.Action.String() + " is unknown; a game's own start at ActionGame"
	case e.Action != ActionNone && (e.Translation != TranslationNone || e.Rotation != RotationNone):
		fault = "Action " + e.Action.String() + " needs an event without translation or rotation"
	case e.Translation != TranslationNone && !inBounds(e.Pose.Position):
		fault = "Pose.Position must be finite and at most 1e9 long"
	case e.Rotation == RotationVelocity && !inBounds(e.Spin):
		fault = "Spin must be finite and at most 1e9 long"
	case usesQuat && (squared == 0 || !geom.IsFinite(squared)):
		fault = "Pose.Rotation must be finite and not zero"
	default:
		return nil
	}
	return errors.New("locomotion: event's " + fault)
}
