package space

import (
	"math"

	"github.com/amble/amble/geom"
)

// box is a [geom.Box] in half the bytes, so that a node fills one cache line.
type box struct{ low, high [3]float32 }

// enclose returns a box that holds b, whatever float32 loses.
func enclose(b geom.Box) box {
	return box{
		[3]float32{below(b.Min.X), below(b.Min.Y), below(b.Min.Z)},
		[3]float32{-below(-b.Max.X), -below(-b.Max.Y), -below(-b.Max.Z)},
	}
}

func below(x float64) float32 {
	const rounding, farthest = 2e-7, 1e30
	x = geom.Clamp(x, -farthest, farthest)
	return float32(x - float64(math.Abs(x)*rounding) - rounding)
}

func (a *box) wide() geom.Box {
	return geom.Box{
		Min: geom.Vec3{X: float64(a.low[0]), Y: float64(a.low[1]), Z: float64(a.low[2])},
		Max: geom.Vec3{X: float64(a.high[0]), Y: float64(a.high[1]), Z: float64(a.high[2])},
	}
}

// overlapping returns 1 or 0. It has no branch, which the processor could not predict.
func (a *box) overlapping(b *box) int {
	signs := math.Float32bits(a.high[0]-b.low[0]) | math.Float32bits(b.high[0]-a.low[0]) |
		math.Float32bits(a.high[1]-b.low[1]) | math.Float32bits(b.high[1]-a.low[1]) |
		math.Float32bits(a.high[2]-b.low[2]) | math.Float32bits(b.high[2]-a.low[2])
	return int(^signs >> 31)
}

func (a *box) holds(b geom.Box) bool {
	return float64(a.low[0]) < b.Min.X && b.Max.X < float64(a.high[0]) &&
		float64(a.low[1]) < b.Min.Y && b.Max.Y < float64(a.high[1]) &&
		float64(a.low[2]) < b.Min.Z && b.Max.Z < float64(a.high[2])
}

func (a *box) union(b *box) (u box) {
	for i := range 3 {
		u.low[i], u.high[i] = a.low[i], a.high[i]
		if b.low[i] < u.low[i] {
			u.low[i] = b.low[i]
		}
		if b.high[i] > u.high[i] {
			u.high[i] = b.high[i]
		}
	}
	return u
}

// girth is the sum of the sides. Unlike area, it still tells flat and thin boxes apart.
func (a *box) girth() float64 {
	return float64(a.high[0]-a.low[0]) + float64(a.high[1]-a.low[1]) + float64(a.high[2]-a.low[2])
}

func (a *box) girthWith(b *box) float64 {
	u := a.union(b)
	return u.girth()
}
