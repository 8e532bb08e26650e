package ability_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

func TestNearestHeading(t *testing.T) {
	for _, c := range []struct {
		name                       string
		yaw, spacing, offset, want float64
	}{
		{"short of the midpoint", 44.9, 90, 0, 0},
		{"past the midpoint", 45.1, 90, 0, 90},
		{"a tie goes right", 45, 90, 0, 90},
		{"so does the next", 135, 90, 0, 180},
		{"and one at the wrap", -45, 90, 0, 0},
		{"and one that rounding has nudged", 45 - 1e-13, 90, 0, 90},
		{"offset", 10, 90, 45, 45},
		{"many turns", 3 * 360, 90, -10, 350},
		{"one heading", 200, 360, 30, 30},
		{"more than a turn apart", 200, 1000, 30, 30},
		{"uneven, before the narrow gap's middle", 329, 100, 0, 300},
		{"uneven, after it", 331, 100, 0, 0},
		{"uneven, from the other side", -100, 100, 0, 300},
		{"sevenths", 359, 360.0 / 7, 0, 0},
		{"no spacing", -10, 0, 0, 350},
		{"negative spacing", 10, -45, 0, 10},
	} {
		if got := ability.NearestHeading(c.yaw, c.spacing, c.offset); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestNoHeadingOfTheGridIsNearer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		yaw, offset := rapid.Float64Range(-1e3, 1e3).Draw(t, "yaw"), rapid.Float64Range(-1e3, 1e3).Draw(t, "offset")
		spacing := rapid.Float64Range(1, 400).Draw(t, "spacing")
		got := ability.NearestHeading(yaw, spacing, offset)
		onGrid := false
		for step := 0.0; step < 360; step += spacing {
			onGrid = onGrid || math.Abs(geom.AngleDelta(got, offset+step)) < 1e-8
			if math.Abs(geom.AngleDelta(yaw, offset+step)) < math.Abs(geom.AngleDelta(yaw, got))-1e-8 {
				t.Fatalf("got %v, but %v is nearer", got, offset+step)
			}
		}
		if !onGrid || got < 0 || got >= 360 {
			t.Fatalf("%v is not a heading of the grid", got)
		}
	})
}

func TestNearestRotationKeepsPitchAndRoll(t *testing.T) {
	for _, up := range []geom.Vec3{vec(0, 1, 0), vec(1, 2, 3).Unit(), vec(0, 0, -1), vec(0, -1, 0)} {
		for _, tilt := range []geom.Quat{geom.Identity(), geom.Euler(30, 0, -70), geom.Euler(90, 0, 0), geom.Euler(-90, 0, 0)} {
			got := ability.NearestRotation(geom.Upright(up, 110).Mul(tilt), up, 90, 5)
			expect.Near(t, "the error", got.Inverse().Mul(geom.Upright(up, 95).Mul(tilt)).Angle(), 0, 1e-5)
		}
	}
}
