package anim_test

import (
	"math"
	"testing"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

func xy(x, y float64) geom.Vec2     { return geom.Vec2{X: x, Y: y} }
func xyz(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// gap returns the greatest difference between two lists.
func gap(a, b []float64) (worst float64) {
	if len(a) != len(b) {
		return math.Inf(1)
	}
	for i := range a {
		worst = max(worst, math.Abs(a[i]-b[i]))
	}
	return worst
}

// near compares numbers, vectors or rotations.
func near[T float64 | geom.Vec2 | geom.Vec3 | geom.Quat](t *testing.T, what string, got, want T) {
	t.Helper()
	var off float64
	switch got := any(got).(type) {
	case float64:
		off = math.Abs(got - any(want).(float64))
	case geom.Vec2:
		off = got.Sub(any(want).(geom.Vec2)).Len()
	case geom.Vec3:
		off = got.Distance(any(want).(geom.Vec3))
	case geom.Quat:
		off = got.Inverse().Mul(any(want).(geom.Quat)).Angle()*geom.RadiansPerDegree + math.Abs(got.Dot(got)-1)
	}
	if !(off < 1e-6) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// The joints of figure.
const (
	hips = iota
	spine
	head
	leg
)

func at(position geom.Vec3) anim.Transform {
	t := anim.Identity()
	t.Position = position
	return t
}

var figure = expect.Must(anim.NewSkeleton([]anim.Joint{
	hips:  {Name: "hips", Parent: -1, Rest: at(xyz(0, 1, 0))},
	spine: {Name: "spine", Parent: hips, Rest: at(xyz(0, 0.25, 0))},
	head:  {Name: "head", Parent: spine, Rest: at(xyz(0, 0.5, -0.1)), Morphs: []anim.Morph{{Name: "smile"}, {Name: "blink", Weight: 0.5}}},
	leg:   {Name: "leg", Parent: hips, Rest: at(xyz(0.1, -0.5, 0))},
}))

func clip(name string, channels ...anim.Channel) *anim.Clip {
	return expect.Must(anim.NewClip(figure, name, channels))
}

// evenly spreads so many keys over a duration.
func evenly(duration float64, keys int) []float64 {
	times := make([]float64, keys)
	for i := 1; i < keys; i++ {
		times[i] = duration * float64(i) / float64(keys-1)
	}
	return times
}

func moves(joint int, duration float64, keys ...geom.Vec3) anim.Channel {
	c := anim.Channel{Joint: joint, Property: anim.PropertyPosition, Times: evenly(duration, len(keys))}
	for _, v := range keys {
		c.Values = append(c.Values, v.X, v.Y, v.Z)
	}
	return c
}

func turns(joint int, duration float64, keys ...geom.Quat) anim.Channel {
	c := anim.Channel{Joint: joint, Property: anim.PropertyRotation, Times: evenly(duration, len(keys))}
	for _, q := range keys {
		c.Values = append(c.Values, q.X, q.Y, q.Z, q.W)
	}
	return c
}

func yaw(degrees float64) geom.Quat { return geom.Euler(0, degrees, 0) }
