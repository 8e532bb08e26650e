// Package expect has the assertions that tests of several packages share.
package expect

import (
	"math"
	"strings"

	"github.com/amble/amble/geom"
)

// T is a test, a benchmark or one case of a property.
type T interface {
	Helper()
	Errorf(format string, args ...any)
	Fatal(args ...any)
}

// Must returns the result of a call that sets a test up, and panics at its error.
func Must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

// OK ends a test at an error.
func OK(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Error fails a test unless there is an error whose text has all the words.
func Error(t T, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("got no error, want one with %q", words)
		return
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("got error %q, want one with %q", err, word)
		}
	}
}

// Equal fails a test if a value is not the one wanted.
func Equal[V comparable](t T, what string, got, want V) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %+v, want %+v", what, got, want)
	}
}

// Near fails a test if a number is further than within from the one wanted, or is NaN.
func Near(t T, what string, got, want, within float64) {
	t.Helper()
	gap(t, what, got, want, math.Abs(got-want), within)
}

// NearVec is [Near] for points.
func NearVec(t T, what string, got, want geom.Vec3, within float64) {
	t.Helper()
	gap(t, what, got, want, got.Distance(want), within)
}

// NearAngle is [Near] for degrees, the short way round.
func NearAngle(t T, what string, got, want, within float64) {
	t.Helper()
	gap(t, what, got, want, math.Abs(geom.AngleDelta(got, want)), within)
}

func gap(t T, what string, got, want any, size, within float64) {
	t.Helper()
	if !(size <= within) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, within)
	}
}
