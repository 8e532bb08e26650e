package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/amble/amble/cmd/amble/internal/crowd"
	"github.com/amble/amble/cmd/amble/internal/plot"
	"github.com/amble/amble/cmd/amble/internal/survey"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav"
)

// reachFlags ask where a character can go in a level.
type reachFlags struct {
	Map       string `placeholder:"FILE.png" help:"Draw where a character can go from the spawns, and what is cut off, as a PNG or SVG image."`
	Spawns    string `placeholder:"FILE" help:"For --map, a JSON list of feet positions. By default the level's own spawns, or else its largest floor."`
	Character string `placeholder:"SCENARIO.toml" help:"For --map, take the settings of this scenario's first character."`
}

func (f *reachFlags) check() error {
	if f.Map == "" && f.Spawns+f.Character != "" {
		return errors.New("--spawns and --character are for --map")
	}
	if f.Map == "" {
		return nil
	}
	return plot.CheckName(f.Map)
}

func loadStage(c *console, scenarioPath string) (*stage, error) {
	s, err := loadScenario(c, scenarioPath)
	if err != nil {
		return nil, err
	}
	return scenarioStage(s)
}

func (f *reachFlags) starts(stage *stage, mesh *nav.Mesh) (points []geom.Vec3, err error) {
	if f.Spawns != "" {
		return crowd.ReadSpawns(f.Spawns)
	}
	for _, spawn := range stage.spawns {
		points = append(points, spawn.Position)
	}
	if islands := survey.Islands(survey.WithoutBuried(mesh.Survey(), stage.world)); len(points) == 0 && len(islands) > 0 {
		points = append(points, islands[0].Position())
	}
	return points, nil
}

// draw writes the map.
func (f *reachFlags) draw(c *console, stage *stage, levelPath string) (*survey.Reach, error) {
	def := stage.def
	if f.Character != "" {
		other, err := loadStage(c, f.Character)
		if err != nil {
			return nil, err
		}
		def = other.def
	}
	mesh, err := whileShowing(c, "mapping "+levelPath, func() (*nav.Mesh, error) { return nav.Build(stage.world, def, nav.Options{}) })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", levelPath, err)
	}
	spawns, err := f.starts(stage, mesh)
	if err != nil {
		return nil, err
	}
	for i, spawn := range spawns { // one may be placed well above its floor
		if below, ok := mesh.Nearest(spawn, 2*def.Height); ok {
			spawns[i] = below
		}
	}
	found, files := survey.WithoutBuried(mesh.Survey(spawns...), stage.world), c.outputs(levelPath, f.Spawns, f.Character)
	file, err := files.Create(f.Map, plotKind(f.Map))
	if err == nil {
		err = plot.DrawReach(file, f.Map, filepath.Base(levelPath), stage.world, found, spawns)
	}
	return survey.ReachOf(found), files.Finish(err)
}

func printReach(out io.Writer, r *survey.Reach) {
	const listed = 5
	fmt.Fprintf(out, "  in reach   %.1f m²", r.Area)
	for _, move := range slices.Sorted(maps.Keys(r.Links)) {
		fmt.Fprint(out, ", ", plural(r.Links[move], move))
	}
	fmt.Fprintf(out, "\n  cut off    %s\n", plural(len(r.CutOff), "island"))
	for _, island := range r.CutOff[:min(len(r.CutOff), listed)] {
		fmt.Fprintf(out, "             %.1f m² at %s\n", island.Area, formatPoint(island.Position()))
	}
}
