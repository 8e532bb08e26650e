package view_test

import (
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/view"
)

// yard returns a hero on a floor, with a wall 2 m behind.
func yard() (*amble.World, amble.ID) {
	mesh := level.BoxMesh(geom.Box{Min: geom.Vec3{X: -50, Y: -1, Z: -50}, Max: geom.Vec3{X: 50, Z: 50}})
	mesh.Append(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -50, Z: 2}, Max: geom.Vec3{X: 50, Y: 5, Z: 3}}))
	lvl, _ := level.New(mesh)
	world, _ := amble.NewWorld(lvl, amble.DefaultSettings())
	hero, _ := world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
	return world, hero
}

func ExampleLoop() {
	world, hero := yard()
	const seconds = 1.0 / 144 // a real game measures each frame

	loop := view.NewLoop(world, hero)
	for range 144 {
		events, err := loop.Frame(seconds, view.Sample{
			Move: geom.Vec2{Y: 1},            // the stick
			Turn: geom.Vec2{X: 90 * seconds}, // the mouse, in degrees
			Held: amble.ButtonRun,
		})
		if err != nil {
			fmt.Println(err)
		}
		for _, event := range events {
			fmt.Println(event) // or play a sound
		}
		figure, _ := loop.Figure(hero)
		draw(loop.Eyes(), figure.Body)
	}
	fmt.Printf("tick %d, heading %.0f\n", world.Tick(), world.State(hero).LookYaw())
	// Output:
	// start:run
	// tick 60, heading 90
}

func draw(camera, body geom.Pose) {}

// The parts of a loop, for a game that steps its world in its own way.
func ExampleControls() {
	world, hero := yard()
	const seconds = 1.0 / 20
	sample := view.Sample{Pressed: amble.ButtonJump}

	controls := view.Controls{World: world, Character: hero}
	clock, scene := view.DefaultClock(world.Settings().Rate), view.DefaultScene()

	// On each frame:
	controls.Update(sample)
	for range clock.Advance(seconds) {
		input, _ := controls.Next()
		world.SetInput(hero, input)
		world.Step()
		scene.Capture(world)
	}
	figure, _ := scene.Figure(hero, clock.Alpha())
	camera := controls.Eyes(figure)

	fmt.Printf("tick %d, eyes at %.1f m\n", world.Tick(), camera.Position.Y)
	// Output: tick 3, eyes at 1.8 m
}

func ExampleArm() {
	world, hero := yard()
	loop, seconds := view.NewLoop(world, hero), 1.0/60

	arm := view.DefaultArm()
	arm.Offset = geom.Vec3{X: 0.5, Z: 4} // over the right shoulder

	// On each frame:
	camera := arm.Place(world, loop.Eyes(), seconds)

	fmt.Printf("%.1f m back\n", camera.Position.Z)
	// Output: 1.8 m back
}

func ExampleVignette() {
	world, hero := yard()
	loop, seconds := view.NewLoop(world, hero), 1.0/90
	head := geom.Pose{Position: geom.Vec3{Y: 1.6}, Rotation: geom.Identity()}
	stick := geom.Vec2{Y: 1}

	slider, vignette := locomotion.DefaultSlider(), view.DefaultVignette()
	loop.Controls.Broadcasters = []locomotion.Broadcaster{slider}
	var amount float64
	for range 90 {
		slider.Update(stick)
		loop.Frame(seconds, view.Sample{Tracked: true, Head: head})
		figure, _ := loop.Figure(hero)
		amount = vignette.Update(figure, seconds)
	}
	fmt.Printf("vignette %.1f, play space at z = %.1f\n", amount, loop.PlaySpace().Position.Z)
	// Output: vignette 0.7, play space at z = -2.9
}
