// Command marks prints what Go reads from each glTF text among its arguments, placed as markup.test.ts places it.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"github.com/amble/amble"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

func main() {
	var results []amble.Values
	for _, text := range os.Args[1:] {
		results = append(results, read(text))
	}
	if err := json.NewEncoder(os.Stdout).Encode(results); err != nil {
		log.Fatal(err)
	}
}

func read(text string) amble.Values {
	loader := asset.Loader{FS: fstest.MapFS{"a.gltf": {Data: []byte(text)}}, Scale: 2, Yaw: 30, Position: geom.Vec3{X: 5, Y: 6, Z: 7}}
	scene, err := loader.LoadScene("a.gltf")
	if err != nil {
		return amble.Values{"error": err.Error()}
	}
	var marks []amble.Values
	for _, mark := range scene.Marks {
		marks = append(marks, amble.Values{"kind": mark.Kind, "name": mark.Name, "config": expect.Must(fields.Table(mark.Def)), "extras": mark.Extras})
	}
	lvl := expect.Must(level.New(scene.Mesh))
	return amble.Values{"marks": marks, "baked": expect.Must(asset.Bake(lvl, scene.Marks)), "hash": play(lvl, scene)}
}

// play returns the hash of a world in which someone has stood at each spawn point for a second.
func play(lvl *level.Level, scene *asset.Scene) string {
	world := expect.Must(amble.NewWorld(lvl, amble.DefaultSettings()))
	expect.Must(scene.AddTo(world))
	for _, spawn := range scene.Spawns() {
		expect.Must(world.Spawn(amble.DefaultCharacter(), spawn.Position, amble.WithHeading(spawn.Yaw)))
	}
	for range 60 {
		world.Step()
	}
	return fmt.Sprintf("%016x", world.Hash())
}
