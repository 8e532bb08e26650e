// Package host serves many rooms of package netplay from one process, over WebTransport and WebSocket.
//
// Give [New] a function that opens a room, then call [Host.Serve], or mount the
// [Host] in an HTTP server of your own. A Go client connects with [Dial].
package host

import (
	"errors"
	"log/slog"
	"net/http"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Host is an [http.Handler] with these routes:
//
//	/rooms/NAME  a room, with one packet in each binary WebSocket message
//	/healthz     200 if it takes players, and else 503
type Host struct {
	config  Config
	origins []origin
	routes  http.ServeMux
	metrics *metrics
	working sync.WaitGroup // rooms and their connections
	stop    chan struct{}  // closed when rooms must end

	webTransport atomic.Pointer[webTransportServer] // once it listens
	metricsPort  atomic.Int32                       // likewise

	mutex       sync.Mutex
	rooms       map[string]*room
	connections int
	matches     matches
	draining    bool // the time until stop is running
	sealed      bool // no more rooms open
}

// matches counts the rooms that have had a player.
type matches struct{ begun, ended int }

// New returns a host without rooms.
func New(config Config) (*Host, error) {
	origins, err := parseOrigins(config.Origins)
	if err := errors.Join(err, config.check()); err != nil {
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
	h := &Host{config: config, origins: origins, metrics: newMetrics(), rooms: map[string]*room{}, stop: make(chan struct{})}
	h.routes.HandleFunc("GET /rooms/{name}", h.serveRoom)
	h.routes.HandleFunc("GET /healthz", h.serveHealth)
	return h, nil
}

// ServeHTTP serves the routes that [Host] lists.
func (h *Host) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.routes.ServeHTTP(w, r) }

// Metrics returns a handler for Prometheus, to mount where players cannot reach it.
// [Host.Serve] does so at [Config.MetricsAddress].
func (h *Host) Metrics() http.Handler { return h.metrics }

// seat hands a guest to its room, and opens that if need be. It returns nil or a refusal.
func (h *Host) seat(name string, g *guest) *goodbye {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	r := h.rooms[name]
	switch {
	case h.connections >= h.config.MaxConnections:
		return &goodbye{codeTryLater, "the server has no room for more connections"}
	case r != nil:
	case h.sealed:
		return &shuttingDown
	case len(h.rooms) >= h.config.MaxRooms:
		return &goodbye{codeTryLater, "the server has no room for more rooms"}
	default:
		r = h.openRoom(name)
	}
	// Those who have given up must not pile up at a room that is slow to open or close.
	r.arriving = append(slices.DeleteFunc(r.arriving, func(g *guest) bool { return r.sinceTick() > maxCatchUp && g.Err() != nil }), g)
	r.hasArrivals.Store(true)
	h.connections++
	h.metrics.connections.Inc()
	h.working.Add(1)
	return nil
}

// openRoom needs the mutex.
func (h *Host) openRoom(name string) *room {
	r := &room{host: h, name: name, log: h.config.Logger.With("room", name), opened: time.Now()}
	h.rooms[name] = r
	h.metrics.rooms.Inc()
	h.working.Go(r.run)
	return r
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
	rooms int
	matches
	draining, stuck bool
}

// status counts the host as stuck only if all its rooms are, so that one room's endless loop does not
// end the others. A room that is closing is not, or a slow save would get the process killed.
func (h *Host) status() status {
	const stuckAfter = 10 * time.Second
	h.mutex.Lock()
	defer h.mutex.Unlock()
	s := status{rooms: len(h.rooms), matches: h.matches, draining: h.draining, stuck: len(h.rooms) > 0}
	for _, r := range h.rooms {
		s.stuck = s.stuck && !r.closing && r.sinceTick() > stuckAfter
	}
	return s
}
