package ability_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

var east, west = moving(1, 0), moving(-1, 0)

func tower() level.Mesh { return floorWith(box(3, 0, -3, 30, 4, 3)) }

// addLadder stands one on the floor at x = 3, facing east.
func (s *stage) addLadder(top geom.Vec3) {
	expect.Must(s.AddLadder(amble.Ladder{Bottom: s.place.ToWorld(vec(3, 0, 0)), Top: s.place.ToWorld(top), Yaw: 90, Width: 0.6}))
}

func (s *stage) count(event string) (n int) {
	for _, e := range s.events {
		if e.String() == event {
			n++
		}
	}
	return n
}

func (s *stage) standsAt(height float64) {
	s.t.Helper()
	expect.Equal(s.t, "the support", s.state().Support, amble.SupportGround)
	expect.Near(s.t, "the height", s.feet().Y, height, skin)
}

func TestALadderIsClimbedUpAndDown(t *testing.T) {
	for _, top := range []float64{3.9, 4, 5} { // short of the floor, level with it, and with rails above it
		anyUp(t, nimble(ability.DefaultClimb()), tower(), func(t *testing.T, s *stage) {
			s.addLadder(vec(3, top, 0))
			s.run(60, east)
			expect.Near(t, "the speed", s.speed(east), 2.5, 1e-6)
			s.faces(90)
			expect.Near(t, "the speed with no input", s.speed(amble.Input{}), 0, 1e-6)
			for range 100 {
				if s.run(1, east); s.feet().Y > 4.1 {
					t.Fatalf("rose to %v", s.feet())
				}
			}
			s.standsAt(4)
			s.run(160, west)
			s.standsAt(0)
			expect.Equal(t, "climbs", s.count("start:climb"), 2)
			for _, e := range s.events {
				if e.Kind == amble.EventLand && e.Value > 2.6 {
					t.Errorf("with a top of %v, fell at %v m/s on tick %d", top, e.Value, e.Tick)
				}
			}
		})
	}
}

func TestALeaningLadderIsFollowed(t *testing.T) {
	s := newStage(t, nimble(ability.DefaultClimb()), floorWith(box(4.5, 0, -3, 30, 4, 3)))
	s.addLadder(vec(4.5, 4, 0))
	s.run(80, east)
	expect.Near(t, "the way from the rungs", 3+(s.feet().Y+0.3)*1.5/4-s.feet().X, 0.336, 0.01)
	s.run(90, east)
	s.standsAt(4)
}

func TestALadderIsNotTakenInPassingOrFromBehind(t *testing.T) {
	s := newStage(t, nimble(ability.DefaultClimb()), floorWith())
	s.addLadder(vec(3, 4, 0))
	expect.OK(t, s.Teleport(s.hero, vec(2.7, 0, 2)))
	s.run(60, moving(0.2, 1))
	expect.OK(t, s.Teleport(s.hero, vec(5, 0, 0)))
	s.run(60, west)
	s.wantEvent("start:climb")
}

func TestAClimberLetsGo(t *testing.T) {
	for name, leave := range map[string]func(*stage){
		"by a jump":         func(s *stage) { s.run(1, amble.Input{Pressed: amble.ButtonJump}) },
		"to the side":       func(s *stage) { s.run(20, moving(0, 1)) },
		"by a teleport":     func(s *stage) { expect.OK(t, s.Teleport(s.hero, s.state().Position)) },
		"as the rungs part": func(s *stage) { expect.OK(t, s.Remove(s.hero+1)) },
	} {
		t.Run(name, func(t *testing.T) {
			fast := ability.DefaultClimb()
			fast.Speed = 6 // more than the jump's
			s := newStage(t, nimble(fast), tower())
			s.addLadder(vec(3, 4, 0))
			s.run(50, east)
			leave(s)
			s.idle(120)
			if s.standsAt(0); s.count("stop:climb") != 1 || name == "by a jump" && s.feet().X > 2.2 {
				t.Errorf("ended at %v after %v", s.feet(), s.events)
			}
		})
	}
}

func TestALadderGoesRoundWithItsPlatform(t *testing.T) {
	s := newStage(t, nimble(ability.DefaultClimb()), box(0, -90, 0, 1, -89, 1))
	def := amble.DefaultPlatform(expect.Must(level.New(tower())))
	def.Spin, def.Swing = 70, vec(2, 1, 0)
	deck := expect.Must(s.AddPlatform(def))
	expect.Must(s.AddLadder(amble.Ladder{Bottom: vec(3, 0, 0), Top: vec(3, 4, 0), Yaw: 90, Width: 0.6, Platform: deck}))
	expect.OK(t, s.Teleport(s.hero, geom.Vec3{}))
	aboard := func() geom.Vec3 { return s.Platforms()[0].Pose.ToLocal(s.state().Position) }
	s.run(70, east)
	s.idle(5)
	before := aboard()
	s.idle(200)
	expect.NearVec(t, "where it hangs", aboard(), before, 1e-6)
	s.run(100, east)
	expect.Near(t, "the height on the deck", aboard().Y, 4, skin)
	expect.Equal(t, "the ground", s.state().Ground.Platform, deck)
}

func TestALongStrideDoesNotMissTheTopOfALadder(t *testing.T) {
	def := nimble(ability.DefaultClimb())
	def.WalkSpeed = 42 // as a runner has it at 10 ticks a second
	for i := range 7 {
		s := newStage(t, def, tower())
		s.addLadder(vec(3, 4, 0))
		expect.OK(t, s.Teleport(s.hero, vec(6+0.1*float64(i), 4, 0)))
		s.run(30, west)
		s.wantActive("climb", true)
	}
}

func TestALadderIsTakenThroughItsOwnMeshButNoWall(t *testing.T) {
	sheet := level.Mesh{Vertices: []geom.Vec3{vec(2.9, 0, -9), vec(2.9, 0, 9), vec(2.9, 30, 0)}, Triangles: [][3]uint32{{0, 1, 2}}}
	down := box(-9, 3.95, -3, 3, 4, 3)
	for name, c := range map[string]struct {
		between level.Mesh
		bottom  float64
		from    geom.Vec3
		in      amble.Input
		climbs  int
	}{
		"a pane":            {box(2.87, 0, -3, 2.92, 9, 3), 0, vec(0, 0, 0), east, 0},
		"a pane on it":      {box(2.95, 0, -3, 3, 9, 3), 0, vec(0, 0, 0), east, 0},
		"a sheet":           {sheet, 0, vec(0, 0, 0), east, 0},
		"a ceiling":         {box(-9, 1.85, -3, 3, 1.9, 3), 1.9, vec(0, 0, 0), east, 0},
		"a hatch":           {down, 0, vec(5, 4, 0), west, 0},
		"a pane at its top": {box(2.95, 4, -3, 3, 9, 3), 0, vec(5, 4, 0), west, 0},
		"its own box":       {box(2.9, 0, -0.3, 3, 4, 0.3), 0, vec(0, 0, 0), east, 1},
		"a kerb":            {box(2.9, 0, -3, 3, 0.6, 3), 0, vec(0, 0, 0), east, 1},
		"a wall a bit out":  {box(2.98, 0, -3, 3, 4, 3), 0, vec(0, 0, 0), east, 1},
	} {
		t.Run(name, func(t *testing.T) {
			mesh := tower()
			mesh.Append(c.between)
			anyUp(t, nimble(ability.DefaultClimb()), mesh, func(t *testing.T, s *stage) {
				expect.Must(s.AddLadder(amble.Ladder{Bottom: s.place.ToWorld(vec(3, c.bottom, 0)), Top: s.place.ToWorld(vec(3, 4, 0)), Yaw: 90, Width: 0.6}))
				expect.OK(t, s.Teleport(s.hero, s.place.ToWorld(c.from)))
				s.run(60, c.in)
				expect.Equal(t, "climbs", s.count("start:climb"), c.climbs)
				expect.Equal(t, "stops", s.count("stop:climb"), 0)
			})
		})
	}
}

func TestALadderLeadsUpThroughAOneWayFloor(t *testing.T) {
	s := newStage(t, nimble(ability.DefaultClimb()), floorWith())
	expect.Must(s.AddPlatform(amble.DefaultPlatform(expect.Must(level.New(named("grating", box(-9, 3.9, -3, 30, 4, 3)))))))
	grating := amble.DefaultSurface("grating")
	grating.OneWay = true
	expect.Must(s.AddSurface(grating))
	s.addLadder(vec(3, 4, 0))
	s.run(180, east)
	s.standsAt(4)
}
