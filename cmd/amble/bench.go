package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/amble/amble"
	"github.com/amble/amble/cmd/amble/internal/crowd"
	"github.com/amble/amble/cmd/amble/internal/output"
	"github.com/amble/amble/cmd/amble/internal/trace"
	"github.com/amble/amble/scenario"
)

const (
	maxBenchCharacters = 1_000_000
	maxBenchTicks      = 100_000_000
)

type benchCommand struct {
	Level string `arg:"" help:"A .glb, .gltf or .obj file, a .png or .r16 heightmap, or a baked level."`
	levelFlags
	spawnFlags
	Characters int    `default:"1000" help:"How many characters."`
	Ticks      int    `default:"600" help:"How many ticks."`
	Threads    int    `default:"1" help:"How many threads share a tick."`
	Trace      string `placeholder:"FILE" help:"Write positions and events as JSON Lines; - for standard output. It is not timed."`
	JSON       bool   `help:"Print one JSON object."`
}

// benchResult has times and allocations of the loop alone.
type benchResult struct {
	Triangles     int     `json:"triangles"`
	Characters    int     `json:"characters"`
	Ticks         int     `json:"ticks"`
	Threads       int     `json:"threads"`
	NsPerTick     float64 `json:"ns_per_tick"` // of one character
	CPUNsPerTick  float64 `json:"cpu_ns_per_tick,omitempty"`
	AllocsPerTick float64 `json:"allocs_per_tick"` // of the whole world
	Distance      float64 `json:"dist_m"`
	Grounded      float64 `json:"grounded"`
	Respawns      int     `json:"respawns"`
	BuildMs       float64 `json:"build_ms"`
	Hash          string  `json:"hash"`
}

func (cmd *benchCommand) Run(c *console) error {
	err := cmp.Or(within("characters", cmd.Characters, 1, maxBenchCharacters), within("ticks", cmd.Ticks, 1, maxBenchTicks),
		within("threads", cmd.Threads, 1, amble.MaxThreads))
	if err != nil {
		return err
	}
	walkers, buildTime, err := cmd.assemble(c)
	if err != nil {
		return err
	}
	files := c.outputs(cmd.Level, cmd.Spawns)
	watch, err := cmd.walk(c, walkers, files)
	if err := files.Finish(err); err != nil {
		return err
	}
	work := float64(cmd.Characters) * float64(cmd.Ticks)
	r := benchResult{
		Triangles: walkers.World.Level().Len(), Characters: cmd.Characters, Ticks: cmd.Ticks, Threads: cmd.Threads,
		NsPerTick: float64(watch.wall) / work, CPUNsPerTick: float64(watch.cpu) / work,
		AllocsPerTick: float64(watch.allocations) / float64(cmd.Ticks),
		Distance:      walkers.Distance / float64(cmd.Characters), Grounded: float64(walkers.Grounded) / work,
		Respawns: walkers.Respawns, BuildMs: buildTime.Seconds() * 1000, Hash: trace.Hash(walkers.World.Hash()),
	}
	report := &console{out: files.Summary}
	if cmd.JSON {
		return report.printJSON(r)
	}
	r.print(report, cmd.Level)
	return nil
}

func (cmd *benchCommand) assemble(c *console) (_ *crowd.Crowd, buildTime time.Duration, err error) {
	read, err := cmd.load(c, cmd.Level)
	if err != nil {
		return nil, 0, err
	}
	points, err := cmd.spawnPoints(read.level, cmd.Level, cmd.Characters)
	if err != nil {
		return nil, 0, err
	}
	walkers, err := whileShowing(c, "spawning", func() (*crowd.Crowd, error) { return crowd.New(read.level, points, cmd.Characters) })
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w", cmp.Or(cmd.Spawns, cmd.Level), err)
	}
	walkers.World.SetThreads(cmd.Threads)
	return walkers, read.buildTime, nil
}

func (cmd *benchCommand) walk(c *console, walkers *crowd.Crowd, files *output.Set) (watch stopwatch, err error) {
	var rows *trace.Writer
	if cmd.Trace != "" {
		out, err := files.Create(cmd.Trace, output.Trace)
		if err != nil {
			return watch, err
		}
		rows = trace.NewWriter(out, func(id amble.ID) scenario.Character { return scenario.Character{Name: strconv.Itoa(int(id) - 1)} })
		rows.Brief = true
		if err := rows.Write(walkers.World); err != nil {
			return watch, err
		}
	}
	bar := c.showProgress("walking", cmd.Ticks)
	defer bar.stop()
	debug.FreeOSMemory() // or the runtime would clear up after loading while the watch runs
	watch.start()
	for tick := 0; tick < cmd.Ticks && err == nil; tick++ {
		err = walkers.Step()
		bar.done.Add(1)
		if rows != nil && err == nil {
			watch.stop()
			err = rows.Write(walkers.World)
			watch.start()
		}
	}
	watch.stop()
	return watch, err
}

func (r *benchResult) print(c *console, levelName string) {
	tick := time.Duration(r.NsPerTick * float64(r.Characters))
	fmt.Fprintf(c.out, "%s: %s for %s on %s\n", printable(levelName),
		plural(r.Characters, "character"), plural(r.Ticks, "tick"), plural(r.Threads, "thread"))
	fmt.Fprintf(c.out, "  time         %.0f ns per character and tick, %v per tick\n", r.NsPerTick, tick)
	fmt.Fprintf(c.out, "  allocations  %.2f per tick\n", r.AllocsPerTick)
	fmt.Fprintf(c.out, "  work done    %.1f m walked each, %.0f%% of ticks on the ground, %s\n",
		r.Distance, 100*r.Grounded, plural(r.Respawns, "respawn"))
	fmt.Fprintf(c.out, "  level        %s built in %.1f ms\n", plural(r.Triangles, "triangle"), r.BuildMs)
	fmt.Fprintf(c.out, "  hash         %s\n", r.Hash)
}

// stopwatch adds up what happens between each start and stop.
type stopwatch struct {
	wall, cpu   time.Duration
	allocations uint64

	began  time.Time
	memory runtime.MemStats
}

func (s *stopwatch) start() {
	runtime.ReadMemStats(&s.memory)
	s.allocations -= s.memory.Mallocs
	s.cpu -= cpuTime()
	s.began = time.Now()
}

func (s *stopwatch) stop() {
	s.wall += time.Since(s.began)
	s.cpu += cpuTime()
	runtime.ReadMemStats(&s.memory)
	s.allocations += s.memory.Mallocs
}
