package collide

import "math"

// One capsule after another meets unrelated triangles, so the processor cannot
// predict a branch on geometry, and a wrong guess costs more than a whole plane
// test. These helpers decide with the bits of floats. None may be given a NaN.

const signBit = 1 << 63

// negative returns 1 if x has its sign bit set, and otherwise 0.
func negative(x float64) int { return int(math.Float64bits(x) >> 63) }

// signed returns x, negated if sign is negative.
func signed(x, sign float64) float64 {
	return math.Float64frombits(math.Float64bits(x) ^ math.Float64bits(sign)&signBit)
}

// upTo returns x, held between 0 and a limit that is not negative.
func upTo(x, limit float64) float64 {
	return math.Float64frombits(uint64(min(max(int64(math.Float64bits(x)), 0), int64(math.Float64bits(limit)))))
}

// orZero returns x, or 0 if that is negative.
func orZero(x float64) float64 {
	bits := int64(math.Float64bits(x))
	return math.Float64frombits(uint64(bits &^ (bits >> 63)))
}

// eitherNegative returns 1 if one of the two has its sign bit set, and otherwise 0.
func eitherNegative(a, b float64) int { return int((math.Float64bits(a) | math.Float64bits(b)) >> 63) }

// anyNegative returns 1 if one of the three has its sign bit set, and otherwise 0.
func anyNegative(a, b, c float64) int {
	return int((math.Float64bits(a) | math.Float64bits(b) | math.Float64bits(c)) >> 63)
}
