package anim_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

func sample(c *anim.Clip, time float64) *anim.Pose {
	var pose anim.Pose
	c.Sample(time, &pose)
	return &pose
}

func TestInterpolations(t *testing.T) {
	times := []float64{1, 3, 4}
	for _, c := range []struct {
		interpolation anim.Interpolation
		smiles        []float64
		want          map[float64]float64
	}{
		{anim.InterpolationStep, []float64{5, 7, 6}, map[float64]float64{0: 5, 2.9: 5, 3: 7, 4: 6, 9: 6, math.NaN(): 5}},
		{anim.InterpolationLinear, []float64{5, 7, 6}, map[float64]float64{0: 5, 1.5: 5.5, 3.25: 6.75, 9: 6}},
		// A spline with the slopes of a cubic is that cubic.
		{anim.InterpolationCubicSpline, []float64{3, 1, 3, 27, 27, 27, 48, 64, 48}, map[float64]float64{0: 1, 1.5: 3.375, 3.5: 42.875, 9: 64}},
	} {
		channel := anim.Channel{Joint: head, Property: anim.PropertyMorphs, Interpolation: c.interpolation, Times: times}
		for _, smile := range c.smiles {
			channel.Values = append(channel.Values, smile, -smile)
		}
		for time, want := range c.want {
			if got := sample(clip("", channel), time).Morphs(head); !(gap(got, []float64{want, -want}) < 1e-12) {
				t.Errorf("interpolation %d at %v: got %v, want %v", c.interpolation, time, got, want)
			}
		}
	}
}

var rotations = rapid.Custom(func(t *rapid.T) geom.Quat {
	angle := rapid.Float64Range(-360, 360)
	return geom.Euler(angle.Draw(t, "pitch"), angle.Draw(t, "yaw"), angle.Draw(t, "roll"))
})

func TestRotationsTakeTheShortArcAtAnEvenRate(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		from, to, share := rotations.Draw(r, "from"), rotations.Draw(r, "to"), rapid.Float64Range(0, 1).Draw(r, "share")
		if math.Abs(from.Dot(to)) > 1e-9 { // A half turn has two short arcs.
			near(t, "rotation", sample(clip("", turns(leg, 1, from, to)), share).Joints()[leg].Rotation, from.Slerp(to, share))
		}
	})
}

func TestStillPosesHaveNoDuration(t *testing.T) {
	still := moves(hips, 0, xyz(1, 2, 3))
	still.Times[0] = 1. / 24
	c := clip("", still)
	near(t, "duration", c.Duration(), 0)
	near(t, "hips", sample(c, 5).Joints()[hips].Position, xyz(1, 2, 3))
	near(t, "spine, at rest", sample(c, 5).Joints()[spine].Position, xyz(0, 0.25, 0))
}

func TestBadClips(t *testing.T) {
	for want, c := range map[string]anim.Channel{
		"joints[9] does not exist":     {Joint: 9},
		"unknown property":             {Property: 9},
		"it has no keys":               {},
		"values has 2 entries, want 3": {Times: []float64{0}, Values: []float64{1, 2}},
		"times[1]":                     {Times: []float64{1, 0}, Values: make([]float64, 6)},
		"values[2] is not finite":      moves(hips, 0, xyz(0, 0, math.NaN())),
	} {
		_, err := anim.NewClip(figure, "walk", []anim.Channel{c})
		expect.Error(t, err, `clip "walk": channels[0]: `+want)
	}
}

func TestModelSpaceAndSkinning(t *testing.T) {
	parent := anim.Transform{Position: xyz(0, 1, 0), Rotation: yaw(90), Scale: xyz(1, 1, 2)}
	skeleton := expect.Must(anim.NewSkeleton([]anim.Joint{
		{Name: "eyes", Parent: 1, Rest: at(xyz(0, 0.5, -1))},
		{Name: "body", Parent: -1, Rest: parent},
	}))
	near(t, "rest position", expect.Must(skeleton.RestPosition("eyes")), xyz(2, 1.5, 0))
	model := skeleton.RestPose().ToModel(nil)
	near(t, "model space", model[0].Origin, xyz(2, 1.5, 0))
	skin := anim.Skin{Bones: []anim.Bone{{Joint: 0, InverseBind: at(xyz(0, -3, 0)).Matrix()}}}
	matrix := skin.Matrices(model, nil)[0]
	near(t, "skinned vertex", matrix.Point(xyz(1, 3, 0)), xyz(2, 1.5, 1))
	if got := matrix.Float32(); got[12] != 2 || got[13] != -1.5 || got[15] != 1 {
		t.Errorf("got a last column of %v", got[12:])
	}
}

func TestMatricesSplitIntoTheirParts(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		scale := rapid.SampledFrom([]geom.Vec3{xyz(1, 1, 1), xyz(0.01, 2, 3), xyz(1, -2, 3), xyz(2, 0, 1)}).Draw(r, "scale")
		m := anim.Transform{Position: xyz(1, 2, 3), Rotation: rotations.Draw(r, "rotation"), Scale: scale}.Matrix()
		near(t, "point", m.Transform().Matrix().Point(xyz(3, -5, 7)), m.Point(xyz(3, -5, 7)))
	})
}

func TestBadSkeletons(t *testing.T) {
	rest := anim.Identity()
	for want, joints := range map[string][]anim.Joint{
		"its own ancestor":          {{Parent: 1, Rest: rest}, {Parent: 0, Rest: rest}},
		"joints[4], does not exist": {{Parent: 4, Rest: rest}},
		"start from Identity":       {{Parent: -1}},
		"is not finite":             {{Parent: -1, Rest: at(xyz(math.Inf(1), 0, 0))}},
	} {
		_, err := anim.NewSkeleton(joints)
		expect.Error(t, err, want)
	}
	_, err := figure.RestPosition("tail")
	expect.Error(t, err, `no joint named "tail"`)
}
