package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

// Triangle is a triangle in a capsule's [Frame]. It has two sides, and one of
// no area is still a segment or a point.
type Triangle struct {
	A, B, C geom.Vec3
	Normal  geom.Vec3 // unit; seen from its tip, the corners run anticlockwise
	Slot    uint32
	Owner   int32 // for the caller, to tell trees apart
}

// normalOf gives a triangle of no area a level normal, so that its plane still
// holds it and is no floor.
func normalOf(a, b, c geom.Vec3) geom.Vec3 {
	const thinnest = 1e-9 // width by length, below which a cross product is noise
	long, other := b.Sub(a), c.Sub(a)
	normal := long.Cross(other)
	if other.Dot(other) > long.Dot(long) {
		long = other
	}
	if normal.Len() > float64(thinnest*long.Dot(long))+minLengthSquared {
		return normal.Unit()
	}
	if level := (geom.Vec3{X: long.Z, Z: -long.X}); level.Dot(level) > minLengthSquared {
		return level.Unit()
	}
	return geom.Vec3{X: 1}
}

// minLengthSquared is where a length is too small to divide by.
const minLengthSquared = 1e-30

// covers reports whether p lies over the inside of the triangle, edges excluded.
func (t *Triangle) covers(p geom.Vec3) bool {
	a, b, c := t.A.Sub(p), t.B.Sub(p), t.C.Sub(p)
	across := t.Normal.Cross(a)
	return across.Dot(b) > minArea && across.Dot(c) < -minArea && t.Normal.Cross(b).Dot(c) > minArea
}

// minArea keeps rounding from giving an inside to a triangle that has none.
const minArea = 1e-13

// Pierce returns the share of its travel at which a ray meets the triangle.
// Edges count, with enough to spare that no ray slips between neighbours.
func (t *Triangle) Pierce(origin, travel geom.Vec3) (share float64, hit bool) {
	const spare = 1e-9
	from := t.Normal.Dot(origin.Sub(t.A))
	to := from + t.Normal.Dot(travel)
	if !(from > 0 && to <= 0 || from < 0 && to >= 0) {
		return 0, false
	}
	share = from / (from - to)
	p := origin.AddScaled(travel, share)
	if t.covers(p) {
		return share, true
	}
	_, squared := t.nearestOnEdges(p, 0)
	return share, squared <= spare*spare
}

// Contact is where a capsule's axis and a triangle are closest.
type Contact struct {
	Point    geom.Vec3 // on the triangle
	Normal   geom.Vec3 // unit, from Point toward the axis
	Distance float64   // 0 where the axis goes through the triangle
	Face     bool      // not on an edge or a corner
}

// Closest returns the contact with the axis that rises by length from base.
// Where the axis meets the triangle, the normal is toward the axis's middle.
func (t *Triangle) Closest(base geom.Vec3, length float64) Contact {
	const touching = 1e-10 // too near to take a direction from
	normal := t.Normal
	low := normal.Dot(base.Sub(t.A))
	high := low + float64(normal.Y*length)
	if low+high < 0 {
		normal, low, high = normal.Neg(), -low, -high
	}
	end, distance := base, low
	switch {
	case low < 0 || high < 0:
		end.Y, distance = end.Y+float64(length*(low/(low-high))), 0
	case high < low:
		end.Y, distance = end.Y+length, high
	}
	if t.covers(end) {
		return Contact{end.AddScaled(normal, -distance), normal, distance, true}
	}

	point, squared := t.nearestOnEdges(base, length)
	distance = math.Sqrt(squared)
	if distance < touching {
		return Contact{Point: point, Normal: normal}
	}
	base.Y = geom.Clamp(point.Y, base.Y, base.Y+length)
	return Contact{Point: point, Normal: base.Sub(point).Scale(1 / distance), Distance: distance}
}

// nearestOnEdges returns the point of the outline that is nearest an axis, and its distance squared.
func (t *Triangle) nearestOnEdges(base geom.Vec3, length float64) (geom.Vec3, float64) {
	a, b, c := t.A.Sub(base), t.B.Sub(base), t.C.Sub(base)
	point, least := nearestOnEdge(a, b, length)
	if p, squared := nearestOnEdge(b, c, length); squared < least {
		point, least = p, squared
	}
	if p, squared := nearestOnEdge(c, a, length); squared < least {
		point, least = p, squared
	}
	return point.Add(base), least
}

// nearestOnEdge is for the axis that rises by length from the origin.
func nearestOnEdge(a, b geom.Vec3, length float64) (geom.Vec3, float64) {
	edge := b.Sub(a)
	level := float64(edge.X*edge.X) + float64(edge.Z*edge.Z) + minLengthSquared
	toward := -float64(a.X*edge.X) - float64(a.Z*edge.Z)
	p := a.AddScaled(edge, geom.Clamp(toward/level, 0, 1))
	if y := geom.Clamp(p.Y, 0, length); y != p.Y {
		share := (toward + float64((y-a.Y)*edge.Y)) / (level + float64(edge.Y*edge.Y))
		p = a.AddScaled(edge, geom.Clamp(share, 0, 1))
	}
	gap := geom.Vec3{X: p.X, Y: p.Y - geom.Clamp(p.Y, 0, length), Z: p.Z}
	return p, gap.Dot(gap)
}
