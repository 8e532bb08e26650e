package asset_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/amble/amble"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/internal/testing/cubes"
	"github.com/amble/amble/level"
)

func ExampleLoader_LoadScene() {
	files := fstest.MapFS{"town.gltf": {Data: []byte(cubes.Town)}}

	town, err := asset.Loader{FS: files}.LoadScene("town.gltf")
	if err != nil {
		log.Fatal(err)
	}
	lvl, _ := level.New(town.Mesh)
	world, _ := amble.NewWorld(lvl, amble.DefaultSettings())
	ids, _ := town.AddTo(world)
	start := town.Spawns()[0]
	hero, _ := world.Spawn(amble.DefaultCharacter(), start.Position, amble.WithHeading(start.Yaw))

	world.Step()
	for i, mark := range town.Marks {
		if ids[i] == world.State(hero).Ground.Platform {
			fmt.Println("on the", mark.Kind, mark.Name)
		}
	}
	// Output: on the platform raft
}
