package calls

import (
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
	"github.com/amble/amble/view"
)

// Input is what an AI or a script asks of a character for one tick.
type Input struct {
	Move             geom.Vec2          `bridge:"optional"` // right and forward, relative to the look; longer than 1 counts as 1
	Aim              geom.Vec2          `bridge:"optional"` // the way to face in "top_down" and "side_view", in the axes of the move
	Yaw, Pitch, Roll Optional[float64]  // the look, in degrees relative to the character's frame; it stays if left out
	LookVersion      Optional[uint16]   // the look counts only if this is the state's, as it is if left out
	Held             amble.Buttons      `bridge:"optional"` // down now
	Pressed          amble.Buttons      `bridge:"optional"` // went down since the last tick, even if up again by now
	Game             [8]byte            `bridge:"optional"` // for the game's own abilities
	Tracking         Optional[Tracking] // makes the character a VR rig
	Events           Optional[any]      // a list of locomotion events
}

// Tracking is a player's poses in the play space.
type Tracking struct {
	Head                geom.Pose
	LeftHand, RightHand geom.Pose `bridge:"optional"`
}

// CharacterSetInput gives a character its input for the next step alone. Without one it lets go of stick and buttons.
func CharacterSetInput(world *OwnWorld, id amble.ID, input Input) error { return input.give(world, id) }

// WorldSetInputs is [CharacterSetInput] for a crowd: each ID gets the input at its index. It stops at an error.
//
//bridge:native
func WorldSetInputs(world *OwnWorld, ids []amble.ID, inputs []Input) error {
	if len(inputs) != len(ids) {
		return fields.Fault("inputs", "has "+strconv.Itoa(len(inputs))+"; want one for each of "+strconv.Itoa(len(ids))+" IDs")
	}
	for i, id := range ids {
		if err := inputs[i].give(world, id); err != nil {
			return fields.Under(fields.Index("inputs", i), err)
		}
	}
	return nil
}

// give keeps what is left out of the look, so that an AI need not track its version.
func (in *Input) give(world *OwnWorld, id amble.ID) error {
	s, err := stateOf(world.World, id)
	if err != nil {
		return err
	}
	input := amble.Input{Move: in.Move, Aim: in.Aim, Held: in.Held, Pressed: in.Pressed, Game: in.Game, Look: s.Look, LookVersion: s.LookVersion}
	if in.Yaw.Given {
		input.Look.Yaw = rotator.FromDegrees(0, in.Yaw.Value, 0).Yaw
	}
	if in.Pitch.Given {
		input.Look.Pitch = rotator.FromDegrees(in.Pitch.Value, 0, 0).Pitch
	}
	if in.Roll.Given {
		input.Look.Roll = rotator.FromDegrees(0, 0, in.Roll.Value).Roll
	}
	if in.LookVersion.Given {
		input.LookVersion = in.LookVersion.Value
	}
	if t := &in.Tracking.Value; in.Tracking.Given {
		input.Tracked, input.Head, input.Look = true, t.Head.Position, rotator.FromQuat(t.Head.Rotation)
		input.Hands = [2]geom.Pose{t.LeftHand, t.RightHand}
	}
	if in.Events.Given {
		var events []locomotion.Event
		if err := fields.Assign(&events, in.Events.Value); err != nil {
			return fields.Under("input.events", err)
		}
		input.Events = events
	}
	return world.SetInput(id, input)
}

// Sample is what a player's devices say on one frame.
type Sample struct {
	Move    geom.Vec2     // right and forward; longer than 1 counts as 1
	Aim     geom.Vec2     // the way to face in "top_down" and "side_view", in the axes of the move
	Turn    geom.Vec2     // of the look since the last frame: degrees right and up
	Held    amble.Buttons // down now
	Pressed amble.Buttons // taps that began and ended since the last frame
	Game    [8]byte       // for the game's own abilities

	Tracked                   bool      // the player is in VR: the poses count, and the turn does not
	Recentered                bool      // the headset reset its play space since the last frame
	Head, LeftHand, RightHand geom.Pose // in the play space
}

func (s *Sample) view() view.Sample {
	sample := view.Sample{Move: s.Move, Aim: s.Aim, Turn: s.Turn, Held: s.Held, Pressed: s.Pressed, Game: s.Game}
	if s.Tracked {
		sample.Tracked, sample.Recentered = true, s.Recentered
		sample.Head, sample.Hands = s.Head, [2]geom.Pose{s.LeftHand, s.RightHand}
	}
	return sample
}
