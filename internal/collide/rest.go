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

// MarkFloors sets [Triangle.Floor] for those whose plane is at least depth below p, and whose
// upward normal has at least minY. It returns how many are not floors, and the place of
// the floor that has an index and an owner, or -1.
func MarkFloors(triangles []Triangle, p geom.Vec3, depth, minY float64, index, owner int32) (others, named int) {
	minY, named = float64(minY*minY), -1
	for i := range triangles {
		t := &triangles[i]
		squared := float64(t.Normal.Y * t.Normal.Y)
		other := eitherNegative(squared-minY, float64((t.Normal.Dot(p)-t.offset)*t.Normal.Y)-float64(depth*squared))
		t.Floor, others = other == 0, others+other
		if (t.Index^index)|(t.Owner^owner)|int32(other) == 0 {
			named = i
		}
	}
	return others, named
}

// Highest lowers a sphere on to the triangles that are marked as floors, as far as the height of at,
// and returns the one that holds it highest, or nil. It tries the likely one first, unless that is -1.
func Highest(triangles []Triangle, likely int, at geom.Vec3, radius float64) (*Triangle, Rest) {
	if likely >= 0 {
		t := &triangles[likely]
		if rest, ok := t.RestOnFace(at, radius); ok && rest.Height >= at.Y {
			if len(triangles) == 1 {
				return t, rest
			}
			return raise(triangles, t, rest, at, radius)
		}
	}
	for i := range triangles {
		if t := &triangles[i]; t.Floor && i != likely {
			if rest, ok := t.RestOnFace(at, radius); ok && rest.Height >= at.Y {
				return raise(triangles, t, rest, at, radius)
			}
		}
	}
	return raise(triangles, nil, Rest{Height: at.Y}, at, radius)
}

// raise lifts a sphere that rests on one floor on to any other that cuts into it.
func raise(triangles []Triangle, highest *Triangle, best Rest, at geom.Vec3, radius float64) (*Triangle, Rest) {
	at.Y = best.Height
	for ; ; triangles = triangles[1:] {
		if triangles = fromFirstCutting(triangles, at, radius); len(triangles) == 0 {
			return highest, best
		}
		if t := &triangles[0]; !t.besideSphere(at, t.Normal.Dot(at)-t.offset, radius) {
			if rest := t.RestOn(at, radius); rest.Height > best.Height+tie {
				highest, best = t, rest
			}
		}
	}
}

// fromFirstCutting skips to the first floor whose plane and bound both cut into a sphere.
func fromFirstCutting(triangles []Triangle, center geom.Vec3, radius float64) []Triangle {
	for i := range triangles {
		t := &triangles[i]
		if t.Floor && negative(t.bound.distance(center)-radius)&negative(signed(t.Normal.Dot(center)-t.offset, t.Normal.Y)-radius+tie) != 0 {
			return triangles[i:]
		}
	}
	return nil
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
