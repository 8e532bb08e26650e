package blob_test

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/blob"
	"github.com/amble/amble/internal/testing/expect"
)

var model = expect.Must(asset.Loader{FS: fstest.MapFS{"blob.glb": {Data: expect.Must(blob.GLB())}}}.LoadModel("blob.glb"))

// measure plays the rig for a while, and returns the box around the skinned mesh and where the eyes are.
func measure(rig *anim.SquashStretch, dots geom.Vec2, dt float64) (box geom.Box, eyes geom.Vec3) {
	var pose anim.Pose
	rig.Update(dots, dt, &pose)
	matrices := pose.ToModel(nil)
	eyes = matrices[expect.Must(model.Skeleton.Find("eyes"))].Origin
	box = geom.Box{Min: eyes, Max: eyes}
	for _, part := range model.Parts {
		for _, v := range part.Vertices(&pose, matrices, nil) {
			box = box.Union(geom.Box{Min: v, Max: v})
		}
	}
	return box, eyes
}

func TestItStretchesSquashesAndTwistsTheRightWay(t *testing.T) {
	rig := expect.Must(anim.NewSquashStretch(model.Clips))
	rest, eyes := measure(rig, geom.Vec2{}, 0)
	if math.Abs(rest.Min.Y) > 0.01 || math.Abs(rest.Max.Y-1.8) > 0.01 || eyes.Z > -0.3 {
		t.Errorf("at rest it fills %v with its eyes at %v, want 1.8 m tall and facing -Z", rest, eyes)
	}
	if box, _ := measure(rig, geom.Vec2{Y: 1}, 0); box.Max.Y < 2.1 || box.Size().X >= rest.Size().X {
		t.Errorf("going forward it fills %v, want it tall and thin", box)
	}
	if box, _ := measure(rig, geom.Vec2{Y: -1}, 0); box.Max.Y > 1.3 || box.Size().X <= rest.Size().X {
		t.Errorf("going backward it fills %v, want it short and wide", box)
	}
	for _, side := range []float64{-1, 1} {
		if _, eyes := measure(rig, geom.Vec2{X: side}, 0); eyes.X*side < 0.25 {
			t.Errorf("with dot right %v its eyes are at %v", side, eyes)
		}
	}
}

func TestInteractHopsOnTopOfASquashAndEnds(t *testing.T) {
	rig := expect.Must(anim.NewSquashStretch(model.Clips))
	for range 2 {
		rig.Interact()
		if box, _ := measure(rig, geom.Vec2{Y: -1}, 0.5); box.Min.Y < 0.1 || box.Size().Y > 1.6 {
			t.Errorf("half way through it fills %v, want it squashed and in the air", box)
		}
		if box, _ := measure(rig, geom.Vec2{}, 1); box.Min.Y > 0.01 {
			t.Errorf("afterwards it fills %v, want it on the ground", box)
		}
	}
}
