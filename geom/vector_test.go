package geom_test

import (
	"math"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"pgregory.net/rapid"
)

func TestScalars(t *testing.T) {
	expect.Equal(t, "Min", [2]float64{geom.Min(1, 2), geom.Min(2, 1)}, [2]float64{1, 1})
	expect.Equal(t, "Max", [2]float64{geom.Max(1, 2), geom.Max(2, 1)}, [2]float64{2, 2})
	expect.Equal(t, "Clamp", vec(geom.Clamp(-inf, 1, 3), geom.Clamp(2, 1, 3), geom.Clamp(4, 1, 3)), vec(1, 2, 3))
	expect.Equal(t, "Lerp", geom.Lerp(2, 6, 0.25), 3)
}

func TestDampHalvesTheGapHoweverTimeIsDivided(t *testing.T) {
	for _, steps := range []int{1, 7, 144} {
		value := 10.0
		for range steps {
			value = geom.Damp(value, 2, 0.5, 1/float64(steps))
		}
		near(t, "after two half-lives", value, 4)
	}
	expect.Equal(t, "no half-life", geom.Damp(10, 2, 0, 0), 2)
	expect.Equal(t, "no time", geom.Damp(10, 2, 1, 0), 10)
}

func TestVec2(t *testing.T) {
	v, w := geom.Vec2{X: 3, Y: 4}, geom.Vec2{X: -1, Y: 2}
	expect.Equal(t, "Add", v.Add(w), geom.Vec2{X: 2, Y: 6})
	expect.Equal(t, "Sub", v.Sub(w), geom.Vec2{X: 4, Y: 2})
	expect.Equal(t, "Scale", v.Scale(2), geom.Vec2{X: 6, Y: 8})
	expect.Equal(t, "Dot, Cross, Len", vec(v.Dot(w), v.Cross(w), v.Len()), vec(5, 10, 5))
	expect.Equal(t, "Unit", v.Unit(), geom.Vec2{X: 0.6, Y: 0.8})
	expect.Equal(t, "Unit of zero", geom.Vec2{}.Unit(), geom.Vec2{})
	expect.Equal(t, "Limit", v.Limit(2.5), geom.Vec2{X: 1.5, Y: 2})
	expect.Equal(t, "Limit of a short one", v.Limit(6), v)
}

func TestVec3(t *testing.T) {
	v, w := vec(2, 3, 6), vec(4, -1, 0)
	expect.Equal(t, "Add", v.Add(w), vec(6, 2, 6))
	expect.Equal(t, "Sub", v.Sub(w), vec(-2, 4, 6))
	expect.Equal(t, "Neg", v.Neg(), vec(-2, -3, -6))
	expect.Equal(t, "AddScaled", v.AddScaled(w, 2), vec(10, 1, 6))
	expect.Equal(t, "Mul", v.Mul(w), vec(8, -3, 0))
	expect.Equal(t, "Dot, Len, Distance", vec(v.Dot(w), v.Len(), v.Add(w).Distance(w)), vec(5, 7, 7))
	expect.Equal(t, "Cross", v.Cross(w), vec(6, 24, -14))
	expect.Equal(t, "Unit", v.Unit(), vec(2.0/7, 3.0/7, 6.0/7))
	expect.Equal(t, "Unit of zero", geom.Vec3{}.Unit(), geom.Vec3{})
	expect.Equal(t, "Limit", v.Limit(3.5), vec(1, 1.5, 3))
	expect.Equal(t, "Limit of a short one", v.Limit(8), v)
	expect.Equal(t, "Limit of zero to zero", geom.Vec3{}.Limit(0), geom.Vec3{})
	expect.Equal(t, "Across", v.Across(unitY), vec(2, 0, 6))
	expect.Equal(t, "Lerp", v.Lerp(w, 0.5), vec(3, 1, 3))
	expect.Equal(t, "Min", v.Min(w), vec(2, -1, 0))
	expect.Equal(t, "Max", v.Max(w), vec(4, 3, 6))
}

func TestIsFinite(t *testing.T) {
	for _, x := range specialValues {
		want := !math.IsNaN(x) && !math.IsInf(x, 0)
		for _, value := range []interface{ IsFinite() bool }{
			geom.Vec2{X: x}, geom.Vec2{Y: x}, vec(x, 0, 0), vec(0, x, 0), vec(0, 0, x), geom.Quat{X: x}, geom.Quat{W: x},
			geom.Pose{Position: vec(x, 0, 0)}, geom.Pose{Rotation: geom.Quat{W: x}},
		} {
			if value.IsFinite() != want {
				t.Errorf("%+v: IsFinite = %v", value, !want)
			}
		}
	}
}

func TestBox(t *testing.T) {
	box := geom.Box{Min: vec(0, 0, 0), Max: vec(2, 4, 6)}
	expect.Equal(t, "Center", box.Center(), vec(1, 2, 3))
	expect.Equal(t, "Grow", box.Grow(1).Size(), vec(4, 6, 8))
	expect.Equal(t, "Union", box.Union(geom.Box{Min: vec(-1, 1, 1), Max: vec(1, 5, 1)}), geom.Box{Min: vec(-1, 0, 0), Max: vec(2, 5, 6)})
	expect.Equal(t, "Nearest", box.Nearest(vec(-1, 2, 9)), vec(0, 2, 6))
	for _, axis := range []geom.Vec3{unitX, unitY, unitZ} {
		expect.Equal(t, "below", box.Contains(box.Min.Sub(axis)), false)
		expect.Equal(t, "above", box.Contains(box.Max.Add(axis)), false)
		expect.Equal(t, "on an edge", box.Contains(axis), true)
	}
	expect.Equal(t, "Overlaps at a corner", box.Overlaps(geom.Box{Min: box.Max, Max: vec(9, 9, 9)}), true)
}

func TestPlacedBoxIsTheBoundsOfItsCorners(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, pose := vectors.Draw(t, "a"), vectors.Draw(t, "b"), poses.Draw(t, "pose")
		want := geom.Box{Min: pose.ToWorld(a), Max: pose.ToWorld(a)}
		for i := range 8 {
			corner := pose.ToWorld(a.Add(b.Sub(a).Mul(vec(float64(i&1), float64(i>>1&1), float64(i>>2)))))
			want = want.Union(geom.Box{Min: corner, Max: corner})
		}
		got := geom.Box{Min: a.Min(b), Max: a.Max(b)}.Placed(pose)
		nearVec(t, "Min", got.Min, want.Min)
		nearVec(t, "Max", got.Max, want.Max)
	})
}
