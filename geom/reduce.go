package geom

import (
	"math"
	"math/bits"
)

// turnsPerRadian is 1/(2 Pi) in binary. The point follows the first word.
var turnsPerRadian = [...]uint64{
	0x0000000000000000, 0x28be60db9391054a, 0x7f09d5f47d4d3770, 0x36d8a5664f10e410,
	0x7f9458eaf7aef158, 0x6dc91b8e909374b8, 0x01924bba82746487, 0x3f877ac72c4a69cf,
	0xba208d7d4baed121, 0x3a671c09ad17df90, 0x4e64758e60d4ce7d, 0x272117e2ef7e4a0e,
	0xc7fe25fff7816603, 0xfbcbc462d6829b47, 0xdb4d9fb3c9f2c26d, 0xd3d18fd9a797fa8b,
	0x5d49eeb1faf97c5e, 0xcf41ce7de294a4ba, 0x9afed7ec47e35742,
}

// withinTurn returns the same angle from -Pi to Pi, for a finite x radians of
// at least 1 in size. It is Payne and Hanek's method: x is an integer times a
// power of two, so the leading bits of 1/(2 Pi) add only whole turns, and the
// next 128 give the fraction.
func withinTurn(x float64) float64 {
	const mantissaBits = 53
	fraction, exponent := math.Frexp(math.Abs(x))
	mantissa := uint64(fraction * (1 << mantissaBits))
	skip := 64 + exponent - mantissaBits
	word := func(i int) uint64 {
		i += skip / 64
		return turnsPerRadian[i]<<(skip%64) | turnsPerRadian[i+1]>>(64-skip%64)
	}
	carry, _ := bits.Mul64(mantissa, word(1))
	turns := int64(mantissa*word(0) + carry) // in 2^-64 of a turn
	if x < 0 {
		turns = -turns
	}
	return float64(float64(turns) * (2 * math.Pi / (1 << 64)))
}
