package locomotion_test

import (
	"math"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/locomotion"
	"pgregory.net/rapid"
)

const (
	disabled = locomotion.StateDisabled
	normal   = locomotion.StateNormal
	hover    = locomotion.StateHover
	selected = locomotion.StateSelect

	tick = 1.0 / 60
)

var nan = math.NaN()

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }
func stick(x, y float64) geom.Vec2  { return geom.Vec2{X: x, Y: y} }

func pose(position geom.Vec3, pitch, yaw float64) geom.Pose {
	return geom.Pose{Position: position, Rotation: geom.Euler(pitch, yaw, 0)}
}

// stage carries a test that is written for +Y up to another place and up.
type stage struct{ geom.Pose }

var flat = stage{pose(geom.Vec3{}, 0, 0)}

func onEveryStage(t *testing.T, test func(*testing.T, stage)) {
	for name, s := range map[string]stage{
		"flat":        flat,
		"tilted":      {geom.Pose{Position: vec(30, -7, 11), Rotation: geom.Euler(35, 70, -110)}},
		"upside down": {geom.Pose{Rotation: geom.Euler(0, 0, 180)}},
	} {
		t.Run(name, func(t *testing.T) { test(t, s) })
	}
}

func (s stage) point(x, y, z float64) geom.Vec3     { return s.ToWorld(vec(x, y, z)) }
func (s stage) direction(x, y, z float64) geom.Vec3 { return s.Rotation.Rotate(vec(x, y, z)) }
func (s stage) facing(pitch, yaw float64) geom.Quat { return s.Rotation.Mul(geom.Euler(pitch, yaw, 0)) }
func (s stage) turn(yaw float64) geom.Quat          { return geom.AxisAngle(s.direction(0, -1, 0), yaw) }

// player stands at the stage's origin and looks along -Z, hands at the height of 1 m.
func (s stage) player() locomotion.Player {
	hand := s.Mul(pose(vec(0, 1, 0), 0, 0))
	return locomotion.Player{
		Feet: s.Position, Up: s.Rotation.Up(),
		Head: s.Mul(pose(vec(0, 1.7, 0), 0, 0)), LeftHand: hand, RightHand: hand,
	}
}

func within(t rapid.TB, what string, got, want geom.Vec3, tolerance float64) {
	t.Helper()
	if !(got.Distance(want) <= tolerance) {
		t.Errorf("%s = %.6g, want %.6g", what, got, want)
	}
}

func near(t rapid.TB, what string, got, want geom.Vec3) {
	t.Helper()
	within(t, what, got, want, 1e-9)
}

func nearQuat(t rapid.TB, what string, got, want geom.Quat) {
	t.Helper()
	near(t, what+": forward", got.Forward(), want.Forward())
	near(t, what+": up", got.Up(), want.Up())
}

// only polls a broadcaster that should have exactly one event.
func only(t rapid.TB, broadcaster locomotion.Broadcaster, player locomotion.Player) locomotion.Event {
	t.Helper()
	events := broadcaster.Broadcast(nil, player)
	if len(events) != 1 {
		t.Fatalf("got %d events, want 1: %+v", len(events), events)
	}
	return events[0]
}

func silent(t rapid.TB, what string, broadcaster locomotion.Broadcaster) {
	t.Helper()
	if events := broadcaster.Broadcast(nil, flat.player()); len(events) != 0 {
		t.Errorf("%s: got %+v, want no event", what, events)
	}
}
