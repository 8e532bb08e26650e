package scenario_test

import (
	"testing"
	"testing/fstest"

	"github.com/amble/amble"
	_ "github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/cubes"
	"github.com/amble/amble/scenario"
)

const (
	floor = "[[level]]\nbox = [[-50, -1, -50], [50, 0, 50]]\n"
	hero  = "[[character]]\nname = 'hero'\nacceleration = inf\nturn_speed = inf\n"
	skin  = 0.02 // metres that a capsule may keep from a surface
)

const tilesOBJ = "o near\nv -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\no far\nv 5 0 0\nv 5 0 1\nv 6 0 0\nf 5 6 7\n"

func load(text string) (*scenario.Scenario, error) {
	return scenario.LoadFS(fstest.MapFS{
		"cases/a.toml": {Data: []byte(text)}, "tiles.obj": {Data: []byte(tilesOBJ)},
		"hill.r16": {Data: []byte("\x00\x00\xff\xff\x00\x00\xff\xff")}, "town.gltf": {Data: []byte(cubes.Town)},
	}, "cases/a.toml")
}

// outcome is a scenario at its end.
type outcome struct {
	amble.State // of the first character
	world       *amble.World
	events      []string
}

func play(t *testing.T, text string) outcome {
	t.Helper()
	s, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	run, err := s.Start()
	if err != nil {
		t.Fatal(err)
	}
	o := outcome{world: run.World()}
	for range s.Ticks() {
		if err := run.Step(); err != nil {
			t.Fatal(err)
		}
		for _, e := range o.world.Events() {
			o.events = append(o.events, e.String())
		}
	}
	o.State = o.world.State(run.Characters()[0].ID)
	return o
}

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }
