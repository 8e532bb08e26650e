package host

import (
	"errors"
	"net/http"

	prom "github.com/VictoriaMetrics/metrics"

	"github.com/amble/amble/netplay"
)

// metrics have no label for the room, since clients choose those names. docs/hosting.md says what each is.
type metrics struct {
	set *prom.Set

	rooms, players, connections         *prom.Gauge
	sent, received, corrections         *prom.Counter
	refusals, panics, recordingFailures *prom.Counter
	endings                             map[string]*prom.Counter // by kind
	tickWork                            *prom.FloatCounter
	tickTime                            *prom.PrometheusHistogram
}

// tickBuckets have edges at a tick of 120, 60 and 30 Hz.
var tickBuckets = []float64{0.0005, 0.001, 0.0015, 0.002, 0.003, 0.004, 0.006, 0.00833, 0.012, 0.01666, 0.025, 0.03333, 0.05, 0.1, 0.25, 1}

func newMetrics() *metrics {
	prom.ExposeMetadata(true) // each metric's type
	set := prom.NewSet()
	m := &metrics{
		set:               set,
		rooms:             set.NewGauge("amble_rooms", nil),
		players:           set.NewGauge("amble_players", nil),
		connections:       set.NewGauge("amble_connections", nil),
		sent:              set.NewCounter("amble_sent_bytes_total"),
		received:          set.NewCounter("amble_received_bytes_total"),
		corrections:       set.NewCounter("amble_corrections_total"),
		refusals:          set.NewCounter("amble_refusals_total"),
		panics:            set.NewCounter("amble_room_panics_total"),
		recordingFailures: set.NewCounter("amble_recording_failures_total"),
		tickWork:          set.NewFloatCounter("amble_tick_work_seconds_total"),
		tickTime:          set.NewPrometheusHistogramExt("amble_tick_seconds", tickBuckets),
		endings:           map[string]*prom.Counter{},
	}
	// A series that starts at its first count would hide that one from a rate.
	for _, e := range endings {
		m.endings[e.kind] = set.GetOrCreateCounter(`amble_connections_ended_total{kind="` + e.kind + `"}`)
	}
	return m
}

func (m *metrics) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	m.set.WritePrometheus(w)
	prom.WriteProcessMetrics(w)
	prom.WriteFDMetrics(w)
}

// ending is a way in which a connection ends.
type ending struct {
	cause error
	kind  string
	code  closeCode
}

// Of endings, the first that fits holds, and else the last.
var endings = []ending{
	{errSlow, "slow", codePolicy},
	{errAbuse, "protocol", codePolicy},
	{netplay.ErrProtocol, "protocol", codePolicy},
	{netplay.ErrMismatch, "mismatch", codePolicy},
	{netplay.ErrRefused, "refused", codePolicy},
	{netplay.ErrLost, "lost", codeNormal},
	{netplay.ErrClosed, "closed", codeNormal},
}

func endingOf(cause error) (e ending) {
	for _, e = range endings {
		if errors.Is(cause, e.cause) {
			break
		}
	}
	return e
}
