package locomotion

import "github.com/amble/amble/geom"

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

// Handler takes events, to apply them in order at a fixed point of its own.
type Handler interface {
	// Handle queues an event, or says why it cannot.
	Handle(Event) error
}

// Result is what an event did.
type Result struct {
	Event   Event
	Moved   geom.Vec3 // how far the head went
	Turned  geom.Quat
	Refusal Refusal
}

// Refusal is the reason why a move was not made.
type Refusal uint8

// The reasons.
const (
	Accepted        Refusal = iota
	RefusedNoGround         // nothing to stand on
	RefusedSlope            // too steep
	RefusedHeadRoom         // the body would not fit
	RefusedRange            // too far
	RefusedLayer            // not a layer to land on
	RefusedBlocked          // something is in the way
	RefusedCooldown         // too soon after the last
	RefusedDisabled         // the game does not allow it
)
