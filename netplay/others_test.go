package netplay_test

import (
	"math"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/rotator"
)

func degreesBetween(a, b geom.Quat) float64 { return a.Mul(b.Inverse()).Angle() }

func TestOthersHaveLookHeadHandsAndAnimation(t *testing.T) {
	r := newRoom(t, yard(100))
	r.def.Limits.Tracking = true
	watcher, s := r.join(steady), r.join(steady)
	in := amble.Input{
		Tracked: true, Head: vec(0.3, 1.5, -0.2), Look: rotator.FromDegrees(-25, 140, 10), Held: amble.ButtonCrouch,
		Hands: [2]geom.Pose{{Position: vec(0, 1, -0.5), Rotation: geom.Euler(10, 20, 30)}, {Position: vec(0.6, 1.2, 0), Rotation: geom.Euler(-80, 170, 0)}},
	}
	s.hold(in)
	r.run(2)
	seen, _ := watcher.other(s.Character())
	self, _ := s.Self()
	truth := r.world.State(s.Character())
	want := truth.Player(in.Hands)
	for _, a := range []netplay.Avatar{seen, self} {
		for i, pair := range [][2]geom.Pose{
			{a.Eyes, want.Head}, {a.Hands[0], want.LeftHand}, {a.Hands[1], want.RightHand},
			{a.Body, {Position: truth.Position, Rotation: truth.Rotation()}},
		} {
			if pair[0].Position.Distance(pair[1].Position) > 0.012 || degreesBetween(pair[0].Rotation, pair[1].Rotation) > 1 {
				t.Errorf("pose %d is %v; want %v", i, pair[0], pair[1])
			}
		}
		if !a.AbilityActive("crouch") || a.AbilityActive("run") || math.Abs(a.Height-truth.Height) > 0.005 || !a.Tracked || a.Radius != 0.3 {
			t.Errorf("%+v", a)
		}
	}

	s.hold(amble.Input{Move: geom.Vec2{X: 1}, Look: rotator.FromDegrees(0, 30, 0)})
	r.run(2)
	seen, _ = watcher.other(s.Character())
	tracker := anim.DefaultTracker()
	if p := tracker.Update(seen.Motion, dt); p.Gait != anim.GaitMove || math.Abs(p.Dots.X-1) > 0.05 || math.Abs(p.Velocity.X-4) > 0.1 {
		t.Errorf("strafing right gives %+v", p)
	}
}

func TestOthersMoveEvenlyUnderLossAndDoNotSmearATeleport(t *testing.T) {
	r := newRoom(t, yard(500), func(c *netplay.ServerConfig) { c.InterestRadius = math.Inf(1) })
	watcher, walker := r.join(lossy), expect.Must(r.world.Spawn(r.def, vec(0, 0, 0)))
	r.beforeStep = func() { expect.OK(t, r.world.SetInput(walker, amble.Input{Move: geom.Vec2{X: 1}})) }
	r.run(5)
	last, _ := watcher.other(walker)
	frames, uneven := 0, 0
	watcher.onFrame = func() {
		now, _ := watcher.other(walker)
		if frames++; math.Abs((now.Body.Position.X-last.Body.Position.X)/dt-4) > 0.8 {
			uneven++
		}
		if z := now.Body.Position.Z; z != 0 && z != 50 {
			t.Fatalf("drawn halfway through a teleport, at %v", z)
		}
		last = now
	}
	r.run(60)
	if uneven > frames/100 {
		t.Errorf("%d of %d frames were uneven", uneven, frames)
	}
	expect.OK(t, r.world.Teleport(walker, vec(0, 0, 50)))
	if r.run(1); last.Body.Position.Z != 50 {
		t.Error("the teleport never showed")
	}
}

func TestInterest(t *testing.T) {
	r := newRoom(t, yard(100), func(c *netplay.ServerConfig) { c.InterestRadius = 20 })
	s, other := r.join(lossy), expect.Must(r.world.Spawn(r.def, vec(50, 0, 0)))
	for _, step := range []struct {
		x    float64
		seen bool
	}{{50, false}, {21, false}, {19, true}, {21, true}, {23, false}, {5, true}} {
		expect.OK(t, r.world.Teleport(other, vec(step.x, 0, 0)))
		r.run(1)
		if a, seen := s.other(other); seen != step.seen || seen && a.Body.Position.X != step.x {
			t.Errorf("at %v m: seen %v, at %v", step.x, seen, a.Body.Position)
		}
	}
}

func TestACrowdThatFillsManyPackets(t *testing.T) {
	r := newRoom(t, yard(60))
	for i := range 900 {
		expect.Must(r.world.Spawn(r.def, vec(float64(i%30), 0, float64(i/30))))
	}
	s := r.join(lossy)
	r.run(3)
	for _, a := range s.Others() {
		if a.Body.Position.Distance(r.world.State(a.ID).Position) > 0.005 {
			t.Fatalf("%d is at %v", a.ID, a.Body.Position)
		}
	}
	if len(s.Others()) != 900 {
		t.Errorf("%d others", len(s.Others()))
	}
}

// crowdedRoom has players who all move within sight of each other.
func crowdedRoom(t testing.TB, players int, tracked bool, seed uint64) *room {
	r := newRoom(t, yard(25))
	r.def.Limits.Tracking, r.def.Limits.TeleportRange, r.seed = true, 10, seed*1000
	for i := range players {
		s := r.connect(jittery, netplay.ClientConfig{Level: r.world.Level()})
		s.play = roam(s, r.seed+uint64(i), tracked)
	}
	r.run(2)
	return r
}

// bandwidth returns the most bytes a second that any client sends and receives.
func bandwidth(r *room, seconds float64) (up, down float64) {
	var before []netplay.Stats
	for _, s := range r.seats {
		before = append(before, netplay.Stats{Sent: s.Stats().Sent, Received: s.conn.Player().Stats().Sent})
	}
	r.run(seconds)
	for i, s := range r.seats {
		up = max(up, float64(s.Stats().Sent-before[i].Sent)/seconds)
		down = max(down, float64(s.conn.Player().Stats().Sent-before[i].Received)/seconds)
		if len(s.Others()) != len(r.seats)-1 || len(s.corrections) > 0 {
			r.Fatalf("a client sees %d others, and has corrections %+v", len(s.Others()), s.corrections)
		}
	}
	return up, down
}

func TestBandwidthOf32Players(t *testing.T) {
	for tracked, limit := range map[bool]struct{ up, down float64 }{false: {2000, 8000}, true: {6000, 10_000}} {
		up, down := bandwidth(crowdedRoom(t, 32, tracked, 1), 10)
		if t.Logf("tracked %v: at most %.0f B/s up and %.0f down", tracked, up, down); up > limit.up || down > limit.down {
			t.Error("too much")
		}
	}
}

// shootingRange has a shooter at the origin, and a target that strafes to and fro 10 m ahead.
func shootingRange(t *testing.T, adjust ...func(*netplay.ServerConfig)) (r *room, shooter, target *seat) {
	r = newRoom(t, yard(50), adjust...)
	r.spawn = func(n int) geom.Vec3 { return vec(0, 0.3, -10*float64(n)) }
	shooter, target = r.join(lossy), r.join(steady)
	target.play = func(tick int) amble.Input {
		return amble.Input{Move: geom.Vec2{X: float64(tick/120%2*2 - 1)}, Held: amble.ButtonRun}
	}
	r.run(2)
	return r, shooter, target
}

func shoot(space level.Querier, shooter amble.State) (level.Hit, bool) {
	return space.Cast(level.Ray(shooter.Head()), shooter.LookRotation().Forward().Scale(30), level.Filter{Characters: true, Ignore: shooter.ID})
}

// aimAndFire fires once a second at the target as it is drawn.
func aimAndFire(shooter, target *seat, fired func(in amble.Input)) {
	shooter.play = func(tick int) (in amble.Input) {
		seen, _ := shooter.other(target.Character())
		in.Look = rotator.FromDirection(seen.Body.Position.Add(vec(0, 1, 0)).Sub(shooter.state().Head()))
		if tick%rate == 0 && math.Abs(seen.Motion.Velocity.X) > 6.9 {
			in.Pressed = amble.ButtonGame
			fired(in)
		}
		return in
	}
}

func TestAShotHitsWhatTheShooterSaw(t *testing.T) {
	r, shooter, target := shootingRange(t)
	var expected []level.Hit
	aimAndFire(shooter, target, func(in amble.Input) {
		state := shooter.state()
		state.Look = in.Look
		hit, _ := shoot(shooter.Seen(), state)
		expected = append(expected, hit)
	})
	shots, hitsNow := 0, 0
	r.afterStep = func() {
		p := shooter.conn.Player()
		if p.Input().Pressed&amble.ButtonGame == 0 {
			return
		}
		hash, state := r.world.Hash(), r.world.State(p.Character())
		if hit, _ := shoot(p.Seen(), state); hit.ID != target.Character() || hit.Point.Distance(expected[shots].Point) > 1e-6 {
			t.Errorf("shot %d hit %+v; the shooter saw %+v", shots, hit, expected[shots])
		} else if overlaps := p.Seen().Overlap(nil, level.Sphere(hit.Point, 0.01), level.Filter{Characters: true}); len(overlaps) != 1 {
			t.Errorf("at the hit are %+v", overlaps)
		}
		if hit, _ := shoot(r.world, state); hit.ID == target.Character() {
			hitsNow++
		}
		if shots++; r.world.Hash() != hash {
			t.Fatal("the present changed")
		}
	}
	if r.run(30); shots < 15 || hitsNow > 0 {
		t.Errorf("%d shots, of which %d hit in the present", shots, hitsNow)
	}
}

func TestAShotInAMessageIsRewoundToo(t *testing.T) {
	var r *room
	var shooter, target *seat
	var aims []geom.Vec3
	hits := 0
	r, shooter, target = shootingRange(t, func(c *netplay.ServerConfig) {
		c.MaxRewind = 1.5
		c.Message = func(p *netplay.Player, m []byte) {
			if len(p.Seen().Overlap(nil, level.Sphere(aims[m[0]], 0.01), level.Filter{Characters: true})) == 1 {
				hits++
			}
		}
	})
	for i := range 20 {
		seen, _ := shooter.other(target.Character())
		aims = append(aims, seen.Body.Position.Add(vec(0.28, 1, 0)))
		expect.OK(t, shooter.Send([]byte{byte(i)}))
		r.run(0.45)
	}
	if r.run(1); hits != len(aims) {
		t.Errorf("%d of %d hit", hits, len(aims))
	}
}

func TestTheRewindIsCapped(t *testing.T) {
	r, shooter, target := shootingRange(t, func(c *netplay.ServerConfig) { c.MaxRewind = 0.1 })
	shooter.up.Delay, shooter.down.Delay = 0.3, 0.3
	r.run(3)
	var path []geom.Vec3
	r.afterStep = func() {
		path = append(path, r.world.State(target.Character()).Position)
		if len(path) > 6 {
			then := path[len(path)-7].Add(vec(0, 1, 0))
			if hits := shooter.conn.Player().Seen().Overlap(nil, level.Sphere(then, 0.01), level.Filter{Characters: true}); len(hits) != 1 {
				t.Fatalf("the target is not where it was 0.1 s ago: %+v", hits)
			}
		}
	}
	r.run(5)
}

func TestAShotStartsOnTheBodysSideOfAWall(t *testing.T) {
	r := newRoom(t, boxes(vec(-9, -1, -9), vec(9, 0, 9), vec(-9, 0, -1.2), vec(9, 5, -1)))
	r.def.Limits.Tracking = true
	s, target := r.join(steady), expect.Must(r.world.Spawn(r.def, vec(0, 0, -6)))
	s.play = func(tick int) amble.Input {
		return amble.Input{Tracked: true, Head: vec(0, 1.65, max(-float64(tick)*dt, -1.5))}
	}
	r.run(3)
	state := r.world.State(s.Character())
	if hit, _ := shoot(r.world, state); hit.ID != target {
		t.Fatalf("the head is at %v, which is not through the wall", state.Head())
	}
	for _, seen := range []level.Querier{s.conn.Player().Seen(), s.Seen()} {
		for _, muzzle := range []geom.Vec3{{}, vec(0.2, -0.2, -0.5)} {
			hit, _ := seen.Cast(level.Ray(state.Head().Add(muzzle)), vec(0, 0, -30), level.Filter{Characters: true})
			expect.Near(t, "where the shot ends", hit.Point.Z, -1, 1e-9)
			if hits := seen.Overlap(nil, level.Shape{A: state.Head(), B: state.Head().Add(vec(0, 0, -4.5)), Radius: 0.01}, level.Filter{Characters: true}); slices.ContainsFunc(hits, func(h level.Hit) bool { return h.ID == target }) {
				t.Error("a lance reaches as far as from the head")
			}
		}
	}
}
