package nav_test

import (
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav"
)

func Example() {
	world, def := worldOf(doorway(1)), amble.DefaultCharacter()
	guard, _ := world.Spawn(def, geom.Vec3{X: -4, Z: 3})

	mesh, _ := nav.Build(world, def, nav.Options{})
	agent := nav.NewCrowd(mesh).Add(guard)
	agent.GoTo(geom.Vec3{X: 4, Z: 3})
	for agent.Status() == nav.Moving {
		world.SetInput(guard, agent.Input(world))
		world.Step()
	}
	fmt.Println(agent.Status())
	// Output: arrive
}

func ExampleFinder_Path() {
	mesh, _ := nav.Build(worldOf(banks(3, 0)), amble.DefaultCharacter(), nav.Options{})
	path, _ := mesh.NewFinder().Path(nil, geom.Vec3{X: -6}, geom.Vec3{X: 9})
	for _, point := range path[1:] {
		fmt.Printf("%v to x = %.0f\n", point.By, point.Position.X+0.25)
	}
	// Output:
	// walk to x = 0
	// jump to x = 4
	// walk to x = 9
}
