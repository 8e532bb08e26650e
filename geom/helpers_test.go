package geom_test

import (
	"math"

	"github.com/amble/amble/geom"
	"pgregory.net/rapid"
)

const tolerance = 1e-12

var (
	unitX, unitY, unitZ = geom.Vec3{X: 1}, geom.Vec3{Y: 1}, geom.Vec3{Z: 1}
	inf, nan            = math.Inf(1), math.NaN()
	minusZero           = math.Copysign(0, -1)

	angles  = rapid.Float64Range(-720, 720)
	vectors = rapid.Custom(func(t *rapid.T) geom.Vec3 {
		part := rapid.Float64Range(-10, 10)
		return geom.Vec3{X: part.Draw(t, "x"), Y: part.Draw(t, "y"), Z: part.Draw(t, "z")}
	})
	rotations = rapid.Custom(func(t *rapid.T) geom.Quat {
		return geom.Euler(angles.Draw(t, "pitch"), angles.Draw(t, "yaw"), angles.Draw(t, "roll"))
	})
	directions = rapid.Map(rotations, geom.Quat.Up)
	poses      = rapid.Custom(func(t *rapid.T) geom.Pose {
		return geom.Pose{Position: vectors.Draw(t, "position"), Rotation: rotations.Draw(t, "rotation")}
	})
)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func near(t rapid.TB, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) && got != want && (!math.IsNaN(got) || !math.IsNaN(want)) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func nearVec(t rapid.TB, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Distance(want) <= tolerance) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func nearQuat(t rapid.TB, what string, got, want geom.Quat) {
	t.Helper()
	nearVec(t, what+": right", got.Right(), want.Right())
	nearVec(t, what+": up", got.Up(), want.Up())
}
