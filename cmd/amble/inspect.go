package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/survey"
	"github.com/amble/amble/level"
)

// levelFile is the argument and flags of a command that reads one level.
type levelFile struct {
	Level string `arg:"" help:"A .glb, .gltf or .obj file."`
	levelFlags
}

type levelFlags struct {
	Scale float64  `default:"1" help:"Metres in one of the file's units."`
	Up    string   `default:"y" enum:"x,y,z" help:"The file's up axis: x, y or z."`
	Only  []string `placeholder:"NAME" sep:"none" help:"Keep only the nodes or objects of this name; * stands for any text. May be repeated."`
	Skip  []string `placeholder:"NAME" sep:"none" help:"Leave out the nodes or objects of this name. May be repeated."`
}

func (f *levelFile) read(c *console) (level.Mesh, error) {
	if !(f.Scale > 0) {
		return level.Mesh{}, fmt.Errorf("--scale is %v; want more than 0", f.Scale)
	}
	axes := map[string]geom.Vec3{"x": {X: 1}, "y": {Y: 1}, "z": {Z: 1}}
	loader := asset.Loader{Scale: f.Scale, Up: axes[f.Up], Only: f.Only, Skip: f.Skip}
	return whileShowing(c, "reading "+f.Level, func() (level.Mesh, error) { return loader.LoadMesh(f.Level) })
}

func (f *levelFile) build(c *console, mesh level.Mesh) (*level.Level, error) {
	lvl, err := whileShowing(c, "building "+f.Level, func() (*level.Level, error) { return level.New(mesh) })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Level, err)
	}
	return lvl, nil
}

type inspectCommand struct {
	levelFile
	JSON bool `help:"Print one JSON object."`
}

func (cmd *inspectCommand) Run(c *console) error {
	mesh, err := cmd.read(c)
	if err != nil {
		return err
	}
	lvl, err := cmd.build(c, mesh)
	if err != nil {
		return err
	}
	s := survey.Of(lvl)
	if cmd.JSON {
		return c.printJSON(s)
	}
	bounds := lvl.Bounds()
	size := bounds.Size()
	fmt.Fprintln(c.out, printable(cmd.Level))
	fmt.Fprintf(c.out, "  triangles  %d (%d without area), on %d vertices\n", s.Triangles, s.ZeroArea, s.Vertices)
	fmt.Fprintf(c.out, "  size       %.2f x %.2f x %.2f m\n", size.X, size.Y, size.Z)
	fmt.Fprintf(c.out, "  bounds     %s to %s\n", formatPoint(bounds.Min), formatPoint(bounds.Max))
	fmt.Fprintf(c.out, "  walkable   %.1f m² of %.1f m²\n", s.WalkableArea, s.Area)
	fmt.Fprintf(c.out, "  surfaces   %s\n", listSurfaces(s.Surfaces))
	fmt.Fprintf(c.out, "  hash       %s\n", s.Hash)
	for _, warning := range s.Warnings {
		fmt.Fprintln(c.out, "warning:", warning)
	}
	return nil
}

func listSurfaces(names []string) string {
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
