package nav

import (
	"math"

	"github.com/amble/amble/geom"
)

// spot is a point in a mesh's frame.
type spot struct {
	at     geom.Vec2 // across up: to the right of heading 0, and back
	height float64
}

// frame is the axes of a mesh, which keep its numbers small and its up upright.
type frame struct{ origin, right, up, back geom.Vec3 }

func newFrame(up geom.Vec3) frame {
	forward, right := geom.HeadingAxes(up, 0)
	return frame{right: right, up: up, back: forward.Neg()}
}

func (f *frame) flat(v geom.Vec3) geom.Vec2 { return geom.Vec2{X: v.Dot(f.right), Y: v.Dot(f.back)} }

func (f *frame) in(p geom.Vec3) spot {
	p = p.Sub(f.origin)
	return spot{f.flat(p), p.Dot(f.up)}
}

func (f *frame) out(s spot) geom.Vec3 {
	return f.origin.Add(f.right.Scale(s.at.X).AddScaled(f.back, s.at.Y).AddScaled(f.up, s.height))
}

func headingOf(way geom.Vec2) float64 {
	return float64(geom.Atan2(way.X, -way.Y) * geom.DegreesPerRadian)
}

// leftOf is above 0 if p is to the left of the line from a to b, with X to the right and Y upward.
func leftOf(a, b, p geom.Vec2) float64 { return b.Sub(a).Cross(p.Sub(a)) }

func distance(a, b geom.Vec2) float64 { return a.Sub(b).Len() }

func (s spot) distance(to spot) float64 {
	way, rise := to.at.Sub(s.at), to.height-s.height
	return math.Sqrt(way.Dot(way) + float64(rise*rise))
}

// turned returns v turned by the angle of a unit vector.
func turned(v, by geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: v.Dot(geom.Vec2{X: by.X, Y: -by.Y}), Y: v.Dot(geom.Vec2{X: by.Y, Y: by.X})}
}

// floor rounds down to a whole number that any platform can hold.
func floor(x float64) int32 {
	const limit = 1 << 30
	if !(x > -limit) {
		return -limit
	}
	return int32(math.Floor(geom.Min(x, limit)))
}
