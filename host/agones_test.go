package host_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/amble/amble/host"
)

// sidecar stands in for the Agones SDK server, as its REST guide describes it. Like the real one it may be late to start.
type sidecar struct {
	mutex    sync.Mutex
	failures int
	pings    int
	changes  []string
}

func (s *sidecar) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var body map[string]string
	switch route := r.Method + " " + r.URL.Path; {
	case s.failures > 0:
		s.failures--
		w.WriteHeader(http.StatusServiceUnavailable)
	case r.Header.Get("Content-Type") != "application/json" || json.NewDecoder(r.Body).Decode(&body) != nil:
		w.WriteHeader(http.StatusBadRequest)
	case route == "POST /health":
		s.pings++
	case route == "POST /ready" || route == "POST /allocate" || route == "POST /shutdown":
		s.changes = append(s.changes, r.URL.Path[1:])
	case route == "PATCH /v1beta1/counters/rooms":
		s.changes = append(s.changes, "rooms="+body["count"])
	default:
		w.WriteHeader(http.StatusNotFound)
	}
}

func (s *sidecar) heard(changes ...string) func() bool {
	return func() bool {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		return s.pings > 0 && !slices.ContainsFunc(changes, func(change string) bool { return !slices.Contains(s.changes, change) })
	}
}

func startInFleet(t *testing.T, agones *sidecar) *site {
	server := httptest.NewServer(agones)
	t.Cleanup(server.Close)
	return start(t, func(c *host.Config) { c.AgonesURL, c.Linger = server.URL, 0 })
}

func TestALifeInAFleet(t *testing.T) {
	t.Parallel()
	agones := &sidecar{failures: 3}
	s := startInFleet(t, agones)
	s.until("ready", agones.heard("ready"))
	p := s.join("one")
	s.until("allocate", agones.heard("allocate", "rooms=1"))
	p.leave()
	s.until("the host to stop by itself", s.hasStopped)
	if last := agones.changes[3:]; agones.changes[0] != "ready" || !slices.Equal(last, []string{"rooms=0", "shutdown"}) || agones.pings < 2 {
		t.Errorf("the sidecar heard %q and %d pings", agones.changes, agones.pings)
	}
}

func TestAnIdleHostThatIsStoppedTellsTheFleet(t *testing.T) {
	t.Parallel()
	agones := &sidecar{}
	s := startInFleet(t, agones)
	s.until("ready", agones.heard("ready"))
	s.stop()
	s.until("the host to stop", s.hasStopped)
	if !slices.Equal(agones.changes, []string{"ready", "shutdown"}) {
		t.Errorf("the sidecar heard %q", agones.changes)
	}
}
