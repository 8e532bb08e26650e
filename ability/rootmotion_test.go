package ability_test

import (
	"math"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

const rootMotion = "root_motion"

// curve plays a quarter circle of radius 2 to the right in one second.
func curve() *ability.RootMotion {
	r := ability.DefaultRootMotion()
	r.Track.Duration = 1
	for yaw := 0.0; yaw <= 90; yaw += 3 {
		sin, cos := geom.SinCosDegrees(yaw)
		r.Track.Positions, r.Track.Yaws = append(r.Track.Positions, vec(2-2*cos, 0, -2*sin)), append(r.Track.Yaws, yaw)
	}
	return r
}

// through plays a path without turning, at one second a leg.
func through(points ...geom.Vec3) *ability.RootMotion {
	r := ability.DefaultRootMotion()
	r.Track = anim.RootTrack{Duration: float64(len(points) - 1), Positions: points, Yaws: make([]float64, len(points))}
	return r
}

func TestRootMotionMovesAndTurnsInPlaceOfInput(t *testing.T) {
	for _, movement := range []amble.Movement{amble.Strafe, amble.Adventure, amble.FreeLook, amble.Tank} {
		def := nimble(curve())
		def.Movement, def.TurnSpeed, def.Acceleration = movement, 1, 1
		anyUp(t, def, floorWith(), func(t *testing.T, s *stage) {
			s.start(rootMotion)
			s.run(rate, moving(-1, -1))
			s.faces(90)
			expect.NearVec(t, "the position", s.feet(), vec(2, 0, -2), skin)
			s.idle(1)
			s.wantEvent("stop:"+rootMotion, rate+1)
		})
	}
}

func TestALoopingTrackGoesRound(t *testing.T) {
	r := curve()
	r.Start, r.Track.Loop, r.Rate, r.Scale = amble.CueAutomatic, true, 2, 3
	s := newStage(t, nimble(r), floorWith())
	s.idle(rate)
	s.faces(180)
	expect.NearVec(t, "the far side", s.feet(), vec(12, 0, 0), skin)
	s.idle(rate)
	expect.NearVec(t, "the start", s.feet(), geom.Vec3{}, skin)
}

func TestPositionAndRotationSwitchOffApart(t *testing.T) {
	r := curve()
	r.Start, r.Position = amble.CueAutomatic, false
	s := newStage(t, nimble(r), floorWith())
	s.run(rate, moving(0, 1))
	s.faces(90)
	expect.NearVec(t, "the position by input", s.feet(), vec(0, 0, -5), skin)

	r = through(geom.Vec3{}, vec(0, 0, -2))
	r.Start, r.Rotation = amble.CueAutomatic, false
	s = newStage(t, nimble(r), floorWith())
	s.run(rate, looking(90, 0))
	s.faces(90)
	expect.NearVec(t, "the steered position", s.feet(), vec(2, 0, 0), 0.05)
}

func TestRootMotionCollidesAndFalls(t *testing.T) {
	s := newStage(t, nimble(through(geom.Vec3{}, vec(0, 0, -8))), floorWith(box(-5, 0, -3.01, 5, 9, -3)))
	expect.OK(t, s.Teleport(s.hero, vec(0, 2, 0)))
	s.start(rootMotion)
	s.idle(rate)
	expect.NearVec(t, "the position", s.feet(), vec(0, 0, -2.7), skin)
}

func TestARisingTrackClimbs(t *testing.T) {
	climb := through(geom.Vec3{}, vec(0, 1.55, 0), vec(0, 1.55, -1))
	anyUp(t, nimble(climb), floorWith(box(-5, 0, -5, 5, 1.5, -0.4)), func(t *testing.T, s *stage) {
		s.start(rootMotion)
		s.idle(rate + rate/2)
		expect.NearVec(t, "the position on the way", s.feet(), vec(0, 1.55, -0.5), skin)
		s.idle(rate)
		expect.NearVec(t, "the position on top", s.feet(), vec(0, 1.5, -1), skin)
	})
}

func TestTheGridQuantisesRootMotion(t *testing.T) {
	anyUp(t, nimble(curve(), grid(90, 0)), floorWith(), func(t *testing.T, s *stage) {
		s.start(rootMotion)
		s.idle(29)
		s.faces(0)
		expect.Near(t, "x", s.feet().X, 0, 0.05)
		s.idle(2)
		s.faces(90)
		s.wantActive(restrictRotation, true)
		s.wantEvent(ability.HeadingChanged, 1, 30)
	})
}

func TestATurningPlatformTurnsRootMotion(t *testing.T) {
	s := newStage(t, nimble(through(geom.Vec3{}, vec(0, 0, -2))), level.Mesh{})
	disc := amble.DefaultPlatform(expect.Must(level.New(box(-5, -1, -5, 5, 0, 5))))
	disc.Spin = 90
	expect.Must(s.AddPlatform(disc))
	expect.OK(t, s.Teleport(s.hero, geom.Vec3{}))
	s.start(rootMotion)
	s.idle(rate)
	s.faces(90)
	expect.NearVec(t, "the position", s.feet(), vec(2, 0, 0), skin)
}

func TestABadTrackIsRefused(t *testing.T) {
	refused(t, ability.DefaultRootMotion(), "track: duration")
	refused(t, through(geom.Vec3{}, vec(math.NaN(), 0, 0)), "positions")
}

func TestAnAbsurdTrackLeavesTheStateFinite(t *testing.T) {
	r := through(geom.Vec3{}, vec(1e12, 1e12, 0))
	r.Start, r.Track.Loop, r.Track.Duration, r.Track.Yaws[1] = amble.CueAutomatic, true, 1e-300, 1e12
	s := newStage(t, nimble(r), floorWith())
	s.idle(5)
	if state := s.state(); !state.Position.IsFinite() || !state.Rotation().IsFinite() {
		t.Errorf("the state is %+v", state)
	}
}
