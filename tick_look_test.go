package amble_test

import (
	"math"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/rotator"
)

func TestFrozenAxes(t *testing.T) {
	in := amble.Input{Look: rotator.FromDegrees(30, 50, 10)}
	for _, c := range []struct {
		look             amble.Values
		pitch, yaw, roll float64
	}{
		{amble.Values{}, 0, 50, 0},
		{amble.Values{"freeze": []string{"x", "y", "z"}, "freeze_euler": vec(5, 135, -7)}, 5, 135, -7},
		{amble.Values{"freeze": []string{"z"}}, 30, 50, 0},
		{amble.Values{"freeze": []string{}}, 30, 50, 10},
	} {
		anyUp(t, with(amble.Values{"look": c.look}), nil, func(t *testing.T, s *stage) {
			state := s.run(1, in)[0]
			expect.Near(t, "the body's error", state.Rotation().Inverse().Mul(s.tilt.Mul(geom.Euler(c.pitch, c.yaw, c.roll))).Angle(), 0, 0.01)
			expect.Near(t, "the look's error", state.LookRotation().Inverse().Mul(s.tilt.Mul(geom.Euler(30, 50, 10))).Angle(), 0, 0.01)
		})
	}
}

func TestLookSettingsFollowPresetsAndCommands(t *testing.T) {
	s := newStage(t, with(amble.Values{"state": []amble.Values{
		{"name": "scene", "look": amble.Values{"ignore_input": true}},
		{"name": "aim", "look": amble.Values{"min_pitch": -20, "max_pitch": 45, "offset": vec(0.2, 1.5, 0)}},
	}}))
	pitch := func(asked float64) float64 {
		got, _, _ := s.run(1, looking(90, asked))[0].Look.Degrees()
		return got
	}
	nearAngle(t, "pitch", pitch(120), 90)
	expect.OK(t, s.SetPreset(s.hero, "aim", true))
	nearAngle(t, "highest pitch", pitch(80), 45)
	nearAngle(t, "lowest pitch", pitch(-80), -20)
	expect.NearVec(t, "head", s.state().Head(), vec(0, 1.5, 0.2), skin)

	expect.OK(t, s.SetPreset(s.hero, "scene", true))
	nearAngle(t, "ignored yaw", s.run(1, looking(10, 0))[0].LookYaw(), 90)
	expect.OK(t, s.SetPreset(s.hero, "scene", false))
	def := expect.Must(s.CopyDef(s.hero))
	def.Look.Freeze, def.Look.FreezeEuler.Y = []amble.Axis{amble.AxisY}, 200
	expect.OK(t, s.Reconfigure(s.hero, def))
	state := s.run(1, looking(10, 0))[0]
	nearAngle(t, "look", state.LookYaw(), 10)
	nearAngle(t, "frozen yaw", state.Yaw, 200)
}

func TestALaggingViewCannotUndoAForcedLook(t *testing.T) {
	s := newStage(t, nimble())
	for range math.MaxUint16 { // so that the next one wraps
		expect.OK(t, s.ForceLook(s.hero, 0, 0))
	}
	view := looking(30, 0)
	view.LookVersion = s.state().LookVersion
	nearAngle(t, "before", s.run(1, view)[0].LookYaw(), 30)
	expect.OK(t, s.ForceLook(s.hero, 170, -10))
	nearAngle(t, "with the old version", s.run(5, view)[4].LookYaw(), 170)
	if view.LookVersion = s.state().LookVersion; view.LookVersion != 0 {
		t.Errorf("the version is %d", view.LookVersion)
	}
	nearAngle(t, "with the new", s.run(1, view)[0].LookYaw(), 30)
}

func TestAnAbilityOverridesTheLookAskedFor(t *testing.T) {
	s := newStage(t, withProbes(amble.Values{"look_yaw": rotator.Turn / 4}))
	nearAngle(t, "yaw", s.run(3, looking(10, 0))[2].Yaw, 100)
}

func TestSpawnHeading(t *testing.T) {
	s := emptyStage(t, floor)
	state := s.State(expect.Must(s.Spawn(nimble(), geom.Vec3{}, amble.WithHeading(-90))))
	if state.Yaw != 270 || state.LookYaw() != 270 || state.LookVersion != 1 || !state.Grounded {
		t.Errorf("spawned as %+v", state)
	}
}

func TestMovementTypes(t *testing.T) {
	// The look is east, the move back and to the right, and the aim to the left.
	in := looking(90, 0)
	in.Move, in.Aim = geom.Vec2{X: 0.6, Y: -0.8}, geom.Vec2{X: -1, Y: 1}
	for movement, want := range map[amble.Movement]struct {
		yaw, withoutAim float64
		move            geom.Vec3
	}{
		amble.Strafe:    {90, 90, vec(-0.8, 0, 0.6)},
		amble.Adventure: {233.13, 233.13, vec(-0.8, 0, 0.6)},
		amble.FreeLook:  {0, 0, vec(-0.8, 0, 0.6)},
		amble.TopDown:   {45, 233.13, vec(-0.8, 0, 0.6)},
		amble.SideView:  {0, 180, vec(0, 0, 0.6)},
	} {
		anyUp(t, with(amble.Values{"movement": movement}), nil, func(t *testing.T, s *stage) {
			state := s.run(1, in)[0]
			nearAngle(t, movement.String()+" yaw", state.Yaw, want.yaw)
			expect.NearVec(t, movement.String()+" move", s.from(state.Move), want.move, 1e-4)
			nearAngle(t, movement.String()+" yaw without an aim", s.run(1, amble.Input{Look: in.Look, Move: in.Move})[0].Yaw, want.withoutAim)
			nearAngle(t, movement.String()+" yaw at rest", s.run(1, looking(90, 0))[0].Yaw, want.withoutAim)
		})
	}
}

func TestATankTurnsAndDrivesWhereItFaces(t *testing.T) {
	anyUp(t, with(amble.Values{"movement": "tank", "turn_speed": 90}), nil, func(t *testing.T, s *stage) {
		nearAngle(t, "yaw", s.run(60, moving(1, 0))[59].Yaw, 90)
		in := looking(200, 0)
		in.Move.Y = 1
		s.run(60, in)
		expect.NearVec(t, "position", s.feet(), vec(5, 0, 0), skin)
	})
}

func TestTheBodyTurnsTheShortWayAtItsSpeed(t *testing.T) {
	s := newStage(t, with(amble.Values{"turn_speed": 90}))
	states := s.run(70, looking(280, 0))
	nearAngle(t, "half a second in", states[29].Yaw, 315)
	nearAngle(t, "at last", states[69].Yaw, 280)
}
