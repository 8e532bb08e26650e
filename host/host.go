// Package host serves many rooms of package netplay from one process, over WebSocket.
//
// Give [New] a function that opens a room, then call [Host.Serve], or mount the
// [Host] in an HTTP server of your own. A Go client connects with [Dial].
package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
)

// Host is an [http.Handler] with these routes:
//
//	/rooms/NAME  a room, with one packet in each binary WebSocket message
//	/healthz     200 if it takes players, and else 503
//	/metrics     for Prometheus
type Host struct {
	config  Config
	routes  http.ServeMux
	metrics *metrics
	working sync.WaitGroup // rooms and their connections
	stop    chan struct{}  // closed when rooms must end

	mutex       sync.Mutex
	rooms       map[string]*room
	connections int
	hadPlayers  bool
	draining    bool
}

// New returns a host without rooms.
func New(config Config) (*Host, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	if config.RecordDir != "" {
		if err := os.MkdirAll(config.RecordDir, 0o755); err != nil {
			return nil, err
		}
	}
	if config.Logger == nil {
		config.Logger = slog.New(slog.DiscardHandler)
	}
	h := &Host{config: config, metrics: newMetrics(), rooms: map[string]*room{}, stop: make(chan struct{})}
	h.routes.HandleFunc("GET /rooms/{name}", h.serveRoom)
	h.routes.HandleFunc("GET /healthz", h.serveHealth)
	h.routes.Handle("GET /metrics", h.metrics.handler)
	return h, nil
}

// ServeHTTP serves the routes that [Host] lists.
func (h *Host) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.routes.ServeHTTP(w, r) }

// A room's name is safe in a file name and in a log.
var roomName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

func (h *Host) serveRoom(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	if !roomName.MatchString(name) {
		http.Error(w, "a room's name is 1 to 64 letters, digits, - and _", http.StatusBadRequest)
		return
	}
	if h.config.Admit != nil {
		if err := h.config.Admit(r, name); err != nil {
			h.refused(r, err)
			http.Error(w, err.Error(), http.StatusForbidden)
			return
		}
	}
	g := newGuest(r.RemoteAddr)
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{
		OriginPatterns: h.config.Origins,
		OnPingReceived: func(context.Context, []byte) bool { return g.count() },
		OnPongReceived: func(context.Context, []byte) { g.count() },
	})
	if err != nil {
		h.refusedHandshake(r, err)
		return
	}
	// From here a refusal goes in the closing message, which a page can read, as it cannot a status.
	g.attach(ws)
	if err := h.seat(name, g); err != nil {
		h.refused(r, err)
		g.finish(websocket.StatusTryAgainLater, err.Error())
	} else {
		defer h.unseat()
	}
	g.run()
}

func (h *Host) refused(r *http.Request, cause error) {
	h.metrics.refusals.Inc()
	h.config.Logger.Debug("connection refused", "remote", r.RemoteAddr, "cause", cause)
}

// refusedHandshake warns of a refused origin, since a browser does not tell the page why it could not connect.
func (h *Host) refusedHandshake(r *http.Request, cause error) {
	const longestShown = 200
	h.refused(r, cause)
	if strings.Contains(cause.Error(), "Origin") { // package websocket has no error value for it
		origin := r.Header.Get("Origin")
		h.config.Logger.Warn("origin refused; to allow it, add its host to Config.Origins or --origin",
			"remote", r.RemoteAddr, "origin", origin[:min(len(origin), longestShown)])
	}
}

var errShuttingDown = errors.New("the server is shutting down")

// seat hands a guest to its room, and opens that if need be.
func (h *Host) seat(name string, g *guest) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	r := h.rooms[name]
	switch {
	case h.connections >= h.config.MaxConnections:
		return errors.New("the server has no room for more connections")
	case r != nil:
	case h.draining:
		return errShuttingDown
	case len(h.rooms) >= h.config.MaxRooms:
		return errors.New("the server has no room for more rooms")
	default:
		r = newRoom(h, name)
		h.rooms[name] = r
		h.metrics.rooms.Inc()
		h.working.Go(r.run)
	}
	r.arriving = append(r.arriving, g)
	r.hasArrivals.Store(true)
	h.connections++
	h.metrics.connections.Inc()
	h.working.Add(1)
	return nil
}

func (h *Host) unseat() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.connections--
	h.metrics.connections.Dec()
	h.working.Done()
}

// status is how the host stands at one moment.
type status struct {
	rooms                int
	hadPlayers, draining bool
	stuck                bool
}

// stuckAfter is how long a room may go without a tick.
const stuckAfter = 10 * time.Second

// status counts the host as stuck only if all its rooms are, so that one room's endless loop does not end the others.
func (h *Host) status() status {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	s := status{rooms: len(h.rooms), hadPlayers: h.hadPlayers, draining: h.draining, stuck: len(h.rooms) > 0}
	for _, r := range h.rooms {
		s.stuck = s.stuck && time.Since(r.opened)-time.Duration(r.lastTick.Load()) > stuckAfter
	}
	return s
}

func (h *Host) serveHealth(w http.ResponseWriter, _ *http.Request) {
	switch s := h.status(); {
	case s.draining:
		http.Error(w, errShuttingDown.Error(), http.StatusServiceUnavailable)
	case s.stuck:
		http.Error(w, "no room is ticking", http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}

// Shutdown opens no more rooms, lets the others play on for [Config.Drain], then tells
// their clients and ends them. It returns when they have ended, or with the context's error.
func (h *Host) Shutdown(ctx context.Context) error {
	h.mutex.Lock()
	if !h.draining {
		h.draining = true
		h.config.Logger.Info("shutting down", "rooms", len(h.rooms))
		time.AfterFunc(h.config.Drain, func() { close(h.stop) })
	}
	h.mutex.Unlock()

	done := make(chan struct{})
	go func() {
		h.working.Wait()
		close(done)
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return fmt.Errorf("%d rooms did not end: %w", h.status().rooms, ctx.Err())
	}
}

// Serve logs the listener's address, serves on it until the context ends, and then shuts down.
// With [Config.AgonesURL] it also shuts down once it has had players and its last room has closed.
func (h *Host) Serve(ctx context.Context, listener net.Listener) error {
	const headerTimeout, idleTimeout, closingTime = 10 * time.Second, time.Minute, 15 * time.Second
	server := &http.Server{
		Handler: h, ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout,
		ErrorLog: slog.NewLogLogger(h.config.Logger.Handler(), slog.LevelWarn),
	}
	ctx, finish := context.WithCancel(ctx)
	defer finish()
	h.config.Logger.Info("listening", "address", listener.Addr().String(), "path", "/rooms/NAME")
	served := make(chan error, 1)
	go func() {
		served <- server.Serve(listener)
		finish()
	}()
	leaveFleet := h.joinFleet(finish)
	<-ctx.Done()

	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), h.config.Drain+closingTime)
	defer cancel()
	err := errors.Join(h.Shutdown(closing), server.Close(), leaveFleet())
	if cause := <-served; !errors.Is(cause, http.ErrServerClosed) {
		return errors.Join(cause, err)
	}
	return err
}
