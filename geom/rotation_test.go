package geom_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"pgregory.net/rapid"
)

func TestEulerSignsAndOrder(t *testing.T) {
	nearVec(t, "no rotation", geom.Identity().Forward(), unitZ.Neg())
	nearVec(t, "yaw turns right", geom.Euler(0, 90, 0).Forward(), unitX)
	nearVec(t, "pitch looks up", geom.Euler(90, 0, 0).Forward(), unitY)
	nearVec(t, "roll drops the right side", geom.Euler(0, 0, 90).Right(), unitY.Neg())
	nearVec(t, "AxisAngle is right-handed", geom.AxisAngle(unitZ, 90).Rotate(unitX), unitY)
	nearQuat(t, "order", geom.Euler(10, 20, 30), geom.Euler(0, 20, 0).Mul(geom.Euler(10, 0, 0)).Mul(geom.Euler(0, 0, 30)))
}

func TestQuatAlgebra(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q, r, v := rotations.Draw(t, "q"), rotations.Draw(t, "r"), vectors.Draw(t, "v")
		nearVec(t, "Mul", q.Mul(r).Rotate(v), q.Rotate(r.Rotate(v)))
		nearVec(t, "Inverse", q.Inverse().Rotate(q.Rotate(v)), v)
		near(t, "length", q.Rotate(v).Len(), v.Len())
		nearVec(t, "handedness", q.Forward().Cross(q.Up()), q.Right())
		nearQuat(t, "Unit", geom.Quat{X: 3 * q.X, Y: 3 * q.Y, Z: 3 * q.Z, W: 3 * q.W}.Unit(), q)
	})
	expect.Equal(t, "Unit of zero", geom.Quat{}.Unit(), geom.Identity())
}

func TestAngleAndYaw(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		up, angle := directions.Draw(t, "up"), angles.Draw(t, "angle")
		turn := geom.AxisAngle(up.Neg(), angle)
		near(t, "Angle", turn.Angle(), math.Abs(math.Remainder(angle, 360)))
		_, right := geom.HeadingAxes(up, 0)
		near(t, "Yaw, with a tilt", math.Remainder(turn.Mul(geom.AxisAngle(right, 40)).Yaw(up)-angle, 360), 0)
	})
}

func TestSlerpGoesTheShortWayAtAnEvenRate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q, axis := rotations.Draw(t, "q"), directions.Draw(t, "axis")
		angle, share := rapid.Float64Range(-179, 179).Draw(t, "angle"), rapid.Float64Range(0, 1).Draw(t, "share")
		for _, whole := range []float64{0, 360} {
			got := q.Slerp(geom.AxisAngle(axis, angle+whole).Mul(q), share)
			nearQuat(t, "Slerp", got, geom.AxisAngle(axis, angle*share).Mul(q))
		}
	})
}

func TestBetween(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from, to := directions.Draw(t, "from"), directions.Draw(t, "to")
		q := geom.Between(from, to)
		if miss := q.Rotate(from).Distance(to); !(miss < 1e-11) {
			t.Fatalf("misses by %v", miss)
		}
		nearVec(t, "the axis stays", q.Rotate(from.Cross(to)), from.Cross(to))
		nearVec(t, "opposite", geom.Between(from, from.Neg()).Rotate(from), from.Neg())
	})
	for gap := 0.1; gap > 1e-11; gap /= 10 {
		to := vec(gap, -1, gap).Unit()
		nearVec(t, "nearly opposite", geom.Between(unitY, to).Rotate(unitY), to)
	}
	nearQuat(t, "upside down", geom.Between(unitY, unitY.Neg()), geom.AxisAngle(unitZ, 180))
}

func TestPose(t *testing.T) {
	turned := geom.Pose{Position: unitY, Rotation: geom.Euler(0, 90, 0)}
	nearVec(t, "ToWorld", turned.ToWorld(vec(0, 0, -2)), vec(2, 1, 0))
	half := geom.Pose{Rotation: geom.Identity()}.Lerp(turned, 0.5)
	nearVec(t, "Lerp", half.Position, vec(0, 0.5, 0))
	nearQuat(t, "Lerp", half.Rotation, geom.Euler(0, 45, 0))
	rapid.Check(t, func(t *rapid.T) {
		p, q, v := poses.Draw(t, "p"), poses.Draw(t, "q"), vectors.Draw(t, "v")
		nearVec(t, "ToLocal", p.ToLocal(p.ToWorld(v)), v)
		nearVec(t, "Inverse", p.Inverse().ToWorld(v), p.ToLocal(v))
		nearVec(t, "Mul", p.Mul(q).ToWorld(v), p.ToWorld(q.ToWorld(v)))
	})
}

func TestHeadingsUnderAnyUp(t *testing.T) {
	near(t, "east", geom.Heading(unitY, vec(3, 7, 0)), 90)
	near(t, "upside down, +X is west", geom.Heading(unitY.Neg(), unitX), 270)
	rapid.Check(t, func(t *rapid.T) {
		up, heading := directions.Draw(t, "up"), angles.Draw(t, "heading")
		stance := geom.Upright(up, heading)
		if miss := stance.Up().Distance(up); !(miss < 1e-11) {
			t.Fatalf("leans by %v", miss)
		}
		forward, right := geom.HeadingAxes(up, heading)
		nearVec(t, "forward", forward, stance.Forward())
		nearVec(t, "right", right, stance.Right())
		near(t, "Heading", math.Remainder(geom.Heading(up, forward)-heading, 360), 0)
		expect.Equal(t, "straight up", geom.Heading(up, up), 0)
		expect.Equal(t, "straight down", geom.Heading(up, up.Scale(-3)), 0)
	})
}

func TestWrapping(t *testing.T) {
	for angle, want := range map[float64]float64{360: 0, -90: 270, 725: 5, -1e-20: 0, 1e12: 280, -1e12: 80} {
		expect.Equal(t, fmt.Sprint("WrapHeading ", angle), geom.WrapHeading(angle), want)
	}
	expect.Equal(t, "sign of a wrapped -0", math.Signbit(geom.WrapHeading(minusZero)), false)
	expect.Equal(t, "AngleDelta", vec(geom.AngleDelta(350, 10), geom.AngleDelta(10, 350), geom.AngleDelta(0, 180)), vec(20, -20, -180))
	for _, x := range samples() {
		heading, delta := geom.WrapHeading(x), geom.AngleDelta(0, x)
		if geom.IsFinite(x) && (heading < 0 || heading >= 360 || delta < -180 || delta >= 180) {
			t.Fatalf("%v wraps to heading %v and delta %v", x, heading, delta)
		}
		if math.Abs(x) < 1e15 {
			near(t, fmt.Sprint("whole turns in ", x), math.Remainder(heading-math.Mod(x, 360), 360), 0)
		}
	}
}
