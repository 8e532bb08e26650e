package view

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/locomotion"
)

// Loop runs a world for one player at any frame rate. The game may give the
// world commands at any time, but leaves stepping it to the loop.
type Loop struct {
	Controls Controls // their World is the one that is stepped
	Clock    Clock
	Scene    Scene

	// Where the game's own work for each tick goes, such as the input of other characters. Either may be nil.
	BeforeStep, AfterStep func()

	events  []amble.Event
	last    Figure // the player's
	terrain Terrain
}

// NewLoop returns a loop in which the player controls a character.
func NewLoop(world *amble.World, player amble.ID) *Loop {
	l := &Loop{
		Controls: Controls{World: world, Character: player},
		Clock:    DefaultClock(world.Settings().Rate),
		Scene:    DefaultScene(),
	}
	l.last.Frame.Rotation = geom.Identity()
	l.Scene.Capture(world)
	return l
}

// Frame takes a frame's length in seconds and what the player did, and steps as
// many ticks as are due. It returns the events of them all, in a slice that the
// next frame reuses.
//
// An error is the first of [Controls.Update] or [Controls.Next]. The ticks have run all the same.
func (l *Loop) Frame(seconds float64, sample Sample) ([]amble.Event, error) {
	l.events = l.events[:0]
	err := l.Controls.Update(sample)
	for range l.Clock.Advance(seconds) {
		if stepErr := l.step(); err == nil {
			err = stepErr
		}
	}
	return l.events, err
}

func (l *Loop) step() error {
	world, player := l.Controls.World, l.Controls.Character
	if l.BeforeStep != nil {
		l.BeforeStep()
	}
	input, err := l.Controls.Next()
	if world.Def(player) != nil {
		if refused := world.SetInput(player, input); refused != nil {
			err = refused
		}
	}
	world.Step()
	l.events = append(l.events, world.Events()...)
	l.Scene.Capture(world)
	if l.AfterStep != nil {
		l.AfterStep()
	}
	return err
}

// scene returns the scene with a character in it as commands since the last tick have left it.
func (l *Loop) scene(id amble.ID) *Scene {
	if state := l.Controls.World.State(id); l.Scene.isStale(id, &state) {
		l.Scene.Capture(l.Controls.World)
	}
	return &l.Scene
}

// Figure returns a character as it is to be drawn on this frame, if there is one with that ID.
func (l *Loop) Figure(id amble.ID) (Figure, bool) { return l.scene(id).Figure(id, l.Clock.Alpha()) }

// Platform returns a platform's pose on this frame, if there is one with that ID.
func (l *Loop) Platform(id amble.ID) (geom.Pose, bool) {
	p := l.Controls.World.Mirror().Prop(mirror.Query{ID: id})
	if p.Shape == nil {
		return geom.Pose{}, false
	}
	return p.Previous.Lerp(p.Pose, share(l.Clock.Alpha())), true
}

// Eyes returns the player's first-person camera. See [Controls.Eyes], and [Arm] for the third person.
func (l *Loop) Eyes() geom.Pose { return l.Controls.Eyes(l.player()) }

// PlaySpace returns where a VR player's play space is. See [Controls.PlaySpace].
func (l *Loop) PlaySpace() geom.Pose { return l.Controls.PlaySpace(l.player()) }

// Player returns the player's feet, head and hands as they are drawn. See [Controls.Player].
func (l *Loop) Player() locomotion.Player { return l.Controls.Player(l.player()) }

// player returns the player's figure, or the last one while the character is gone.
func (l *Loop) player() Figure {
	if figure, ok := l.Figure(l.Controls.Character); ok {
		l.last = figure
	}
	return l.last
}
