// Package swarm runs many bots against a host, over real sockets.
package swarm

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"sync"
	"time"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/internal/testing/bots"
	"github.com/amble/amble/internal/testing/netsim"
	"github.com/amble/amble/level"
	"github.com/amble/amble/nav"
	"github.com/amble/amble/netplay"
)

// Plan says what to run.
type Plan struct {
	URL      *url.URL // of the host, such as ws://127.0.0.1:7777
	Room     string   // what the rooms' names start with
	Count    int
	RoomSize int
	Token    []byte
	Tracked  bool
	Link     netsim.Conditions // added each way
}

// Totals are sums over the bots.
type Totals struct {
	Sent, Received uint64
	Corrections    map[string]int // by cause
	Transports     map[string]int // bots on each
	RoundTrip      float64        // seconds, on average
	Buffer         float64        // likewise
	Arrivals       int
	Dropped        int
	FirstDrop      error
}

// Swarm is bots that are playing.
type Swarm struct {
	plan    Plan
	bots    []*bot
	mesh    *nav.Mesh // nil if there is none to be had
	stop    chan struct{}
	playing sync.WaitGroup
}

type bot struct {
	mutex       sync.Mutex
	client      *netplay.Client
	socket      *host.Socket
	brain       *bots.Brain
	up, down    *netsim.Pipe
	corrections map[netplay.Cause]int
	before      netplay.Stats // at the last call of Take
	started     bool
}

const (
	frameTime = time.Second / 60
	joinTime  = time.Minute // for each bot
)

// Start returns once every bot is playing. The first downloads the level for all.
func Start(ctx context.Context, plan Plan) (*Swarm, error) {
	s, config := &Swarm{plan: plan, stop: make(chan struct{})}, netplay.ClientConfig{Token: plan.Token}
	var err error
	for i := 0; i < plan.Count && err == nil; i++ {
		if err = s.add(ctx, config); err == nil && i == 0 {
			config.Level, err = s.explore(ctx)
		}
	}
	for i := 0; i < len(s.bots) && err == nil; i++ {
		err = s.bots[i].await(ctx, func(*netplay.Client) {
			if s.mesh != nil {
				s.bots[i].brain.Guide(s.mesh)
			}
		})
	}
	if err != nil {
		s.Stop()
		return nil, err
	}
	return s, nil
}

// explore maps what is round the first bot, in a copy of its world so that it plays on, and returns the level.
func (s *Swarm) explore(ctx context.Context) (lvl *level.Level, err error) {
	const reach = 100 // metres
	var (
		saved  amble.Snapshot
		def    amble.CharacterDef
		bounds geom.Box
	)
	err = s.bots[0].await(ctx, func(c *netplay.Client) {
		w := c.World()
		w.Save(&saved)
		def, _ = w.CopyDef(c.Character())
		feet := w.State(c.Character()).Position
		lvl, bounds = w.Level(), geom.Box{Min: feet, Max: feet}.Grow(reach)
	})
	if err != nil {
		return nil, err
	}
	w, err := amble.NewWorld(lvl, saved.Settings())
	if err == nil && w.Restore(&saved) == nil {
		s.mesh, _ = nav.Build(w, def, nav.Options{Bounds: bounds}) // without one, as in no gravity, bots roam
	}
	return lvl, err
}

func (s *Swarm) add(ctx context.Context, config netplay.ClientConfig) error {
	ctx, cancel := context.WithTimeout(ctx, joinTime)
	defer cancel()
	client, err := netplay.NewClient(config)
	if err != nil {
		return err
	}
	n := len(s.bots)
	socket, err := host.Dial(ctx, s.plan.URL.JoinPath("rooms", fmt.Sprint(s.plan.Room, "-", n/s.plan.RoomSize+1)).String(), nil)
	if err != nil {
		return err
	}
	seed := uint64(n)
	b := &bot{
		client: client, socket: socket, brain: bots.NewBrain(seed, s.plan.Tracked),
		up: netsim.NewPipe(s.plan.Link, 2*seed), down: netsim.NewPipe(s.plan.Link, 2*seed+1),
		corrections: map[netplay.Cause]int{},
	}
	s.bots = append(s.bots, b)
	s.playing.Go(func() { b.play(s.stop) })
	return nil
}

// await calls then once the bot is playing.
func (b *bot) await(ctx context.Context, then func(*netplay.Client)) error {
	ctx, cancel := context.WithTimeout(ctx, joinTime)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(frameTime) {
		b.mutex.Lock()
		started, err := b.started, b.err()
		if started && err == nil {
			then(b.client)
		}
		b.mutex.Unlock()
		if err != nil {
			return fmt.Errorf("a bot could not join: %w", err)
		} else if started {
			return nil
		}
	}
	return fmt.Errorf("a bot did not join: %w", ctx.Err())
}

func (b *bot) err() error { return cmp.Or(b.client.Err(), b.socket.Err()) }

func (b *bot) play(stop <-chan struct{}) {
	defer b.socket.Close()
	frames, start := time.NewTicker(frameTime), time.Now()
	defer frames.Stop()
	for last := 0.0; ; {
		select {
		case <-frames.C:
		case <-stop:
			b.mutex.Lock()
			defer b.mutex.Unlock()
			b.client.Close()
			b.client.Flush(b.socket.Send)
			return
		}
		now := time.Since(start).Seconds()
		b.frame(now, now-last)
		last = now
	}
}

func (b *bot) frame(now, seconds float64) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.down.SetTime(now)
	b.socket.Receive(b.down.Send)
	b.down.Deliver(now, b.client.Receive)
	for range b.client.Advance(seconds) {
		b.started = b.client.Step(b.brain.Next(b.client)) == nil
	}
	for _, c := range b.client.Corrections() {
		b.corrections[c.Cause]++
	}
	b.up.SetTime(now)
	b.client.Flush(b.up.Send)
	b.up.Deliver(now, b.socket.Send)
}

// Take returns what has happened since the last call.
func (s *Swarm) Take() Totals {
	t := Totals{Corrections: map[string]int{}, Transports: map[string]int{}}
	for _, b := range s.bots {
		b.mutex.Lock()
		stats := b.client.Stats()
		t.Sent, t.Received = t.Sent+stats.Sent-b.before.Sent, t.Received+stats.Received-b.before.Received
		t.RoundTrip += stats.RoundTrip / float64(len(s.bots))
		t.Buffer += stats.Buffer / float64(len(s.bots))
		for cause, count := range b.corrections {
			t.Corrections[cause.String()] += count
		}
		if err := b.err(); err != nil {
			t.Dropped, t.FirstDrop = t.Dropped+1, cmp.Or(t.FirstDrop, err)
		}
		t.Transports[b.socket.Transport()]++
		t.Arrivals += b.brain.Arrivals()
		b.before = stats
		clear(b.corrections)
		b.mutex.Unlock()
	}
	return t
}

// Stop makes the bots leave.
func (s *Swarm) Stop() {
	close(s.stop)
	s.playing.Wait()
}
