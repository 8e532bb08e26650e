package host_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/amble/amble/host"
)

const openLabel, certificateAnnotation = "agones.dev/sdk-open", "agones.dev/sdk-certificate"

// agones stands in for the SDK server of Agones 1.61, and for the allocation of deploy/. Its answers have the
// form of the real server's. As in a cluster, a change is queued and reaches the resource later.
type agones struct {
	mutex sync.Mutex
	resource
	queue    []func()
	diff     int    // queued for the count
	held     bool   // the queue stands still
	failures int    // of the next calls, as before the sidecar has started
	lostAck  bool   // the next change of the count takes effect, but fails
	onClose  func() // runs just before the label closes
	polls    int
	pings    int
}

type resource struct {
	state, open, certificate string
	count, capacity          int
}

func startInFleet(t *testing.T, adjust func(*host.Config)) (*site, *agones) {
	a := &agones{resource: resource{state: "Scheduled", capacity: 3}, failures: 2}
	server := httptest.NewServer(a)
	t.Cleanup(server.Close)
	s := start(t, func(c *host.Config) {
		c.AgonesURL, c.Linger, c.MaxRooms = server.URL, 0, 3
		adjust(c)
	})
	s.await(a, "an open server", func(r resource) bool { return r.state == "Ready" && r.open == "true" })
	return s, a
}

func (a *agones) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	var body struct {
		Key, Value      string
		Count, Capacity *int
		CountDiff       int
	}
	if a.failures--; a.failures >= 0 || r.Method != http.MethodGet && json.NewDecoder(r.Body).Decode(&body) != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	later := func(change func()) { a.queue = append(a.queue, change) }
	switch route := r.Method + " " + r.URL.Path; {
	case route == "POST /health":
		for a.pings++; len(a.queue) > 0 && !a.held; a.queue = a.queue[1:] {
			a.queue[0]()
		}
	case route == "POST /ready":
		later(func() { a.state = "Ready" })
	case route == "POST /allocate":
		later(func() { a.state = "Allocated" })
	case route == "POST /shutdown":
		a.state = "Shutdown"
	case route == "PUT /metadata/annotation" && "agones.dev/sdk-"+body.Key == certificateAnnotation:
		later(func() { a.certificate = body.Value })
	case route == "PUT /metadata/label" && "agones.dev/sdk-"+body.Key == openLabel:
		later(func() {
			if body.Value == "false" && a.onClose != nil {
				a.onClose()
			}
			a.open = body.Value
		})
	case route == "GET /gameserver":
		a.polls++
		fmt.Fprintf(w, `{"object_meta":{"annotations":{%q:%q},"labels":{%q:%q}},"status":{"state":%q,"counters":{"rooms":{"count":"%d","capacity":"%d"}}}}`,
			certificateAnnotation, a.certificate, openLabel, a.open, a.state, a.count, a.capacity)
	case route == "GET /v1beta1/counters/rooms":
		fmt.Fprintf(w, `{"name":"rooms","count":"%d","capacity":"%d"}`, a.count+a.diff, a.capacity)
	case route != "PATCH /v1beta1/counters/rooms":
		w.WriteHeader(http.StatusNotFound)
	case body.Capacity != nil:
		later(func() { a.capacity, a.count = *body.Capacity, min(a.count, *body.Capacity) })
	case body.Count != nil || body.CountDiff >= 0:
		panic("the host may only count down")
	case a.count+a.diff+body.CountDiff < 0:
		w.WriteHeader(http.StatusInternalServerError)
	default:
		a.diff += body.CountDiff
		if later(func() { a.count, a.diff = a.count+a.diff, 0 }); a.lostAck {
			a.lostAck = false
			w.WriteHeader(http.StatusGatewayTimeout)
		}
	}
}

func (a *agones) with(change func()) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	change()
}

func (a *agones) now() (r resource) {
	a.with(func() { r = a.resource })
	return r
}

// grant needs the mutex.
func (a *agones) grant() bool {
	granted := a.open == "true" && (a.state == "Ready" || a.state == "Allocated" && a.count < a.capacity)
	if granted {
		a.state, a.count = "Allocated", a.count+1
	}
	return granted
}

// allocate asks for some matches, and returns how many were granted.
func (a *agones) allocate(matches int) (granted int) {
	a.with(func() {
		for granted < matches && a.grant() {
			granted++
		}
	})
	return granted
}

func (s *site) await(a *agones, what string, holds func(resource) bool) {
	s.Helper()
	s.until(what, func() bool { return holds(a.now()) })
}

// awaitRounds gives the host time to do something wrong, in rounds of its calls.
func (s *site) awaitRounds(a *agones) {
	s.Helper()
	var first int
	a.with(func() { first = a.polls })
	s.until("some rounds of calls", func() (done bool) {
		a.with(func() { done = a.polls >= first+3 })
		return done || s.hasStopped()
	})
}
