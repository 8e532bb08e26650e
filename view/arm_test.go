package view_test

import (
	"testing"

	"pgregory.net/rapid"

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
