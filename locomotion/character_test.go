package locomotion_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
)

func TestACharacterTeleportsOntoAPlatformAndSnaps(t *testing.T) {
	ground, err := level.New(floor)
	expect.OK(t, err)
	deck, err := level.New(box(-2, 0, -8, 2, 0.5, -2))
	expect.OK(t, err)
	world, err := amble.NewWorld(ground, amble.DefaultSettings())
	expect.OK(t, err)
	platform, err := world.AddPlatform(amble.DefaultPlatform(deck))
	expect.OK(t, err)
	hero, err := world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
	expect.OK(t, err)
	teleporter, err := locomotion.NewTeleporter(world, locomotion.DefaultTeleportSettings())
	expect.OK(t, err)

	var input amble.Input
	turner := locomotion.DefaultTurner()
	connection := locomotion.Connection{Handler: &input, Broadcasters: []locomotion.Broadcaster{teleporter, turner}}
	for _, state := range []locomotion.State{selected, selected, normal, normal, normal} {
		player := world.State(hero).Player(input.Hands)
		expect.OK(t, teleporter.Update(state, geom.Vec2{}, player))
		if state == normal {
			turner.Update(selected, 1)
		}
		input.Events = input.Events[:0]
		expect.OK(t, connection.Tick(player))
		expect.OK(t, world.SetInput(hero, input))
		world.Step()
	}

	target, player := teleporter.Target(), world.State(hero).Player(input.Hands)
	expect.Equal(t, "what the arc hit", target.Hit.ID, platform)
	within(t, "feet", player.Feet, vec(0, 0.5, target.Hit.Point.Z), 0.02)
	within(t, "facing", player.Head.Rotation.Forward(), flat.facing(0, 45).Forward(), 1e-3)
}
