package amble_test

import (
	"math"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

func TestGaitsScaleASlideAndAnimationSeesIt(t *testing.T) {
	slide := amble.Input{Events: []locomotion.Event{locomotion.MoveAt(vec(3, 0, 0))}}
	for held, want := range map[amble.Buttons]float64{0: 3, amble.ButtonRun: 3 * 8. / 5, amble.ButtonCrouch | amble.ButtonRun: 3 * 2. / 5} {
		s := newStage(t, nimble(), box(4, 0, -1, 5, 2, 1))
		slide.Held = held
		expect.Near(t, "the speed", s.speed(slide), want, 1e-3)
		expect.NearVec(t, "the animation's velocity", s.state().Body().Velocity, vec(want, 0, 0), 0.01)
		expect.NearVec(t, "and its move", s.state().Body().Move, vec(1, 0, 0), 0.01)
		expect.NearVec(t, "once let go", s.idle(1)[0].Body().Velocity, geom.Vec3{}, 0)
		expect.NearVec(t, "against a wall", s.run(240, slide)[239].Body().Velocity, geom.Vec3{}, 0)
	}
}

func TestAnAbsoluteTurnFacesTheBody(t *testing.T) {
	for _, untrusted := range []bool{false, true} {
		def := nimble()
		def.Movement, def.Untrusted, def.Limits.Locomotion = amble.Adventure, untrusted, true
		s := newStage(t, def)
		s.run(2, amble.Input{Move: geom.Vec2{X: 1}})
		s.send(locomotion.TurnTo(geom.Euler(0, 180, 0)))
		nearAngle(t, "the body", s.idle(2)[1].Yaw, 180)
	}
}

func TestARotationThatIsSetStays(t *testing.T) {
	for _, movement := range []amble.Movement{amble.Strafe, amble.Adventure} {
		for _, freeze := range [][]amble.Axis{{amble.AxisX, amble.AxisZ}, {amble.AxisY}, {}} {
			def := nimble()
			def.Movement, def.Look.Freeze, def.Look.FreezeEuler = movement, freeze, vec(5, 10, 15)
			anyUp(t, def, nil, func(t *testing.T, s *stage) {
				expect.OK(t, s.SetRotation(s.hero, rotator.FromDegrees(30, 200, -40)))
				for _, state := range append([]amble.State{s.state()}, s.idle(3)...) {
					nearAngle(t, "pitch", state.Pitch, 30)
					nearAngle(t, "yaw", state.Yaw, 200)
					nearAngle(t, "roll", state.Roll, -40)
				}
			})
		}
	}
}

func TestRespawn(t *testing.T) {
	def := nimble()
	def.Movement = amble.Adventure
	anyUp(t, def, nil, func(t *testing.T, s *stage) {
		expect.OK(t, s.SetRotation(s.hero, rotator.FromDegrees(30, 200, -40)))
		s.run(3, amble.Input{Held: amble.ButtonJump | amble.ButtonRun, Move: geom.Vec2{X: 1}})
		expect.OK(t, s.Respawn(s.hero, s.at(7, 0, 2), 90))
		expect.Equal(t, "jumping", s.AbilityActive(s.hero, "jump"), false)
		expect.Equal(t, "running", s.AbilityActive(s.hero, "run"), true)
		for _, state := range append([]amble.State{s.state()}, s.run(3, looking(10, 50))...) { // a stale look
			expect.NearVec(t, "the feet", s.from(state.Position), vec(7, 0, 2), skin)
			expect.NearVec(t, "the body", s.from(state.Rotation().Forward()), vec(1, 0, 0), 1e-3)
			expect.NearVec(t, "the look", s.from(state.LookRotation().Forward()), vec(1, 0, 0), 1e-3)
		}
		expect.Error(t, s.Respawn(s.hero, geom.Vec3{}, math.NaN()), "yaw")
	})
}
