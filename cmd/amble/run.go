package main

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/ambletest"
	"github.com/amble/amble/cmd/amble/internal/output"
	"github.com/amble/amble/replay"
	"github.com/amble/amble/scenario"
)

//go:embed obstacles.toml
var builtIn embed.FS

const builtInName = "obstacles.toml"

type exampleCommand struct{}

func (exampleCommand) Run(c *console) error {
	text, err := builtIn.ReadFile(builtInName)
	if err == nil {
		_, err = c.out.Write(text)
	}
	return err
}

type runCommand struct {
	Scenario string `arg:"" optional:"" help:"A scenario file. Without one, the built-in obstacle course."`
	watchFlags
	Record  string `placeholder:"FILE" help:"Write a recording, for amble replay."`
	Rewind  int    `placeholder:"N" help:"After every tick, simulate the last N again in a fresh world, and fail on any difference."`
	Threads int    `default:"1" help:"How many threads share a tick. The result is the same for any number."`
}

const whatNext = `
Next:
  amble run --plot plot.png     draw these paths
  amble run --trace -           print every tick as JSON
  amble example > mine.toml     get this scenario, to change and play with: amble run mine.toml
  amble inspect LEVEL.glb       check a level of your own, and time a crowd in it with: amble bench
`

func (cmd *runCommand) Run(c *console) error {
	err := cmp.Or(within("rewind", cmd.Rewind, 0, ambletest.MaxDepth), within("threads", cmd.Threads, 1, amble.MaxThreads), cmd.check())
	if err != nil {
		return err
	}
	s, err := loadScenario(c, cmd.Scenario)
	if err != nil {
		return err
	}
	title := cmp.Or(cmd.Scenario, "The built-in obstacle course")
	files := c.outputs(cmd.Scenario)
	report, err := cmd.play(c, s, title, files)
	if err := files.Finish(err); err != nil {
		return err
	}
	report.print(files.Summary)
	if cmd.Rewind > 0 {
		fmt.Fprintf(files.Summary, "Every tick came out the same after a rewind of %s.\n", plural(cmd.Rewind, "tick"))
	}
	if cmd.Scenario == "" {
		fmt.Fprint(files.Summary, whatNext)
	}
	return nil
}

func (cmd *runCommand) play(c *console, s *scenario.Scenario, title string, files *output.Set) (*summary, error) {
	run, err := s.Start()
	if err != nil {
		return nil, err
	}
	w := run.World()
	w.SetThreads(cmd.Threads)
	cast := map[amble.ID]scenario.Character{}
	for _, who := range run.Characters() {
		cast[who.ID] = who
	}
	audience, err := cmd.watch(w, title, func(id amble.ID) scenario.Character { return cast[id] }, files)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(cmd.addRecorder(audience, run, files), cmd.addRewinder(audience, w)); err != nil {
		return nil, err
	}
	bar := c.showProgress("simulating", s.Ticks())
	defer bar.stop()
	for range s.Ticks() {
		if err = run.Step(); err == nil {
			err = audience.seeTick()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", title, err)
		}
		bar.done.Add(1)
	}
	return audience.summary, nil
}

// The labels that a recording needs to give the same trace as its run.
const (
	nameLabel  = "name"
	blendLabel = "blend"
)

func (cmd *runCommand) addRecorder(a *audience, run *scenario.Run, files *output.Set) error {
	if cmd.Record == "" {
		return nil
	}
	out, err := files.Create(cmd.Record, output.Recording)
	if err != nil {
		return err
	}
	recorder, err := replay.NewRecorder(out, run.World())
	if err != nil {
		return err
	}
	files.OnFinish(recorder.Close)
	a.add(recorder.Record)
	for _, who := range run.Characters() {
		recorder.Label(who.ID, nameLabel, who.Name)
		if who.Blend != nil {
			blend, err := json.Marshal(who.Blend)
			if err != nil {
				return err
			}
			recorder.Label(who.ID, blendLabel, string(blend))
		}
	}
	return nil
}

func (cmd *runCommand) addRewinder(a *audience, w *amble.World) error {
	if cmd.Rewind == 0 {
		return nil
	}
	rewinder, err := ambletest.NewRewinder(w, cmd.Rewind)
	a.add(func() error {
		err := rewinder.Check()
		if m, ok := errors.AsType[*ambletest.Mismatch](err); ok {
			return fmt.Errorf("tick %d came out differently after a rewind to tick %d: %s", m.Tick, m.From, a.summary.explain(m.Difference))
		}
		return err
	})
	return err
}
