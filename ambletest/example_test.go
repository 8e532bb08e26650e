package ambletest_test

import (
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/ambletest"
	"github.com/amble/amble/geom"
)

// Rocket fires once, but notes that among its settings. It should embed an [amble.Memory].
type Rocket struct {
	amble.Lifecycle
	Fired bool
}

func (r *Rocket) Update(c *amble.Character) {
	if !r.Fired && c.Tick() == 20 {
		r.Fired = true
		c.Emit("boom", 1)
	}
}

func newRocket() *Rocket { return &Rocket{Lifecycle: amble.DefaultLifecycle()} }

var _ = amble.Register("rocket", newRocket)

func ExampleRewinder() {
	world, def := flatWorld(), amble.DefaultCharacter()
	def.Abilities = []amble.Ability{newRocket()}
	hero, _ := world.Spawn(def, geom.Vec3{})

	rewinder, _ := ambletest.NewRewinder(world, 6)
	for range 60 {
		world.SetInput(hero, amble.Input{Move: geom.Vec2{Y: 1}})
		world.Step()
		if err := rewinder.Check(); err != nil {
			fmt.Println(err)
			break
		}
	}
	// Output: tick 20 came out differently after a rewind to tick 14: ID 1: event is "boom" (value 1, other 0) in one and none in the other
}
