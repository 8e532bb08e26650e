package view_test

import (
	"math"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/view"
)

// frameRates are faster than the ticks, slower, and equal.
var frameRates = map[string]float64{"144 Hz": 144, "20 Hz": 20, "60 Hz": 60}

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func box(x0, y0, z0, x1, y1, z1 float64) level.Mesh {
	return level.BoxMesh(geom.Box{Min: vec(x0, y0, z0), Max: vec(x1, y1, z1)})
}

// nimble is a character that reaches 5 m/s and any heading at once.
func nimble() amble.CharacterDef {
	def := amble.DefaultCharacter()
	def.WalkSpeed, def.Acceleration, def.TurnSpeed = 5, 1e6, 1e6
	return def
}

var forward = view.Sample{Move: geom.Vec2{Y: 1}}

// game is a loop at one frame rate, with a hero who starts at the origin of a wide floor.
type game struct {
	*view.Loop
	t      testing.TB
	world  *amble.World
	hero   amble.ID
	fps    float64
	up     geom.Vec3
	events map[string]int
}

func newGame(t testing.TB, fps float64, def amble.CharacterDef, meshes ...level.Mesh) *game {
	return tiltedGame(t, fps, vec(0, 1, 0), def, meshes...)
}

func tiltedGame(t testing.TB, fps float64, up geom.Vec3, def amble.CharacterDef, meshes ...level.Mesh) *game {
	mesh := box(-900, -1, -900, 900, 0, 900)
	for _, other := range meshes {
		mesh.Append(other)
	}
	for i, v := range mesh.Vertices {
		mesh.Vertices[i] = geom.Upright(up, 0).Rotate(v)
	}
	world := expect.Must(amble.NewWorld(expect.Must(level.New(mesh)), amble.Settings{Rate: 60, Gravity: up.Scale(-10)}))
	hero := expect.Must(world.Spawn(def, geom.Vec3{}))
	return &game{Loop: view.NewLoop(world, hero), t: t, world: world, hero: hero, fps: fps, up: up, events: map[string]int{}}
}

// anyRate runs a test at each frame rate, upright and tilted.
func anyRate(t *testing.T, def amble.CharacterDef, test func(*testing.T, *game)) {
	for name, fps := range frameRates {
		t.Run(name, func(t *testing.T) { test(t, newGame(t, fps, def)) })
		t.Run(name+" tilted", func(t *testing.T) { test(t, tiltedGame(t, fps, vec(1, 2, 3).Unit(), def)) })
	}
}

func (g *game) frame(sample view.Sample) {
	g.t.Helper()
	events, err := g.Frame(1/g.fps, sample)
	expect.OK(g.t, err)
	for _, e := range events {
		g.events[e.String()]++
	}
}

func (g *game) frames(seconds float64) int { return int(math.Round(seconds * g.fps)) }

func (g *game) play(seconds float64, sample view.Sample) {
	g.t.Helper()
	for range g.frames(seconds) {
		g.frame(sample)
	}
}

func (g *game) figure() view.Figure {
	g.t.Helper()
	figure, found := g.Figure(g.hero)
	if !found {
		g.t.Fatal("the hero has no figure")
	}
	return figure
}

func (g *game) heading(pose geom.Pose) float64 { return geom.Heading(g.up, pose.Rotation.Forward()) }

func (g *game) pitch(pose geom.Pose) float64 {
	return math.Asin(pose.Rotation.Forward().Dot(g.up)) * geom.DegreesPerRadian
}
