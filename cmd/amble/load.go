package main

import (
	"fmt"
	"time"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/cmd/amble/internal/crowd"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/scenario"
)

// loadScenario reads a file, or for "" the built-in scenario, and prints its warnings.
func loadScenario(c *console, path string) (*scenario.Scenario, error) {
	if path == "" {
		return scenario.LoadFS(builtIn, builtInName)
	}
	s, err := whileShowing(c, "reading "+path, func() (*scenario.Scenario, error) { return scenario.Load(path) })
	if err != nil {
		return nil, err
	}
	for _, warning := range s.Warnings() {
		fmt.Fprintln(c.err, "amble: warning:", printable(warning))
	}
	return s, nil
}

// levelFlags say how to read a level file.
type levelFlags struct {
	Scale float64  `default:"1" help:"Metres in one of the file's units."`
	Up    string   `default:"y" enum:"x,y,z" help:"The file's up axis: x, y or z."`
	Only  []string `placeholder:"NAME" sep:"none" help:"Keep only the nodes or objects of this name; * stands for any text. May be repeated."`
	Skip  []string `placeholder:"NAME" sep:"none" help:"Leave out the nodes or objects of this name. May be repeated."`
}

func (f *levelFlags) areDefault() bool {
	return f.Scale == 1 && f.Up == "y" && len(f.Only)+len(f.Skip) == 0
}

// load also returns how long it took from triangles in memory to the level.
func (f *levelFlags) load(c *console, path string) (_ *level.Level, buildTime time.Duration, err error) {
	if !(f.Scale > 0) {
		return nil, 0, fmt.Errorf("--scale is %v; want more than 0", f.Scale)
	}
	axes := map[string]geom.Vec3{"x": {X: 1}, "y": {Y: 1}, "z": {Z: 1}}
	loader := asset.Loader{Scale: f.Scale, Up: axes[f.Up], Only: f.Only, Skip: f.Skip}
	mesh, err := whileShowing(c, "reading "+path, func() (level.Mesh, error) { return loader.LoadMesh(path) })
	if err != nil {
		return nil, 0, err
	}
	start := time.Now()
	lvl, err := whileShowing(c, "building "+path, func() (*level.Level, error) { return level.New(mesh) })
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", path, err)
	}
	return lvl, time.Since(start), nil
}

// spawnFlags say where in a level characters start.
type spawnFlags struct {
	Spawns string `placeholder:"FILE" help:"A JSON list of feet positions. Without one, walkable points are found."`
}

// spawnPoints returns at least one: those of the file, or else up to count that it finds.
func (f *spawnFlags) spawnPoints(lvl *level.Level, levelPath string, count int) ([]geom.Vec3, error) {
	if f.Spawns != "" {
		points, err := crowd.ReadSpawns(f.Spawns)
		if err == nil && len(points) == 0 {
			err = fmt.Errorf("%s: there are no spawn points", f.Spawns)
		}
		return points, err
	}
	points, err := crowd.FindSpawns(lvl, count)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; check it with amble inspect, or give --spawns", levelPath, err)
	}
	return points, nil
}
