// Package referee measures distances to a mesh for tests. It shares no code or
// method with package collide, so that collision is never its own judge.
package referee

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Distance returns the least distance from the segment pq to a mesh, or reach if that is less.
func Distance(mesh level.Mesh, p, q geom.Vec3, reach float64) float64 {
	around := geom.Box{Min: p.Min(q), Max: p.Max(q)}.Grow(reach)
	for _, t := range mesh.Triangles {
		a, b, c := mesh.Vertices[t[0]], mesh.Vertices[t[1]], mesh.Vertices[t[2]]
		if around.Overlaps(geom.Box{Min: a.Min(b).Min(c), Max: a.Max(b).Max(c)}) && !beyond(p, q, a, b, c, reach) {
			reach = min(reach, toTriangle(p, q, a, b, c))
		}
	}
	return reach
}

// beyond reports whether a triangle's plane alone puts it out of reach.
func beyond(p, q, a, b, c geom.Vec3, reach float64) bool {
	normal := b.Sub(a).Cross(c.Sub(a))
	if normal.Len() < 1e-6 {
		return false
	}
	hp, hq := p.Sub(a).Dot(normal.Unit()), q.Sub(a).Dot(normal.Unit())
	return min(hp, hq) > reach || max(hp, hq) < -reach
}

// toTriangle searches along the segment, where the distance is convex.
func toTriangle(p, q, a, b, c geom.Vec3) float64 {
	const keep = 1 / math.Phi
	at := func(share float64) float64 { return fromPoint(p.Lerp(q, share), a, b, c) }
	if p == q {
		return at(0)
	}
	low, high, left, right := 0.0, 1.0, 1-keep, keep
	atLeft, atRight := at(left), at(right)
	for range 52 {
		if atLeft < atRight {
			high, right, atRight = right, left, atLeft
			left = high - keep*(high-low)
			atLeft = at(left)
		} else {
			low, left, atLeft = left, right, atRight
			right = low + keep*(high-low)
			atRight = at(right)
		}
	}
	return min(atLeft, atRight)
}

// fromPoint solves for the foot of p in the triangle's own coordinates.
func fromPoint(p, a, b, c geom.Vec3) float64 {
	ab, ac, ap := b.Sub(a), c.Sub(a), p.Sub(a)
	normal := ab.Cross(ac)
	if area := normal.Dot(normal); area > 1e-18*ab.Dot(ab)*ac.Dot(ac) {
		u, v := ap.Cross(ac).Dot(normal)/area, ab.Cross(ap).Dot(normal)/area
		if u >= 0 && v >= 0 && u+v <= 1 {
			return math.Abs(ap.Dot(normal)) / math.Sqrt(area)
		}
	}
	return min(toEdge(p, a, b), toEdge(p, b, c), toEdge(p, c, a))
}

func toEdge(p, a, b geom.Vec3) float64 {
	along := b.Sub(a).Unit()
	return p.Distance(a.AddScaled(along, geom.Clamp(p.Sub(a).Dot(along), 0, a.Distance(b))))
}
