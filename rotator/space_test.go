package rotator_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/rotator"
	"pgregory.net/rapid"
)

func vec(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func near(t rapid.TB, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Distance(want) < 1e-12) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestVectorsAgreeWithEuler(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rotators.Draw(t, "r")
		q, v := geom.Euler(r.Degrees()), vec(1, -2, 3)
		forward, right, up := r.Axes()
		near(t, "Direction", r.Direction(), q.Forward())
		near(t, "forward", forward, q.Forward())
		near(t, "right", right, q.Right())
		near(t, "up", up, q.Up())
		forward, right, up = r.UnAxes()
		near(t, "world forward", forward, q.Inverse().Forward())
		near(t, "world right", right, q.Inverse().Right())
		near(t, "world up", up, q.Inverse().Up())
		near(t, "Quat", r.Quat().Rotate(v), q.Rotate(v))
		near(t, "Rotate", r.Rotate(v), q.Rotate(v))
		near(t, "Unrotate", r.Unrotate(q.Rotate(v)), v)
	})
}

// canonical returns the form of r that conversions give.
func canonical(r rotator.Rotator) rotator.Rotator {
	r = r.Normalize()
	switch {
	case r.Pitch == quarter:
		r = rot(quarter, r.Yaw-r.Roll, 0)
	case r.Pitch == -quarter:
		r = rot(-quarter, r.Yaw+r.Roll, 0)
	case r.Pitch > quarter || r.Pitch < -quarter:
		r = rot(half-r.Pitch, r.Yaw+half, r.Roll+half)
	}
	return r.Normalize()
}

func TestConversionsLoseNoUnitAtAnyPitch(t *testing.T) {
	random := rand.NewPCG(3, 4)
	for pitch := range int32(rotator.Turn) {
		r := rotator.Random(random, true)
		r.Pitch = pitch
		want, q := canonical(r), r.Quat()
		same(t, "FromQuat", rotator.FromQuat(q), want)
		same(t, "FromQuat, negated and long", rotator.FromQuat(geom.Quat{X: -2 * q.X, Y: -2 * q.Y, Z: -2 * q.Z, W: -2 * q.W}), want)
		same(t, "Ortho", rotator.Ortho(q.Forward(), q.Right().Scale(3), q.Up().Scale(0.1)), want)
		if want.Roll = 0; want.Pitch == quarter || want.Pitch == -quarter {
			want.Yaw = 0
		}
		same(t, "FromDirection", rotator.FromDirection(r.Direction()), want)
		if t.Failed() {
			t.Fatal("at", r.FullString())
		}
	}
}

func TestDegenerateInput(t *testing.T) {
	var zero rotator.Rotator
	same(t, "no direction", rotator.FromDirection(geom.Vec3{}), zero)
	same(t, "NaN direction", rotator.FromDirection(vec(math.NaN(), 1, 0)), zero)
	same(t, "no quaternion", rotator.FromQuat(geom.Quat{}), zero)
	same(t, "NaN quaternion", rotator.FromQuat(geom.Quat{X: math.NaN()}), zero)
	same(t, "no axes", rotator.Ortho(geom.Vec3{}, geom.Vec3{}, geom.Vec3{}), zero)
	for _, size := range []float64{1e-300, 1e300} {
		same(t, "extreme length", rotator.FromDirection(vec(size, size, 0)), rot(quarter/2, quarter, 0))
	}
}

func TestUnrealAxes(t *testing.T) {
	near(t, "forward 1, right 2, up 3", rotator.VectorFromUnreal(vec(1, 2, 3)), vec(2, 3, -1))
	near(t, "yaw turns toward Unreal's Y", rotator.VectorToUnreal(rot(0, quarter, 0).Direction()), vec(0, 1, 0))
	rapid.Check(t, func(t *rapid.T) {
		q, v := rotators.Draw(t, "r").Quat(), vec(1, -2, 3)
		near(t, "rotating there", rotator.VectorFromUnreal(rotator.QuatToUnreal(q).Rotate(rotator.VectorToUnreal(v))), q.Rotate(v))
		if back := rotator.QuatFromUnreal(rotator.QuatToUnreal(q)); back != q {
			t.Errorf("%v came back as %v", q, back)
		}
	})
}
