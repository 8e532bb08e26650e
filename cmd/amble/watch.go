package main

import (
	"path/filepath"
	"strings"

	"github.com/amble/amble"
	"github.com/amble/amble/cmd/amble/internal/output"
	"github.com/amble/amble/cmd/amble/internal/plot"
	"github.com/amble/amble/cmd/amble/internal/trace"
	"github.com/amble/amble/scenario"
)

// watchFlags are the ways to look at a world as it is played.
type watchFlags struct {
	Trace string `placeholder:"FILE" help:"Write each character on each tick as JSON Lines; - for standard output."`
	Plot  string `placeholder:"FILE" help:"Draw the level, the paths and their heights to a .png or .svg file."`
}

// check refuses bad flags before any work is done.
func (f *watchFlags) check() error {
	if f.Plot == "" {
		return nil
	}
	return plot.CheckName(f.Plot)
}

func plotKind(path string) output.Kind {
	if strings.EqualFold(filepath.Ext(path), ".svg") {
		return output.SVGPlot
	}
	return output.PNGPlot
}

// audience is everything that looks at a world after each tick.
type audience struct {
	summary *summary
	members []func() error
}

func (a *audience) add(see func() error) { a.members = append(a.members, see) }

func (a *audience) seeTick() error {
	for _, see := range a.members {
		if err := see(); err != nil {
			return err
		}
	}
	return nil
}

// watch returns an audience that has seen the tick which the world is at.
func (f *watchFlags) watch(w *amble.World, title string, describe func(amble.ID) scenario.Character, files *output.Set) (*audience, error) {
	title = printable(title)
	name := func(id amble.ID) string { return printable(describe(id).Name) }
	a := &audience{summary: newSummary(w, title, name)}
	a.add(func() error { a.summary.seeTick(); return nil })
	if f.Trace != "" {
		out, err := files.Create(f.Trace, output.Trace)
		if err != nil {
			return nil, err
		}
		rows := trace.NewWriter(out, describe)
		a.add(func() error { return rows.Write(w) })
	}
	if f.Plot != "" {
		out, err := files.Create(f.Plot, plotKind(f.Plot))
		if err != nil {
			return nil, err
		}
		paths := plot.NewPaths(w, name)
		a.add(func() error { paths.Add(w); return nil })
		files.OnFinish(func() error { return paths.Draw(out, f.Plot, title) })
	}
	return a, a.seeTick()
}
