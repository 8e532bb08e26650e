package host

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/amble/amble/netplay"
)

// room runs one world on one goroutine, which never waits for a socket.
type room struct {
	host   *Host
	name   string
	log    *slog.Logger
	opened time.Time

	arriving    []*guest // under the host's mutex
	hasArrivals atomic.Bool
	lastTick    atomic.Int64 // as a duration since opened

	game       Room
	server     *netplay.Server
	guests     []*guest
	recording  *recording
	players    int // as the metrics have it
	emptySince time.Time
}

func newRoom(h *Host, name string) *room {
	return &room{host: h, name: name, log: h.config.Logger.With("room", name), opened: time.Now()}
}

func (r *room) run() {
	code, reason := websocket.StatusInternalError, "the room has failed"
	defer func() { r.close(code, reason) }()
	defer r.contain()
	if err := r.open(); err != nil {
		r.log.Warn("room not opened", "cause", err)
		code, reason = websocket.StatusPolicyViolation, err.Error()
		return
	}
	r.log.Info("room opened")
	r.play()
	r.server.Close(errShuttingDown.Error())
	r.send(time.Now())
	code, reason = websocket.StatusGoingAway, errShuttingDown.Error()
}

// contain is deferred round game code.
func (r *room) contain() {
	if cause := recover(); cause != nil {
		r.host.metrics.panics.Inc()
		r.log.Error("room panicked", "panic", fmt.Sprint(cause), "stack", string(debug.Stack()))
	}
}

func (r *room) open() error {
	game, err := r.host.config.Open(r.name)
	if err != nil {
		return err
	}
	r.game = game
	if r.server, err = netplay.NewServer(game.World, game.Net); err != nil {
		return err
	}
	if dir := r.host.config.RecordDir; dir != "" {
		r.recording = startRecording(dir, r.name, game.World, r.log)
	}
	return nil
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
		r.host.metrics.tickTime.Observe(end.Sub(due).Seconds())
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
	r.host.metrics.received.Add(float64(received))
	r.server.Step()
	r.recording.record(now)
	if r.game.AfterStep != nil {
		r.game.AfterStep(r.server)
	}
	r.send(now)
	r.countPlayers(len(r.server.Players()))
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
	m, staying, sent := r.host.metrics, r.guests[:0], 0
	for _, g := range r.guests {
		sent += g.flush(now, r.host.config.SlowAfter)
		r.observe(g)
		cause := g.conn.Err()
		if cause == nil {
			staying = append(staying, g)
			continue
		}
		g.finish(websocket.StatusNormalClosure, cause.Error())
		if transport := g.Err(); transport != nil && errors.Is(cause, netplay.ErrLost) {
			cause = fmt.Errorf("%w: %w", netplay.ErrLost, transport)
		}
		kind := endingOf(cause)
		m.endings.WithLabelValues(kind).Inc()
		r.log.Info("connection ended", "remote", g.remote, "kind", kind, "cause", cause)
	}
	clear(r.guests[len(staying):])
	r.guests = staying
	m.sent.Add(float64(sent))
}

func (r *room) observe(g *guest) {
	p := g.conn.Player()
	if p == nil {
		return
	}
	corrections := p.Stats().Corrections
	if !g.joined {
		g.joined = true
		r.log.Info("player connected", "remote", g.remote, "character", p.Character())
	} else if corrections > g.corrections {
		r.host.metrics.corrections.Add(float64(corrections - g.corrections))
	}
	g.corrections = corrections
}

func (r *room) countPlayers(count int) {
	if count == r.players {
		return
	}
	r.host.metrics.players.Add(float64(count - r.players))
	r.players = count
	r.host.mutex.Lock()
	defer r.host.mutex.Unlock()
	r.host.hadPlayers = true
}

// isOver takes the room off the host's list once it has been empty for long enough.
func (r *room) isOver(now time.Time) bool {
	if len(r.guests) > 0 || r.players > 0 {
		r.emptySince = now
		return false
	}
	h := r.host
	h.mutex.Lock()
	defer h.mutex.Unlock()
	over := len(r.arriving) == 0 && (h.draining || now.Sub(r.emptySince) >= h.config.Linger)
	if over {
		r.unlist()
	}
	return over
}

// unlist needs the host's mutex.
func (r *room) unlist() {
	if r.host.rooms[r.name] == r {
		delete(r.host.rooms, r.name)
		r.host.metrics.rooms.Dec()
	}
}

func (r *room) close(code websocket.StatusCode, reason string) {
	r.host.mutex.Lock()
	r.unlist()
	guests := append(r.guests, r.arriving...)
	r.host.mutex.Unlock()
	for _, g := range guests {
		g.finish(code, reason)
	}
	r.countPlayers(0)
	r.recording.close()
	if r.server != nil {
		r.log.Info("room closed")
	}
	defer r.contain()
	if r.game.Close != nil {
		r.game.Close()
	}
}
