package geom

import "math"

// Vec3 is a point or a direction in space.
type Vec3 struct{ X, Y, Z float64 }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Neg returns -v.
func (v Vec3) Neg() Vec3 { return Vec3{-v.X, -v.Y, -v.Z} }

// Scale returns v * k.
func (v Vec3) Scale(k float64) Vec3 {
	return Vec3{float64(v.X * k), float64(v.Y * k), float64(v.Z * k)}
}

// AddScaled returns v + w*k.
func (v Vec3) AddScaled(w Vec3, k float64) Vec3 {
	return Vec3{v.X + float64(w.X*k), v.Y + float64(w.Y*k), v.Z + float64(w.Z*k)}
}

// Mul returns the product of v and w, component by component.
func (v Vec3) Mul(w Vec3) Vec3 {
	return Vec3{float64(v.X * w.X), float64(v.Y * w.Y), float64(v.Z * w.Z)}
}

// Dot returns the scalar product.
func (v Vec3) Dot(w Vec3) float64 {
	return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z)
}

// Cross returns the vector product.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{
		float64(v.Y*w.Z) - float64(v.Z*w.Y),
		float64(v.Z*w.X) - float64(v.X*w.Z),
		float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

// Len returns the length of v.
func (v Vec3) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Distance returns the length of v - w.
func (v Vec3) Distance(w Vec3) float64 { return v.Sub(w).Len() }

// Unit returns v with length 1. The zero vector stays zero.
func (v Vec3) Unit() Vec3 {
	length := v.Len()
	if length == 0 {
		return Vec3{}
	}
	return Vec3{v.X / length, v.Y / length, v.Z / length}
}

// Limit returns v, shortened to length if it is longer.
func (v Vec3) Limit(length float64) Vec3 {
	if squared := v.Dot(v); squared > length*length {
		return v.Scale(length / math.Sqrt(squared))
	}
	return v
}

// Across returns v without its part along the unit vector axis.
func (v Vec3) Across(axis Vec3) Vec3 { return v.AddScaled(axis, -v.Dot(axis)) }

// Lerp returns the point a share t of the way from v to w.
func (v Vec3) Lerp(w Vec3, t float64) Vec3 { return v.AddScaled(w.Sub(v), t) }

// Min returns the lesser of v and w in each component.
func (v Vec3) Min(w Vec3) Vec3 { return Vec3{Min(v.X, w.X), Min(v.Y, w.Y), Min(v.Z, w.Z)} }

// Max returns the greater of v and w in each component.
func (v Vec3) Max(w Vec3) Vec3 { return Vec3{Max(v.X, w.X), Max(v.Y, w.Y), Max(v.Z, w.Z)} }

// IsFinite reports whether no component is infinite or NaN.
func (v Vec3) IsFinite() bool { return IsFinite(v.X) && IsFinite(v.Y) && IsFinite(v.Z) }
