package anim_test

import (
	"testing"
	"testing/fstest"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/blob"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/view"
)

func loadBlob() *asset.Model {
	return expect.Must(asset.Loader{FS: fstest.MapFS{"blob.glb": {Data: expect.Must(blob.GLB())}}}.LoadModel("blob.glb"))
}

// frame returns a frame's work: a model's last three clips blended, and the first of
// them added on top at half weight, to model space.
func frame(t testing.TB, model *asset.Model) func() {
	clips := model.Clips[len(model.Clips)-3:]
	tree := anim.Motion{Space: expect.Must(anim.NewBlendSpace(anim.BlendCartesian, append(cross[:2:2], cross[3])))}
	for _, c := range clips {
		tree.Children = append(tree.Children, anim.Motion{Clip: c})
	}
	extra := only("extra", tree.Children[0])
	extra.Additive = true
	a := expect.Must(anim.NewAnimator(model.Skeleton, only("base", tree), extra))
	expect.OK(t, a.SetInput("", xy(0.5, 0.5)))
	expect.OK(t, a.SetWeight("extra", 0.5))
	var pose anim.Pose
	var matrices []anim.Matrix
	return func() {
		a.Advance(1. / 60)
		a.Evaluate(&pose)
		matrices = pose.ToModel(matrices)
	}
}

func TestAFrameDoesNotAllocate(t *testing.T) {
	model := loadBlob()
	blend, rig, tracker := frame(t, model), expect.Must(anim.NewSquashStretch(model.Clips)), anim.DefaultTracker()
	states := expect.Must(anim.NewAnimator(figure, anim.Layer{States: []anim.State{{Name: "a"}, {Name: "b", Motion: slide(1, 0, 1)}}}))
	var pose anim.Pose
	var matrices, skinning []anim.Matrix
	if allocations := testing.AllocsPerRun(100, func() {
		blend()
		expect.OK(t, states.Play("", "b", 1))
		states.Evaluate(&pose)
		rig.Interact()
		rig.Update(tracker.Update(standing(ups[0], 0), 0.1).Dots, 0.1, &pose)
		matrices = pose.ToModel(matrices)
		skinning = model.Parts[0].Skin.Matrices(matrices, skinning)
		corner.Delta(1, 3)
	}); allocations > 0 {
		t.Errorf("got %v allocations a frame", allocations)
	}
}

func BenchmarkFrame(b *testing.B) {
	run := func(b *testing.B, model *asset.Model) {
		step := frame(b, model)
		b.ReportAllocs()
		for b.Loop() {
			step()
		}
	}
	b.Run("blob", func(b *testing.B) { run(b, loadBlob()) })
	b.Run("Fox", func(b *testing.B) { run(b, expect.Must(asset.LoadModel(outside(b, "formats/Fox.glb")))) })
}

// heroFrame returns a frame's work for a hero that runs up and down stairs, waving and looking: from its stance to model space.
// The stances are those of a real world, whose tick is not counted.
func heroFrame(model *asset.Model) func() {
	r := newTrial(model, stairs(0.18), amble.DefaultCharacter(), nil)
	var stances []anim.Stance
	for frame := range 240 {
		expect.Must(r.loop.Frame(1./60, view.Sample{Move: xy(0, 1), Turn: xy(180*float64(frame%120/119), 0)}))
		stances = append(stances, r.loop.Stance(r.id))
	}
	r.hero.Look = &geom.Vec3{X: 3, Y: 3, Z: -5}
	frame, gesture := 0, r.hero.Gesture
	return func() {
		if frame++; frame%len(stances) == 1 {
			expect.Must(0, gesture("wave"))
		}
		r.hero.Update(stances[frame%len(stances)], 1./60, &r.pose)
		r.matrices = r.pose.ToModel(r.matrices)
	}
}

func TestAHerosFrameDoesNotAllocate(t *testing.T) {
	step := heroFrame(loadMannequin())
	expect.Equal(t, "allocations", testing.AllocsPerRun(1, func() {
		for range 300 {
			step()
		}
	}), 0)
}

func BenchmarkHero(b *testing.B) {
	run := func(b *testing.B, model *asset.Model) {
		step := heroFrame(model)
		b.ReportAllocs()
		for b.Loop() {
			step()
		}
	}
	b.Run("mannequin", func(b *testing.B) { run(b, loadMannequin()) })
	b.Run("robot", func(b *testing.B) { run(b, loadRobot(b)) })
}
