package netplay_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/netsim"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/netplay"
)

var forward = amble.Input{Move: geom.Vec2{Y: 1}, Held: amble.ButtonRun}

func TestABadClientGainsNoDistanceAndHarmsNobody(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	tamper := func(r *room, s *seat, change func(packet []byte)) {
		s.asleep = true
		r.beforeStep = func() {
			s.down.Deliver(r.now, s.Receive)
			for range s.Advance(dt) {
				expect.OK(t, s.Step(forward))
			}
			s.Flush(func(packet []byte) { change(slices.Clone(packet)) })
		}
	}
	for name, c := range map[string]struct {
		misbehave func(*room, *seat)
		dropped   bool
	}{
		"a clock twice as fast": {misbehave: func(_ *room, s *seat) { s.speed = 2 }},
		"a clock 10% fast":      {misbehave: func(_ *room, s *seat) { s.speed = 1.1 }},
		"stalls, then bursts": {misbehave: func(r *room, s *seat) {
			r.beforeStep = func() { s.up.Delay = 2 - math.Mod(r.now, 2) }
		}},
		"steps, slides and teleports": {misbehave: func(_ *room, s *seat) {
			in := forward
			in.Move.Y = 100
			for range amble.MaxInputEvents / 3 {
				in.Events = append(in.Events, locomotion.MoveBy(vec(0, 0, -9)), locomotion.MoveAt(vec(0, 0, -99)), locomotion.MoveFeetTo(vec(0, 0, -150)))
			}
			s.hold(in)
		}},
		"noise": {misbehave: func(r *room, s *seat) {
			r.beforeStep = func() {
				for size := range 100 {
					noise := make([]byte, size*15)
					for i := range noise {
						noise[i] = byte(random.Uint32())
					}
					s.conn.Receive(noise)
				}
			}
		}},
		"garbage": {dropped: true, misbehave: func(r *room, s *seat) {
			tamper(r, s, func(p []byte) {
				p[4+random.IntN(len(p)-4)] = byte(random.Uint32())
				s.conn.Receive(p)
			})
		}},
		"a flood": {dropped: true, misbehave: func(r *room, s *seat) {
			tamper(r, s, func(p []byte) {
				for range 200 {
					s.conn.Receive(p)
				}
			})
		}},
	} {
		r := newRoom(t, yard(200))
		r.def.Limits.Locomotion = true
		honest, bad := r.join(jittery), r.join(steady)
		r.run(1)
		id, start := bad.Character(), r.now
		honest.hold(forward)
		bad.hold(forward)
		c.misbehave(r, bad)
		r.afterStep = func() {
			if z, most := -r.world.State(id).Position.Z, r.def.RunSpeed*(r.now-start)+r.def.Limits.Step; z > most {
				t.Fatalf("%s: %.2f m, where running gives %.2f", name, z, most)
			}
		}
		r.run(15)
		r.wantAgreement(honest)
		if len(honest.corrections) > 0 || (len(r.left) > 0) != c.dropped {
			t.Errorf("%s: the honest client has corrections %+v; left %v", name, honest.corrections, r.left)
		}
	}
}

func TestAClientThatTakesNoMessagesIsDropped(t *testing.T) {
	r := newRoom(t, yard(10), func(c *netplay.ServerConfig) { c.MaxBacklog = 100_000 })
	deaf, good := r.join(steady), r.join(lossy)
	deaf.down.Loss = 1
	for range 300 {
		r.server.Broadcast(make([]byte, 1000))
		r.tick()
	}
	r.run(2)
	wantError(t, deaf.conn.Err(), netplay.ErrClosed, "too slow")
	if len(good.messages) != 300 || good.Err() != nil {
		t.Errorf("the other got %d messages, and error %v", len(good.messages), good.Err())
	}
}

func TestAClientThatTalksButTakesNothingIsDropped(t *testing.T) {
	r := newRoom(t, yard(10))
	s := r.join(steady)
	s.asleep = true
	s.Advance(1)
	var packet []byte
	s.Flush(func(p []byte) { packet = slices.Clone(p) })
	r.beforeStep = func() { s.conn.Receive(packet) }
	r.run(11)
	wantError(t, s.conn.Err(), netplay.ErrLost, "takes nothing")
}

func TestAForgedAddressGetsNoMoreThanItSent(t *testing.T) {
	r := newRoom(t, rubble(100))
	s := r.connect(netsim.Conditions{}, netplay.ClientConfig{})
	var sent, answered int
	for range 11 * rate {
		s.Advance(dt)
		s.Flush(func(p []byte) { sent += len(p); s.conn.Receive(p) })
		r.server.Step()
		s.conn.Flush(func(p []byte) { answered += len(p) })
	}
	if answered == 0 || answered > sent || len(r.server.Players()) > 0 {
		t.Errorf("%d bytes for %d, and %d players", answered, sent, len(r.server.Players()))
	}
	wantError(t, s.conn.Err(), netplay.ErrLost, "silent")
}

func TestBadInputIsRefused(t *testing.T) {
	r := newRoom(t, yard(10))
	s := r.join(steady)
	if err := s.Step(amble.Input{}); err == nil {
		t.Error("a tick was predicted that was not due")
	}
	if s.Advance(math.NaN())+s.Advance(-1) != 0 || s.Advance(2*dt) == 0 {
		t.Fatal("ticks came of no time, or none of some")
	}
	if err := s.Step(amble.Input{Move: geom.Vec2{X: math.NaN()}}); err == nil {
		t.Error("NaN was taken")
	}
	expect.OK(t, s.Step(amble.Input{}))
}

// fuzzedGame plays a short game with a little of everything, and lets a fuzzer rewrite one
// packet of it. That reaches every decoder in every stage, which bytes from nowhere would not.
func fuzzedGame(t *testing.T, toServer bool, nth, offset uint16, data []byte, cut bool) {
	r := newRoomIn(t, expect.Must(amble.NewWorld(fuzzLevel, amble.DefaultSettings())), echo)
	r.def.Solid, r.def.Limits.Tracking = true, true
	expect.Must(r.world.AddPickup(amble.Pickup{Volume: amble.Volume{Radius: 1}, Respawn: 0.1}))
	expect.Must(r.world.At(30, func() error { return public.Set(r.world, 0, tally{Name: "go"}) }))
	platform := expect.Must(r.world.AddPlatform(fuzzPlatform))
	expect.Must(r.world.AddTrigger(amble.Trigger{Volume: amble.Volume{Radius: 1}}))
	expect.Must(r.world.Spawn(r.def, vec(1, 0.3, 0)))
	s := r.connect(netsim.Conditions{}, netplay.ClientConfig{Token: []byte("token")})
	s.play = roam(s, 1, true)
	through := func(fuzzed bool, receive func([]byte)) func([]byte) {
		return func(packet []byte) {
			if fuzzed {
				if nth--; nth == math.MaxUint16 {
					at := int(offset) % len(packet)
					packet = slices.Concat(packet[:at], data, packet[min(at+len(data), len(packet)):])
					if cut {
						packet = packet[:at+len(data)]
					}
				}
			}
			if receive(packet); len(packet) > netplay.MaxPacket+len(data) {
				t.Fatalf("a packet has %d bytes", len(packet))
			}
		}
	}
	for tick := range 45 {
		for range s.Advance(dt) {
			_ = s.Step(s.play(tick)) // the state that it aims from may be nonsense
		}
		s.Self()
		s.Others()
		_ = s.Send([]byte{1}) // once it has joined
		s.Flush(through(toServer, s.conn.Receive))
		expect.OK(t, r.world.MovePlatform(platform, geom.Pose{Position: vec(0, 0, float64(tick)*dt), Rotation: geom.Identity()}))
		r.server.Step()
		s.conn.Flush(through(!toServer, s.Receive))
		for _, p := range r.server.Players() {
			state := r.world.State(p.Character())
			if shoot(p.Seen(), state); !(state.Position.Len() < 15) {
				t.Fatalf("the player got to %v", state.Position)
			}
		}
	}
}

var fuzzLevel, fuzzPlatform = boxes(vec(-20, -1, -20), vec(20, 0, 20)), slab(0, 0, 3)

func fuzzPackets(f *testing.F, toServer bool) {
	for nth := range uint16(24) {
		f.Add(nth, 4+nth, []byte{0xff}, false)
		f.Add(nth, 8+3*nth, []byte{}, true)
	}
	f.Fuzz(func(t *testing.T, nth, offset uint16, data []byte, cut bool) {
		fuzzedGame(t, toServer, nth%32, offset, data, cut)
	})
}

func FuzzServer(f *testing.F) { fuzzPackets(f, true) }
func FuzzClient(f *testing.F) { fuzzPackets(f, false) }
