package replay_test

import (
	"bytes"
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/replay"
)

// Ten seconds of walking, recorded in memory and played from the middle.
func Example() {
	floor, _ := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -50, Y: -1, Z: -50}, Max: geom.Vec3{X: 50, Z: 50}}))
	world, _ := amble.NewWorld(floor, amble.DefaultSettings())
	hero, _ := world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
	var file bytes.Buffer

	recorder, _ := replay.NewRecorder(&file, world)
	recorder.Label(hero, "name", "hero")
	for range 600 {
		world.SetInput(hero, amble.Input{Move: geom.Vec2{Y: 1}})
		world.Step()
		recorder.Record()
	}
	recorder.Close()

	player, _ := replay.Open(bytes.NewReader(file.Bytes()), int64(file.Len()))
	player.Seek(450)
	for player.Step() == nil {
		// Draw player.World().
	}
	fmt.Println(player.World().Tick(), player.Divergences())
	// Output: 600 []
}
