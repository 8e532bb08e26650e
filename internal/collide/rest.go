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
func (t *Triangle) RestOn(at geom.Vec3, radius float64) (rest Rest) {
	if t.RestOnFace(&rest, at, radius) {
		return rest
	}
	return t.restOnEdges(at, radius)
}

// RestOnFace is [Triangle.RestOn] for a sphere that meets the inside of the triangle. For any other it reports false.
func (t *Triangle) RestOnFace(rest *Rest, at geom.Vec3, radius float64) bool {
	const upright = 1e-6 // a face any steeper is met at its edges
	lift, b, c := radius, &t.B, &t.C
	if t.Normal.Y < upright {
		if lift, b, c = -radius, c, b; t.Normal.Y > -upright {
			return false
		}
	}
	x, z := at.X-float64(t.Normal.X*lift), at.Z-float64(t.Normal.Z*lift)
	ax, az, bx, bz, cx, cz := t.A.X-x, t.A.Z-z, b.X-x, b.Z-z, c.X-x, c.Z-z
	if float64(az*bx)-float64(ax*bz) < minArea || float64(bz*cx)-float64(bx*cz) < minArea || float64(cz*ax)-float64(cx*az) < minArea {
		return false
	}
	y := (t.offset - float64(t.Normal.X*x) - float64(t.Normal.Z*z)) / t.Normal.Y
	rest.Height, rest.Point = y+float64(t.Normal.Y*lift), geom.Vec3{X: x, Y: y, Z: z}
	return true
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

// Floors tells the gentle triangles that lie well below a place from all others.
type Floors struct {
	Above geom.Vec3
	Depth float64 // of their planes, at least, straight down from there
	MinY  float64 // of their upward normals
}

// Gentle reports whether a triangle slopes little enough for a floor.
func (f *Floors) Gentle(t *Triangle) bool { return math.Abs(t.Normal.Y) >= f.MinY }

// Mark sets [Triangle.Floor], and returns how many of the triangles are not floors.
func (f *Floors) Mark(triangles []Triangle) (others int) {
	for i := range triangles {
		t := &triangles[i]
		squared := float64(t.Normal.Y * t.Normal.Y)
		other := eitherNegative(squared-float64(f.MinY*f.MinY), float64((t.Normal.Dot(f.Above)-t.offset)*t.Normal.Y)-float64(f.Depth*squared))
		t.Floor, others = other == 0, others+other
	}
	return others
}

// FirstFace returns the first of the marked floors whose face holds a sphere at or above at, and sets
// rest. It passes over one that is known not to, which may be nil. With none, the rest is at at's height.
func FirstFace(triangles []Triangle, not *Triangle, rest *Rest, at geom.Vec3, radius float64) *Triangle {
	for i := range triangles {
		t := &triangles[i]
		if t.Floor && (not == nil || t.Index != not.Index || t.Owner != not.Owner) && t.RestOnFace(rest, at, radius) && rest.Height >= at.Y {
			return t
		}
	}
	rest.Height = at.Y
	return nil
}

// Raise lifts a sphere over at from its rest on one floor, which may be nil, on to any marked one that holds
// it higher, and returns the highest. So that a probe with a give finds all of those, a floor must gain twice that.
func Raise(triangles []Triangle, highest *Triangle, best *Rest, at geom.Vec3, radius, give float64) *Triangle {
	at.Y = best.Height
	for i := range triangles {
		t := &triangles[i]
		side := t.Normal.Dot(at) - t.offset
		if !t.Floor || signed(side, t.Normal.Y) > radius-give || t.besideSphere(at, side, radius) {
			continue
		}
		if rest := t.RestOn(at, radius); rest.Height > best.Height+give+give {
			highest, *best = t, rest
		}
	}
	return highest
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
