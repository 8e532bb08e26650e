package host

import (
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/amble/amble/netplay"
)

// room runs one world on one goroutine, which never waits for a socket.
type room struct {
	host   *Host
	name   string
	log    *slog.Logger
	opened time.Time

	arriving    []*guest // under the host's mutex
	closing     bool     // likewise
	hasArrivals atomic.Bool
	lastTick    atomic.Int64 // as a duration since opened

	game       Room
	server     *netplay.Server
	guests     []*guest
	recording  recording
	players    int // as the metrics have it
	emptySince time.Time
	begun      bool // it has had a player
	stopping   bool // for a shutdown
}

func (r *room) run() {
	last := roomFailed
	defer func() { r.close(last) }()
	r.contain(func() {
		if refusal := r.open(); refusal != nil {
			r.log.Warn("room not opened", "cause", refusal.reason)
			last = *refusal
			return
		}
		r.log.Info("room opened")
		r.play()
		r.stopping = true
		r.server.Close(shuttingDown.reason)
		r.send(time.Now())
		last = shuttingDown
	})
}

func (r *room) open() *goodbye {
	game, err := r.host.config.Open(r.name)
	if err != nil {
		return &goodbye{codePolicy, err.Error()}
	}
	r.game = game
	if r.server, err = netplay.NewServer(game.World, game.Net); err != nil {
		return &goodbye{codeUnexpected, err.Error()}
	}
	return nil
}

func (r *room) sinceTick() time.Duration {
	return time.Since(r.opened) - time.Duration(r.lastTick.Load())
}

// maxCatchUp is how far behind a room may fall and still make up the ticks.
const maxCatchUp = 250 * time.Millisecond

// play ticks until the room is over or the host stops.
func (r *room) play() {
	period := time.Duration(float64(time.Second) / r.game.World.Settings().Rate)
	timer := time.NewTimer(0)
	defer timer.Stop()
	for due := time.Now(); ; due = due.Add(period) {
		select {
		case <-r.host.stop:
			return
		case <-timer.C:
		}
		start := time.Now()
		r.tick(start)
		end := time.Now()
		r.host.metrics.tickWork.Add(end.Sub(start).Seconds())
		r.host.metrics.tickTime.Update(end.Sub(due).Seconds())
		r.lastTick.Store(int64(end.Sub(r.opened)))
		if r.isOver(end) {
			return
		}
		if behind := end.Sub(due); behind > maxCatchUp+period {
			r.log.Warn("room fell behind", "by", behind)
			due = end
		}
		timer.Reset(due.Add(period).Sub(end))
	}
}

func (r *room) tick(now time.Time) {
	r.welcome()
	received := 0
	for _, g := range r.guests {
		received += g.deliver()
	}
	r.host.metrics.received.Add(received)
	r.server.Step()
	if !r.begun && len(r.server.Players()) > 0 {
		r.begin()
	}
	r.record(now)
	if r.game.AfterStep != nil {
		r.game.AfterStep(r.server)
	}
	r.send(now)
	r.countPlayers(len(r.server.Players()))
}

// begin is for the first player. Until then a socket has proved nothing, and must cost no disk and no booking.
func (r *room) begin() {
	r.host.mutex.Lock()
	defer r.host.mutex.Unlock()
	r.begun = true
	r.host.matches.begun++
}

func (r *room) welcome() {
	if !r.hasArrivals.Swap(false) {
		return
	}
	r.host.mutex.Lock()
	arriving := r.arriving
	r.arriving = nil
	r.host.mutex.Unlock()
	for _, g := range arriving {
		g.enter(r.server.Accept(), r.game.Net.MaxPacketRate)
		r.guests = append(r.guests, g)
	}
}

// send flushes each guest, and sees off those whose connections have ended.
func (r *room) send(now time.Time) {
	staying, sent := r.guests[:0], 0
	for _, g := range r.guests {
		sent += g.flush(now, r.host.config.SlowAfter)
		r.observe(g)
		if g.conn.Err() == nil {
			staying = append(staying, g)
		} else {
			r.seeOff(g)
		}
	}
	clear(r.guests[len(staying):])
	r.guests = staying
	r.host.metrics.sent.Add(sent)
}

func (r *room) seeOff(g *guest) {
	cause := g.conn.Err()
	if r.stopping {
		g.finish(shuttingDown)
	} else {
		g.finish(goodbye{endingOf(cause).code, cause.Error()})
	}
	if transport := g.Err(); transport != nil && errors.Is(cause, netplay.ErrLost) {
		cause = fmt.Errorf("%w: %w", netplay.ErrLost, transport)
	}
	kind := endingOf(cause).kind
	r.host.metrics.endings[kind].Inc()
	r.log.Info("connection ended", "remote", g.remote, "kind", kind, "cause", cause)
}

func (r *room) observe(g *guest) {
	p := g.conn.Player()
	if p == nil {
		return
	}
	corrections := p.Stats().Corrections
	if !g.joined {
		g.joined = true
		r.log.Info("player connected", "remote", g.remote, "transport", g.Transport(), "character", p.Character())
	} else if corrections > g.corrections {
		r.host.metrics.corrections.Add(int(corrections - g.corrections))
	}
	g.corrections = corrections
}

func (r *room) countPlayers(count int) {
	if count != r.players {
		r.host.metrics.players.Add(float64(count - r.players))
		r.players = count
	}
}
