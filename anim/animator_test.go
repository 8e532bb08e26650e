package anim_test

import (
	"testing"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

var zeroToOne = expect.Must(anim.NewBlendSpace(anim.Blend1D, []geom.Vec2{{}, {X: 1}}))

// slide moves the hips along X through some keys.
func slide(duration float64, keys ...float64) anim.Motion {
	var positions []geom.Vec3
	for _, x := range keys {
		positions = append(positions, xyz(x, 0, 0))
	}
	return anim.Motion{Clip: clip("slide", moves(hips, duration, positions...))}
}

func between(input string, a, b anim.Motion) anim.Motion {
	return anim.Motion{Space: zeroToOne, Input: input, Children: []anim.Motion{a, b}}
}

func only(name string, motion anim.Motion) anim.Layer {
	return anim.Layer{Name: name, States: []anim.State{{Motion: motion}}}
}

func after(a *anim.Animator, dt float64) *anim.Pose {
	var pose anim.Pose
	a.Advance(dt)
	a.Evaluate(&pose)
	return &pose
}

func hipsAfter(a *anim.Animator, dt float64) float64 { return after(a, dt).Joints()[hips].Position.X }

func TestNestedTreesMultiplyWeights(t *testing.T) {
	a := expect.Must(anim.NewAnimator(figure, only("", between("outer", slide(0, 1), between("inner", slide(0, 10), slide(0, 100))))))
	expect.OK(t, a.SetInput("outer", xy(0.5, 0)))
	expect.OK(t, a.SetInput("inner", xy(0.2, 0)))
	near(t, "hips", hipsAfter(a, 1), 0.5+4+10)
}

func TestClipsShareOnePhase(t *testing.T) {
	fast := slide(6, 0, 1)
	fast.Speed = 2
	a := expect.Must(anim.NewAnimator(figure, only("", between("pace", slide(1, 0, 1), fast))))
	expect.OK(t, a.SetInput("pace", xy(0.5, 0)))
	near(t, "a quarter of 2 s", hipsAfter(a, 0.5), 0.25)
	expect.OK(t, a.SetInput("pace", xy(1, 0)))
	near(t, "the same phase in the long clip", hipsAfter(a, 0), 0.25)
	near(t, "two passes and a half later", hipsAfter(a, 7.5), 0.75)

	a = expect.Must(anim.NewAnimator(figure, only("", between("pace", slide(0, 0), slide(1, 0, 1)))))
	expect.OK(t, a.SetInput("pace", xy(0.5, 0)))
	near(t, "not hurried by a still pose", hipsAfter(a, 0.4), 0.2)
}

func TestRotationsBlendTheShortWay(t *testing.T) {
	left, right := anim.Motion{Clip: clip("", turns(hips, 0, yaw(-170)))}, anim.Motion{Clip: clip("", turns(hips, 0, yaw(170)))}
	a := expect.Must(anim.NewAnimator(figure, only("", between("", left, right))))
	expect.OK(t, a.SetInput("", xy(0.5, 0)))
	near(t, "hips", after(a, 0).Joints()[hips].Rotation, yaw(180))
}

func TestCrossFades(t *testing.T) {
	a := expect.Must(anim.NewAnimator(figure, anim.Layer{Name: "base", States: []anim.State{
		{Name: "a", Motion: slide(0, 0)}, {Name: "b", Motion: slide(0, 8)}, {Name: "c", Motion: slide(0, 100)},
	}}))
	for _, want := range []float64{2, 4} {
		expect.OK(t, a.Play("base", "b", 1))
		near(t, "asked for on every frame", hipsAfter(a, 0.25), want)
	}
	expect.OK(t, a.Play("base", "c", 2))
	near(t, "interrupted", hipsAfter(a, 0), 4)
	near(t, "half way on", hipsAfter(a, 1), 52)
	near(t, "past the end", hipsAfter(a, 9), 100)
	expect.OK(t, a.Play("base", "a", 0))
	near(t, "cut", hipsAfter(a, 0), 0)
}

func TestStatesThatPlayOnce(t *testing.T) {
	for _, frames := range []int{1, 9} {
		a := expect.Must(anim.NewAnimator(figure, anim.Layer{States: []anim.State{
			{Name: "jump", Motion: slide(1, 0, 4), Once: true, Then: "fall", ThenFade: 1},
			{Name: "fall", Motion: slide(1, 10, 20), Once: true},
		}}))
		for range frames {
			a.Advance(1.5 / float64(frames))
		}
		near(t, "half faded", hipsAfter(a, 0), (4+15)/2.)
		near(t, "held", hipsAfter(a, 5), 20)
		if state, phase, _ := a.Playing(""); state != "fall" || phase != 1 {
			t.Errorf("got %s at %v", state, phase)
		}
		expect.OK(t, a.SetPhase("", 0))
		near(t, "restarted", hipsAfter(a, 0.1), 11)
	}
}

func smiles(weight float64) anim.Channel {
	return anim.Channel{Joint: head, Property: anim.PropertyMorphs, Times: []float64{0}, Values: []float64{weight, 0.5}}
}

func TestOverrideLayer(t *testing.T) {
	base := clip("", turns(spine, 0, yaw(20)), turns(leg, 0, yaw(20)), moves(head, 0, xyz(1, 1, 1)))
	upper := only("upper", anim.Motion{Clip: clip("", turns(spine, 0, yaw(80)), turns(leg, 0, yaw(80)), smiles(1))})
	upper.Mask = expect.Must(figure.Mask("spine"))
	a := expect.Must(anim.NewAnimator(figure, only("base", anim.Motion{Clip: base}), upper))
	expect.OK(t, a.SetWeight("upper", 0.5))
	pose := after(a, 0)
	near(t, "in the mask", pose.Joints()[spine].Rotation, yaw(50))
	near(t, "outside it", pose.Joints()[leg].Rotation, yaw(20))
	near(t, "without a channel", pose.Joints()[head].Position, xyz(1, 1, 1))
	near(t, "morph of a descendant", pose.Morphs(head)[0], 0.5)
}

func TestAdditiveLayer(t *testing.T) {
	nod := func(degrees float64) geom.Quat { return geom.Euler(degrees, 0, 0) }
	base := only("base", anim.Motion{Clip: clip("", turns(head, 0, yaw(90)), moves(hips, 0, xyz(5, 0, 0)), smiles(0.25))})
	extra := only("extra", anim.Motion{Clip: clip("", turns(head, 1, nod(10), nod(50)), moves(hips, 1, xyz(0, 2, 0), xyz(0, 4, 0)), smiles(0.5))})
	extra.Additive = true
	for _, c := range []struct {
		reference        *anim.Pose
		weight           float64
		nod, lift, smile float64
	}{
		{nil, 1, 20, 1, 0.25},
		{figure.RestPose(), 1, 30, 2, 0.75},
		{figure.RestPose(), 0.5, 15, 1, 0.5},
		{figure.RestPose(), -3, 0, 0, 0.25},
	} {
		extra.Reference = c.reference
		a := expect.Must(anim.NewAnimator(figure, base, extra))
		expect.OK(t, a.SetWeight("extra", c.weight))
		pose := after(a, 0.5)
		near(t, "head", pose.Joints()[head].Rotation, yaw(90).Mul(nod(c.nod)))
		near(t, "hips", pose.Joints()[hips].Position, xyz(5, c.lift, 0))
		near(t, "scale", pose.Joints()[hips].Scale, xyz(1, 1, 1))
		near(t, "smile", pose.Morphs(head)[0], c.smile)
	}
}

func TestAStillPoseAddsItsDifferenceFromRest(t *testing.T) {
	lean := only("lean", anim.Motion{Clip: clip("", turns(spine, 0, yaw(30)))})
	lean.Additive = true
	a := expect.Must(anim.NewAnimator(figure, only("base", anim.Motion{Clip: clip("", turns(spine, 0, yaw(20)))}), lean))
	near(t, "spine", after(a, 0).Joints()[spine].Rotation, yaw(50))
}

func TestBadAnimators(t *testing.T) {
	stranger := expect.Must(anim.NewClip(expect.Must(anim.NewSkeleton(nil)), "walk", nil))
	endless := between("", anim.Motion{}, anim.Motion{})
	endless.Children[0] = endless
	one := []anim.State{{Name: "idle"}}
	for want, layer := range map[string]anim.Layer{
		`layer "legs": it has no states`:       {Name: "legs"},
		`layer "base": the name is used twice`: {Name: "base", States: one},
		`state "idle": the name is used twice`: {States: append(one, one...)},
		"mask has 1 entries, want 4":           {States: one, Mask: []float64{1}},
		"outside 0 to 1":                       {States: one, Mask: []float64{1, 2, 0, 0}},
		"is not additive":                      {States: one, Reference: figure.RestPose()},
		"the reference pose is empty":          {States: one, Additive: true, Reference: new(anim.Pose)},
		`no state named "gone"`:                {States: []anim.State{{Once: true, Then: "gone"}}},
		"plays once":                           {States: []anim.State{{Then: "gone"}}},
		`clip "walk": it is for another`:       only("", anim.Motion{Clip: stranger}),
		"children has 0 entries, want 2":       only("", anim.Motion{Space: zeroToOne}),
		"speed":                                only("", anim.Motion{Speed: -1}),
		"more than the limit":                  only("", endless),
	} {
		_, err := anim.NewAnimator(figure, only("base", anim.Motion{}), layer)
		expect.Error(t, err, want)
	}
	a := expect.Must(anim.NewAnimator(figure, only("base", anim.Motion{})))
	expect.Error(t, a.SetInput("pace", geom.Vec2{}), `no input named "pace"`)
	expect.Error(t, a.SetWeight("arms", 1), `no layer named "arms"`)
	expect.Error(t, a.Play("base", "swim", 0), `layer "base": there is no state named "swim"`)
	_, err := anim.NewSquashStretch([]*anim.Clip{clip("Rest"), clip("STRETCH"), clip("squash"), clip("Twist Left")})
	expect.Error(t, err, `no clip named "twist_right"`)
}
