package collide

import "github.com/amble/amble/geom"

// ClosestOnSegments returns the points at which two segments are nearest each other.
func ClosestOnSegments(a0, a1, b0, b1 geom.Vec3) (onA, onB geom.Vec3) {
	a, b, offset := a1.Sub(a0), b1.Sub(b0), b0.Sub(a0)
	aa, bb := a.Dot(a)+minLengthSquared, b.Dot(b)+minLengthSquared
	normal := a.Cross(b)
	s := geom.Clamp(offset.Cross(b).Dot(normal)/(normal.Dot(normal)+minLengthSquared), 0, 1)
	t := geom.Clamp(a.Scale(s).Sub(offset).Dot(b)/bb, 0, 1)
	s = geom.Clamp(offset.AddScaled(b, t).Dot(a)/aa, 0, 1)
	return a0.AddScaled(a, s), b0.AddScaled(b, t)
}

// CastCapsule moves segment a by travel and returns the share of the way at
// which it comes within radii of segment b: 0 if it starts within.
func CastCapsule(a0, a1, travel, b0, b1 geom.Vec3, radii float64) (share float64, hit bool) {
	const (
		maxSteps  = 64
		precision = 1e-9
	)
	a1, b0, b1 = a1.Sub(a0), b0.Sub(a0), b1.Sub(a0)
	for range maxSteps {
		moved := travel.Scale(share)
		onA, onB := ClosestOnSegments(moved, a1.Add(moved), b0, b1)
		toward := onB.Sub(onA)
		distance := toward.Len()
		if distance <= radii+precision {
			break
		}
		closing := toward.Dot(travel) / distance
		share += (distance - radii) / closing
		if !(closing > 0 && share <= 1) {
			return 0, false
		}
	}
	return share, true
}
