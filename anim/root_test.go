package anim_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

// corner goes 2 m ahead while it turns right: four passes make a square.
var corner = anim.RootTrack{Duration: 2, Loop: true, Positions: []geom.Vec3{{}, {Z: -1}, {Z: -2}}, Yaws: []float64{0, 0, 90}}

func TestRootDeltas(t *testing.T) {
	once := corner
	once.Loop = false
	for _, c := range []struct {
		track    anim.RootTrack
		from, to float64
		move     geom.Vec3
		yaw      float64
	}{
		{corner, 0, 0.5, xyz(0, 0, -0.5), 0},
		{corner, 1, 3, xyz(1, 0, -1), 90},
		{corner, 2, 2.5, xyz(0, 0, -0.5), 0},
		{corner, 0, 8, xyz(0, 0, 0), 360},
		{corner, 2, 0, xyz(2, 0, 0), -90},
		{corner, 0, 8e6 + 2, xyz(0, 0, -2), 360e6 + 90},
		{corner, 0, math.NaN(), geom.Vec3{}, 0},
		{once, -5, 9, xyz(0, 0, -2), 90},
		{once, 2, 3, geom.Vec3{}, 0},
		{anim.RootTrack{}, 0, 1, geom.Vec3{}, 0},
	} {
		move, yaw := c.track.Delta(c.from, c.to)
		near(t, "move", move, c.move)
		near(t, "yaw", yaw, c.yaw)
	}
}

func TestRootDeltasAddUpHoweverTimeIsCut(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		time := rapid.Float64Range(-20, 20)
		a, b, c := time.Draw(r, "a"), time.Draw(r, "b"), time.Draw(r, "c")
		first, firstYaw := corner.Delta(a, b)
		second, secondYaw := corner.Delta(b, c)
		whole, wholeYaw := corner.Delta(a, c)
		near(t, "move", first.Add(yaw(firstYaw).Rotate(second)), whole)
		near(t, "yaw", firstYaw+secondYaw, wholeYaw)
	})
}

func TestTrackAndClipInPlaceMakeTheOriginal(t *testing.T) {
	// An armature in centimetres with Z up, as many exporters leave it.
	skeleton := expect.Must(anim.NewSkeleton([]anim.Joint{
		{Name: "armature", Parent: -1, Rest: anim.Transform{Rotation: geom.Euler(-90, 0, 0), Scale: xyz(0.01, 0.01, 0.01)}},
		{Name: "hips", Parent: 0, Rest: anim.Identity()},
		{Name: "hand", Parent: 1, Rest: at(xyz(30, 10, 20))},
	}))
	spin := func(degrees float64) geom.Quat {
		return geom.AxisAngle(xyz(0, 0, -1), degrees).Mul(geom.Euler(15, 0, 0))
	}
	original := expect.Must(anim.NewClip(skeleton, "vault", []anim.Channel{
		moves(1, 2, xyz(0, 0, 90), xyz(0, 100, 150), xyz(50, 300, 120)),
		turns(1, 2, spin(0), spin(150), spin(270)),
	}))
	for options, want := range map[anim.RootOptions]struct{ height, yaw float64 }{
		{Joint: "hips"}: {0, 270},
		{Joint: "hips", Vertical: true, IgnoreYaw: true}: {0.3, 0},
	} {
		track, inPlace, err := original.BakeRoot(options)
		expect.OK(t, err)
		for _, time := range evenly(2, 9) {
			move, turn := track.Delta(0, time)
			still := sample(inPlace, time).ToModel(nil)
			near(t, "hips in place", still[1].Origin.Across(xyz(0, 1, 0)), geom.Vec3{})
			near(t, "hand", move.Add(yaw(turn).Rotate(still[2].Origin)), sample(original, time).ToModel(nil)[2].Origin)
		}
		move, turn := track.Delta(0, 2)
		near(t, "whole move", move, xyz(0.5, want.height, -3))
		near(t, "whole turn", math.Round(turn), want.yaw)
	}
}

func TestBadRootMotion(t *testing.T) {
	_, _, err := slide(1, 0, 1).Clip.BakeRoot(anim.RootOptions{Joint: "pelvis"})
	expect.Error(t, err, `no joint named "pelvis"`)
	_, _, err = slide(0, 0).Clip.BakeRoot(anim.RootOptions{Joint: "hips"})
	expect.Error(t, err, "duration")
	expect.OK(t, corner.Validate())
	for want, track := range map[string]anim.RootTrack{
		"duration":   {},
		"at least 2": {Duration: 1},
		"yaws has 0": {Duration: 1, Positions: corner.Positions},
		"yaws[1]":    {Duration: 1, Positions: corner.Positions, Yaws: []float64{0, math.Inf(1), 0}},
	} {
		expect.Error(t, track.Validate(), want)
	}
}
