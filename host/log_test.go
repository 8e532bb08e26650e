package host_test

import (
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/host"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/netplay"
)

// logBook is a log that can be read while it is written.
type logBook struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (b *logBook) Write(line []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.Write(line)
}

func (b *logBook) has(text string) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return strings.Contains(b.text.String(), text)
}

func TestTheLogSaysWhereItListensAndWhyAConnectionFailed(t *testing.T) {
	t.Parallel()
	var log logBook
	s := start(t, func(c *host.Config) { c.Logger = slog.New(slog.NewTextHandler(&log, nil)) })
	await := func(text string) { s.until("the log to say "+text, func() bool { return log.has(text) }) }

	await("msg=listening address=" + s.address)
	if s.get("/rooms/one"); log.has("origin refused") {
		t.Error("a request that is no WebSocket was blamed on its origin")
	}
	for _, origin := range []string{"http://localhost:5173", "null"} {
		if _, err := host.Dial(t.Context(), s.url("one"), http.Header{"Origin": {origin}}); err == nil {
			t.Fatalf("origin %s was let in", origin)
		}
		await("origin=" + origin)
	}
	await("Config.Origins or --origin")

	s.join("one").socket.Close()
	await(`cause="connection lost: closed by the other end"`)

	s.awaitMetric(`amble_connections_ended_total{kind="mismatch"} 0`)
	other := amble.DefaultCharacter()
	other.Look.MaxPitch = 80
	s.connect("one").Client = expect.Must(netplay.NewClient(netplay.ClientConfig{Def: &other}))
	await("kind=mismatch")
	s.awaitMetric(`amble_connections_ended_total{kind="mismatch"} 1`)
}
