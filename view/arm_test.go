package view_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/referee"
	"github.com/amble/amble/level"
	"github.com/amble/amble/view"
)

func TestTheArmStopsAtAWallAtOnceAndEasesOut(t *testing.T) {
	wall := expect.Must(level.New(box(-5, -5, 2.2, 5, 5, 2.21)))
	for _, frames := range []int{1, 30} {
		arm, eyes := view.DefaultArm(), geom.Pose{Rotation: geom.Identity()}
		expect.Near(t, "the length at the wall", arm.Place(wall, eyes, 0.001).Position.Z, 2, 1e-6)
		eyes.Rotation = geom.Euler(0, 180, 0)
		var camera geom.Pose
		for range frames {
			camera = arm.Place(wall, eyes, arm.HalfLife/float64(frames))
		}
		expect.NearVec(t, "the camera a half-life later", camera.Position, vec(0, 0, -3), 1e-6)
	}
}

func TestTheArmSwingsOverACharacterWithItsBackToAWall(t *testing.T) {
	wall, arm := expect.Must(level.New(box(-9, -9, 0.3, 9, 9, 1))), view.DefaultArm()
	var last geom.Pose
	for frame := range 241 { // It backs up to the wall, and walks off again.
		eyes := geom.Pose{Position: vec(0, 0, -math.Abs(float64(frame-120))/30), Rotation: geom.Identity()}
		camera := arm.Place(wall, eyes, 1./60)
		toEyes := eyes.Position.Sub(camera.Position)
		if toEyes.Len() < arm.MinLength-1e-9 || frame > 0 && camera.Position.Distance(last.Position) > 0.3 {
			t.Fatalf("on frame %d the camera went from %v to %v", frame, last.Position, camera.Position)
		}
		expect.NearVec(t, "the way to the eyes", toEyes.Unit(), camera.Rotation.Forward(), 1e-9)
		if last = camera; frame == 120 {
			expect.Near(t, "the height at the wall", camera.Position.Y, 1, 0.02)
		}
	}
	expect.Near(t, "the swing that is left", last.Rotation.Angle(), 0, 0.5)
}

func TestASidewaysSwingKeepsTheHorizonLevel(t *testing.T) {
	for _, up := range []geom.Vec3{{Y: 1}, {Z: 1}} {
		tilt := geom.Between(vec(0, 1, 0), up)
		porch := box(-9, -9, 0.3, 9, 9, 1)
		porch.Append(box(-9, 0.4, -9, 9, 1, 9))
		for i, v := range porch.Vertices {
			porch.Vertices[i] = tilt.Rotate(v)
		}
		settings := amble.DefaultSettings()
		settings.Gravity = up.Scale(-10)
		arm := view.DefaultArm()
		arm.MinLength = 0.9
		world := expect.Must(amble.NewWorld(expect.Must(level.New(porch)), settings))
		camera := arm.Place(world, geom.Pose{Rotation: tilt.Mul(geom.Euler(-20, 0, 0))}, 0)
		expect.Near(t, "the way to the side", math.Abs(camera.Position.X), 0.89, 0.05)
		expect.NearVec(t, "the way to the eyes", camera.Position.Unit().Scale(-1), camera.Rotation.Forward(), 1e-9)
		expect.Near(t, "the tilt", camera.Rotation.Rotate(vec(1, 0, 0)).Dot(up), 0, 1e-9)
	}
}

func TestTheArmOfASmallCharacterRunsAlongTheFloor(t *testing.T) {
	floor, arm := expect.Must(level.New(box(-9, -1, -9, 9, -0.1, 9))), view.DefaultArm()
	arm.MinLength = 0
	expect.Near(t, "the length", arm.Place(floor, geom.Pose{Rotation: geom.Euler(0.1, 0, 0)}, 1).Position.Z, 4, 0.01)
}

func TestTheArmNeverLosesSightOfTheEyes(t *testing.T) {
	room := box(-3, -1.65, -3, 3, 0.5, 3)
	room.Append(box(0.5, -2, 0.5, 0.6, 2, 0.6))
	lvl := expect.Must(level.New(room))
	rapid.Check(t, func(t *rapid.T) {
		arm := view.DefaultArm()
		arm.Offset.X = rapid.Float64Range(-1, 1).Draw(t, "shoulder")
		for range 10 {
			look := geom.Euler(rapid.Float64Range(-90, 90).Draw(t, "pitch"), rapid.Float64Range(0, 360).Draw(t, "yaw"), 0)
			camera := arm.Place(lvl, geom.Pose{Rotation: look}, 0.1)
			if gap := referee.Distance(room, geom.Vec3{}, camera.Position, 1); gap < arm.Radius-0.001 {
				t.Fatalf("the line of sight to %v passes within %v m of a wall", camera.Position, gap)
			}
		}
	})
}
