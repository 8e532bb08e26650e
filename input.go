package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/inputs"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

// MaxInputEvents is the most locomotion events that one character takes in one tick.
const MaxInputEvents = inputs.MaxEvents

// Input is what a player or an AI asks of a character for one tick. A world
// rounds it on entry to what a [Journal] or the network can carry, so a replay,
// a prediction and a server all see the same bits.
type Input struct {
	Move geom.Vec2 // right and forward; longer than 1 counts as 1
	Aim  geom.Vec2 // the way to face in TopDown and SideView, in the axes of Move

	Look        rotator.Rotator // relative to the frame
	LookVersion uint16          // the look counts only if this is the state's

	Tracked    bool // the character is a VR rig: Look is the headset's, and Head and Hands count
	Recentered bool // the play space was reset since the last tick, so the head has not really moved

	Held    Buttons // down now
	Pressed Buttons // went down since the last tick, even if up again by now

	Game   [8]byte            // for the game's own abilities
	Events []locomotion.Event // applied in order

	Head  geom.Vec3    // the eyes in the play space
	Hands [2]geom.Pose // left and right, in the play space
}

// Handle adds an event, which makes an *Input the [locomotion.Handler] of a character.
func (in *Input) Handle(event locomotion.Event) error {
	if err := event.Validate(); err != nil {
		return err
	}
	if len(in.Events) >= MaxInputEvents {
		return locomotion.ErrFull
	}
	in.Events = append(in.Events, event)
	return nil
}

func (in *Input) codec() *inputs.Input[Buttons] { return (*inputs.Input[Buttons])(in) }
