package level

import "github.com/amble/amble/geom"

// Querier answers questions about what is where. A [Level] is one, and so is a
// world, which adds its platforms and characters.
type Querier interface {
	// Cast moves a shape by travel and returns the first thing that it touches.
	// A triangle that the shape starts in or on is hit, at distance 0, only if
	// the move goes deeper into it.
	Cast(shape Shape, travel geom.Vec3, filter Filter) (Hit, bool)
	// Overlap appends to hits everything that the shape overlaps. Touching is not overlapping.
	Overlap(hits []Hit, shape Shape, filter Filter) []Hit
}

// Shape is every point within Radius of the segment from A to B.
type Shape struct {
	A, B   geom.Vec3
	Radius float64
}

// Ray returns a point, which a cast draws out into a ray.
func Ray(origin geom.Vec3) Shape { return Shape{A: origin, B: origin} }

// Sphere returns a ball.
func Sphere(center geom.Vec3, radius float64) Shape {
	return Shape{A: center, B: center, Radius: radius}
}

// Capsule returns the capsule whose lowest point is feet and which stands along a unit up.
func Capsule(feet, up geom.Vec3, radius, height float64) Shape {
	return Shape{A: feet.AddScaled(up, radius), B: feet.AddScaled(up, height-radius), Radius: radius}
}

// Bounds returns the least box that holds the shape.
func (s Shape) Bounds() geom.Box {
	return geom.Box{Min: s.A.Min(s.B), Max: s.A.Max(s.B)}.Grow(s.Radius)
}

// ID names a platform, a character or another thing in a world. 0 is the level itself.
type ID uint32

// Filter chooses what a query can hit. The zero value hits all geometry and no character.
type Filter struct {
	IgnoreLayers Layers
	Characters   bool // also hit characters
	Ignore       ID   // one platform or character to pass through, such as the one asking
}

// Hit is a contact found by a query.
type Hit struct {
	Point      geom.Vec3 // on the thing that was hit
	Normal     geom.Vec3 // unit, from that thing toward the shape
	FaceNormal geom.Vec3 // of the triangle, on the shape's side; differs from Normal at an edge
	Distance   float64   // travelled by a cast; in an overlap, minus the depth
	ID         ID
	Triangle   int32 // index in the source mesh, then two for each cell of its heightfields; -1 for a character
	Surface    Surface
	Layer      Layer
}
