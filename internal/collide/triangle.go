package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

// Triangle is a triangle in a capsule's [Frame]. It has two sides, and one of
// no area is still a segment or a point.
type Triangle struct {
	Normal  geom.Vec3 // unit; seen from its tip, the corners run anticlockwise
	offset  float64   // of the plane along Normal
	A, B, C geom.Vec3
	Index   int32 // in the source
	Owner   int32 // for the caller, to tell trees apart
	slot    uint32
	entry   uint32 // its place in the cache in use, counting from 1, or 0
	Floor   bool   // set by [Floors.Mark], and until then left from earlier use

	// A sweep's list of the triangles whose edges are in question.
	next          int32
	free          float64 // a share of the travel
	room, nearing float64 // by a bound: the gap at the start, and how much the whole travel narrows it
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

// Upward returns the normal of the side that faces up.
func (t *Triangle) Upward() geom.Vec3 { return t.Normal.Scale(signed(1, t.Normal.Y)) }

// areas returns twice the area that p, seen along the normal, makes with each
// edge. It is negative outside that edge.
func (t *Triangle) areas(p geom.Vec3) (ab, bc, ca float64) {
	a, b, c := t.A.Sub(p), t.B.Sub(p), t.C.Sub(p)
	across := t.Normal.Cross(a)
	return across.Dot(b), t.Normal.Cross(b).Dot(c), -across.Dot(c)
}

// minArea keeps rounding from giving an inside to a triangle that has none.
const minArea = 1e-13

// covers reports whether p lies over the inside of the triangle, edges excluded.
func (t *Triangle) covers(p geom.Vec3) bool {
	ab, bc, ca := t.areas(p)
	return anyNegative(ab-minArea, bc-minArea, ca-minArea) == 0
}

// Holds reports whether p is on the triangle, give or take a small tolerance.
func (t *Triangle) Holds(p geom.Vec3, tolerance float64) bool {
	const longestEdge = 1e3 // along a longer one, the tolerance shrinks
	if math.Abs(t.Normal.Dot(p)-t.offset) > tolerance {
		return false
	}
	ab, bc, ca := t.areas(p)
	if spare := float64(tolerance * longestEdge); anyNegative(ab+spare, bc+spare, ca+spare) != 0 {
		return false
	}
	if anyNegative(ab-minArea, bc-minArea, ca-minArea) == 0 {
		return true
	}
	_, squared := t.nearestOnEdgesNarrow(p, 0)
	return squared <= tolerance*tolerance
}

// Pierce returns the share of its travel at which a ray meets the triangle.
// Edges count, with enough to spare that no ray slips between neighbours.
func (t *Triangle) Pierce(origin, travel geom.Vec3) (share float64, hit bool) {
	const spare = 1e-8
	from := t.Normal.Dot(origin) - t.offset
	to := from + t.Normal.Dot(travel)
	if signed(to, from) > 0 || from == 0 {
		return 0, false
	}
	share = from / (from - to)
	return share, t.Holds(origin.AddScaled(travel, share), spare)
}

// Contact is where a capsule's axis and a triangle are closest.
type Contact struct {
	Point    geom.Vec3 // on the triangle
	Normal   geom.Vec3 // unit, from Point toward the axis
	Distance float64   // 0 where the axis goes through the triangle
	Face     bool      // not on an edge or a corner
}

// set stores field by field. Go copies a struct of this size through memory, which stalls.
func (c *Contact) set(point, normal geom.Vec3, distance float64, face bool) {
	c.Point, c.Normal, c.Distance, c.Face = point, normal, distance, face
}

// Closest sets c to the contact with the axis that rises by length from base.
// Where the axis meets the triangle, the normal is toward the axis's middle.
func (t *Triangle) Closest(c *Contact, base geom.Vec3, length float64) {
	const touching = 1e-10 // too near to take a direction from
	low := t.Normal.Dot(base) - t.offset
	high := low + float64(t.Normal.Y*length)
	side := signed(1, low+high)
	normal, low, high := t.Normal.Scale(side), float64(low*side), float64(high*side)

	end, distance := base, 0.0 // the point of the axis that is nearest the plane
	if low < 0 || high < 0 {
		end.Y += float64(length * (low / (low - high)))
	} else {
		top := float64(negative(high - low))
		end.Y, distance = end.Y+float64(length*top), low+float64((high-low)*top)
	}
	if t.covers(end) {
		c.set(end.AddScaled(normal, -distance), normal, distance, true)
		return
	}

	var point geom.Vec3
	var squared float64
	if wide {
		point, squared = nearestOnEdgesWide(t, base, length)
	} else {
		point, squared = t.nearestOnEdgesNarrow(base, length)
	}
	if distance = math.Sqrt(squared); distance < touching {
		c.set(point.Add(base), normal, 0, false)
		return
	}
	away := geom.Vec3{X: -point.X, Y: upTo(point.Y, length) - point.Y, Z: -point.Z}
	c.set(point.Add(base), away.Scale(1/distance), distance, false)
}

// nearestOnEdgesNarrow returns the point of the outline that is nearest an axis,
// relative to its base, and the square of its distance.
func (t *Triangle) nearestOnEdgesNarrow(base geom.Vec3, length float64) (geom.Vec3, float64) {
	var points [3]geom.Vec3
	var squares [3]float64
	corners := [...]*geom.Vec3{&t.A, &t.B, &t.C, &t.A}
	for i := range points {
		a, edge := corners[i].Sub(base), corners[i+1].Sub(*corners[i])
		// The nearest point seen from above tells which point of the axis to measure from.
		level := float64(edge.X*edge.X) + float64(edge.Z*edge.Z) + minLengthSquared
		toward := -float64(a.X*edge.X) - float64(a.Z*edge.Z)
		y := upTo(a.Y+float64(edge.Y*upTo(toward/level, 1)), length)
		p := a.AddScaled(edge, upTo((toward+float64((y-a.Y)*edge.Y))/(level+float64(edge.Y*edge.Y)), 1))
		gap := geom.Vec3{X: p.X, Y: p.Y - upTo(p.Y, length), Z: p.Z}
		points[i], squares[i] = p, gap.Dot(gap)
	}
	nearest := negative(squares[1] - squares[0])
	nearest += (2 - nearest) * negative(squares[2]-squares[nearest])
	return points[nearest], squares[nearest]
}
