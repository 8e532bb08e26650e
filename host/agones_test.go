package host_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/amble/amble/host"
	"github.com/amble/amble/internal/testing/expect"
)

func (s *site) awaitExit(a *agones) {
	s.Helper()
	if s.until("the host to stop", s.hasStopped); a.now().state != "Shutdown" {
		s.Errorf("the fleet was left with %+v", a.now())
	}
}

func TestEveryGrantedMatchGetsItsRoom(t *testing.T) {
	t.Parallel()
	s, a := startInFleet(t, func(*host.Config) {})
	if granted := a.allocate(5); granted != 3 {
		t.Fatalf("%d matches were granted", granted)
	}
	first := s.dial(s.url("one") + "#certificate=" + a.now().certificate)
	s.until("the player to join", func() bool { return first.Character() != 0 })
	if s.awaitRounds(a); a.allocate(1) != 0 || first.socket.Transport() != "webtransport" {
		t.Fatalf("with two matches yet to come: %+v, and a player over %s", a.now(), first.socket.Transport())
	}

	a.with(func() { a.lostAck = true })
	first.leave()
	s.await(a, "the count to fall", func(r resource) bool { return r.count < 3 })
	if s.awaitRounds(a); a.now().count != 2 || a.allocate(5) != 1 {
		t.Fatalf("with no room open and two booked: %+v", a.now())
	}
	for _, p := range []*player{s.join("two"), s.join("three"), s.join("four")} {
		p.leave()
	}
	s.awaitExit(a)
}

func TestABookingThatNobodyClaimsIsGivenBack(t *testing.T) {
	t.Parallel()
	s, a := startInFleet(t, func(c *host.Config) { c.BookedFor = 200 * time.Millisecond })
	a.allocate(2)
	silent := expect.Must(host.Dial(t.Context(), s.url("one"), nil))
	s.await(a, "the count to fall", func(r resource) bool { return r.count == 0 })
	silent.Close()
	s.awaitExit(a)
}

func TestAMatchGrantedAtTheLastMomentIsPlayed(t *testing.T) {
	t.Parallel()
	s, a := startInFleet(t, func(*host.Config) {})
	a.with(func() { a.grant(); a.onClose = func() { a.grant() } })
	s.join("one").leave()
	s.await(a, "the label to close", func(r resource) bool { return r.open == "false" })
	if s.awaitRounds(a); s.hasStopped() || a.now().count != 1 {
		t.Fatalf("with a match on its way: %+v", a.now())
	}
	s.join("two").leave()
	s.awaitExit(a)
}

func TestADrainingHostTakesWhatWasBookedAndNoMore(t *testing.T) {
	t.Parallel()
	s, a := startInFleet(t, func(c *host.Config) { c.Drain = time.Hour })
	a.with(func() { a.held = true })
	s.stop()
	if s.awaitRounds(a); s.hasStopped() || a.allocate(1) != 1 {
		t.Fatalf("the host went before its label had closed: %+v", a.now())
	}
	a.with(func() { a.held = false })
	s.await(a, "the label to close", func(r resource) bool { return r.open == "false" })
	s.awaitRounds(a)
	p := s.join("booked")
	s.awaitRounds(a)
	s.awaitClose(s.connect("unbooked").socket, "shutting down")
	p.leave()
	s.awaitExit(a)
}

func TestARoomWithoutABookingTakesCapacity(t *testing.T) {
	t.Parallel()
	s, a := startInFleet(t, func(*host.Config) {})
	stray := s.join("stray")
	s.await(a, "less capacity", func(r resource) bool { return r.state == "Allocated" && r.capacity == 2 })
	if granted := a.allocate(5); granted != 2 {
		t.Fatalf("%d matches were granted", granted)
	}
	stray.leave()
	s.await(a, "the capacity to return", func(r resource) bool { return r.capacity == 3 && r.count == 2 })
}

func TestAHostOfAnOldFleetStaysClosedAndEnds(t *testing.T) {
	t.Parallel()
	s, a := startInFleet(t, func(*host.Config) {})
	a.allocate(1)
	p := s.join("one")
	a.with(func() { a.open = "false" }) // as allocationOverflow does
	if s.awaitRounds(a); a.allocate(1) != 0 {
		t.Error("the host opened its label again")
	}
	p.leave()
	s.awaitExit(a)
}

func TestAnIdleHostStaysUntilItIsStopped(t *testing.T) {
	t.Parallel()
	s, a := startInFleet(t, func(c *host.Config) { c.BookedFor = time.Millisecond })
	if s.awaitRounds(a); a.now().open != "true" {
		t.Errorf("before any match: %+v", a.now())
	}
	s.stop()
	s.awaitExit(a)
}

func TestTheManifestsDoWhatTheStandInDoes(t *testing.T) {
	for name, wants := range map[string]map[string]int{
		"allocation.yaml": {"- matchLabels": 2, openLabel + `: "true"`: 2, "rooms: { action: Increment, amount: 1 }": 1},
		"fleet.yaml":      {"allocationOverflow:\n    labels: { " + openLabel + `: "false" }`: 1, "protocol: TCPUDP": 1},
	} {
		manifest := string(expect.Must(os.ReadFile("../deploy/" + name)))
		for part, want := range wants {
			if got := strings.Count(manifest, part); got != want {
				t.Errorf("%s has %q %d times; want %d", name, part, got, want)
			}
		}
	}
}
