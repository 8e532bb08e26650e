package netplay_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/netsim"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
)

var awful = netsim.Conditions{Delay: 0.1, Jitter: 0.08, Duplicate: 0.2, Loss: 0.25}

func wantError(t *testing.T, err, kind error, text string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v; want %v with %q", err, kind, text)
	}
}

// rubble is a floor with many small boxes far to one side.
func rubble(count int) *level.Level {
	random, corners := rand.New(rand.NewPCG(1, 2)), []geom.Vec3{vec(-20, -1, -20), vec(20, 0, 20)}
	for range count {
		corner := vec(30+100*random.Float64(), random.Float64(), 100*random.Float64())
		corners = append(corners, corner, corner.Add(vec(1, 1, 1)))
	}
	return boxes(corners...)
}

func TestALateJoinerDownloadsTheLevelOverAnAwfulLink(t *testing.T) {
	r := newRoom(t, rubble(1000), func(c *netplay.ServerConfig) { c.MaxBacklog = 1000 })
	r.afterStep = func() {
		if r.world.Tick()%rate == 0 {
			r.server.Broadcast([]byte("the level is no backlog"))
		}
	}
	shuttle := slab(0, 0, 3)
	shuttle.Swing.X = 2
	expect.Must(r.world.AddPlatform(shuttle))
	r.run(7)
	s := r.connect(awful, netplay.ClientConfig{})
	r.until(30, func() bool { return s.steps > 0 })
	if s.World().Level().Hash() != r.world.Level().Hash() {
		t.Fatal("the levels differ")
	}
	s.up.Conditions, s.down.Conditions = steady, steady
	r.run(1)
	r.wantAgreement(s)

	own := r.connect(steady, netplay.ClientConfig{Level: rubble(1000), Def: &r.def})
	r.until(1, func() bool { return own.steps > 0 })
	if got, downloaded := own.Stats().Received, s.Stats().Received; got > downloaded/20 {
		t.Errorf("a client with the level was sent %d bytes, and one without %d", got, downloaded)
	}
}

func TestAMismatchIsNamed(t *testing.T) {
	faster, unarmed := acrobat(), amble.DefaultCharacter()
	faster.Look.MaxPitch = 80
	for want, config := range map[string]netplay.ClientConfig{
		"the client's level has 12 triangles": {Level: boxes(vec(0, 0, 0), vec(1, 1, 1))},
		`in "look.max_pitch"`:                 {Def: &faster},
		`in "ability"`:                        {Def: &unarmed},
	} {
		r := newRoom(t, yard(10))
		r.def = acrobat()
		s := r.connect(steady, config)
		r.run(2)
		wantError(t, s.Err(), netplay.ErrMismatch, want)
		wantError(t, s.conn.Err(), netplay.ErrMismatch, want)
		if len(r.world.States()) > 0 {
			t.Errorf("the server has %d characters", len(r.world.States()))
		}
	}
}

// TestAnotherBuildIsNamed stands in for one by changing the bytes that say which it is.
func TestAnotherBuildIsNamed(t *testing.T) {
	isHello := func(p []byte) bool { return !netplay.IsKnock(p) && len(p) > 6 && p[4] == 0 && p[5] == 0 }
	replace := func(old, new string) func([]byte) {
		return func(p []byte) {
			if i := bytes.Index(p, []byte(old)); i >= 0 {
				copy(p[i:], new)
			}
		}
	}
	for want, c := range map[string]struct{ up, down func([]byte) }{
		"protocol version 2 and the server 9": {down: replace("AMBN\x02", "AMBN\x09")},
		"simulation version 99": {up: func(p []byte) {
			if isHello(p) {
				p[6] = 99
			}
		}},
	} {
		r := newRoom(t, yard(10))
		r.def = acrobat()
		client, conn := expect.Must(netplay.NewClient(netplay.ClientConfig{Level: r.world.Level()})), r.server.Accept()
		through := func(change, receive func([]byte)) func([]byte) {
			return func(p []byte) {
				if p = slices.Clone(p); change != nil {
					change(p)
				}
				receive(p)
			}
		}
		for range rate {
			client.Advance(dt)
			client.Flush(through(c.up, conn.Receive))
			r.server.Step()
			conn.Flush(through(c.down, client.Receive))
		}
		wantError(t, client.Err(), netplay.ErrMismatch, want)
	}
}

func TestJoiningCanBeRefused(t *testing.T) {
	r := newRoom(t, yard(10), func(c *netplay.ServerConfig) {
		c.MaxPlayers = 1
		c.Join = func(_ *netplay.Player, token []byte) (amble.ID, error) {
			if len(token) != netplay.MaxToken {
				return 0, errors.New("who are you?\x1b[2J")
			}
			return 0, nil
		}
	})
	long := netplay.ClientConfig{Token: make([]byte, netplay.MaxToken)}
	stranger := r.connect(steady, netplay.ClientConfig{})
	r.run(1)
	wantError(t, stranger.Err(), netplay.ErrRefused, "who are you?\ufffd[2J")
	known := r.connect(lossy, long)
	r.until(5, func() bool { return known.steps > 0 })
	late := r.connect(steady, long)
	r.run(1)
	wantError(t, late.Err(), netplay.ErrRefused, "full")
	if len(r.left) > 0 {
		t.Errorf("Leave was called for %v, who never joined", r.left)
	}
}

func TestABadConfigIsNamed(t *testing.T) {
	world, config := expect.Must(amble.NewWorld(yard(1), amble.DefaultSettings())), netplay.DefaultServerConfig()
	if _, err := netplay.NewServer(world, config); err == nil || !strings.Contains(err.Error(), "Join") {
		t.Error(err)
	}
	config.MaxRewind = -1
	if _, err := netplay.NewServer(world, config); err == nil || !strings.Contains(err.Error(), "max_rewind") {
		t.Error(err)
	}
}

func echo(c *netplay.ServerConfig) {
	c.Message = func(p *netplay.Player, message []byte) { p.Send(message) }
}

func TestMessagesArriveOnceAndInOrderAcrossAReconnect(t *testing.T) {
	r := newRoom(t, yard(10), echo)
	s := r.join(awful)
	character := s.Character()
	var sent []string
	for i := range 600 {
		sent = append(sent, strings.Repeat(fmt.Sprint(i), i*i%7*i%700))
		expect.OK(t, s.Send([]byte(sent[i])))
		if r.tick(); i%200 == 100 {
			s.conn.Close()
			r.run(1)
			s.Reconnect()
			r.wire(s, awful)
		}
	}
	r.until(60, func() bool { return len(s.messages) >= len(sent) })
	if r.run(2); !slices.Equal(s.messages, sent) || s.Character() != character || len(r.left) > 0 {
		t.Errorf("%d of %d messages came back; character %d, was %d; left %v", len(s.messages), len(sent), s.Character(), character, r.left)
	}
	if err := s.Send(make([]byte, 1<<20)); err == nil {
		t.Error("a message over the server's limit was taken")
	}
}

func TestReconnecting(t *testing.T) {
	r := fairground(t)
	s := r.join(steady)
	s.play = roam(s, 1, false)
	first := s.Character()
	outage := func(seconds float64) {
		s.up.Loss, s.down.Loss = 1, 1
		r.run(seconds)
		wantError(t, s.Err(), netplay.ErrLost, "silent")
		s.Reconnect()
		r.wire(s, steady)
		steps := s.steps
		r.until(2, func() bool { return s.steps > steps+10 })
		r.wantAgreement(s)
	}
	if outage(20); s.Character() != first || len(r.left) != 0 {
		t.Errorf("within the grace: character %d, was %d; left %v", s.Character(), first, r.left)
	}
	if outage(45); s.Character() == first || len(r.left) != 1 || len(r.world.States()) != 1 {
		t.Errorf("after the grace: character %d, was %d; left %v", s.Character(), first, r.left)
	}
}

func TestLeaving(t *testing.T) {
	var heard []string
	r := newRoom(t, yard(10), func(c *netplay.ServerConfig) {
		c.Message = func(_ *netplay.Player, m []byte) { heard = append(heard, string(m)) }
	})
	leaver, kicked, stayer := r.join(steady), r.join(steady), r.join(steady)
	expect.OK(t, leaver.Send([]byte("farewell")))
	leaver.Close()
	kicked.conn.Player().Kick("rude")
	r.run(1)
	wantError(t, kicked.Err(), netplay.ErrClosed, "rude")
	if len(r.left) != 2 || len(r.world.States()) != 1 || len(stayer.Others()) != 0 || !slices.Equal(heard, []string{"farewell"}) {
		t.Errorf("left %v; %d characters, %d others; heard %q", r.left, len(r.world.States()), len(stayer.Others()), heard)
	}
	r.server.Close("bedtime")
	r.run(0.2)
	wantError(t, stayer.Err(), netplay.ErrClosed, "bedtime")
}

func TestGameCodeCanCloseTheServer(t *testing.T) {
	r := newRoom(t, yard(10), func(c *netplay.ServerConfig) {
		c.Message = func(p *netplay.Player, m []byte) { p.Server().Close(string(m)) }
	})
	first, second := r.join(steady), r.join(steady)
	expect.OK(t, first.Send([]byte("game over")))
	r.run(0.5)
	if wantError(t, second.Err(), netplay.ErrClosed, "game over"); len(r.left) != 2 {
		t.Errorf("left %v", r.left)
	}
}

func TestAPlayerCanChangeCharacterOrHaveNone(t *testing.T) {
	r := fairground(t)
	s := r.join(steady)
	s.play = roam(s, 1, false)
	old, next := s.Character(), expect.Must(r.world.Spawn(amble.DefaultCharacter(), vec(3, 0, 0)))
	expect.OK(t, s.conn.Player().Control(next))
	r.run(0.5)
	r.wantAgreement(s)
	if _, seen := s.other(old); s.Character() != next || !seen || !r.world.Def(next).Untrusted {
		t.Errorf("controls %d; want %d, untrusted, and %d among the others", s.Character(), next, old)
	}
	expect.OK(t, r.world.Remove(next))
	r.run(0.5)
	if _, ok := s.Self(); ok || s.Character() != 0 || len(s.Others()) != 1 || s.World().Tick() < r.world.Tick() {
		t.Errorf("a spectator has character %d and %d others, at tick %d", s.Character(), len(s.Others()), s.World().Tick())
	}
	expect.OK(t, s.conn.Player().Control(old))
	r.run(0.5)
	r.wantAgreement(s)
}

// stepCounter counts the ticks that any world simulates a character for.
type stepCounter struct{ amble.Lifecycle }

var (
	_            = amble.Register("step_counter", func() *stepCounter { return &stepCounter{amble.DefaultLifecycle()} })
	stepsCounted int
)

func (*stepCounter) Update(*amble.Character) { stepsCounted++ }

func TestAHiddenTabRecoversWithBoundedWork(t *testing.T) {
	for _, away := range []float64{0.1, 0.3, 0.9, 1.5, 3, 600} {
		for _, clamped := range []bool{false, true} {
			r := newRoom(t, yard(10), func(c *netplay.ServerConfig) { c.Timeout = 1000 })
			r.def.Abilities = []amble.Ability{&stepCounter{amble.DefaultLifecycle()}}
			s := r.join(jittery)
			s.hold(amble.Input{Move: geom.Vec2{X: 0.3}})
			r.run(1)
			s.asleep = true
			r.run(away)
			if s.asleep = false; clamped { // a game that tells it of no long frame
				s.lastFrame = r.now
			}
			for range 2 * rate {
				stepsCounted = 0
				if r.tick(); stepsCounted > 200 {
					t.Fatalf("away for %v s: %d ticks in one frame", away, stepsCounted)
				}
			}
			if len(s.corrections) > 0 && !clamped {
				t.Errorf("away for %v s: corrections %+v", away, s.corrections)
			}
			s.play = roam(s, 1, false)
			r.run(0.5)
			r.wantAgreement(s)
		}
	}
}

func TestATabThatGetsAFrameEverySecondStaysIn(t *testing.T) {
	r := newRoom(t, yard(10))
	s := r.join(jittery)
	s.asleep = true
	for range 60 {
		r.run(1)
		r.frame(s)
	}
	s.asleep, s.play = false, roam(s, 1, false)
	r.run(0.5)
	if r.wantAgreement(s); len(s.corrections) > 0 {
		t.Errorf("corrections %+v", s.corrections)
	}
}

func TestTheClientFollowsChangesOfLatencyAndTime(t *testing.T) {
	for name, change := range map[string]func(*room, *seat){
		"a longer route":  func(_ *room, s *seat) { s.up.Delay, s.down.Delay = 0.3, 0.3 },
		"a shorter route": func(_ *room, s *seat) { s.up.Delay, s.down.Delay = 0, 0 },
		"a slow clock":    func(_ *room, s *seat) { s.speed = 0.99 },
		"a fast clock":    func(_ *room, s *seat) { s.speed = 1.01 },
		"a server that loses a second": func(r *room, s *seat) {
			for range rate {
				r.now += dt
				r.frame(s)
			}
		},
	} {
		r := newRoom(t, yard(10))
		s, other := r.join(steady), expect.Must(r.world.Spawn(r.def, vec(5, 0, 5)))
		s.play = roam(s, 1, false)
		r.run(15)
		change(r, s)
		r.run(3)
		s.corrections = nil
		r.run(30)
		r.wantAgreement(s)
		expect.OK(t, r.world.Remove(other))
		r.run(s.down.Delay + 0.2)
		stats := s.conn.Player().Stats()
		if len(s.corrections) > 0 || stats.Buffer > 0.4 || len(s.Others()) > 0 {
			t.Errorf("%s: %d corrections, %d others, %+v", name, len(s.corrections), len(s.Others()), stats)
		}
	}
}

func TestTheBufferFitsTheLink(t *testing.T) {
	var last float64
	for _, link := range []netsim.Conditions{steady, jittery, lossy} {
		r := newRoom(t, yard(10))
		s := r.join(link)
		r.run(40)
		stats := s.conn.Player().Stats()
		if stats.Buffer <= last || stats.Buffer > 0.2 || s.Stats().RoundTrip < 0.08 || s.Stats().RoundTrip > 0.13 {
			t.Errorf("%+v: the server has %+v, and the client %+v", link, stats, s.Stats())
		}
		last = stats.Buffer
	}
}

func TestAnOldDefinitionIsRememberedAfterThousands(t *testing.T) {
	r := newRoom(t, yard(10))
	s, old := r.join(steady), acrobat()
	old.Untrusted = true // so that it stays the same definition under a player
	keeper, changer := expect.Must(r.world.Spawn(old, vec(0, 0, 50))), expect.Must(r.world.Spawn(r.def, vec(0, 0, 5)))
	for i := range 2100 {
		r.def.WalkSpeed = float64(i)
		expect.OK(t, r.world.Reconfigure(changer, r.def))
		r.run(0.05)
	}
	expect.OK(t, s.conn.Player().Control(keeper))
	r.run(0.5)
	if r.wantAgreement(s); s.Character() != keeper {
		t.Errorf("the client controls %d; want %d", s.Character(), keeper)
	}
}

func TestADefinitionThatKeepsChangingIsFollowed(t *testing.T) {
	r := newRoom(t, yard(10))
	s, watcher := r.join(lossy), r.join(lossy)
	s.play = roam(s, 1, false)
	for i := range 150 {
		r.def.WalkSpeed = float64(1 + i%70)
		expect.OK(t, r.world.Reconfigure(s.Character(), r.def))
		r.run(0.4)
	}
	r.run(1)
	r.wantAgreement(s)
	if seen, _ := watcher.other(s.Character()); seen.Def == nil || seen.Def.WalkSpeed != r.def.WalkSpeed {
		t.Errorf("another client has it as %+v", seen.Def)
	}
}

func TestLossIsReportedOnlyWhenThereIsSome(t *testing.T) {
	r := newRoom(t, yard(10))
	clean, bad := r.join(steady), r.join(lossy)
	for second := range 15 {
		r.run(1)
		if client, server := clean.Stats().Loss, clean.conn.Player().Stats().Loss; client != 0 || server != 0 {
			t.Fatalf("in second %d a clean link has loss %v, and on the server %v", second, client, server)
		}
	}
	if loss := bad.Stats().Loss; loss < lossy.Loss/3 || loss > 2*lossy.Loss {
		t.Errorf("loss is %v; want about %v", loss, lossy.Loss)
	}
}

func TestABadClientConfigIsRefusedAtOnce(t *testing.T) {
	for want, config := range map[string]netplay.ClientConfig{
		"at most 4096": {Token: make([]byte, netplay.MaxToken+1)},
		"0 to 0.25":    {Buffer: 50},
	} {
		_, err := netplay.NewClient(config)
		expect.Error(t, err, want)
	}
}
