package ability_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

var dashing = amble.Input{Pressed: amble.ButtonGame}

func TestADashCoversItsDistanceAndCoolsDown(t *testing.T) {
	anyUp(t, nimble(ability.DefaultDash()), floorWith(), func(t *testing.T, s *stage) {
		s.run(1, dashing)
		s.run(11, moving(1, 0)) // steering has no say
		expect.NearVec(t, "the position", s.feet(), vec(0, 0, -3), skin)
		s.run(31, dashing)
		s.wantEvent("stop:dash", 13)
		s.wantEvent("start:dash", 1, 43)
	})
}

func TestADashIsSetUpByDataAlone(t *testing.T) {
	for name, c := range map[string]struct {
		values amble.Values
		want   geom.Vec3
	}{
		"with the move": {amble.Values{}, vec(3, 0, 0)},
		"a backstep":    {amble.Values{"follow_move": false, "direction": []any{0, -5}, "speed": 5}, vec(0, 0, 1)},
	} {
		t.Run(name, func(t *testing.T) {
			def := nimble()
			c.values["type"], c.values["button"] = "dash", "run"
			expect.OK(t, def.Set(amble.Values{"ability": []any{c.values}, "untrusted": true}))
			s := newStage(t, def, floorWith())
			in := moving(0.3, 0)
			in.Held = amble.ButtonRun
			s.run(12, in)
			expect.NearVec(t, "the position", s.feet(), c.want, skin)
		})
	}
}

func TestADashEndsAtItsExitSpeed(t *testing.T) {
	def := nimble(ability.DefaultDash())
	def.Acceleration = 0
	s := newStage(t, def, floorWith())
	s.run(12, dashing)
	expect.Near(t, "the speed", s.speed(amble.Input{}), 4, 1e-6)
}

func TestAThinWallStopsTheFastestDash(t *testing.T) {
	dash := ability.DefaultDash()
	dash.Speed = 1e4
	s := newStage(t, nimble(dash), floorWith(box(-50, 0, -2.01, 50, 3, -2)))
	s.run(15, dashing)
	expect.Near(t, "z", s.feet().Z, -1.7, skin)
}

func TestAirDashesHoverAndComeBackOnLanding(t *testing.T) {
	dash := ability.DefaultDash()
	dash.Cooldown = 0
	anyUp(t, nimble(dash), floorWith(), func(t *testing.T, s *stage) {
		for range 2 {
			s.run(20, amble.Input{Held: amble.ButtonJump})
			height := s.feet().Y
			s.run(12, dashing)
			expect.Near(t, "the height", s.feet().Y, height, 1e-6)
			s.run(8, dashing)
			s.idle(40)
		}
		s.wantEvent("start:dash", 21, 101)
	})
}

func TestAJumpWaitsForTheDashToEnd(t *testing.T) {
	s := newStage(t, nimble(ability.DefaultDash()), floorWith())
	s.run(10, dashing)
	s.run(10, amble.Input{Held: amble.ButtonJump})
	s.wantEvent("jump", 14)
}

func TestADashToNowhereIsRefused(t *testing.T) {
	dash := ability.DefaultDash()
	dash.Direction = geom.Vec2{}
	refused(t, dash, "direction")
}

func TestATeleportEndsADash(t *testing.T) {
	s := newStage(t, nimble(ability.DefaultDash()), floorWith())
	s.start("dash")
	s.idle(3)
	expect.OK(t, s.Teleport(s.hero, vec(20, 0, 0)))
	s.idle(20)
	expect.NearVec(t, "the position", s.feet(), vec(20, 0, 0), skin)
}
