package amble_test

import (
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
)

func Example() {
	lvl, _ := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -9, Y: -1, Z: -9}, Max: geom.Vec3{X: 9, Z: 9}}))
	world, _ := amble.NewWorld(lvl, amble.DefaultSettings())
	hero, _ := world.Spawn(amble.DefaultCharacter(), geom.Vec3{Y: 1})

	for range 60 {
		world.SetInput(hero, amble.Input{Move: geom.Vec2{Y: 1}})
		world.Step()
		for _, event := range world.Events() {
			fmt.Println(event.Tick, event)
		}
	}
	fmt.Printf("%.1f\n", world.State(hero).Position)
	// Output:
	// 28 land
	// {0.0 0.0 -3.5}
}

// yard returns a world with a floor and a character on it.
func yard(def amble.CharacterDef) (*amble.World, amble.ID) {
	world, _ := amble.NewWorld(levelOf(floor), amble.DefaultSettings())
	hero, _ := world.Spawn(def, geom.Vec3{})
	return world, hero
}

func steps(world *amble.World, ticks int) {
	for range ticks {
		world.Step()
	}
}

func ExamplePreset() {
	def := amble.DefaultCharacter()
	def.Presets = []amble.Preset{
		{Name: "wading", Set: amble.Values{"walk_speed": 1.5, "jump": amble.Values{"enabled": false}}},
	}
	world, hero := yard(def)

	world.SetPreset(hero, "wading", true)
	fmt.Println(world.Def(hero).WalkSpeed)
	world.SetPreset(hero, "wading", false)
	fmt.Println(world.Def(hero).WalkSpeed)
	// Output:
	// 1.5
	// 4
}

func ExampleWorld_Reconfigure() {
	world, hero := yard(amble.DefaultCharacter())

	def, _ := world.CopyDef(hero)
	def.Radius = -1
	fmt.Println(world.Reconfigure(hero, def))
	// Output: radius: is -1; want 0.01 to 100
}

func ExampleWorld_AddPlatform() {
	world, hero := yard(amble.DefaultCharacter())

	shape, _ := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -1, Y: -0.3, Z: -1}, Max: geom.Vec3{X: 1, Z: 1}}))
	lift := amble.DefaultPlatform(shape)
	lift.Swing, lift.Period = geom.Vec3{Y: 3}, 8
	world.AddPlatform(lift)

	steps(world, 120)
	fmt.Printf("%.1f m up\n", world.State(hero).Position.Y)
	// Output: 3.0 m up
}

func ExampleWorld_AddTrigger() {
	world, hero := yard(amble.DefaultCharacter())

	pad, _ := world.AddTrigger(amble.Trigger{Name: "pad", Volume: amble.Volume{Radius: 1}})
	world.Step()
	for _, event := range world.Events() {
		if event.Kind == amble.EventEnter && event.Other == pad {
			world.Impulse(event.Character, geom.Vec3{Y: 12})
		}
	}

	steps(world, 73)
	fmt.Printf("%.1f m up\n", world.State(hero).Position.Y)
	// Output: 7.3 m up
}

func ExampleWorld_AddGravityField() {
	world, hero := yard(amble.DefaultCharacter())

	planet := amble.GravityField{Volume: amble.Volume{Center: geom.Vec3{X: 300, Y: 400}, Radius: 600}, Strength: 10}
	world.AddGravityField(planet)

	steps(world, 60)
	fmt.Printf("%.1f\n", world.State(hero).Up.Y)
	// Output: -0.8
}

func ExampleWorld_Cast() {
	world, shooter := yard(amble.DefaultCharacter())
	target, _ := world.Spawn(amble.DefaultCharacter(), geom.Vec3{Z: -10})

	state := world.State(shooter)
	reach := state.LookRotation().Forward().Scale(100)
	hit, found := world.Cast(level.Ray(world.Eyes(shooter)), reach, level.Filter{Characters: true, Ignore: shooter})

	fmt.Printf("%v at %.1f m\n", found && hit.ID == target, hit.Distance)
	// Output: true at 9.7 m
}

func ExampleWorld_Restore() {
	world, hero := yard(amble.DefaultCharacter())

	var saved amble.Snapshot
	world.Save(&saved)
	journal := world.NewJournal()
	world.Impulse(hero, geom.Vec3{X: 3, Y: 5})
	steps(world, 30)

	fresh, _ := amble.NewWorld(world.Level(), world.Settings())
	fresh.Restore(&saved)
	fresh.Play(journal.Take(nil))
	fmt.Println(fresh.Hash() == world.Hash())
	// Output: true
}

func ExampleSnapshot_MarshalBinary() {
	world, hero := yard(amble.DefaultCharacter())
	world.Teleport(hero, geom.Vec3{X: 7})

	var saved amble.Snapshot
	world.Save(&saved)
	file, _ := saved.MarshalBinary()

	// On another day, with the same level:
	var loaded amble.Snapshot
	loaded.UnmarshalBinary(file)
	resumed, _ := amble.NewWorld(world.Level(), loaded.Settings())
	resumed.Restore(&loaded)
	fmt.Println(resumed.State(hero).Position.X)
	// Output: 7
}

func ExampleSnapshot_Diff() {
	world, hero := yard(amble.DefaultCharacter())

	var before, after amble.Snapshot
	world.Save(&before)
	world.Impulse(hero, geom.Vec3{X: 3})
	world.Save(&after)

	difference, _ := before.Diff(&after)
	fmt.Println(difference)
	// Output: ID 1: velocity.x is 0 in one and 3 in the other
}

func ExampleWorld_SaveCharacter() {
	world, hero := yard(amble.DefaultCharacter())
	data, _ := world.SaveCharacter(nil, hero)

	other, _ := amble.NewWorld(world.Level(), world.Settings())
	other.Define(amble.DefaultCharacter()) // the data has only the definition's fingerprint
	twin, _ := other.RestoreCharacter(data)
	fmt.Println(other.HashCharacter(twin) == world.HashCharacter(hero))
	// Output: true
}

func ExampleState_Body() {
	world, hero := yard(amble.DefaultCharacter())
	tracker := anim.DefaultTracker()

	world.SetInput(hero, amble.Input{Move: geom.Vec2{X: 1}})
	world.Step()
	parameters := tracker.Update(world.State(hero).Body(), 1.0/60)
	fmt.Println(parameters.Gait, parameters.Dots.X)
	// Output: move 1
}

func ExampleInput_Handle() {
	world, player := yard(amble.DefaultCharacter())

	input := amble.Input{Tracked: true, Head: geom.Vec3{X: 1, Y: 1.7}}
	input.Handle(locomotion.MoveFeetTo(geom.Vec3{X: 5}))
	input.Handle(locomotion.TurnBy(geom.Euler(0, 180, 0)))
	world.SetInput(player, input)
	world.Step()

	state := world.State(player)
	fmt.Printf("head at x = %.1f, play space at x = %.1f\n", state.Head().X, state.Origin().X)
	// Output: head at x = 5.0, play space at x = 6.0
}
