package anim_test

import (
	"fmt"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
)

func ExampleBlendSpace() {
	space, _ := anim.NewBlendSpace(anim.BlendCartesian, []geom.Vec2{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}})
	dots := anim.Dots(geom.Identity(), geom.Vec3{X: 0.3, Z: -0.7})
	fmt.Printf("%.2f\n", space.Weights(dots, nil))
	// Output: [0.23 0.23 0.00 0.54 0.00]
}

func ExampleSquashStretch() {
	model := loadBlob()
	body := anim.Body{Rotation: geom.Identity(), Up: geom.Vec3{Y: 1}, Move: geom.Vec3{Z: -1}, Grounded: true}
	const dt = 1. / 60

	rig, _ := anim.NewSquashStretch(model.Clips)
	tracker := anim.DefaultTracker()
	tracker.HalfLife = 0.08
	var pose anim.Pose
	var matrices, skinning []anim.Matrix

	for range 90 { // each frame
		parameters := tracker.Update(body, dt)
		rig.Update(parameters.Dots, dt, &pose)
		matrices = pose.ToModel(matrices)
		skinning = model.Parts[0].Skin.Matrices(matrices, skinning)
	}
	fmt.Printf("%.2f times as tall\n", pose.Joints()[0].Scale.Y)
	// Output: 1.32 times as tall
}

func ExampleAnimator() {
	skeleton := figure
	idle, walk, run, wave := slide(3, 0, 0).Clip, slide(1, 0, 1).Clip, slide(0.6, 0, 1).Clip, slide(1, 0, 1).Clip
	parameters, dt := anim.Parameters{Velocity: geom.Vec2{Y: 5.5}, Gait: anim.GaitMove}, 0.2
	var pose anim.Pose

	speeds, _ := anim.NewBlendSpace(anim.Blend1D, []geom.Vec2{{X: 4}, {X: 7}})
	upperBody, _ := skeleton.Mask("spine")
	animator, _ := anim.NewAnimator(skeleton,
		anim.Layer{Name: "legs", States: []anim.State{
			{Name: "idle", Motion: anim.Motion{Clip: idle}},
			{Name: "move", Motion: anim.Motion{Space: speeds, Input: "speed", Children: []anim.Motion{{Clip: walk}, {Clip: run}}}},
		}, Transitions: []anim.Transition{
			{To: "move", Fade: 0.1, When: func() bool { return parameters.Gait == anim.GaitMove }},
			{To: "idle", Fade: 0.3},
		}},
		anim.Layer{Name: "arms", Mask: upperBody, States: []anim.State{
			{Name: "none"},
			{Name: "wave", Motion: anim.Motion{Clip: wave}, Once: true, Then: "none", ThenFade: 0.2},
		}},
	)
	animator.Play("arms", "wave", 0.15)

	// Each frame:
	animator.SetInput("speed", geom.Vec2{X: parameters.Velocity.Len()})
	animator.Advance(dt)
	animator.Evaluate(&pose)

	state, phase, _ := animator.Playing("legs")
	fmt.Printf("%s at %.2f\n", state, phase)
	// Output: move at 0.25
}

func ExampleClip_BakeRoot() {
	roll := clip("roll", moves(hips, 1, geom.Vec3{Y: 1}, geom.Vec3{Y: 1, Z: -3}))

	track, inPlace, _ := roll.BakeRoot(anim.RootOptions{Joint: "hips", IgnoreYaw: true})
	move, _ := track.Delta(0.25, 0.75)

	fmt.Printf("%.1f m ahead, while %s plays in place\n", -move.Z, inPlace.Name())
	// Output: 1.5 m ahead, while roll plays in place
}

func ExampleSkeleton_RestPosition() {
	model := loadBlob()

	offset, _ := model.Skeleton.RestPosition("eyes")

	fmt.Printf("%.2f m high\n", offset.Y)
	// Output: 1.17 m high
}
