package anim_test

import (
	"math"
	"slices"
	"testing"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
)

var ups = []geom.Vec3{{Y: 1}, {Y: -1}, xyz(1, 2, -3).Unit()}

func standing(up geom.Vec3, heading float64) anim.Body {
	return anim.Body{Rotation: geom.Upright(up, heading), Up: up, Yaw: heading, Grounded: true}
}

func TestATwistBecomesAStretchAsTheBodyTurns(t *testing.T) {
	for _, up := range ups {
		_, east := geom.HeadingAxes(up, 0)
		for heading, want := range map[float64]geom.Vec2{0: {X: 1}, 45: xy(1, 1).Unit(), 90: {Y: 1}, 180: {X: -1}, 270: {Y: -1}} {
			near(t, "dots", anim.Dots(geom.Upright(up, heading), east), want)
		}
	}
}

func TestSpriteDots(t *testing.T) {
	near(t, "upright", anim.SpriteDots(xy(0, 2), xy(0.6, 0.8)), xy(0.6, 0.8))
	near(t, "top to the right", anim.SpriteDots(xy(1, 0), xy(0.6, 0.8)), xy(-0.8, 0.6))
}

func TestLocalVelocityIgnoresPitch(t *testing.T) {
	for _, up := range ups {
		for _, pitch := range []float64{0, 40, 90} {
			body, tracker := standing(up, 70), anim.DefaultTracker()
			body.Velocity = body.Rotation.Rotate(xyz(1, 2, -3))
			body.Rotation = body.Rotation.Mul(geom.Euler(pitch, 0, 0))
			got := tracker.Update(body, 0.1)
			near(t, "velocity", got.Velocity, xy(1, 3))
			near(t, "rise speed", got.RiseSpeed, 2)
		}
	}
}

func TestTurnRate(t *testing.T) {
	tracker := anim.DefaultTracker()
	near(t, "at first", tracker.Update(standing(ups[0], 355), 0.1).TurnRate, 0)
	near(t, "across north", tracker.Update(standing(ups[0], 5), 0.1).TurnRate, 100)
	near(t, "paused", tracker.Update(standing(ups[0], 5), 0).TurnRate, 100)
	carried := standing(ups[0], 25)
	carried.FrameYaw = 20
	near(t, "on a turntable", tracker.Update(carried, 0.1).TurnRate, 0)
}

func TestDampingIsTheSameAtAnyFrameRate(t *testing.T) {
	for _, frames := range []int{1, 7, 240} {
		body, tracker := standing(ups[0], 0), anim.DefaultTracker()
		tracker.HalfLife, body.Move = 0.5, xyz(math.NaN(), 0, 0)
		got := tracker.Update(body, math.Inf(1))
		body.Move = xyz(0, 0, -1)
		for range frames {
			got = tracker.Update(body, 1/float64(frames))
		}
		near(t, "after two half-lives", got.Dots, xy(0, 0.75))
	}
}

func TestGaits(t *testing.T) {
	push := xyz(0, 0, -1)
	tracker := anim.DefaultTracker()
	var got []string
	for _, body := range []anim.Body{
		{},                           // spawned just above the ground
		{Grounded: true, Move: push}, // against a wall
		{Grounded: true, Velocity: push},
		{Velocity: xyz(0, 3, 0)},
		{Velocity: xyz(0, -3, 0)},
		{Grounded: true}, {Grounded: true}, {Grounded: true},
	} {
		body.Rotation, body.Up = geom.Identity(), ups[0]
		got = append(got, tracker.Update(body, 0.08).Gait.String())
	}
	if want := []string{"fall", "idle", "move", "rise", "fall", "land", "land", "idle"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
