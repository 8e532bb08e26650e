package anim_test

import (
	"testing"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/internal/testing/expect"
)

func TestNamesThatJointsShare(t *testing.T) {
	joints := []anim.Joint{
		{Name: "body", Parent: -1},
		{Name: "torso", Parent: 0, Mesh: true},
		{Name: "torso", Parent: 0},
		{Name: "left", Parent: 2},
		{Name: "right", Parent: 2},
		{Name: "hand", Parent: 3},
		{Name: "hand", Parent: 4},
		{Name: "hat/cap", Parent: 2, Mesh: true},
	}
	for i := range joints {
		joints[i].Rest = anim.Identity()
	}
	skeleton := expect.Must(anim.NewSkeleton(joints))
	for name, want := range map[string]int{"torso": 2, "right/hand": 6, "body/torso/left/hand": 5, "hat/cap": 7, "torso/hat/cap": 7} {
		expect.Equal(t, name, expect.Must(skeleton.Find(name)), want)
	}
	_, err := skeleton.Mask("hand")
	expect.Error(t, err, `more than one joint is named "hand"`, "body/torso/left/hand", "body/torso/right/hand")
	_, err = skeleton.RestPosition("body/hand")
	expect.Error(t, err, "no joint")
}

func TestTheRobotsTorsoIsItsBone(t *testing.T) {
	skeleton := expect.Must(asset.LoadModel(outside(t, "formats/RobotExpressive.glb"))).Skeleton
	expect.Equal(t, "a finger's share", expect.Must(skeleton.Mask("Torso"))[expect.Must(skeleton.Find("Index.L"))], 1)
}

func TestNamesThatClipsShare(t *testing.T) {
	clips := []*anim.Clip{clip("rest"), clip("Rest"), clip("Armature|Stretch"), clip("squash"), clip("Twist Left"), clip("twist_right")}
	expect.Must(anim.NewSquashStretch(clips))
	_, err := anim.NewSquashStretch(append(clips, clip("TwistLeft")))
	expect.Error(t, err, `more than one clip is named "twist_left"`, "Twist Left", "TwistLeft")

	_, err = (&asset.Model{Clips: append(clips, clip("squash"))}).Clip("squash")
	expect.Error(t, err, `Clips[3] and Clips[6] are both named "squash"`)
}
