// Command record plays a varied run natively, and prints as JSON its level and each tick's journal and hash.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/amble/amble"
	_ "github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

const (
	ticks     = 1800
	halfWidth = 16 // of the level, in metres
)

var cast = []amble.Values{
	{"solid": true},
	{"solid": true, "movement": "adventure", "air_jumps": 1},
	{"movement": "tank", "soft_layers": []int{0}},
	{"movement": "top_down", "ability": []amble.Values{{"type": "dash"}}},
	{"movement": "adventure", "ability": []amble.Values{{"type": "restrict_rotation", "smoothing": true}}},
	{"ability": []amble.Values{{"type": "restrict_position", "min": []int{-9, -9, -2}, "max": []int{9, 9, 2}, "euler": []int{0, 30, 0}}}},
	{"ability": []amble.Values{{"type": "align_to_ground"}}},
	{"untrusted": true, "limits": amble.Values{"tracking": true, "locomotion": true}}, // the last wears a headset
}

type tick struct {
	Journal []byte `json:"journal"`
	Hash    string `json:"hash"`
}

func main() {
	lvl := must(level.New(hills()))
	world := must(amble.NewWorld(lvl, amble.DefaultSettings()))
	journal := world.NewJournal()
	furnish(world)

	random := rand.New(rand.NewPCG(1, 2))
	inputs := make([]amble.Input, len(cast))
	var run []tick
	for range ticks {
		for i, s := range world.States() {
			inputs[i] = nextInput(random, inputs[i], i == len(cast)-1)
			check(world.SetInput(s.ID, inputs[i]))
		}
		world.Step()
		for _, e := range world.Events() {
			if e.Kind == amble.EventOutOfBounds {
				check(world.Teleport(e.Character, geom.Vec3{Y: 3}))
			}
		}
		run = append(run, tick{journal.Take(nil), fmt.Sprintf("%016x", world.Hash())})
	}
	check(json.NewEncoder(os.Stdout).Encode(map[string]any{"level": must(lvl.AppendBinary(nil)), "ticks": run}))
}

// hills are steep enough in places to slide on, and have stairs.
func hills() (mesh level.Mesh) {
	const side = 2*halfWidth + 1
	for i := range uint32(side * side) {
		x, z := float64(i%side)-halfWidth, float64(i/side)-halfWidth
		mesh.Vertices = append(mesh.Vertices, geom.Vec3{X: x, Y: 1.4 * geom.Sin(0.8*x) * geom.Cos(0.5*z), Z: z})
		if i%side > 0 && i/side > 0 {
			mesh.Triangles = append(mesh.Triangles, [3]uint32{i, i - side, i - 1}, [3]uint32{i - 1, i - side, i - side - 1})
		}
	}
	for i := range 8 {
		step := float64(i)
		mesh.Append(level.BoxMesh(geom.Box{Min: geom.Vec3{X: 0.4 * step, Y: -2, Z: 3}, Max: geom.Vec3{X: 4, Y: 0.2 * step, Z: 7}}))
	}
	return mesh
}

func furnish(world *amble.World) {
	deck := amble.DefaultPlatform(must(level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -5, Y: 1, Z: -3}, Max: geom.Vec3{X: 5, Y: 1.5, Z: 3}}))))
	deck.Swing, deck.Period, deck.Spin = geom.Vec3{X: 2, Y: 1}, 5, 25
	must(world.AddPlatform(deck))
	must(world.AddTrigger(amble.Trigger{Name: "middle", Volume: amble.Volume{Radius: 4}}))
	must(world.AddGravityField(amble.GravityField{Volume: amble.Volume{Center: geom.Vec3{X: -7, Y: -5}, Radius: 9}, Strength: 12}))
	for i, values := range cast {
		def := amble.DefaultCharacter()
		check(def.Set(values))
		must(world.Spawn(def, geom.Vec3{X: float64(i) - 4, Y: 2}))
	}
}

func nextInput(random *rand.Rand, in amble.Input, tracked bool) amble.Input {
	const ticksPerWhim = 30
	spread := func() float64 { return 2*random.Float64() - 1 }
	in.Events = nil
	if random.IntN(ticksPerWhim) == 0 {
		in.Move, in.Aim = geom.Vec2{X: spread(), Y: spread()}, geom.Vec2{X: spread(), Y: spread()}
		in.Held = amble.Buttons(random.Uint32()) & (amble.ButtonJump | amble.ButtonCrouch | amble.ButtonRun | amble.ButtonGame)
		in.Look = rotator.Random(random, false)
		in.Events = append(in.Events, locomotion.TurnBy(geom.Euler(0, 45*spread(), 0)))
	}
	if in.Tracked = tracked; tracked {
		in.Head = geom.Vec3{X: in.Head.X + 0.02*spread(), Y: 1.6, Z: in.Head.Z + 0.02*spread()}
	}
	return in
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
