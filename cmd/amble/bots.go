package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/amble/amble/cmd/amble/internal/swarm"
	"github.com/amble/amble/internal/testing/netsim"
)

type botsCommand struct {
	URL      string        `arg:"" help:"A server of your own, such as ws://127.0.0.1:7777."`
	Count    int           `default:"32" help:"How many bots."`
	RoomSize int           `default:"32" help:"How many share a room."`
	Room     string        `default:"bots" help:"The rooms are named this, then -1, -2 and so on."`
	Token    string        `placeholder:"TEXT" help:"What each bot gives the server's Join."`
	Duration time.Duration `default:"10s" help:"How long to measure, once all have joined."`
	VR       bool          `help:"Send a head and hands too."`
	Delay    time.Duration `default:"0s" help:"Round trip to add."`
	Jitter   time.Duration `default:"0s" help:"Each packet takes up to this much more or less."`
	Loss     float64       `placeholder:"PERCENT" help:"Of packets to drop, each way."`
	Metrics  string        `placeholder:"URL" help:"The server's /metrics, for its tick time. Those of a server on loopback are found."`
	JSON     bool          `help:"Print one JSON object."`
}

// botsResult has averages for one bot.
type botsResult struct {
	Bots        int            `json:"bots"`
	Transports  map[string]int `json:"transports"` // how many bots use each
	Seconds     float64        `json:"seconds"`
	Arrivals    int            `json:"arrivals"` // of all bots, at places that they picked
	Dropped     int            `json:"dropped"`
	Corrections map[string]int `json:"corrections"` // of all bots, by cause
	PerMinute   float64        `json:"corrections_per_minute"`
	Up          float64        `json:"up_bytes_per_s"`
	Down        float64        `json:"down_bytes_per_s"`
	RoundTripMs float64        `json:"round_trip_ms"`
	BufferMs    float64        `json:"buffer_ms"`
	Server      *serverResult  `json:"server,omitempty"` // if its metrics can be read
}

type serverResult struct {
	TickP50Ms  *float64   `json:"tick_p50_ms"` // upper bounds; null past a second
	TickP99Ms  *float64   `json:"tick_p99_ms"`
	WorkMs     float64    `json:"room_tick_work_ms"`
	Cores      float64    `json:"cpu_cores"`
	ResidentMB [2]float64 `json:"resident_mb"` // at the start and at the end
}

const maxBots = 100_000

func (cmd *botsCommand) check(address *url.URL, err error) error {
	switch {
	case err != nil || address.Scheme != "ws" && address.Scheme != "wss" || address.Host == "" || strings.Contains(address.Path, "/rooms/"):
		return fmt.Errorf("%q is not a server's address; want one such as ws://127.0.0.1:7777, and name rooms with --room", cmd.URL)
	case cmd.Duration <= 0:
		return fmt.Errorf("--duration is %v; want more than 0", cmd.Duration)
	case cmd.Delay < 0 || cmd.Delay > time.Second:
		return fmt.Errorf("--delay is %v; want 0 to 1s", cmd.Delay)
	case cmd.Jitter < 0 || cmd.Jitter > cmd.Delay/2:
		return fmt.Errorf("--jitter is %v; want 0 to half of --delay", cmd.Jitter)
	case !(cmd.Loss >= 0 && cmd.Loss <= 50):
		return fmt.Errorf("--loss is %v; want 0 to 50", cmd.Loss)
	}
	return cmp.Or(within("count", cmd.Count, 1, maxBots), within("room-size", cmd.RoomSize, 1, maxBots))
}

func (cmd *botsCommand) Run(c *console) error {
	address, err := url.Parse(cmd.URL)
	if err := cmd.check(address, err); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	plan := swarm.Plan{
		URL: address, Room: cmd.Room, Count: cmd.Count, RoomSize: cmd.RoomSize, Token: []byte(cmd.Token), Tracked: cmd.VR,
		Link: netsim.Conditions{Delay: cmd.Delay.Seconds() / 2, Jitter: cmd.Jitter.Seconds(), Loss: cmd.Loss / 100},
	}
	bots, err := whileShowing(c, "joining", func() (*swarm.Swarm, error) { return swarm.Start(ctx, plan) })
	if err != nil {
		return err
	}
	defer bots.Stop()

	if cmd.Metrics == "" {
		cmd.Metrics = swarm.FindMetrics(ctx, address)
	}
	before, scrapeErr := swarm.Scrape(ctx, cmd.Metrics)
	bots.Take()
	start := time.Now()
	cmd.wait(ctx, c)
	totals := bots.Take()
	r := summarizeBots(totals, cmd.Count, time.Since(start).Seconds())
	if after, err := swarm.Scrape(context.WithoutCancel(ctx), cmd.Metrics); cmp.Or(scrapeErr, err) == nil {
		r.Server = summarizeServer(before, after, r.Seconds)
	}
	if !cmd.JSON {
		r.print(c)
	} else if err := c.printJSON(r); err != nil {
		return err
	}
	if totals.Dropped > 0 {
		return fmt.Errorf("%s lost the server; the first: %w", plural(totals.Dropped, "bot"), totals.FirstDrop)
	}
	return nil
}

// wait ends early on an interrupt, and what has been measured is still reported.
func (cmd *botsCommand) wait(ctx context.Context, c *console) {
	bar := c.showProgress("playing", int(cmd.Duration.Seconds()))
	defer bar.stop()
	for end, seconds := time.After(cmd.Duration), time.Tick(time.Second); ; bar.done.Add(1) {
		select {
		case <-seconds:
		case <-end:
			return
		case <-ctx.Done():
			return
		}
	}
}

func summarizeBots(t swarm.Totals, bots int, seconds float64) botsResult {
	botSeconds := float64(bots) * seconds
	r := botsResult{
		Bots: bots, Transports: t.Transports, Seconds: seconds, Arrivals: t.Arrivals, Dropped: t.Dropped, Corrections: t.Corrections,
		Up: float64(t.Sent) / botSeconds, Down: float64(t.Received) / botSeconds, RoundTripMs: t.RoundTrip * 1000, BufferMs: t.Buffer * 1000,
	}
	for _, count := range t.Corrections {
		r.PerMinute += float64(count) * 60 / botSeconds
	}
	return r
}

func summarizeServer(before, after swarm.Metrics, seconds float64) *serverResult {
	const memory = "process_resident_memory_bytes"
	ticks := after.Since(before, "amble_tick_seconds_count")
	if !(ticks > 0) {
		return nil
	}
	quantile := func(share float64) *float64 {
		if bound := after.TickQuantile(before, share); !math.IsInf(bound, 0) {
			return new(bound * 1000)
		}
		return nil
	}
	return &serverResult{
		TickP50Ms: quantile(0.5), TickP99Ms: quantile(0.99), WorkMs: after.Since(before, "amble_tick_work_seconds_total") / ticks * 1000,
		Cores: after.Since(before, "process_cpu_seconds_total") / seconds, ResidentMB: [2]float64{before[memory] / 1e6, after[memory] / 1e6},
	}
}

func (r *botsResult) print(c *console) {
	causes := ""
	for _, cause := range slices.Sorted(maps.Keys(r.Corrections)) {
		causes += fmt.Sprintf("; %d %s", r.Corrections[cause], cause)
	}
	fmt.Fprintf(c.out, "%s for %.0f s over %s\n", plural(r.Bots, "bot"), r.Seconds, strings.Join(slices.Sorted(maps.Keys(r.Transports)), " and "))
	fmt.Fprintf(c.out, "  walked to    %s\n", plural(r.Arrivals, "place"))
	fmt.Fprintf(c.out, "  corrections  %.2f per bot and minute%s\n", r.PerMinute, causes)
	fmt.Fprintf(c.out, "  bandwidth    %.2f kB/s down and %.2f kB/s up per bot\n", r.Down/1000, r.Up/1000)
	fmt.Fprintf(c.out, "  latency      %.0f ms round trip, %.0f ms input buffer\n", r.RoundTripMs, r.BufferMs)
	s := r.Server
	if s == nil {
		fmt.Fprintln(c.out, "  tick         unknown: the server's /metrics could not be read; give their URL with --metrics")
		return
	}
	bound := func(ms *float64) string {
		if ms == nil {
			return "more than a second"
		}
		return fmt.Sprintf("%.3g ms", *ms)
	}
	fmt.Fprintf(c.out, "  tick         half done within %s of being due, 99%% within %s; %.2f ms of work per room\n", bound(s.TickP50Ms), bound(s.TickP99Ms), s.WorkMs)
	fmt.Fprintf(c.out, "  server       %.0f%% of a core, memory from %.0f to %.0f MB\n", 100*s.Cores, s.ResidentMB[0], s.ResidentMB[1])
}
