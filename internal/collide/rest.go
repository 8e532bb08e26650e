package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

// Rest is where a sphere that is lowered from far above comes to touch.
type Rest struct {
	Height float64   // of the sphere's centre
	Point  geom.Vec3 // on the triangle
}

// RestOn lowers a sphere, whose centre is somewhere over or under at, on to the
// triangle. The height is -Inf if it passes by.
func (t *Triangle) RestOn(at geom.Vec3, radius float64) Rest {
	if rest, ok := t.restOnFace(at, radius); ok {
		return rest
	}
	rest := Rest{Height: math.Inf(-1)}
	rest.raise(t.A, t.B, at, radius)
	rest.raise(t.B, t.C, at, radius)
	rest.raise(t.C, t.A, at, radius)
	return rest
}

// Upward returns the normal of the side that faces up.
func (t *Triangle) Upward() geom.Vec3 {
	if t.Normal.Y < 0 {
		return t.Normal.Neg()
	}
	return t.Normal
}

func (t *Triangle) restOnFace(at geom.Vec3, radius float64) (Rest, bool) {
	const upright = 1e-6 // a face any steeper is met at its edges
	normal := t.Upward()
	if normal.Y < upright {
		return Rest{}, false
	}
	at.Y += (radius - normal.Dot(at.Sub(t.A))) / normal.Y
	return Rest{at.Y, at.AddScaled(normal, -radius)}, t.covers(at)
}

// raise lifts the sphere on to the edge from a to b, if that holds it higher.
func (r *Rest) raise(a, b, at geom.Vec3, radius float64) {
	edge, x, z := b.Sub(a), at.X-a.X, at.Z-a.Z
	level := float64(edge.X*edge.X) + float64(edge.Z*edge.Z) + minLengthSquared
	beside := float64(x*edge.Z) - float64(z*edge.X)
	// The upright plane through the edge cuts a circle from the sphere.
	circle := float64(radius*radius) - beside*beside/level
	if circle < 0 {
		return
	}
	uphill := float64(edge.Y * math.Sqrt(circle*level/(level+float64(edge.Y*edge.Y))))
	p := a.AddScaled(edge, geom.Clamp((float64(x*edge.X)+float64(z*edge.Z)+uphill)/level, 0, 1))
	x, z = at.X-p.X, at.Z-p.Z
	if above := float64(radius*radius) - float64(x*x) - float64(z*z); above >= 0 {
		if height := p.Y + math.Sqrt(above); height > r.Height {
			*r = Rest{height, p}
		}
	}
}

// Highest returns the triangle that holds a lowered sphere highest, or -1.
func Highest(triangles []Triangle, at geom.Vec3, radius float64) (int, Rest) {
	const level = 1e-9 // a triangle must be higher by more than rounding
	highest, best := -1, Rest{Height: math.Inf(-1)}
	for i := range triangles {
		if rest, ok := triangles[i].restOnFace(at, radius); ok && rest.Height > best.Height {
			highest, best = i, rest
		}
	}
	for i := range triangles {
		t := &triangles[i]
		at.Y = best.Height
		if highest >= 0 && t.Upward().Dot(at.Sub(t.A)) >= radius-level {
			continue
		}
		if rest := t.RestOn(at.Mul(geom.Vec3{X: 1, Z: 1}), radius); rest.Height > best.Height+level {
			highest, best = i, rest
		}
	}
	return highest, best
}
