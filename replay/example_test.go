package replay_test

import (
	"bytes"
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/replay"
)

func Example() {
	world := flatWorld()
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
