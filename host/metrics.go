package host

import (
	"errors"
	"net/http"

	"github.com/coder/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/amble/amble/netplay"
)

// metrics have no label for the room, since clients choose those names.
type metrics struct {
	handler http.Handler

	rooms, players, connections prometheus.Gauge
	sent, received, corrections prometheus.Counter
	refusals, panics, tickWork  prometheus.Counter
	endings                     *prometheus.CounterVec
	tickTime                    prometheus.Histogram
}

// tickBuckets have edges at a tick of 120, 60 and 30 Hz.
var tickBuckets = []float64{0.0005, 0.001, 0.0015, 0.002, 0.003, 0.004, 0.006, 0.00833, 0.012, 0.01666, 0.025, 0.03333, 0.05, 0.1, 0.25, 1}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	gauge := func(name, help string) prometheus.Gauge {
		return with.NewGauge(prometheus.GaugeOpts{Namespace: "amble", Name: name, Help: help})
	}
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Namespace: "amble", Name: name, Help: help})
	}
	m := &metrics{
		handler:     promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		rooms:       gauge("rooms", "Rooms that are open."),
		players:     gauge("players", "Players, also those that may yet reconnect."),
		connections: gauge("connections", "Sockets that are open."),
		sent:        counter("sent_bytes_total", "Bytes of packets sent."),
		received:    counter("received_bytes_total", "Bytes of packets received."),
		corrections: counter("corrections_total", "Times that a client's prediction went wrong."),
		refusals:    counter("refusals_total", "Requests that did not reach a room."),
		panics:      counter("room_panics_total", "Panics in game code."),
		tickWork:    counter("tick_work_seconds_total", "Time spent in ticks."),
		endings: with.NewCounterVec(prometheus.CounterOpts{
			Namespace: "amble", Name: "connections_ended_total", Help: "Connections that have ended, by why.",
		}, []string{"kind"}),
		tickTime: with.NewHistogram(prometheus.HistogramOpts{
			Namespace: "amble", Name: "tick_seconds", Buckets: tickBuckets,
			Help: "From when a room's tick is due to when it is done, so waiting for a core counts.",
		}),
	}
	// A series that starts at its first count would hide that one from a rate.
	m.endings.WithLabelValues(plainEnding)
	for _, e := range endingKinds {
		m.endings.WithLabelValues(e.kind)
	}
	return m
}

// endingKinds label the ways in which a connection ends. The first that fits holds.
var endingKinds = []struct {
	cause error
	kind  string
}{
	{errSlow, "slow"},
	{errAbuse, "protocol"},
	{websocket.ErrMessageTooBig, "protocol"},
	{netplay.ErrProtocol, "protocol"},
	{netplay.ErrMismatch, "mismatch"},
	{netplay.ErrRefused, "refused"},
	{netplay.ErrLost, "lost"},
}

const plainEnding = "closed"

func endingOf(cause error) string {
	for _, e := range endingKinds {
		if errors.Is(cause, e.cause) {
			return e.kind
		}
	}
	return plainEnding
}
