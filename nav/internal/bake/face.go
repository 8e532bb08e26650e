package bake

import (
	"math"

	"github.com/amble/amble/geom"
)

// Face is a piece of the level.
type Face struct {
	Quad
	MinNormalY float64 // to be walked on
	Area       uint8   // no polygon spans two areas
	Depth      float64 // to which all below it is barred too
	OneWay     bool    // it stops only what comes down on it
}

// Quad is flat and convex. A triangle has its first corner again as its last.
type Quad [4]geom.Vec3

// Normal returns a vector that is as long as twice the area.
func (q *Quad) Normal() geom.Vec3 { return q[2].Sub(q[0]).Cross(q[3].Sub(q[1])) }

// Join returns the quad that two triangles make, if they make one. It takes half as long to bake.
func Join(a, b *Quad) (Quad, bool) {
	const flat = 1e-3 // cells
	for i := range 3 {
		for j := range 3 {
			if a[i] != b[j+1] || a[i+1] != b[j] {
				continue
			}
			q, normal := Quad{a[i], b[(j+2)%3], a[i+1], a[(i+2)%3]}, a.Normal().Unit()
			for k := range q {
				if !(q[(k+1)%4].Sub(q[k]).Cross(q[(k+2)%4].Sub(q[k])).Dot(normal) > 0) {
					return q, false
				}
			}
			return q, math.Abs(q[1].Sub(q[0]).Dot(normal)) < flat
		}
	}
	return Quad{}, false
}

// Bounds returns the least box that holds the quad.
func (q *Quad) Bounds() geom.Box {
	return geom.Box{Min: q[0].Min(q[1]).Min(q[2].Min(q[3])), Max: q[0].Max(q[1]).Max(q[2].Max(q[3]))}
}

// Extent returns the least and greatest X of the part between two values of Z. If there is none, the first is the greater.
func (q *Quad) Extent(fromZ, toZ float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i := range q {
		a, b := &q[i], &q[(i+1)&3]
		if a.Z > b.Z {
			a, b = b, a
		}
		if a.Z > toZ || b.Z < fromZ {
			continue
		}
		start, end := a.X, b.X
		if a.Z < fromZ && start != end {
			start = geom.Lerp(a.X, b.X, (fromZ-a.Z)/(b.Z-a.Z))
		}
		if b.Z > toZ && a.X != end {
			end = geom.Lerp(a.X, b.X, (toZ-a.Z)/(b.Z-a.Z))
		}
		low, high = geom.Min(low, geom.Min(start, end)), geom.Max(high, geom.Max(start, end))
	}
	return low, high
}
