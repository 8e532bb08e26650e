package amble_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
)

func solid() amble.CharacterDef { return with(amble.Values{"solid": true}) }

var blade = box(-1.2, 0, -90, -1, 3, 90)

func goingAt(velocity geom.Vec3) func(*amble.PlatformDef) {
	return func(d *amble.PlatformDef) { d.Velocity = velocity }
}

// keepApart idles, and fails if two characters who stand on one floor ever come nearer than least.
func (s *stage) keepApart(ticks int, least float64) {
	s.t.Helper()
	for range ticks {
		s.idle(1)
		wantApart(s.t, s.World, least)
	}
}

func wantApart(t testing.TB, w *amble.World, least float64) {
	t.Helper()
	for i, a := range w.States() {
		for _, b := range w.States()[:i] {
			if gap := a.Position.Distance(b.Position); gap < least {
				t.Fatalf("tick %d: %d at %v and %d at %v are %v apart", w.Tick(), a.ID, a.Position, b.ID, b.Position, gap)
			}
		}
	}
}

func TestAPlatformPushesARowAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{0.03, 1, 6, 60, 400} {
		anyUp(t, solid(), nil, func(t *testing.T, s *stage) {
			for _, x := range []float64{2, 0.7, 2.7, 1.35} { // so that IDs are not in the row's order
				s.spawn(solid(), vec(x, 0, 0))
			}
			s.addPlatform(blade, func(d *amble.PlatformDef) { d.Velocity, d.Pose.Rotation = s.at(speed, 0, 0), s.tilt })
			s.keepApart(100, 0.595)
			s.wantEvent("crush")
			if speed > 1 && s.tilt == geom.Identity() { // tilted, rounding makes the row buckle
				expect.NearVec(t, "the far end", s.from(s.State(4).Position), vec(-1+speed*100/60+0.3+4*0.6, 0, 0), skin)
			}
		})
	}
}

func TestAPlatformPushesACrowdOverAStep(t *testing.T) {
	for _, speed := range []float64{2, 6, 30} {
		s, random := emptyStage(t, floor, box(7, 0, -900, 900, 0.2, 900)), rand.New(rand.NewPCG(1, 2))
		for i := range 64 {
			s.spawn(solid(), vec(0.8*float64(i/8), 0, 0.8*float64(i%8)).Add(vec(random.Float64(), 0, random.Float64()).Scale(0.15)))
		}
		s.addPlatform(blade, goingAt(vec(speed, 0, 0)))
		s.keepApart(int(7*60/speed), 0.55) // until the blade is at the step
		s.wantEvent("crush")
		for _, state := range s.States() {
			if !state.Grounded || state.Position.X < 6.29 {
				t.Fatalf("at %v m/s: %+v", speed, state)
			}
		}
	}
}

func TestARowAgainstAWallIsCrushedAndNotMerged(t *testing.T) {
	for _, speed := range []float64{1, 6} {
		s := newStage(t, solid(), box(2, 0, -9, 3, 3, 9)).spawn(solid(), vec(0.7, 0, 0)).spawn(solid(), vec(1.4, 0, 0))
		id := s.addPlatform(blade, goingAt(vec(speed, 0, 0)))
		s.keepApart(int(1.45*60/speed), 0.54)
		if len(s.events) == 0 || s.events[0].Kind != amble.EventCrush || s.events[0].Character != 1 || s.events[0].Other != id {
			t.Errorf("at %v m/s the events are %+v, want the first of the row crushed", speed, s.events)
		}
		s.keepApart(int(4*60/speed), 0.54)
		for _, state := range s.States() {
			if state.Position.X > 1.7 {
				t.Errorf("at %v m/s %d is in the wall, at %v", speed, state.ID, state.Position)
			}
		}
	}
}

func TestARiderPushesABystanderWhoWalksAtIt(t *testing.T) {
	s := newStage(t, solid())
	s.addPlatform(box(-9, 0, 0.2, -1, 0.35, 2), goingAt(vec(8, 0, 0)))
	expect.Must(s.Spawn(solid(), vec(-2, 0.35, 0.25)))
	expect.OK(t, s.Teleport(s.hero, vec(0, 0, -0.15)))
	for range 60 {
		s.run(1, moving(-1, 0))
		if gap := s.State(3).Position.Sub(s.state().Position).Across(vec(0, 1, 0)).Len(); gap < 0.595 {
			t.Fatalf("tick %d: they are %v apart", s.Tick(), gap)
		}
	}
	expect.NearVec(t, "the rider", s.State(3).Position, vec(6, 0.35, 0.25), skin)
}

func TestRidersWhoTouchAreCarriedExactlyAndCanJump(t *testing.T) {
	for _, speed := range []float64{4, 90} {
		s, _ := onDeck(t, solid(), vec(-0.61, 0, 0), goingAt(vec(speed, 0, 0)))
		s.spawn(solid(), vec(0.61, 0, 0)).spawn(solid(), vec(0, 0, 0)).idle(5)
		expect.OK(t, s.SetInput(2, acting(locomotion.ActionJump)))
		s.run(1, acting(locomotion.ActionJump))
		s.keepApart(84, 0.6)
		s.wantEvent("jump", 6, 6)
		for i, x := range []float64{-0.61, 0.61, 0} {
			expect.Near(t, "place on the deck", s.States()[i].Position.X-speed*1.5, x, 1e-6)
		}
	}
}

func TestALiftRaisesOneCharacterIntoAnother(t *testing.T) {
	s, _ := onDeck(t, solid(), geom.Vec3{}, goingAt(vec(0, 30, 0)))
	s.spawn(solid(), vec(0.1, 4, 0))
	for range 120 {
		low, high := s.idle(1)[0].Position, s.State(2).Position
		rise := math.Max(math.Abs(high.Y-low.Y)-1.2, 0) // between the two axes
		if gap := math.Hypot(high.X-low.X, rise); gap < 0.59 {
			t.Fatalf("tick %d: their axes are %v apart", s.Tick(), gap)
		}
	}
}

func TestPushesAreTheSameOnAnyThreadsAndAfterARestore(t *testing.T) {
	def := solid()
	def.JumpSpeed = 2
	one, many := newCrowd(def, 200, 0.8), newCrowd(def, 200, 0.8)
	door := amble.DefaultPlatform(levelOf(box(0, 0, -0.5, 12, 3, -0.4)))
	door.Spin = 40
	expect.Must(one.AddPlatform(door))
	var saved amble.Snapshot
	for range 90 {
		one.Save(&saved)
		many.World = expect.Must(amble.NewWorld(one.Level(), one.Settings()))
		many.SetThreads(3)
		expect.OK(t, many.Restore(&saved))
		one.wander()
		many.wander()
		var a, b amble.Snapshot
		one.Save(&a)
		many.Save(&b)
		if d, differs := a.Diff(&b); differs {
			t.Fatalf("tick %d: %v", one.Tick(), d)
		}
		wantApart(t, one.World, 0.54)
	}
}

// packed returns solid characters who all but touch, in rows and columns or like a honeycomb, and a blade behind them.
func packed(t testing.TB, count, deep int, honeycomb bool, speed float64, walls ...geom.Box) *stage {
	s, random := emptyStage(t, append(walls, floor)...), rand.New(rand.NewPCG(1, 2))
	for i := range count {
		at := vec(0.62*float64(i%deep), 0, 0.62*float64(i/deep))
		if honeycomb {
			at = vec(0.54*float64(i%deep), 0, 0.62*float64(i/deep)+0.31*float64(i%deep%2))
		}
		s.spawn(solid(), at.Add(vec(random.Float64(), 0, random.Float64()).Scale(0.01)))
	}
	s.addPlatform(blade, goingAt(vec(speed, 0, 0)))
	return s
}

func TestADeepCrowdInTheOpenIsNeverCrushed(t *testing.T) {
	for _, c := range []struct {
		deep      int
		honeycomb bool
		speed     float64
	}{{20, false, 6}, {20, true, 6}, {100, true, 2}, {400, false, 30}} {
		s := packed(t, 400, c.deep, c.honeycomb, c.speed)
		for range 12 {
			s.idle(7)
			s.keepApart(1, 0.59)
		}
		s.wantEvent("crush")
		for _, state := range s.States() {
			if state.Position.X < c.speed*96/60-0.71 {
				t.Fatalf("%+v: %d is left behind at %v", c, state.ID, state.Position)
			}
		}
	}
}

func TestADeepCrowdAgainstAWallIsCrushedAtTheBlade(t *testing.T) {
	s := packed(t, 200, 10, true, 3, box(5.5, 0, -90, 6, 3, 90), box(-9, 0, -1, 6, 3, -0.35), box(-9, 0, 12.5, 6, 3, 13))
	s.keepApart(40, 0.54)
	if len(s.ticksWith("crush")) == 0 {
		t.Error("nobody was crushed")
	}
	for _, e := range s.events {
		if x := s.State(e.Character).Position.X; e.Kind == amble.EventCrush && x > 1.35 {
			t.Errorf("%d was crushed at x = %v, which the blade has not reached", e.Character, x)
		}
	}
}
