package geom

import "math"

// Quat is a rotation as a unit quaternion. The zero value is not one: start from [Identity].
type Quat struct{ X, Y, Z, W float64 }

// Identity returns the rotation that changes nothing.
func Identity() Quat { return Quat{W: 1} }

// AxisAngle returns the right-handed rotation about a unit axis.
func AxisAngle(axis Vec3, degrees float64) Quat {
	sin, cos := SinCosDegrees(float64(degrees / 2))
	v := axis.Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}
}

// Euler returns the rotation that rolls (positive drops the right side), then
// pitches (positive looks up), then yaws (positive turns right).
func Euler(pitch, yaw, roll float64) Quat {
	q := AxisAngle(Vec3{Y: -1}, yaw)
	if pitch != 0 {
		q = q.Mul(AxisAngle(Vec3{X: 1}, pitch))
	}
	if roll != 0 {
		q = q.Mul(AxisAngle(Vec3{Z: -1}, roll))
	}
	return q
}

// Between returns the shortest rotation from one unit vector to another.
// Between opposite ones it is a half turn, about Z where that is possible.
func Between(from, to Vec3) Quat {
	// The sum loses no precision when the two are nearly opposite, as 1 + dot would.
	sum := from.Add(to)
	if w := float64(sum.Dot(sum) / 2); w > 1e-24 {
		axis := from.Cross(sum)
		return Quat{axis.X, axis.Y, axis.Z, w}.Unit()
	}
	axis := Vec3{Z: 1}
	if math.Abs(from.Z) > 0.9 {
		axis = Vec3{Y: 1}
	}
	axis = axis.Across(from).Unit()
	return Quat{axis.X, axis.Y, axis.Z, 0}
}

func (q Quat) vector() Vec3 { return Vec3{q.X, q.Y, q.Z} }

// Mul returns the rotation r followed by q.
func (q Quat) Mul(r Quat) Quat {
	a, b := q.vector(), r.vector()
	v := a.Cross(b).AddScaled(b, q.W).AddScaled(a, r.W)
	return Quat{v.X, v.Y, v.Z, float64(q.W*r.W) - a.Dot(b)}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	axis := q.vector()
	t := axis.Cross(v)
	t = t.Add(t)
	return v.AddScaled(t, q.W).Add(axis.Cross(t))
}

// Forward returns -Z turned by q.
func (q Quat) Forward() Vec3 { return q.Rotate(Vec3{Z: -1}) }

// Right returns +X turned by q.
func (q Quat) Right() Vec3 { return q.Rotate(Vec3{X: 1}) }

// Up returns +Y turned by q.
func (q Quat) Up() Vec3 { return q.Rotate(Vec3{Y: 1}) }

// Dot returns the scalar product: the cosine of half the angle between q and r, up to sign.
func (q Quat) Dot(r Quat) float64 { return q.vector().Dot(r.vector()) + float64(q.W*r.W) }

// Unit returns q with length 1. The zero value gives [Identity].
func (q Quat) Unit() Quat {
	length := math.Sqrt(q.Dot(q))
	if length == 0 {
		return Identity()
	}
	return Quat{q.X / length, q.Y / length, q.Z / length, q.W / length}
}

// Angle returns how far q turns, from 0 to 180 degrees.
func (q Quat) Angle() float64 {
	return float64(Atan2(q.vector().Len(), math.Abs(q.W)) * (2 * DegreesPerRadian))
}

// Yaw returns how far q turns to the right about a unit up, from -180 to 180
// degrees, whatever it does about other axes.
func (q Quat) Yaw(up Vec3) float64 {
	return AngleDelta(0, float64(Atan2(-q.vector().Dot(up), q.W)*(2*DegreesPerRadian)))
}

// Slerp returns the rotation a share t of the short way from q to r, at an even rate.
func (q Quat) Slerp(r Quat, t float64) Quat {
	delta := q.Inverse().Mul(r)
	axis := delta.vector().Unit()
	if delta.W < 0 {
		axis = axis.Neg()
	}
	return q.Mul(AxisAngle(axis, float64(delta.Angle()*t)))
}

// IsFinite reports whether no component is infinite or NaN.
func (q Quat) IsFinite() bool { return q.vector().IsFinite() && IsFinite(q.W) }
