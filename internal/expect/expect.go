// Package expect has the assertions that tests of several packages share.
package expect

import (
	"math"
	"testing"

	"github.com/amble/amble/geom"
)

// OK ends a test at an error.
func OK(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Near fails a test if a number is further than within from the one wanted, or is NaN.
func Near(t testing.TB, what string, got, want, within float64) {
	t.Helper()
	gap(t, what, got, want, math.Abs(got-want), within)
}

// NearVec is [Near] for points.
func NearVec(t testing.TB, what string, got, want geom.Vec3, within float64) {
	t.Helper()
	gap(t, what, got, want, got.Distance(want), within)
}

// NearAngle is [Near] for degrees, the short way round.
func NearAngle(t testing.TB, what string, got, want, within float64) {
	t.Helper()
	gap(t, what, got, want, math.Abs(geom.AngleDelta(got, want)), within)
}

func gap(t testing.TB, what string, got, want any, size, within float64) {
	t.Helper()
	if !(size <= within) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, within)
	}
}
