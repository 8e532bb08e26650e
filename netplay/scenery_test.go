package netplay_test

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/rotator"
)

// furnish adds still platforms and as many triggers, in rows from 20 m out.
func furnish(w *amble.World, count int) (last amble.ID) {
	def := slab(0, 0, 1)
	for i := range count {
		def.Pose.Position = vec(20+3*float64(i%300), 0, 3*float64(i/300))
		expect.Must(w.AddTrigger(amble.Trigger{Volume: amble.Volume{Center: def.Pose.Position, Radius: 1}}))
		last = expect.Must(w.AddPlatform(def))
	}
	return last
}

func TestAChangeOfSceneryIsSentAsADifference(t *testing.T) {
	r := newRoom(t, yard(10))
	last := furnish(r.world, 1000)
	s := r.join(steady)
	if got := len(s.World().Platforms()); got != 1000 {
		t.Fatalf("play began with %d platforms", got)
	}
	r.run(1)
	_, idle := bandwidth(r, 1)
	expect.OK(t, r.world.EnablePlatform(last, false))
	expect.OK(t, r.world.Remove(2))
	_, busy := bandwidth(r, 1)
	if seen := s.World().Platforms(); busy-idle > 200 || len(seen) != 999 || seen[998].Enabled {
		t.Errorf("%.0f bytes; the client has %d platforms", busy-idle, len(seen))
	}
}

func TestDrivenPlatformsAtRestCostNothing(t *testing.T) {
	r := newRoom(t, yard(10))
	furnish(r.world, 100)
	s := r.join(steady)
	r.run(1)
	_, idle := bandwidth(r, 1)
	for _, p := range r.world.Platforms() {
		expect.OK(t, r.world.MovePlatform(p.ID, geom.Pose{Position: p.Pose.Position.Add(vec(0, 1, 0)), Rotation: geom.Identity()}))
	}
	r.run(3)
	r.beforeStep = func() {
		expect.OK(t, r.world.MovePlatform(2, geom.Pose{Position: vec(20, r.now, 0), Rotation: geom.Identity()}))
	}
	r.run(1)
	_, busy := bandwidth(r, 1)
	if drawn, _ := s.Platform(200); busy-idle > 600 || drawn.Position.Y != 1 {
		t.Errorf("%.0f B/s for one that moves; another is at %v", busy-idle, drawn.Position)
	}
}

func TestEqualShapesKeepTheirOwnSurfaceNames(t *testing.T) {
	r := newRoom(t, yard(10))
	s := r.join(steady)
	for _, name := range []string{"ice", "lava"} {
		mesh := level.BoxMesh(geom.Box{Min: vec(5, 0, 5), Max: vec(6, 1, 6)})
		mesh.SurfaceNames = []string{name}
		id := expect.Must(r.world.AddPlatform(amble.DefaultPlatform(expect.Must(level.New(mesh)))))
		if r.run(0.5); s.World().SurfaceName(id, 0) != name {
			t.Errorf("the client calls %q %q", name, s.World().SurfaceName(id, 0))
		}
	}
}

func TestAClientNeverPredictsOnGroundThatItHasNotGot(t *testing.T) {
	r := newRoom(t, yard(10))
	s, island := r.join(steady), amble.DefaultPlatform(rubble(5000))
	island.Pose.Position.Y = 500
	r.run(1)
	expect.Must(r.world.AddPlatform(island))
	expect.OK(t, r.world.Teleport(s.Character(), vec(0, 500, 0)))
	r.server.Broadcast([]byte("before"))
	s.hold(amble.Input{Move: geom.Vec2{Y: 1}})
	r.until(0.5, s.Waiting)
	r.server.Broadcast([]byte("during"))
	var progress []float64
	r.until(10, func() bool {
		if self, _ := s.Self(); self.Body.Position.Y < 499.99 || len(progress) > 0 && s.Progress() < progress[len(progress)-1] {
			t.Fatalf("drawn at %v, with progress %v after %v", self.Body.Position, s.Progress(), progress)
		}
		if progress = append(progress, s.Progress()); len(progress) == 30 && len(s.messages) != 2 {
			t.Error("a message waits for the download")
		}
		return !s.Waiting()
	})
	if r.wantAgreement(s); len(progress) < rate || s.Progress() != 1 || len(s.corrections) > 0 {
		t.Errorf("progress %v; corrections %+v", progress, s.corrections)
	}
}

func TestAClientKnowsWhereAPlatformIsWhoseShapeItIsStillBuilding(t *testing.T) {
	shape := rubble(8000)
	for name, c := range map[string]struct{ player, platform geom.Vec3 }{
		"beside the player": {vec(90, 0, 0), vec(90, -1, 0)},
		"far from it":       {vec(0, 0, 0), vec(0, -90, 0)},
	} {
		r := newRoom(t, yard(100))
		r.spawn = func(int) geom.Vec3 { return c.player }
		s, def := r.join(steady), amble.DefaultPlatform(shape)
		def.Pose.Position.Y = -200
		expect.Must(r.world.AddPlatform(def))
		r.until(10, func() bool { return s.Progress() == 0.99 })
		def.Pose.Position = c.platform
		expect.Must(r.world.AddPlatform(def))
		waited := false
		r.until(10, func() bool {
			waited = waited || s.Waiting()
			return s.Progress() == 1
		})
		expect.Equal(t, "waiting for one "+name, waited, c.platform.Y == -1)
	}
}

func TestAStillRiderOfASteadyDeckIsSeldomCorrected(t *testing.T) {
	for name, poseAt := range map[string]func(float64) geom.Pose{
		"a line":   func(t float64) geom.Pose { return geom.Pose{Position: vec(2*t, 0.1*t, 0), Rotation: geom.Identity()} },
		"a circle": func(t float64) geom.Pose { return geom.Pose{Rotation: geom.Euler(0, 25*t, 0)} },
	} {
		r := newRoom(t, &level.Level{})
		r.spawn = func(int) geom.Vec3 { return vec(2, 0.2, 0) }
		deck, s := expect.Must(r.world.AddPlatform(slab(0, 0, 5))), r.join(steady)
		start := r.now
		r.beforeStep = func() { expect.OK(t, r.world.MovePlatform(deck, poseAt(r.now-start))) }
		r.afterStep = func() {
			expect.Near(t, name, r.world.Platforms()[0].Pose.ToWorld(vec(5, 0, 5)).Distance(poseAt(r.now-start).ToWorld(vec(5, 0, 5))), 0, 2e-6)
		}
		if r.run(30); len(s.corrections) > 5 {
			t.Errorf("%s: %d corrections", name, len(s.corrections))
		}
	}
}

const tileSize = 100 // metres

// tiles keeps the ground near the players in a world, each tile with a shape of its own.
type tiles map[[2]int]amble.ID

func (loaded tiles) follow(w *amble.World) {
	wanted := map[[2]int]bool{}
	for _, s := range w.States() {
		for i := range 25 {
			wanted[[2]int{int(math.Floor(s.Position.X/tileSize)) + i%5 - 2, int(math.Floor(s.Position.Z/tileSize)) + i/5 - 2}] = true
		}
	}
	for at := range wanted {
		if loaded[at] == 0 {
			corner := vec(float64(at[0])*tileSize, -1, float64(at[1])*tileSize)
			corners := []geom.Vec3{corner, corner.Add(vec(tileSize, 1, tileSize))}
			for i := range 20 {
				corners = append(corners, corner.Add(vec(5*float64(i), -1, 0)), corner.Add(vec(5*float64(i)+1, 0, 1)))
			}
			loaded[at] = expect.Must(w.AddPlatform(amble.DefaultPlatform(boxes(corners...))))
		}
	}
	for at, id := range loaded {
		if !wanted[at] {
			_ = w.Remove(id)
			delete(loaded, at)
		}
	}
}

// roamers has players run at 30 m/s in circles of 1 km across, spread over 8 by 8 km of tiles that come and go.
func roamers(t testing.TB, players int) *room {
	r, loaded := newRoom(t, &level.Level{}, func(c *netplay.ServerConfig) { c.SceneryRadius = 120 }), tiles{}
	r.def.WalkSpeed, r.spawn = 30, func(n int) geom.Vec3 { return vec(1000*float64(n%8), 0, 500+1000*float64(n/8)) }
	r.afterStep = func() {
		if r.world.Tick()%rate == 0 || len(r.world.States()) > 0 && r.now < 1 {
			loaded.follow(r.world)
		}
	}
	r.beforeStep = func() {
		for _, s := range r.world.States() {
			if s.Position.Y < -0.001 && r.now < 1 { // it spawned before its ground
				expect.OK(t, r.world.Teleport(s.ID, s.Position.Max(vec(-1e9, 0.1, -1e9))))
			}
		}
	}
	for range players {
		s := r.connect(jittery, netplay.ClientConfig{})
		s.play = func(tick int) amble.Input {
			return amble.Input{Move: geom.Vec2{Y: 1}, Look: rotator.FromDegrees(0, float64(tick)*dt*30/500*180/math.Pi, 0)}
		}
		s.onFrame = func() { s.events = s.events[:0] }
	}
	r.run(5)
	for _, s := range r.seats {
		s.corrections = nil
	}
	return r
}

func TestSceneryComesAndGoesByInterest(t *testing.T) {
	r := roamers(t, 2)
	r.afterStep = func(follow func()) func() {
		return func() {
			follow()
			for _, s := range r.seats {
				if count := len(s.World().Platforms()); count < 4 || count > 20 || s.Waiting() || !s.state().Grounded {
					t.Fatalf("after %.1f s a client has %d tiles, and is at %v", r.now, count, s.state().Position)
				}
			}
		}
	}(r.afterStep)
	r.run(40)
	if r.wantAgreement(r.seats[0]); len(r.seats[0].corrections) > 0 {
		t.Errorf("corrections %+v", r.seats[0].corrections)
	}
}

// BenchmarkStreaming has 64 players roam 8 by 8 km. An operation is a minute of play,
// after which it logs the heap of the server and all clients together.
func BenchmarkStreaming(b *testing.B) {
	r := roamers(b, 64)
	r.run(20)
	heaps, corrections := []string{fmt.Sprintf("%.1f", liveHeap())}, 0
	for b.Loop() {
		r.run(60)
		heaps = append(heaps, fmt.Sprintf("%.1f", liveHeap()))
	}
	for _, s := range r.seats {
		expect.OK(b, s.Err())
		corrections += len(s.corrections)
	}
	b.Log("MB after each minute:", heaps)
	b.ReportMetric(float64(corrections), "corrections")
}

// BenchmarkStillScenery is a server's tick with eight players, beside scenery that stands still.
func BenchmarkStillScenery(b *testing.B) {
	for _, count := range []int{0, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			r := newRoom(b, yard(10), func(c *netplay.ServerConfig) { c.SceneryRadius = 15 })
			furnish(r.world, count)
			for i := range 8 {
				s := r.join(steady)
				s.play = roam(s, uint64(i), false)
			}
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			var spent time.Duration
			for b.Loop() {
				r.now += dt
				start := threadTime()
				r.serve()
				spent += threadTime() - start
				for _, s := range r.seats {
					r.frame(s)
					s.events = s.events[:0]
				}
			}
			b.ReportMetric(float64(spent)/float64(b.N), "server-ns")
		})
	}
}

func TestThePosesOfDrivenPlatformsGoByInterest(t *testing.T) {
	cost := func(far int) float64 {
		r := newRoom(t, yard(10), func(c *netplay.ServerConfig) { c.SceneryRadius = 50 })
		for range far + 1 {
			expect.Must(r.world.AddPlatform(slab(0, 0, 1)))
		}
		const shuttle = 1
		at := func(tick amble.Tick) geom.Vec3 { return vec(150-145*math.Cos(float64(tick)/200), 5, 0) }
		r.beforeStep = func() {
			for id := amble.ID(shuttle); id <= amble.ID(far+1); id++ {
				pose := geom.Pose{Position: at(r.world.Tick() + 1).Add(vec(0, 0, 500*float64(id-shuttle))), Rotation: geom.Identity()}
				expect.OK(t, r.world.MovePlatform(id, pose))
			}
		}
		s, seen := r.join(lossy), ""
		s.onFrame = func() {
			state := "n"
			if drawn, ok := s.Platform(shuttle); ok {
				state = "y"
				expect.Near(t, "the shuttle's error", drawn.Position.Distance(at(s.World().Tick())), 0, 3)
			}
			if !strings.HasSuffix(seen, state) {
				seen += state
			}
		}
		_, down := bandwidth(r, 21)
		expect.Equal(t, "its coming and going", seen, "yny")
		return down
	}
	if alone, crowded := cost(0), cost(100); crowded > alone*1.1 {
		t.Errorf("%.0f B/s, and %.0f with 100 more that are out of range", alone, crowded)
	}
}

func TestALargeShapeIsBuiltOverManyFrames(t *testing.T) {
	r, shape := newRoom(t, yard(10)), rubble(3000)
	s := r.join(steady)
	island := expect.Must(r.world.AddPlatform(amble.DefaultPlatform(shape)))
	r.until(1, func() bool { return s.Progress() < 1 })
	r.until(10, func() bool { return s.Progress() >= 0.99 })
	frames := 0
	r.until(2, func() bool { frames++; return s.Progress() == 1 })
	r.run(0.2)
	if def, ok := s.World().PlatformDef(island); !ok || def.Shape.Hash() != shape.Hash() || frames < 8 {
		t.Errorf("there: %v, after %d frames", ok, frames)
	}
}
