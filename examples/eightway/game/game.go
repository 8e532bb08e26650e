// Package game is the rules of eightway. It knows nothing of windows or keys, so its tests need no display.
package game

import (
	"errors"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/view"
)

// CameraHeading is the way that is up on the screen: north-west.
const CameraHeading = 315

// ButtonDash is the game's one button of its own.
const ButtonDash = amble.ButtonGame

// Game is a fox that gathers gems on a floating island.
type Game struct {
	World      *amble.World
	Loop       *view.Loop
	Fox, Ferry amble.ID
	Tiles      []geom.Box

	Gems      []Gem // those still to find
	TotalGems int
	Heading   float64 // one of eight
	Seconds   float64 // until the last gem

	start geom.Vec3
}

// Gem is something to pick up.
type Gem struct {
	Position geom.Vec3
	trigger  amble.ID
}

// fox faces the way that it moves, in steps of 45 degrees.
func fox() amble.CharacterDef {
	def := amble.DefaultCharacter()
	def.Movement = amble.Adventure
	def.Abilities = []amble.Ability{ability.DefaultDash(), ability.DefaultRestrictRotation()}
	def.Height, def.WalkSpeed, def.JumpSpeed, def.AirAcceleration = 1, 5, 7, 30
	return def
}

// New returns a game at its start.
func New() (*Game, error) {
	layout := readIsland()
	lvl, err := levelOf(layout.tiles...)
	if err != nil {
		return nil, err
	}
	settings := amble.DefaultSettings()
	settings.Gravity.Y = -20
	world, err := amble.NewWorld(lvl, settings)
	if err != nil {
		return nil, err
	}
	g := &Game{World: world, Tiles: layout.tiles, TotalGems: len(layout.gems), start: layout.start}
	g.Fox, err = world.Spawn(fox(), g.start, amble.WithHeading(CameraHeading-180))
	if err := errors.Join(err, g.addFerry(), g.addGems(layout.gems)); err != nil {
		return nil, err
	}
	g.Loop = view.NewLoop(world, g.Fox)
	g.Loop.Controls.SetLook(CameraHeading, 0) // a move is relative to the look
	return g, nil
}

func levelOf(boxes ...geom.Box) (*level.Level, error) {
	var mesh level.Mesh
	for _, box := range boxes {
		mesh.Append(level.BoxMesh(box))
	}
	return level.New(mesh)
}

func (g *Game) addFerry() error {
	shape, err := levelOf(Ferry)
	if err != nil {
		return err
	}
	def := amble.DefaultPlatform(shape)
	def.Swing, def.Period = geom.Vec3{Z: 2.95}, 7
	g.Ferry, err = g.World.AddPlatform(def)
	return err
}

func (g *Game) addGems(positions []geom.Vec3) error {
	for _, position := range positions {
		id, err := g.World.AddTrigger(amble.Trigger{Name: "gem", Volume: amble.Volume{Center: position, Radius: 0.35}})
		if err != nil {
			return err
		}
		g.Gems = append(g.Gems, Gem{position, id})
	}
	return nil
}

// Frame plays one frame, and returns its events for effects.
func (g *Game) Frame(seconds float64, sample view.Sample) ([]amble.Event, error) {
	events, err := g.Loop.Frame(seconds, sample)
	if len(g.Gems) > 0 {
		g.Seconds = float64(g.World.Tick()) / g.World.Settings().Rate
	}
	for _, event := range events {
		err = errors.Join(err, g.react(event))
	}
	return events, err
}

func (g *Game) react(event amble.Event) error {
	switch {
	case event.Name == ability.HeadingChanged:
		g.Heading = event.Value
	case event.Kind == amble.EventOutOfBounds:
		return g.World.Teleport(g.Fox, g.start)
	case event.Kind == amble.EventEnter:
		if i := slices.IndexFunc(g.Gems, func(gem Gem) bool { return gem.trigger == event.Other }); i >= 0 {
			g.Gems = slices.Delete(g.Gems, i, i+1)
			return g.World.Remove(event.Other)
		}
	}
	return nil
}

// Compass returns the name of the fox's heading.
func (g *Game) Compass() string {
	return [...]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}[int(g.Heading/45)]
}
