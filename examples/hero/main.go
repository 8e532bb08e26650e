// Command hero makes a glTF character walk, run, jump, wave and look: go run ./examples/hero MODEL.glb
package main

import (
	"fmt"
	"os"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/view"
)

func main() {
	model := must(asset.LoadModel(os.Args[len(os.Args)-1]))
	hero := must(anim.NewHero(must(model.Humanoid()), model.Clips))
	hero.Look = &geom.Vec3{X: 5, Y: 2, Z: -20}
	floor := must(level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -50, Y: -1, Z: -50}, Max: geom.Vec3{X: 50, Z: 50}})))
	world := must(amble.NewWorld(floor, amble.DefaultSettings()))
	id := must(world.Spawn(amble.DefaultCharacter(), geom.Vec3{}))
	loop, pose := view.NewLoop(world, id), new(anim.Pose)
	must(0, hero.Gesture("wave"))
	for frame := range 180 {
		held := []amble.Buttons{0, amble.ButtonRun, amble.ButtonJump}[frame/60]
		must(loop.Frame(1./60, view.Sample{Move: geom.Vec2{Y: 1}, Held: held}))
		hero.Update(loop.Stance(id), 1./60, pose) // Draw pose.ToModel at the body of loop.Figure(id).
		for _, step := range hero.Feet().Footsteps() {
			fmt.Printf("footstep at %.1f m\n", -step.Position.Z)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
