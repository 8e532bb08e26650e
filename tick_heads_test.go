package amble_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ambletest"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

func carrier() amble.CharacterDef {
	return with(amble.Values{"solid": true, "carries": true, "acceleration": 20})
}

// stack drops two riders on the hero, the upper one first so that it has the lesser ID.
func stack(s *stage) (lower, upper amble.ID) {
	upper = expect.Must(s.Spawn(carrier(), s.at(0.2, 4.5, 0)))
	lower = expect.Must(s.Spawn(carrier(), s.at(0.1, 2, 0)))
	s.idle(60)
	return lower, upper
}

func TestAStackRidesOnWhoeverWalksJumpsAndCrouches(t *testing.T) {
	anyUp(t, carrier(), []geom.Box{box(2, 0, -9, 4, 0.25, 9)}, func(t *testing.T, s *stage) {
		lower, upper := stack(s)
		s.events = nil
		rewinder := expect.Must(ambletest.NewRewinder(s.World, 3))
		for _, in := range []amble.Input{moving(1, 0), {Move: geom.Vec2{X: 1}, Held: amble.ButtonJump}, moving(-1, 1), holding(amble.ButtonCrouch), {}} {
			for range 40 {
				head := s.from(s.run(1, in)[0].Position).Add(vec(0, s.state().Height, 0))
				expect.OK(t, rewinder.Check())
				expect.NearVec(t, "the lower rider", s.from(s.State(lower).Position), head.Add(vec(0.1, 0.004, 0)), 1e-6)
				expect.NearVec(t, "the upper rider", s.from(s.State(upper).Position), head.Add(vec(0.2, 1.808, 0)), 1e-6)
				if !s.State(upper).Grounded || s.State(upper).Ground.Platform != lower || t.Failed() {
					t.Fatalf("on tick %d the upper rider is on %+v", s.Tick(), s.State(upper).Ground)
				}
			}
		}
		if landings := s.ticksWith("land"); len(landings) != 1 {
			t.Errorf("landings on ticks %v, want the hero's alone", landings)
		}
	})
}

func TestARiderJumpsInPlaceOnAWalkingHeadAndStepsOff(t *testing.T) {
	s, _ := onDeck(t, carrier(), geom.Vec3{}, func(d *amble.PlatformDef) {
		d.Shape, d.Velocity = levelOf(box(-50, -1, -50, 50, 0, 50)), vec(3, 2, 0)
	})
	rider := expect.Must(s.Spawn(carrier(), vec(0, 1.81, 0)))
	s.idle(30)
	s.run(30, moving(1, 0))
	offset := func() geom.Vec3 { return s.State(rider).Position.Sub(s.state().Position) }
	before, highest := offset(), 0.0
	for range 80 {
		expect.OK(t, s.SetInput(rider, holding(amble.ButtonJump)))
		s.run(1, moving(1, 0))
		highest = max(highest, offset().Y-before.Y)
	}
	expect.Near(t, "the jump's height", highest, 1.25, 0.03)
	expect.NearVec(t, "where it came down", offset(), before, 1e-6)
	for range 90 {
		expect.OK(t, s.SetInput(rider, moving(0, 1)))
		s.idle(1)
	}
	expect.Near(t, "its height over the deck", offset().Y, 0, 1e-6)
}

func TestARiderIsLeftBehindByALintelAndByATeleport(t *testing.T) {
	s := newStage(t, carrier(), box(2, 2, -9, 3, 9, 9))
	lower, upper := stack(s)
	s.run(120, moving(1, 0))
	if at := s.State(lower).Position; at.X > 3 || at.Y > skin || s.feet().X < 8 {
		t.Errorf("the rider is at %v and the hero at %v", at, s.feet())
	}
	expect.OK(t, s.Teleport(lower, vec(-20, 0, 0)))
	s.idle(90)
	if at := s.State(upper).Position; at.X < 0 || at.Y > skin {
		t.Errorf("the upper rider is at %v", at)
	}
}
