package geom

import "math"

// Upright returns the rotation that stands on a unit up and faces a compass
// heading. With up +Y, heading 0 is -Z and 90 is +X. With another up, those
// directions are carried along [Between] +Y and that up.
func Upright(up Vec3, heading float64) Quat {
	yaw := AxisAngle(Vec3{Y: -1}, heading)
	if up == (Vec3{Y: 1}) {
		return yaw
	}
	return Between(Vec3{Y: 1}, up).Mul(yaw)
}

// HeadingAxes returns the forward and right axes of [Upright].
func HeadingAxes(up Vec3, heading float64) (forward, right Vec3) {
	sin, cos := SinCosDegrees(heading)
	forward, right = Vec3{X: sin, Z: -cos}, Vec3{X: cos, Z: sin}
	if up == (Vec3{Y: 1}) {
		return forward, right
	}
	tilt := Between(Vec3{Y: 1}, up)
	return tilt.Rotate(forward), tilt.Rotate(right)
}

// Heading returns the compass heading of a direction about a unit up, as
// [Upright] counts it, from 0 to below 360. Straight up or down gives 0.
func Heading(up, direction Vec3) float64 {
	north, east := HeadingAxes(up, 0)
	x, y := direction.Dot(east), direction.Dot(north)
	// Under a tilted up, rounding leaves a trace of straight up across it.
	const trace = 1e-14
	if math.Abs(x)+math.Abs(y) <= trace*math.Abs(direction.Dot(up)) {
		return 0
	}
	return WrapHeading(float64(Atan2(x, y) * DegreesPerRadian))
}

// WrapHeading returns the same angle from 0 to below 360 degrees.
func WrapHeading(degrees float64) float64 {
	if degrees >= 0 && degrees < 360 {
		return degrees + 0 // turns -0 into 0
	}
	return wrapFar(degrees)
}

func wrapFar(degrees float64) float64 {
	if math.Abs(degrees) > maxExactAngle {
		degrees = math.Mod(degrees, 360)
	}
	degrees -= float64(360 * math.Floor(degrees/360))
	if degrees < 0 || degrees >= 360 { // a tiny negative angle rounds to an end
		return 0
	}
	return degrees
}

// AngleDelta returns the short turn from one angle to another, from -180 to below 180 degrees.
func AngleDelta(from, to float64) float64 {
	delta := to - from
	if delta >= -180 && delta < 180 {
		return delta
	}
	return wrapFar(delta+180) - 180
}
