package host_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
)

var floor = expect.Must(level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -500, Y: -1, Z: -500}, Max: geom.Vec3{X: 500, Z: 500}})))

func plainRoom(string) (host.Room, error) {
	world, config := expect.Must(amble.NewWorld(floor, amble.DefaultSettings())), netplay.DefaultServerConfig()
	config.Join = func(*netplay.Player, []byte) (amble.ID, error) {
		return world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
	}
	return host.Room{World: world, Net: config}, nil
}

// site is a host on a loopback port, and the clients that the test has connected to it.
type site struct {
	*testing.T
	host    *host.Host
	address string
	stop    context.CancelFunc
	done    chan struct{}
	players []*player
}

func start(t *testing.T, adjust func(*host.Config)) *site {
	config := host.DefaultConfig()
	config.Open, config.Logger = plainRoom, nil
	adjust(&config)
	h, listener := expect.Must(host.New(config)), expect.Must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, stop := context.WithCancel(context.Background())
	s := &site{T: t, host: h, address: listener.Addr().String(), stop: stop, done: make(chan struct{})}
	go func() {
		defer close(s.done)
		if err := h.Serve(ctx, smallBuffers{listener}); err != nil {
			t.Error(err)
		}
	}()
	t.Cleanup(func() {
		for _, p := range s.players {
			p.leave()
		}
		stop()
		<-s.done
	})
	return s
}

// smallBuffers spares a test from filling the megabytes that the system would hold for a slow client.
type smallBuffers struct{ net.Listener }

func (l smallBuffers) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err == nil {
		err = conn.(*net.TCPConn).SetWriteBuffer(16 << 10)
	}
	return conn, err
}

func (s *site) url(room string) string { return "ws://" + s.address + "/rooms/" + room }

func (s *site) hasStopped() bool {
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}

func (s *site) get(path string) (status int, body string) {
	response := expect.Must(http.Get("http://" + s.address + path))
	defer response.Body.Close() //nolint:errcheck // it has been read
	return response.StatusCode, string(expect.Must(io.ReadAll(response.Body)))
}

func (s *site) metrics() string {
	page := httptest.NewRecorder()
	s.host.Metrics().ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return page.Body.String()
}

func (s *site) awaitMetric(line string) {
	s.Helper()
	s.until("the metric "+line, func() bool { return strings.Contains(s.metrics(), "\n"+line+"\n") })
}

// changeRooms has a host open plain rooms with some change.
func changeRooms(change func(name string, room *host.Room)) func(*host.Config) {
	return func(c *host.Config) {
		c.Linger = 0
		c.Open = func(name string) (host.Room, error) {
			room, err := plainRoom(name)
			change(name, &room)
			return room, err
		}
	}
}

// overEachTransport runs a test with a host that offers WebTransport, and with one that does not.
func overEachTransport(t *testing.T, adjust func(*host.Config), test func(s *site, transport string)) {
	for _, transport := range []string{"webtransport", "websocket"} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			test(start(t, func(c *host.Config) { adjust(c); c.WebTransport = transport == "webtransport" }), transport)
		})
	}
}

// player walks forward.
type player struct {
	*netplay.Client
	socket   *host.Socket
	last     time.Time
	messages int
}

func (s *site) connect(room string) *player { return s.dial(s.url(room)) }

func (s *site) dial(url string) *player {
	p := &player{socket: expect.Must(host.Dial(s.Context(), url, nil)), last: time.Now()}
	p.Client = expect.Must(netplay.NewClient(netplay.ClientConfig{Message: func([]byte) { p.messages++ }}))
	s.players = append(s.players, p)
	return p
}

func (s *site) join(room string) *player {
	s.Helper()
	p := s.connect(room)
	s.until("a player to join", func() bool { return p.Character() != 0 })
	return p
}

func (p *player) frame() {
	now := time.Now()
	p.socket.Receive(p.Receive)
	for range p.Advance(now.Sub(p.last).Seconds()) {
		_ = p.Step(amble.Input{Move: geom.Vec2{Y: 1}}) // the input is good
	}
	p.Flush(p.socket.Send)
	p.last = now
}

func (p *player) leave() {
	p.Close()
	p.Flush(p.socket.Send)
	p.socket.Close()
}

// until gives every player frames until something has happened. The limit is only against a hang.
func (s *site) until(what string, done func() bool) {
	s.Helper()
	for end := time.Now().Add(time.Minute); !done(); time.Sleep(15 * time.Millisecond) {
		if time.Now().After(end) {
			s.Fatal("gave up waiting for " + what)
		}
		for _, p := range s.players {
			p.frame()
		}
	}
}

// awaitPlay waits for two players to see each other walk on.
func (s *site) awaitPlay(a, b *player) {
	s.Helper()
	for _, p := range []*player{a, b} {
		s.until("another player", func() bool { return len(p.Others()) > 0 })
		from := p.Others()[0].Body.Position
		s.until("the other to walk", func() bool { return len(p.Others()) > 0 && p.Others()[0].Body.Position.Distance(from) > 0.5 })
	}
}

func (s *site) awaitClose(socket *host.Socket, reason string) {
	s.Helper()
	s.until("the socket to close", func() bool { return socket.Err() != nil })
	if !strings.Contains(socket.Err().Error(), reason) {
		s.Errorf("closed with %q; want %q", socket.Err(), reason)
	}
}
