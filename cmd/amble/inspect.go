package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/amble/amble/cmd/amble/internal/survey"
)

type inspectCommand struct {
	Level string `arg:"" help:"A .glb, .gltf or .obj file, a .png or .r16 heightmap, a baked level or a scenario."`
	levelFlags
	reachFlags
	JSON bool `help:"Print one JSON object."`
}

func (cmd *inspectCommand) Run(c *console) error {
	if err := cmd.check(); err != nil {
		return err
	}
	read, stage, err := cmd.open(c)
	if err != nil {
		return err
	}
	s := survey.Of(read.level)
	s.AddMarkup(read.scene)
	if cmd.Map != "" {
		if s.Reach, err = cmd.draw(c, stage, cmd.Level); err != nil {
			return err
		}
	}
	if cmd.JSON {
		return cmd.printJSON(c, s)
	}
	bounds := read.level.Bounds()
	size := bounds.Size()
	fmt.Fprintln(c.out, printable(cmd.Level))
	fmt.Fprintf(c.out, "  triangles  %d (%d without area), on %d vertices\n", s.Triangles, s.ZeroArea, s.Vertices)
	fmt.Fprintf(c.out, "  size       %.2f x %.2f x %.2f m\n", size.X, size.Y, size.Z)
	fmt.Fprintf(c.out, "  bounds     %s to %s\n", formatPoint(bounds.Min), formatPoint(bounds.Max))
	fmt.Fprintf(c.out, "  walkable   %.1f m² of %.1f m²\n", s.WalkableArea, s.Area)
	fmt.Fprintf(c.out, "  surfaces   %s\n", listNames(s.Surfaces))
	fmt.Fprintf(c.out, "  hash       %s\n", s.Hash)
	if len(s.Ignored) > 0 {
		fmt.Fprintf(c.out, "  ignored    %s\n", listNames(s.Ignored))
	}
	for _, mark := range s.Marks {
		fmt.Fprintf(c.out, "  %-10s %s\n", mark.Kind, printable(mark.String()))
	}
	if s.Reach != nil {
		printReach(c.out, s.Reach)
	}
	for _, warning := range s.Warnings {
		fmt.Fprintln(c.out, "warning:", warning)
	}
	return nil
}

// open reads a level or a scenario, and for a map sets its stage.
func (cmd *inspectCommand) open(c *console) (read loadedLevel, set *stage, err error) {
	if !isScenario(cmd.Level) {
		if read, err = cmd.load(c, cmd.Level); err == nil && cmd.Map != "" {
			set, err = levelStage(read, read.scene.Spawns())
		}
		return read, set, err
	}
	if !cmd.areDefault() {
		return read, nil, fmt.Errorf("%s are for a level; a scenario has its own keys for them", levelFlagNames)
	}
	if set, err = loadStage(c, cmd.Level); err == nil {
		read.level = set.world.Level()
	}
	return read, set, err
}

// printJSON gives the triangles and bounds of the whole file as it is stored, which is what other tools report.
func (cmd *inspectCommand) printJSON(c *console, s survey.Survey) error {
	plain := cmd.levelFlags
	plain.NoMarkup, plain.bindPose = true, true
	mayBePosed := slices.Contains([]string{".glb", ".gltf"}, strings.ToLower(filepath.Ext(cmd.Level)))
	if len(s.Marks)+len(s.Ignored) == 0 && !mayBePosed {
		return c.printJSON(s)
	}
	// Only a file of marks without triangles fails now, and the survey is true of that.
	if whole, err := plain.load(c, cmd.Level); err == nil {
		s.SetWhole(whole.level)
	}
	return c.printJSON(s)
}

func listNames(names []string) string {
	const most = 8
	if len(names) == 0 {
		return "none"
	}
	var listed []string
	for _, name := range names[:min(len(names), most)] {
		listed = append(listed, strconv.Quote(name))
	}
	if len(names) > most {
		listed = append(listed, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(listed, ", ")
}
