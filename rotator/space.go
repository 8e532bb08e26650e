package rotator

import (
	"math"

	"github.com/amble/amble/geom"
)

// Quat returns r as a quaternion. Rotators that are [Rotator.Equal] give the same bits.
func (r Rotator) Quat() geom.Quat { return geom.Euler(r.Normalize().Degrees()) }

// FromQuat returns the nearest rotator, normalized, with a pitch of at most a
// quarter turn. Straight up or down, where yaw and roll are one motion, roll is 0.
func FromQuat(q geom.Quat) Rotator {
	// These two points lie at half of yaw - roll and half of yaw + roll, and the
	// ratio of their lengths gives the pitch. Unlike an arcsine, that stays
	// precise at the poles.
	q = q.Unit()
	difference := geom.Vec2{X: q.W + q.X, Y: -q.Y + q.Z}
	sum := geom.Vec2{X: q.W - q.X, Y: -q.Y - q.Z}
	halfDifference, halfSum := angleOf(difference.Y, difference.X), angleOf(sum.Y, sum.X)

	pitch := round(float64(2*angleOf(difference.Len(), sum.Len())) - Turn/4)
	switch pitch {
	case Turn / 4:
		halfSum = halfDifference
	case -Turn / 4:
		halfDifference = halfSum
	}
	return Rotator{pitch, round(halfSum + halfDifference), round(halfSum - halfDifference)}.Normalize()
}

// Direction returns the unit vector that r faces. Roll plays no part in it.
func (r Rotator) Direction() geom.Vec3 {
	sinPitch, cosPitch := sinCos(r.Pitch)
	sinYaw, cosYaw := sinCos(r.Yaw)
	return geom.Vec3{X: float64(cosPitch * sinYaw), Y: sinPitch, Z: -float64(cosPitch * cosYaw)}
}

// FromDirection returns the normalized rotator without roll that faces along a
// vector of any length. Straight up or down, yaw is 0. No vector gives the zero rotator.
func FromDirection(v geom.Vec3) Rotator {
	longest := geom.Max(math.Abs(v.X), geom.Max(math.Abs(v.Y), math.Abs(v.Z)))
	v = geom.Vec3{X: v.X / longest, Y: v.Y / longest, Z: v.Z / longest} // so that no square overflows
	r := Rotator{Pitch: round(angleOf(v.Y, geom.Vec2{X: v.X, Y: v.Z}.Len()))}
	if v.X != 0 || v.Z != 0 {
		r.Yaw = wrap(round(angleOf(v.X, -v.Z)))
	}
	return r
}

// Axes returns r's own forward, right and up in world axes.
func (r Rotator) Axes() (forward, right, up geom.Vec3) {
	sinYaw, cosYaw := sinCos(r.Yaw)
	sinRoll, cosRoll := sinCos(r.Roll)
	forward = r.Direction()
	levelRight := geom.Vec3{X: cosYaw, Z: sinYaw}
	levelUp := levelRight.Cross(forward)
	return forward, levelRight.Scale(cosRoll).AddScaled(levelUp, -sinRoll), levelUp.Scale(cosRoll).AddScaled(levelRight, sinRoll)
}

// UnAxes returns the world's forward, right and up in r's own axes.
func (r Rotator) UnAxes() (forward, right, up geom.Vec3) {
	f, s, u := r.Axes()
	return geom.Vec3{X: -s.Z, Y: -u.Z, Z: f.Z}, geom.Vec3{X: s.X, Y: u.X, Z: -f.X}, geom.Vec3{X: s.Y, Y: u.Y, Z: -f.Y}
}

// Ortho returns the rotator with the given perpendicular axes, undoing
// [Rotator.Axes]. The axes may have any length. The result has the form that [FromQuat] gives.
func Ortho(forward, right, up geom.Vec3) Rotator {
	r := FromDirection(forward)
	if r.Pitch == Turn/4 || r.Pitch == -Turn/4 {
		r.Yaw = wrap(round(angleOf(right.Z, right.X)))
		return r
	}
	_, levelRight, _ := r.Axes()
	r.Roll = wrap(round(angleOf(up.Unit().Dot(levelRight), right.Unit().Dot(levelRight))))
	return r
}

// Rotate takes a vector from r's own axes to the world's.
func (r Rotator) Rotate(local geom.Vec3) geom.Vec3 {
	forward, right, up := r.Axes()
	return right.Scale(local.X).AddScaled(up, local.Y).AddScaled(forward, -local.Z)
}

// Unrotate takes a vector from the world's axes to r's own.
func (r Rotator) Unrotate(world geom.Vec3) geom.Vec3 {
	forward, right, up := r.Axes()
	return geom.Vec3{X: world.Dot(right), Y: world.Dot(up), Z: -world.Dot(forward)}
}

func sinCos(angle int32) (sin, cos float64) { return geom.SinCosDegrees(degrees(wrap(angle))) }

// angleOf is Atan2 in units.
func angleOf(y, x float64) float64 { return float64(geom.Atan2(y, x) * unitsPerRadian) }
