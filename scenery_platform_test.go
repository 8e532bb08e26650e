package amble_test

import (
	"math"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
)

var (
	deck     = box(-5, -0.2, -5, 5, 0, 5)
	farBelow = box(-900, -51, -900, 900, -50, 900)
)

func (s *stage) addPlatform(shape geom.Box, change func(*amble.PlatformDef)) amble.ID {
	def := amble.DefaultPlatform(levelOf(shape))
	change(&def)
	return expect.Must(s.AddPlatform(def))
}

// onDeck spawns the hero on a platform.
func onDeck(t *testing.T, def amble.CharacterDef, at geom.Vec3, change func(*amble.PlatformDef)) (*stage, amble.ID) {
	s := emptyStage(t, farBelow)
	id := s.addPlatform(deck, change)
	return s.spawn(def, at), id
}

func TestADeckCarriesItsRiderExactly(t *testing.T) {
	s, id := onDeck(t, nimble(), geom.Vec3{}, func(d *amble.PlatformDef) { d.Velocity, d.Swing = vec(2, 0, 0), vec(0, 2, 0) })
	gap := s.state().Position.Y
	for i, state := range s.idle(600) {
		seconds := float64(i+1) / 60
		expect.NearVec(t, "position", state.Position, vec(2*seconds, gap+2*math.Sin(math.Pi*seconds/2), 0), 1e-6)
		if !state.Grounded || state.Ground.Platform != id || state.Velocity != (geom.Vec3{}) {
			t.Fatalf("tick %d: %+v", i+1, state)
		}
	}
	expect.Near(t, "carried speed", s.state().Carried.X, 2, 1e-9)
}

func TestATurntableTurnsItsRider(t *testing.T) {
	s, _ := onDeck(t, nimble(), vec(3, 0, 0), func(d *amble.PlatformDef) { d.Spin = 90 })
	states := s.idle(1200)
	expect.NearVec(t, "position after a second", states[59].Position, vec(0, 0, 3), skin)
	expect.NearVec(t, "position after five turns", states[1199].Position, vec(3, 0, 0), skin)
	nearAngle(t, "body", states[59].Yaw, 90)
	nearAngle(t, "look", states[59].LookYaw(), 90)
	if states[1199].LookVersion != 0 {
		t.Error("riding fought the view for the look")
	}
}

func TestAJumpComesDownWhereItLeftTheDeck(t *testing.T) {
	for _, velocity := range []geom.Vec3{vec(4, 0, 0), vec(0, 3, 1), vec(0, -3, 1)} {
		s, _ := onDeck(t, nimble(), geom.Vec3{}, func(d *amble.PlatformDef) { d.Velocity = velocity })
		s.idle(29)
		s.run(1, acting(locomotion.ActionJump))
		states := s.idle(90)
		expect.Near(t, "height over the deck at the top", states[28].Position.Y-velocity.Y*59/60, 1.25, skin)
		expect.NearVec(t, "position", states[89].Position, velocity.Scale(2), skin)
		if lands := s.ticksWith("land"); len(lands) != 1 {
			t.Errorf("at %v: landed on ticks %v", velocity, lands)
		}
	}
}

func TestGameCodeMovesSwitchesAndRemovesPlatforms(t *testing.T) {
	for name, takeAway := range map[string]func(*stage, amble.ID) error{
		"removed":      func(s *stage, id amble.ID) error { return s.Remove(id) },
		"switched off": func(s *stage, id amble.ID) error { return s.EnablePlatform(id, false) },
	} {
		s, id := onDeck(t, nimble(), vec(1, 0, 0), func(*amble.PlatformDef) {})
		for i := 1.0; i <= 30; i++ {
			expect.OK(t, s.MovePlatform(id, geom.Pose{Position: vec(0, i/10, 0), Rotation: geom.Euler(0, 3*i, 0)}))
			s.idle(1)
		}
		expect.NearVec(t, "position", s.idle(5)[4].Position, vec(0, 3, 1), skin)
		expect.OK(t, takeAway(s, id))
		if state := s.idle(30)[29]; state.Grounded || state.Position.Y > 2 {
			t.Errorf("%s: still at %v", name, state.Position)
		}
	}
}

func TestAMovingWallPushesAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{3, 300} {
		s := newStage(t, nimble())
		s.addPlatform(box(-1.1, 0, -2, -1, 3, 2), func(d *amble.PlatformDef) { d.Velocity.X = speed })
		expect.Near(t, "x", s.idle(120)[119].Position.X, 2*speed-0.7, skin)
		s.wantEvent("crush")
	}
}

func TestACrushIsReportedAndForcesNobodyThrough(t *testing.T) {
	s := newStage(t, nimble(), box(1, 0, -9, 1.05, 9, 9))
	id := s.addPlatform(box(-9, -1, -9, -1, 9, 9), func(d *amble.PlatformDef) { d.Velocity.X = 1 })
	for _, state := range s.idle(100) {
		if state.Position.X > 0.701 || state.Position.Y < 0 {
			t.Fatalf("forced to %v", state.Position)
		}
	}
	if crushes := s.ticksWith("crush"); len(crushes) != 1 || s.events[len(s.events)-1].Other != id {
		t.Errorf("events: %v", s.events)
	}
}

func TestQueriesHitPlatformsAndCharacters(t *testing.T) {
	s := newStage(t, nimble(), box(9, 0, -1, 10, 3, 1))
	door := s.addPlatform(box(0, 0, -1, 1, 3, 1), func(d *amble.PlatformDef) {
		d.Pose = geom.Pose{Position: vec(5, 0, 0), Rotation: geom.Euler(0, 180, 0)}
	})
	for _, c := range []struct {
		from   float64
		filter level.Filter
		id     amble.ID
		x      float64
	}{
		{-3, level.Filter{Characters: true}, s.hero, -0.3},
		{-3, level.Filter{Characters: true, Ignore: s.hero}, door, 4},
		{-3, level.Filter{}, door, 4},
		{-3, level.Filter{Ignore: door}, 0, 9},
	} {
		hit, found := s.Cast(level.Sphere(vec(c.from, 1, 0), 0.1), vec(50, 0, 0), c.filter)
		if !found || hit.ID != c.id {
			t.Errorf("%+v hit %+v", c.filter, hit)
		}
		expect.NearVec(t, "point", hit.Point, vec(c.x, 1, 0), 1e-4)
		expect.NearVec(t, "normal", hit.Normal, vec(-1, 0, 0), 1e-4)
		expect.Near(t, "distance", hit.Distance, c.x-0.1-c.from, 1e-4)
	}
	seen := map[amble.ID]bool{}
	for _, hit := range s.Overlap(nil, level.Shape{A: vec(0, 1, 0), B: vec(4, 1, 0), Radius: 0.1}, level.Filter{Characters: true}) {
		seen[hit.ID] = true
	}
	if len(seen) != 2 || !seen[door] || !seen[s.hero] {
		t.Errorf("overlaps %v", seen)
	}
}
