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
	if rest, ok := t.RestOnFace(at, radius); ok {
		return rest
	}
	return t.restOnEdges(at, radius)
}

// RestOnFace is [Triangle.RestOn] for a sphere that meets the inside of the triangle.
func (t *Triangle) RestOnFace(at geom.Vec3, radius float64) (rest Rest, ok bool) {
	const upright = 1e-6 // a face any steeper is met at its edges
	lift := signed(radius, t.Normal.Y)
	x, z := at.X-float64(t.Normal.X*lift), at.Z-float64(t.Normal.Z*lift)
	ab, bc, ca := t.areasFromAbove(x, z)
	if anyNegative(ab-minArea, bc-minArea, ca-minArea)|negative(math.Abs(t.Normal.Y)-upright) != 0 {
		return Rest{}, false
	}
	y := (t.offset - float64(t.Normal.X*x) - float64(t.Normal.Z*z)) / t.Normal.Y
	return Rest{y + float64(t.Normal.Y*lift), geom.Vec3{X: x, Y: y, Z: z}}, true
}

// areasFromAbove is areas in the level plane.
func (t *Triangle) areasFromAbove(x, z float64) (ab, bc, ca float64) {
	side := signed(1, t.Normal.Y)
	ax, bx, cx := t.A.X-x, t.B.X-x, t.C.X-x
	az, bz, cz := (t.A.Z-z)*side, (t.B.Z-z)*side, (t.C.Z-z)*side
	return float64(az*bx) - float64(ax*bz), float64(bz*cx) - float64(bx*cz), float64(cz*ax) - float64(cx*az)
}

func (t *Triangle) restOnEdges(at geom.Vec3, radius float64) Rest {
	rest := Rest{Height: math.Inf(-1)}
	corners := [...]*geom.Vec3{&t.A, &t.B, &t.C, &t.A}
	for i := range 3 {
		a := *corners[i]
		edge, x, z := corners[i+1].Sub(a), at.X-a.X, at.Z-a.Z
		level := float64(edge.X*edge.X) + float64(edge.Z*edge.Z) + minLengthSquared
		beside := float64(x*edge.Z) - float64(z*edge.X)
		// The upright plane through the edge cuts a circle from the sphere. This is its radius squared, times level.
		circle := float64(radius*radius*level) - float64(beside*beside)
		if circle < 0 {
			continue
		}
		uphill := float64(edge.Y * math.Sqrt(circle/(level+float64(edge.Y*edge.Y))))
		p := a.AddScaled(edge, upTo((float64(x*edge.X)+float64(z*edge.Z)+uphill)/level, 1))
		x, z = at.X-p.X, at.Z-p.Z
		if above := float64(radius*radius) - float64(x*x) - float64(z*z); above >= 0 && p.Y+math.Sqrt(above) > rest.Height {
			rest = Rest{p.Y + math.Sqrt(above), p}
		}
	}
	return rest
}

// Highest lowers a sphere on to the triangles picked as floors, as far as the height of at, and returns
// the one that holds it highest, or -1. Scratch is at least as long as floors.
func Highest(triangles []Triangle, floors []int32, at geom.Vec3, radius float64, scratch []Suspect) (int32, Rest) {
	for _, i := range floors {
		if rest, ok := triangles[i].RestOnFace(at, radius); ok && rest.Height >= at.Y {
			if len(floors) == 1 {
				return i, rest
			}
			return raise(triangles, floors, i, rest, at, radius, scratch)
		}
	}
	return raise(triangles, floors, -1, Rest{Height: at.Y}, at, radius, scratch)
}

// raise lifts a sphere that rests on one floor on to any other that cuts into it.
func raise(triangles []Triangle, floors []int32, highest int32, best Rest, at geom.Vec3, radius float64, suspects []Suspect) (int32, Rest) {
	at.Y = best.Height
	n := 0
	for _, i := range floors {
		t := &triangles[i]
		side := t.Normal.Dot(at) - t.offset
		suspects[n].index, suspects[n].side = i, side
		n += negative(signed(side, t.Normal.Y) - radius + tie)
	}
	for i := range suspects[:n] {
		suspect := &suspects[i]
		t := &triangles[suspect.index]
		if t.besideSphere(at, suspect.side, radius) {
			continue
		}
		if rest := t.RestOn(at, radius); rest.Height > best.Height+tie {
			highest, best = suspect.index, rest
		}
	}
	return highest, best
}

// besideSphere reports whether, seen from above, an edge parts the triangle from
// the disc that its plane cuts from a sphere. Side is the centre's height along Normal.
func (t *Triangle) besideSphere(center geom.Vec3, side, radius float64) bool {
	// A plane that reaches the equator may lift the sphere from anywhere in its outline.
	equator := float64(radius*radius) - float64(radius*t.Normal.Y*radius*t.Normal.Y)
	side = float64(side * float64(negative(equator-float64(signed(side, t.Normal.Y)*math.Abs(side)))))
	disc := float64(radius*radius) - float64(side*side) // squared radius
	ab, bc, ca := t.areasFromAbove(center.X-float64(t.Normal.X*side), center.Z-float64(t.Normal.Z*side))
	return anyNegative(
		float64(ab*math.Abs(ab))+float64(disc*levelSquared(t.A, t.B)),
		float64(bc*math.Abs(bc))+float64(disc*levelSquared(t.B, t.C)),
		float64(ca*math.Abs(ca))+float64(disc*levelSquared(t.C, t.A))) != 0
}

func levelSquared(a, b geom.Vec3) float64 {
	return float64((b.X-a.X)*(b.X-a.X)) + float64((b.Z-a.Z)*(b.Z-a.Z))
}
