package calls

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

// Shape is every point within a radius of the segment from a to b: a capsule, or without b a sphere.
type Shape struct {
	A      geom.Vec3
	B      Optional[geom.Vec3]
	Radius float64
}

// Filter chooses what a query can hit. Left at zero, that is all geometry and no character.
type Filter struct {
	IgnoreLayers level.Layers // bit n is layer n
	Characters   bool         // also hit characters
	Ignore       amble.ID     // one platform or character to pass through, such as the one asking
}

// Hit is a contact found by a query.
type Hit struct {
	Point      geom.Vec3 // on the thing that was hit
	Normal     geom.Vec3 // from that thing toward the shape
	FaceNormal geom.Vec3 // of the triangle; differs from the normal at an edge
	Distance   float64   // travelled by a cast; in an overlap, minus the depth
	ID         amble.ID  // of the platform or character; 0 for the level
	Triangle   int32     // the index in the source mesh; -1 for a character
	Layer      level.Layer
	Surface    string
}

// Raycast returns the first thing on the way from origin to origin + travel. The space is a level, a world, or what
// [ClientSeen] gave.
func Raycast(space level.Querier, origin, travel geom.Vec3, filter Filter) (Hit, bool, error) {
	return Cast(space, Shape{A: origin}, travel, filter)
}

// Cast moves a shape by travel, and returns the first thing that it touches.
func Cast(space level.Querier, shape Shape, travel geom.Vec3, filter Filter) (Hit, bool, error) {
	q, err := newQuery(space, shape, filter)
	if err != nil {
		return Hit{}, false, err
	}
	hit, found := space.Cast(q.shape, travel, q.filter)
	return q.report(&hit), found, nil
}

// Overlap lists everything that a shape overlaps.
func Overlap(space level.Querier, shape Shape, filter Filter, into []Hit, scratch *[]level.Hit) ([]Hit, error) {
	q, err := newQuery(space, shape, filter)
	if err != nil {
		return nil, err
	}
	*scratch = space.Overlap((*scratch)[:0], q.shape, q.filter)
	for i := range *scratch {
		into = append(into, q.report(&(*scratch)[i]))
	}
	return into, nil
}

type query struct {
	shape  level.Shape
	filter level.Filter

	// One of these names the surfaces.
	level *level.Level
	world *World
}

func newQuery(space level.Querier, shape Shape, filter Filter) (q query, err error) {
	if shape.Radius < 0 {
		return q, fields.Fault("radius", "is negative")
	}
	if q.shape = level.Sphere(shape.A, shape.Radius); shape.B.Given {
		q.shape.B = shape.B.Value
	}
	q.filter = level.Filter{IgnoreLayers: filter.IgnoreLayers, Characters: filter.Characters, Ignore: filter.Ignore}
	switch space := space.(type) {
	case *level.Level:
		q.level = space
	case *World:
		q.world, err = space, space.checkJoined()
	case seen:
		q.world, err = space.client.world, space.client.world.checkJoined()
	}
	return q, err
}

func (q *query) report(hit *level.Hit) Hit {
	report := Hit{hit.Point, hit.Normal, hit.FaceNormal, hit.Distance, hit.ID, hit.Triangle, hit.Layer, ""}
	if q.world != nil {
		report.Surface = q.world.SurfaceName(hit.ID, hit.Surface)
	} else {
		report.Surface = q.level.SurfaceName(hit.Surface)
	}
	return report
}
