package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/amble/amble/cmd/amble/internal/survey"
)

type inspectCommand struct {
	Level string `arg:"" help:"A .glb, .gltf or .obj file."`
	levelFlags
	JSON bool `help:"Print one JSON object."`
}

func (cmd *inspectCommand) Run(c *console) error {
	lvl, _, err := cmd.load(c, cmd.Level)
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
