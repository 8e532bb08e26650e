package netplay_test

import (
	"math"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/bots"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/netsim"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
)

const (
	rate = 60
	dt   = 1.0 / rate
)

// Links with a round trip of 100 ms.
var (
	steady  = netsim.Conditions{Delay: 0.05}
	jittery = netsim.Conditions{Delay: 0.05, Jitter: 0.02, Duplicate: 0.01}
	lossy   = netsim.Conditions{Delay: 0.05, Jitter: 0.02, Duplicate: 0.01, Loss: 0.05}
)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func boxes(corners ...geom.Vec3) *level.Level {
	var mesh level.Mesh
	for pair := range slices.Chunk(corners, 2) {
		mesh.Append(level.BoxMesh(geom.Box{Min: pair[0], Max: pair[1]}))
	}
	return expect.Must(level.New(mesh))
}

// yard is a floor with a wall round it.
func yard(half float64) *level.Level {
	return boxes(
		vec(-half, -1, -half), vec(half, 0, half),
		vec(-half-1, 0, -half), vec(-half, 30, half), vec(half, 0, -half), vec(half+1, 30, half),
		vec(-half, 0, -half-1), vec(half, 30, -half), vec(-half, 0, half), vec(half, 30, half+1),
	)
}

func slab(x, z, half float64) amble.PlatformDef {
	return amble.DefaultPlatform(boxes(vec(x-half, 0, z-half), vec(x+half, 0.2, z+half)))
}

// acrobat can dash and teleport.
func acrobat() amble.CharacterDef {
	def := amble.DefaultCharacter()
	def.Abilities = []amble.Ability{ability.DefaultDash()}
	def.Limits.Tracking, def.Limits.Locomotion, def.Limits.TeleportRange = true, true, 10
	return def
}

// room is a server and its clients on simulated links, with a frame for each tick.
type room struct {
	testing.TB
	world  *amble.World
	server *netplay.Server
	def    amble.CharacterDef
	spawn  func(n int) geom.Vec3
	seats  []*seat
	left   []error
	now    float64
	seed   uint64

	beforeStep, afterStep func()
}

// seat is one client with its link.
type seat struct {
	*netplay.Client
	conn     *netplay.Conn
	up, down *netsim.Pipe

	play        func(tick int) amble.Input
	steps       int
	asleep      bool    // gets no frames, like a hidden tab
	speed       float64 // of its clock
	lastFrame   float64
	events      []amble.Event
	corrections []netplay.Correction
	messages    []string
	onFrame     func()
}

func newRoom(t testing.TB, lvl *level.Level, adjust ...func(*netplay.ServerConfig)) *room {
	return newRoomIn(t, expect.Must(amble.NewWorld(lvl, amble.DefaultSettings())), adjust...)
}

func newRoomIn(t testing.TB, world *amble.World, adjust ...func(*netplay.ServerConfig)) *room {
	r := &room{TB: t, world: world, def: amble.DefaultCharacter()}
	r.def.Limits.Tracking, r.def.Limits.Locomotion = true, true
	r.spawn = func(n int) geom.Vec3 { return vec(float64(n%6)*2, 0.3, float64(n/6)*2) }
	config, joined := netplay.DefaultServerConfig(), 0
	config.Join = func(*netplay.Player, []byte) (amble.ID, error) {
		joined++
		return world.Spawn(r.def, r.spawn(joined-1))
	}
	config.Leave = func(_ *netplay.Player, cause error) { r.left = append(r.left, cause) }
	for _, change := range adjust {
		change(&config)
	}
	r.server = expect.Must(netplay.NewServer(world, config))
	return r
}

// connect seats a client, which has yet to join.
func (r *room) connect(link netsim.Conditions, config netplay.ClientConfig) *seat {
	s := &seat{speed: 1, lastFrame: r.now, play: func(int) amble.Input { return amble.Input{} }}
	config.Message = func(message []byte) { s.messages = append(s.messages, string(message)) }
	s.Client = expect.Must(netplay.NewClient(config))
	r.wire(s, link)
	r.seats = append(r.seats, s)
	return s
}

func (r *room) wire(s *seat, link netsim.Conditions) {
	r.seed += 2
	s.conn, s.up, s.down = r.server.Accept(), netsim.NewPipe(link, r.seed), netsim.NewPipe(link, r.seed+1)
}

// join seats a client and runs until it is playing.
func (r *room) join(link netsim.Conditions) *seat {
	r.Helper()
	s := r.connect(link, netplay.ClientConfig{})
	r.until(10, func() bool { return s.steps > 0 })
	return s
}

func (r *room) until(seconds float64, done func() bool) {
	r.Helper()
	for end := r.now + seconds; !done(); r.tick() {
		if r.now > end {
			for _, s := range r.seats {
				r.Log("client error:", s.Err())
			}
			r.Fatalf("still waiting after %v s", seconds)
		}
	}
}

func (r *room) run(seconds float64) {
	for range int(math.Round(seconds * r.world.Settings().Rate)) {
		r.tick()
	}
}

func (r *room) tick() {
	r.now += 1 / r.world.Settings().Rate
	r.serve()
	for _, s := range r.seats {
		if !s.asleep {
			r.frame(s)
		}
	}
}

func (r *room) serve() {
	for _, s := range r.seats {
		s.up.Deliver(r.now, s.conn.Receive)
	}
	if r.beforeStep != nil {
		r.beforeStep()
	}
	r.server.Step()
	if r.afterStep != nil {
		r.afterStep()
	}
	for _, s := range r.seats {
		s.down.SetTime(r.now)
		s.conn.Flush(s.down.Send)
	}
}

func (r *room) frame(s *seat) {
	s.down.Deliver(r.now, s.Receive)
	for range s.Advance((r.now - s.lastFrame) * s.speed) {
		if err := s.Step(s.play(s.steps)); err != nil {
			r.Fatal(err)
		}
		s.steps++
	}
	s.lastFrame = r.now
	s.events, s.corrections = append(s.events, s.Events()...), append(s.corrections, s.Corrections()...)
	s.up.SetTime(r.now)
	s.Flush(s.up.Send)
	if s.onFrame != nil {
		s.onFrame()
	}
}

func (s *seat) state() amble.State { return s.World().State(s.Character()) }

func (s *seat) hold(in amble.Input) { s.play = func(int) amble.Input { return in } }

func (s *seat) other(id amble.ID) (netplay.Avatar, bool) {
	for _, a := range s.Others() {
		if a.ID == id {
			return a, true
		}
	}
	return netplay.Avatar{}, false
}

// wantAgreement runs for a while, and checks each tick that the client predicts against the server's, bit for bit.
func (r *room) wantAgreement(s *seat) {
	r.Helper()
	predicted, compared, after := map[amble.Tick]uint64{}, 0, r.afterStep
	r.afterStep = func() {
		if after != nil {
			after()
		}
		if hash, ok := predicted[r.world.Tick()]; ok {
			if compared++; hash != r.world.HashCharacter(s.Character()) || hash == 0 {
				r.Fatalf("at tick %d the server has %+v, which the client did not predict", r.world.Tick(), r.world.State(s.Character()))
			}
		}
	}
	r.until(5, func() bool {
		predicted[s.World().Tick()] = s.World().HashCharacter(s.Character())
		return compared >= 20
	})
	r.afterStep = after
}

func count(events []amble.Event, name string) (n int) {
	for _, e := range events {
		if e.String() == name {
			n++
		}
	}
	return n
}

func roam(s *seat, seed uint64, tracked bool) func(int) amble.Input {
	brain := bots.NewBrain(seed, tracked)
	return func(int) amble.Input { return brain.Next(s.Client) }
}
