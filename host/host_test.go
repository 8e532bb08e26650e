package host_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/amble/amble/internal/testing/expect"

	"github.com/amble/amble"
	"github.com/amble/amble/host"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/replay"
)

func TestRoomsAreApartAndCloseWhenEmpty(t *testing.T) {
	t.Parallel()
	var closed atomic.Int32
	s := start(t, func(c *host.Config) {
		c.Linger = 0
		c.Open = func(name string) (host.Room, error) {
			room, err := plainRoom(name)
			room.Close = func() { closed.Add(1) }
			return room, err
		}
	})
	a, b, alone := s.join("one"), s.join("one"), s.join("two")
	s.awaitPlay(a, b)
	s.awaitMetric("amble_rooms 2")
	s.awaitMetric("amble_players 3")
	if status, _ := s.get("/healthz"); status != http.StatusOK || len(alone.Others()) > 0 {
		t.Errorf("health %d; %d others in a room of one", status, len(alone.Others()))
	}
	alone.leave()
	s.awaitMetric("amble_rooms 1")
	s.awaitMetric("amble_connections 2")
	s.until("Close", func() bool { return closed.Load() == 1 })
}

func TestReconnectingKeepsTheCharacter(t *testing.T) {
	t.Parallel()
	s := start(t, func(c *host.Config) { c.Linger = 0 })
	p := s.join("one")
	character := p.Character()
	p.socket.Close()
	s.awaitMetric(`amble_connections_ended_total{kind="lost"} 1`)
	p.Reconnect()
	p.socket = expect.Must(host.Dial(t.Context(), s.url("one"), nil))
	s.awaitPlay(p, s.join("one"))
	if p.Character() != character {
		t.Errorf("character %d, was %d", p.Character(), character)
	}
}

func TestRequestsAreChecked(t *testing.T) {
	t.Parallel()
	var opened atomic.Int32
	s := start(t, func(c *host.Config) {
		c.Origins = []string{"*.example.com"}
		c.Open = func(name string) (host.Room, error) {
			if opened.Add(1); name != "good" {
				t.Errorf("room %q was opened", name)
			}
			return plainRoom(name)
		}
		c.Admit = func(r *http.Request, room string) error {
			if room == "private" && r.Header.Get("Cookie") == "" {
				return errors.New("members only")
			}
			return nil
		}
	})
	for _, c := range []struct{ room, origin, want string }{
		{"good", "", ""},
		{"good", "http://" + s.address, ""},
		{"good", "https://play.example.com", ""},
		{"other", "https://example.org", "not authorized"},
		{"other", "null", "403"},
		{"private", "", "members only"},
		{"a%2Fb", "", "a room's name"},
		{strings.Repeat("x", 65), "", "a room's name"},
	} {
		socket, err := host.Dial(t.Context(), s.url(c.room), http.Header{"Origin": {c.origin}})
		if err == nil {
			socket.Close()
		}
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestLimitsOnRoomsAndConnections(t *testing.T) {
	t.Parallel()
	s := start(t, func(c *host.Config) {
		c.MaxRooms, c.MaxConnections = 1, 2
		c.Open = func(name string) (host.Room, error) {
			if name == "nowhere" {
				return host.Room{}, errors.New("no such map")
			}
			return plainRoom(name)
		}
	})
	s.awaitClose(s.connect("nowhere").socket, "no such map")
	s.awaitMetric("amble_connections 0")
	first := s.join("one")
	s.awaitClose(s.connect("two").socket, "more rooms")
	second := s.join("one")
	s.awaitClose(s.connect("one").socket, "more connections")
	s.awaitPlay(first, second)
}

func TestASlowClientIsDroppedWithoutStallingTheRoom(t *testing.T) {
	t.Parallel()
	var sending atomic.Bool
	s := start(t, func(c *host.Config) {
		c.SlowAfter = 200 * time.Millisecond
		c.Open = func(name string) (host.Room, error) {
			room, err := plainRoom(name)
			room.Net.Timeout = 1000 // or that might come first
			room.AfterStep = func(server *netplay.Server) {
				if players := server.Players(); len(players) == 3 && sending.CompareAndSwap(false, true) {
					players[2].Send(make([]byte, 1<<20))
				}
			}
			return room, err
		}
	})
	a, b := s.join("one"), s.join("one")

	// It joins, and then reads no more.
	ws, _, err := websocket.Dial(t.Context(), s.url("one"), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer ws.CloseNow() //nolint:errcheck // the host has closed it
	slow := expect.Must(netplay.NewClient(netplay.ClientConfig{}))
	send := func(packet []byte) { _ = ws.Write(t.Context(), websocket.MessageBinary, packet) }
	slow.Flush(send)
	_, answer, _ := ws.Read(t.Context())
	slow.Receive(answer)
	s.until("the slow client to be dropped", func() bool {
		slow.Flush(send)
		return strings.Contains(s.metrics(), `kind="slow"} 1`)
	})
	s.awaitPlay(a, b)
}

func TestAPanicEndsOneRoom(t *testing.T) {
	t.Parallel()
	s := start(t, func(c *host.Config) {
		c.Open = func(name string) (host.Room, error) {
			room, err := plainRoom(name)
			switch name {
			case "open":
				panic("in Open")
			case "join":
				room.Net.Join = func(*netplay.Player, []byte) (amble.ID, error) { panic("in Join") }
			case "tick":
				room.AfterStep = func(*netplay.Server) { panic("in AfterStep") }
				room.Close = func() { panic("in Close too") }
			}
			return room, err
		}
	})
	a, b := s.join("good"), s.join("good")
	for _, name := range []string{"open", "join", "tick"} {
		s.awaitClose(s.connect(name).socket, "the room has failed")
	}
	s.awaitMetric("amble_room_panics_total 4")
	s.awaitMetric("amble_rooms 1")
	s.awaitPlay(a, b)
}

func TestShutdownTellsClientsAndFinishesRecordings(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "recordings")
	s := start(t, func(c *host.Config) { c.RecordDir = dir })
	a, b := s.join("one"), s.join("one")
	s.awaitPlay(a, b)
	s.stop()
	s.until("the news", func() bool { return a.Err() != nil && b.Err() != nil && s.hasStopped() })
	if !errors.Is(a.Err(), netplay.ErrClosed) || !strings.Contains(a.Err().Error(), "shutting down") {
		t.Error(a.Err())
	}

	data := expect.Must(os.ReadFile(expect.Must(filepath.Glob(filepath.Join(dir, "one-*.amblerec")))[0]))
	playback := expect.Must(replay.Open(bytes.NewReader(data), int64(len(data))))
	err := playback.Step()
	for ; err == nil; err = playback.Step() {
	}
	if walked := playback.World().State(a.Character()).Position.Len(); !errors.Is(err, io.EOF) || len(playback.Divergences()) > 0 || walked < 0.5 {
		t.Errorf("the recording ends with %v and %v, after %v m", err, playback.Divergences(), walked)
	}
}

func TestDrainingLetsRoomsPlayOn(t *testing.T) {
	t.Parallel()
	s := start(t, func(c *host.Config) { c.Drain = time.Hour })
	a, b := s.join("one"), s.join("one")
	s.stop()
	s.until("the health route to fail", func() bool {
		status, _ := s.get("/healthz")
		return status == http.StatusServiceUnavailable
	})
	s.awaitClose(s.connect("two").socket, "shutting down")
	s.awaitPlay(a, b)
	a.leave()
	b.leave()
	s.until("the host to stop", s.hasStopped)
}

func TestABadConfigIsNamed(t *testing.T) {
	for want, change := range map[string]func(*host.Config){
		"Open":      func(c *host.Config) { c.Open = nil },
		"MaxRooms":  func(c *host.Config) { c.MaxRooms = 0 },
		"BookedFor": func(c *host.Config) { c.AgonesURL, c.BookedFor = "http://127.0.0.1:0", 0 },
	} {
		config := host.DefaultConfig()
		config.Open = plainRoom
		change(&config)
		if _, err := host.New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %s", err, want)
		}
	}
}
