package geom

import "math"

// Min returns the lesser of a and b. In wasm it is far quicker than the builtin.
func Min(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

// Max returns the greater of a and b. In wasm it is far quicker than the builtin.
func Max(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

// Clamp returns x, held between low and high.
func Clamp(x, low, high float64) float64 { return Min(Max(x, low), high) }

// Lerp returns the value a share t of the way from a to b.
func Lerp(a, b, t float64) float64 { return a + float64((b-a)*t) }

// IsFinite reports whether x is neither infinite nor NaN.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Damp moves value toward target for dt seconds, halving the gap every
// halfLife seconds however the time is divided. A halfLife of 0 gives target.
func Damp(value, target, halfLife, dt float64) float64 {
	if halfLife <= 0 {
		return target
	}
	return Lerp(target, value, Exp(-math.Ln2*dt/halfLife))
}

// Exp returns e to the power x.
func Exp(x float64) float64 {
	// ln 2 in two parts, the first short enough that its product with k is exact.
	const ln2High = 0x1.62e42feep-1
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	k := math.Floor(float64(x*math.Log2E) + 0.5)
	r := x - float64(k*ln2High) - float64(k*(math.Ln2-ln2High))
	sum := 1.0
	for n := 14.0; n > 0; n-- {
		sum = 1 + float64(sum*r/n)
	}
	return math.Ldexp(sum, int(k))
}
