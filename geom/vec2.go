package geom

import "math"

// Vec2 is a point or a direction in a plane. On a stick, X is right and Y forward.
type Vec2 struct{ X, Y float64 }

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Scale returns v * k.
func (v Vec2) Scale(k float64) Vec2 { return Vec2{float64(v.X * k), float64(v.Y * k)} }

// Dot returns the scalar product.
func (v Vec2) Dot(w Vec2) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross returns the signed area spanned by v and w, positive when w lies anticlockwise of v.
func (v Vec2) Cross(w Vec2) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Len returns the length of v.
func (v Vec2) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v with length 1. The zero vector stays zero.
func (v Vec2) Unit() Vec2 {
	length := v.Len()
	if length == 0 {
		return Vec2{}
	}
	return Vec2{v.X / length, v.Y / length}
}

// Limit returns v, shortened to length if it is longer.
func (v Vec2) Limit(length float64) Vec2 {
	if squared := v.Dot(v); squared > length*length {
		return v.Scale(length / math.Sqrt(squared))
	}
	return v
}

// IsFinite reports whether neither component is infinite or NaN.
func (v Vec2) IsFinite() bool { return IsFinite(v.X) && IsFinite(v.Y) }
