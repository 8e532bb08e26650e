package anim_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

var (
	cross = []geom.Vec2{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}}
	kinds = []anim.BlendKind{anim.Blend1D, anim.BlendCartesian, anim.BlendSimpleDirectional, anim.BlendFreeformDirectional}
)

func TestWeights(t *testing.T) {
	line, walkRun := []geom.Vec2{{X: 4}, {}, {X: 1}}, []geom.Vec2{{}, {Y: 1}, {Y: 3}, {X: 1}}
	for _, c := range []struct {
		kind   anim.BlendKind
		points []geom.Vec2
		input  geom.Vec2
		want   []float64
	}{
		{anim.Blend1D, line, xy(1.75, 9), []float64{0.25, 0, 0.75}},
		{anim.Blend1D, line, xy(-1, 0), []float64{0, 1, 0}},
		{anim.Blend1D, line, xy(math.Inf(1), 0), []float64{1, 0, 0}},
		{anim.BlendCartesian, cross, xy(0, 0), []float64{1, 0, 0, 0, 0}},
		{anim.BlendCartesian, cross, xy(math.NaN(), 1), []float64{0, 0, 0, 1, 0}},
		{anim.BlendCartesian, cross, xy(0.5, 0.5), []float64{1. / 3, 1. / 3, 0, 1. / 3, 0}},
		{anim.BlendCartesian, cross, xy(0.3, 0.7), []float64{3. / 13, 3. / 13, 0, 7. / 13, 0}},
		{anim.BlendSimpleDirectional, cross, xy(0.2, -0.3), []float64{0.5, 0.2, 0, 0, 0.3}},
		{anim.BlendSimpleDirectional, cross, xy(-3, 1), []float64{0, 0, 0.75, 0.25, 0}},
		{anim.BlendSimpleDirectional, cross[1:], xy(-0.6, 0), []float64{0.1, 0.7, 0.1, 0.1}},
		{anim.BlendSimpleDirectional, cross[:4], xy(0.5, -0.5), []float64{0.5, 0.5, 0, 0}},
		{anim.BlendSimpleDirectional, cross[:4], xy(0, -1), []float64{1, 0, 0, 0}},
		{anim.BlendFreeformDirectional, walkRun, xy(0, 1.5), []float64{0, 0.75, 0.25, 0}},
		{anim.BlendFreeformDirectional, cross, xy(math.Sqrt(3), 1).Scale(0.6), []float64{0, 2. / 3, 0, 1. / 3, 0}},
		{anim.BlendFreeformDirectional, cross[1:], xy(0, 0), []float64{0.25, 0.25, 0.25, 0.25}},
	} {
		if got := expect.Must(anim.NewBlendSpace(c.kind, c.points)).Weights(c.input, nil); !(gap(got, c.want) < 1e-12) {
			t.Errorf("%s at %v: got %v, want %v", c.kind, c.input, got, c.want)
		}
	}
}

func TestWeightsAreAlwaysShares(t *testing.T) {
	tidy := rapid.SampledFrom([]float64{0, 1, -1, 2, 0.5, 1e-9, 1e9})
	coordinate := rapid.OneOf(tidy, rapid.Float64Range(-5, 5))
	wild := rapid.OneOf(coordinate, rapid.Float64(), rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), math.Inf(-1)}))
	rapid.Check(t, func(t *rapid.T) {
		kind := rapid.SampledFrom(kinds).Draw(t, "kind")
		var points []geom.Vec2
		for range rapid.IntRange(0, 9).Draw(t, "points") {
			point := xy(coordinate.Draw(t, "x"), coordinate.Draw(t, "y"))
			if kind == anim.Blend1D {
				point.Y = 0
			}
			if _, err := anim.NewBlendSpace(kind, append(points, point)); err == nil {
				points = append(points, point)
			}
		}
		if len(points) == 0 {
			points = cross[1:2]
		}
		space := expect.Must(anim.NewBlendSpace(kind, points))
		for range 20 {
			weights, total := space.Weights(xy(wild.Draw(t, "x"), wild.Draw(t, "y")), nil), 0.0
			for _, w := range weights {
				total += w
			}
			if !(math.Abs(total-1) < 1e-12) || slices.Min(weights) < 0 {
				t.Fatalf("got %v", weights)
			}
		}
		for i, point := range points {
			if weights := space.Weights(point, nil); weights[i] < 1-1e-6 {
				t.Fatalf("at point %d of %v: got %v", i, points, weights)
			}
		}
	})
}

// jump returns the greatest change of a weight that is left when a line is halved,
// again and again, toward the half in which the weights change more.
func jump(space *anim.BlendSpace, from, to geom.Vec2) float64 {
	low, high := space.Weights(from, nil), space.Weights(to, nil)
	for range 30 {
		middle := from.Add(to).Scale(0.5)
		if weights := space.Weights(middle, nil); gap(low, weights) > gap(weights, high) {
			to, high = middle, weights
		} else {
			from, low = middle, weights
		}
	}
	return gap(low, high)
}

func TestWeightsAreContinuousEverywhere(t *testing.T) {
	// On a grid, lines run through the origin, along directions and across their opposites.
	onGrid := func(reach int) *rapid.Generator[geom.Vec2] {
		return rapid.Custom(func(t *rapid.T) geom.Vec2 {
			return xy(float64(rapid.IntRange(-reach, reach).Draw(t, "x")), float64(rapid.IntRange(-reach, reach).Draw(t, "y"))).Scale(0.5)
		})
	}
	for _, kind := range kinds {
		rapid.Check(t, func(t *rapid.T) {
			var points []geom.Vec2
			for _, point := range rapid.SliceOfN(onGrid(4), 1, 8).Draw(t, "points") {
				if kind == anim.Blend1D {
					point.Y = 0
				}
				if _, err := anim.NewBlendSpace(kind, append(points, point)); err == nil {
					points = append(points, point)
				}
			}
			space := expect.Must(anim.NewBlendSpace(kind, points))
			from, to := onGrid(20).Draw(t, "from"), onGrid(20).Draw(t, "to")
			for _, line := range []geom.Vec2{to.Sub(from), from.Scale(-2)} {
				for i := range 16 {
					a, b := from.Add(line.Scale(float64(i)/16)), from.Add(line.Scale(float64(i+1)/16))
					if size := jump(space, a, b); !(size < 1e-5) {
						t.Fatalf("%s among %v: a weight jumps by %v between %v and %v", kind, points, size, a, b)
					}
				}
			}
		})
	}
}

func TestWeightsDoNotJumpAsTheStickTurns(t *testing.T) {
	for _, kind := range kinds[1:] {
		space := expect.Must(anim.NewBlendSpace(kind, []geom.Vec2{{}, {X: 1}, {X: -0.6}, {X: 0.1, Y: 2}, {Y: -1}}))
		for _, length := range []float64{0.1, 1, 3} {
			before := space.Weights(xy(0, length), nil)
			for step := range 3601 {
				now := space.Weights(xy(geom.SinCosDegrees(float64(step)/10)).Scale(length), nil)
				if gap(now, before) > 0.02 {
					t.Fatalf("%s at length %v, step %d: %v became %v", kind, length, step, before, now)
				}
				before = now
			}
		}
	}
}

func TestBadBlendSpaces(t *testing.T) {
	for _, c := range []struct {
		kind   anim.BlendKind
		points []geom.Vec2
		want   string
	}{
		{"polar", cross, `unknown blend type "polar"`},
		{anim.BlendCartesian, nil, "points has 0"},
		{anim.BlendCartesian, make([]geom.Vec2, 257), "want 1 to 256"},
		{anim.BlendCartesian, []geom.Vec2{{X: 1}, {}, {X: 1}}, "points[2] is a duplicate of points[0]"},
		{anim.BlendCartesian, []geom.Vec2{{}, {Y: math.NaN()}}, "points[1] is not finite"},
		{anim.BlendCartesian, []geom.Vec2{{X: 1e300}}, "further than"},
		{anim.Blend1D, cross, "points[3] has a Y"},
		{anim.BlendSimpleDirectional, []geom.Vec2{{X: -1}, {X: -2}}, "has the direction of points[0]"},
	} {
		_, err := anim.NewBlendSpace(c.kind, c.points)
		expect.Error(t, err, c.want)
	}
}
