package anim_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

// outside returns the path of a file under AMBLE_DATA, or skips the test.
func outside(t testing.TB, name string) string {
	t.Helper()
	if os.Getenv("AMBLE_DATA") == "" {
		t.Skip("AMBLE_DATA is not set")
	}
	return filepath.Join(os.Getenv("AMBLE_DATA"), name)
}

type publishedSet struct {
	ID         string
	Thresholds []float64
	Cases      json.RawMessage
}

func TestWeightsMatchOtherEngines(t *testing.T) {
	var published struct{ Sets []publishedSet }
	expect.OK(t, json.Unmarshal(expect.Must(os.ReadFile(outside(t, "vectors.json"))), &published))
	for _, want := range []struct {
		id        string
		kind      anim.BlendKind
		tolerance float64
	}{
		{"unity_1d", anim.Blend1D, 1e-4},
		{"unity_simple_directional", anim.BlendSimpleDirectional, 1e-4},
		{"cocos_simple_directional", anim.BlendSimpleDirectional, 1e-4},
		{"cocos_freeform_directional", anim.BlendFreeformDirectional, 0.025},
		{"playcanvas_freeform_cartesian", anim.BlendCartesian, 1e-4},
	} {
		set := published.Sets[slices.IndexFunc(published.Sets, func(s publishedSet) bool { return s.ID == want.id })]
		var cases []struct {
			Points  [][2]float64
			Input   any
			Weights []float64
		}
		expect.OK(t, json.Unmarshal(set.Cases, &cases))
		worst := 0.0
		for _, c := range cases {
			var points []geom.Vec2
			for _, x := range set.Thresholds {
				points = append(points, xy(x, 0))
			}
			for _, p := range c.Points {
				points = append(points, xy(p[0], p[1]))
			}
			var input geom.Vec2
			if pair, ok := c.Input.([]any); ok {
				input = xy(pair[0].(float64), pair[1].(float64))
			} else {
				input.X = c.Input.(float64)
			}
			if want.kind == anim.BlendSimpleDirectional && inWideGap(points, input) {
				continue // There the other engines jump to the centre.
			}
			got := expect.Must(anim.NewBlendSpace(want.kind, points)).Weights(input, nil)
			if worst = max(worst, gap(got, c.Weights)); !(gap(got, c.Weights) <= want.tolerance) {
				t.Errorf("%s: %v among %v: got %v, want %v", want.id, input, points, got, c.Weights)
			}
		}
		t.Logf("%s: %d cases, worst gap %.2g", want.id, len(cases), worst)
	}
}

// inWideGap reports whether a line through the origin has the input on one side and every point on the other.
func inWideGap(points []geom.Vec2, input geom.Vec2) bool {
	for degrees := range 360 {
		side := xy(geom.SinCosDegrees(float64(degrees)))
		if side.Dot(input) > 0 && !slices.ContainsFunc(points, func(p geom.Vec2) bool { return side.Dot(p) > 0 }) {
			return true
		}
	}
	return false
}
