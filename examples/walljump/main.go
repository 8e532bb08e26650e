// Walljump shows an ability that lives outside the library: a character climbs
// a shaft by kicking from wall to wall.
package main

import (
	"fmt"
	"log"
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

func main() {
	world, hero, err := newShaft(2.4)
	if err != nil {
		log.Fatal(err)
	}
	for range 180 {
		if err := world.SetInput(hero, climb(world.State(hero))); err != nil {
			log.Fatal(err)
		}
		world.Step()
		for _, event := range world.Events() {
			if event.Kind == amble.EventStart && event.Name == "wall_jump" {
				fmt.Printf("tick %3d: kicked off at %.1f m\n", event.Tick, world.State(hero).Position.Y)
			}
		}
	}
}

// newShaft returns a character between two high walls, some metres apart.
func newShaft(width float64) (*amble.World, amble.ID, error) {
	inside := geom.Box{Min: geom.Vec3{X: -width / 2, Z: -10}, Max: geom.Vec3{X: width / 2, Y: 50, Z: 10}}
	lvl, err := level.New(level.BoxMesh(inside))
	if err != nil {
		return nil, 0, err
	}
	world, err := amble.NewWorld(lvl, amble.DefaultSettings())
	if err != nil {
		return nil, 0, err
	}
	def := amble.DefaultCharacter()
	def.Abilities = []amble.Ability{DefaultWallJump()}
	hero, err := world.Spawn(def, geom.Vec3{})
	return world, hero, err
}

// climb plays as one who leans the way that they are going and hammers the jump button.
func climb(state amble.State) amble.Input {
	way := state.Velocity.X
	if math.Abs(way) < 0.1 { // stopped by a wall
		way = state.Position.X
	}
	return amble.Input{Move: geom.Vec2{X: math.Copysign(1, way)}, Held: amble.ButtonJump, Pressed: amble.ButtonJump}
}
