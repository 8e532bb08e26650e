package geom_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

var specialValues = []float64{
	0, minusZero, 1, -1, 0.5, math.Pi, -math.Pi / 2, 1e9, math.Nextafter(1e9, inf), -1e22,
	math.SmallestNonzeroFloat64, math.MaxFloat64, -math.MaxFloat64, inf, -inf, nan,
}

// samples returns the special values, small angles, and numbers of every size.
func samples() []float64 {
	random := rand.New(rand.NewPCG(1, 2))
	all := append([]float64(nil), specialValues...)
	for exponent := -1074; exponent <= 1023; exponent++ {
		for range 10 {
			all = append(all, math.Ldexp(random.NormFloat64(), exponent), 4*random.NormFloat64())
		}
	}
	return all
}

func TestSineAndCosineMatchMath(t *testing.T) {
	for _, x := range samples() {
		near(t, fmt.Sprint("Sin ", x), geom.Sin(x), math.Sin(x))
		near(t, fmt.Sprint("Cos ", x), geom.Cos(x), math.Cos(x))
	}
}

func TestSinCosDegreesMatchesMath(t *testing.T) {
	for _, x := range samples() {
		sin, cos := geom.SinCosDegrees(x)
		wantSin, wantCos := math.Sincos(math.Mod(x, 360) * math.Pi / 180)
		near(t, fmt.Sprint("sine of ", x), sin, wantSin)
		near(t, fmt.Sprint("cosine of ", x), cos, wantCos)
	}
}

func TestQuarterTurnsAreExact(t *testing.T) {
	cycle := []float64{0, 1, 0, -1}
	for _, quarters := range []int64{-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 1e7 + 1, 1e12 + 3} {
		sin, cos := geom.SinCosDegrees(float64(quarters) * 90)
		expect.Equal(t, fmt.Sprint("quarter turn ", quarters), [2]float64{sin, cos}, [2]float64{cycle[quarters&3], cycle[(quarters+1)&3]})
	}
}

func TestAtan2MatchesMath(t *testing.T) {
	check := func(y, x float64) {
		// Package math can lose the sign when y/x underflows.
		got, want := geom.Atan2(y, x), math.Copysign(math.Atan2(y, x), y)
		near(t, fmt.Sprint("Atan2 ", y, x), got, want)
		if !math.IsNaN(want) && math.Signbit(got) != math.Signbit(want) {
			t.Fatalf("Atan2(%v, %v) = %v, want the sign of %v", y, x, got, want)
		}
	}
	for _, y := range specialValues {
		for _, x := range specialValues {
			check(y, x)
		}
	}
	all := samples()
	for i := 2; i < len(all); i++ {
		check(all[i], all[i-1])
		check(all[i], all[i-2])
	}
}

func TestAsinAndAcosMatchMathAndClamp(t *testing.T) {
	for _, x := range samples() {
		clamped := math.Max(-1, math.Min(1, x))
		near(t, fmt.Sprint("Asin ", x), geom.Asin(x), math.Asin(clamped))
		near(t, fmt.Sprint("Acos ", x), geom.Acos(x), math.Acos(clamped))
	}
	// Near 1, acos(1 - e) is sqrt(2e) to first order.
	near(t, "Acos just below 1", geom.Acos(1-0x1p-51), 0x1p-25)
}

func TestExpMatchesMath(t *testing.T) {
	for x := -700.0; x < 709; x += 0.173 {
		near(t, fmt.Sprint("ratio to math.Exp at ", x), geom.Exp(x)/math.Exp(x), 1)
	}
	for x, want := range map[float64]float64{0: 1, 709.9: inf, 1e300: inf, inf: inf, -745: 5e-324, -745.9: 0, -inf: 0} {
		expect.Equal(t, fmt.Sprint("Exp ", x), geom.Exp(x), want)
	}
	near(t, "Exp of NaN", geom.Exp(nan), nan)
}

// Run on each platform, this shows that they agree. Recordings depend on these
// bits: a change here needs a new simulation version.
func TestBitsAreTheSameEverywhere(t *testing.T) {
	var hash uint64
	q := geom.Identity()
	for i := range 5000 {
		x := float64(i-2500) / 97
		q = q.Mul(geom.Euler(x, 3*x, 1)).Slerp(geom.Between(unitY, vec(x, 1, 2).Unit()), 0.3).Unit()
		for _, value := range []float64{
			geom.Sin(x), geom.Cos(x * 1e15), geom.Atan2(x, 3), geom.Acos(x / 26), geom.Exp(x),
			geom.Damp(x, 1, 0.3, 0.01), geom.Heading(q.Up(), unitX), q.Yaw(unitY),
		} {
			hash = (hash<<7 | hash>>57 ^ math.Float64bits(value)) * 0x100000001b3
		}
	}
	expect.Equal(t, "hash", fmt.Sprintf("%016x", hash), "3d1f799bbb04c422")
}

var sink float64

func BenchmarkSinCos(b *testing.B) {
	for x := 0.0; b.Loop(); x += 0.37 {
		sin, cos := geom.SinCos(x)
		sink = sin + cos
	}
}

func BenchmarkAtan2(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		sink = geom.Atan2(float64(i%200-100), 37)
	}
}
