package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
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
	c.named = append(c.named, s.Files()...)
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

	Size     []float64 `placeholder:"X,Y,Z" help:"Of a heightmap: the metres from its first column to its last, from black to white, and from its first row to its last."`
	NoMarkup bool      `help:"Take every node as solid, whatever its custom properties say."`

	bindPose bool
}

const levelFlagNames = "--scale, --up, --only, --skip, --size and --no-markup"

func isScenario(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

func (f *levelFlags) areDefault() bool {
	return f.Scale == 1 && f.Up == "y" && len(f.Only)+len(f.Skip)+len(f.Size) == 0 && !f.NoMarkup
}

// loadedLevel is a level file made ready.
type loadedLevel struct {
	level     *level.Level
	scene     asset.Scene   // without its mesh
	buildTime time.Duration // from triangles in memory to the level
}

func (f *levelFlags) load(c *console, path string) (loadedLevel, error) {
	axes := map[string]geom.Vec3{"x": {X: 1}, "y": {Y: 1}, "z": {Z: 1}}
	loader := asset.Loader{Scale: f.Scale, Up: axes[f.Up], Only: f.Only, Skip: f.Skip, BindPose: f.bindPose}
	switch {
	case !(f.Scale > 0):
		return loadedLevel{}, fmt.Errorf("--scale is %v; want more than 0", f.Scale)
	case len(f.Size) == 3:
		loader.Size = geom.Vec3{X: f.Size[0], Y: f.Size[1], Z: f.Size[2]}
	case len(f.Size) > 0:
		return loadedLevel{}, errors.New("--size takes three numbers, such as 512,60,512")
	}
	scene, err := whileShowing(c, "reading "+path, func() (*asset.Scene, error) {
		if !f.NoMarkup {
			return loader.LoadScene(path)
		}
		mesh, err := loader.LoadMesh(path)
		return &asset.Scene{Mesh: mesh}, err
	})
	if err != nil {
		return loadedLevel{}, err
	}
	start := time.Now()
	lvl, err := whileShowing(c, "building "+path, func() (*level.Level, error) { return level.New(scene.Mesh) })
	if err != nil {
		return loadedLevel{}, fmt.Errorf("%s: %w", path, err)
	}
	return loadedLevel{lvl, asset.Scene{Marks: scene.Marks, Ignored: scene.Ignored}, time.Since(start)}, nil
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
