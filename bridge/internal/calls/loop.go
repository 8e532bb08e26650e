package calls

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/view"
)

// Loop takes view.Loop.Frame apart, so that the caller can run its own code between ticks.
type Loop struct {
	Player
	view *view.Loop
}

// LoopNew makes a loop, which runs a world at any frame rate for the player of one character.
// Give the world commands at any time, but leave stepping it to the loop.
func LoopNew(world *OwnWorld, id amble.ID) (*Loop, error) {
	l := &Loop{view: view.NewLoop(world.World, id)}
	l.Player = Player{stage: l, world: (*World)(world), controls: &l.view.Controls}
	return l, LoopControl(l, id)
}

// LoopControl hands the controls to another character, as after a respawn.
func LoopControl(loop *Loop, id amble.ID) error {
	if _, err := stateOf(loop.world.World, id); err != nil {
		return err
	}
	loop.controls.Character = id
	return nil
}

// LoopFrame takes a frame's length and what the player did, and returns how many times to call [LoopStep] now.
func LoopFrame(loop *Loop, seconds float64, sample Sample) (uint32, error) {
	if err := loop.controls.Update(sample.view()); err != nil {
		return 0, err
	}
	return uint32(loop.view.Clock.Advance(seconds)), nil
}

// LoopStep steps the world with the player's input. [WorldEvents] then has what happened.
func LoopStep(loop *Loop) error {
	input, _ := loop.controls.Next() // the input is good even if a broadcaster overflowed
	if id := loop.controls.Character; loop.world.Def(id) != nil {
		if err := loop.world.SetInput(id, input); err != nil {
			return err
		}
	}
	if err := loop.world.step(); err != nil {
		return err
	}
	loop.view.Scene.Capture(loop.world.World)
	return nil
}

func (l *Loop) Eyes() geom.Pose                        { return l.view.Eyes() }
func (l *Loop) PlaySpace() geom.Pose                   { return l.view.PlaySpace() }
func (l *Loop) Platform(id amble.ID) (geom.Pose, bool) { return l.view.Platform(id) }

func (l *Loop) abilityActive(id amble.ID, name string) bool { return l.world.AbilityActive(id, name) }

// avatar has what a network client's would, so that a game draws both alike.
func (l *Loop) avatar(id amble.ID) (a netplay.Avatar, ok bool) {
	if a.Figure, ok = l.view.Figure(id); ok {
		a.Hands, a.Radius = [2]geom.Pose{a.Eyes, a.Eyes}, l.world.Def(id).Radius
		a.Motion, _ = l.world.body(id) // a character with a figure is there
	}
	return a, ok
}
