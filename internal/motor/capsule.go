package motor

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/level"
)

// Capsule is a character as a query sees it.
type Capsule struct {
	Shape level.Shape
	Up    geom.Vec3
	ID    level.ID
	Layer level.Layer
}

// Contact returns the point of the capsule that is nearest to a shape, and the gap to it.
func (c Capsule) Contact(shape level.Shape) level.Hit {
	here, there := collide.ClosestOnSegments(shape.A, shape.B, c.Shape.A, c.Shape.B)
	normal := here.Sub(there).Unit()
	if normal == (geom.Vec3{}) {
		normal, _ = geom.HeadingAxes(c.Up, 0)
	}
	return level.Hit{
		Point: there.AddScaled(normal, c.Shape.Radius), Normal: normal, FaceNormal: normal,
		Distance: here.Distance(there) - shape.Radius - c.Shape.Radius,
		ID:       c.ID, Triangle: -1, Layer: c.Layer,
	}
}

// Cast moves a shape by a travel, and returns where it first touches the capsule.
func (c Capsule) Cast(shape level.Shape, travel geom.Vec3) (level.Hit, bool) {
	share, ok := collide.CastCapsule(shape.A, shape.B, travel, c.Shape.A, c.Shape.B, shape.Radius+c.Shape.Radius)
	if !ok {
		return level.Hit{}, false
	}
	went := travel.Scale(share)
	shape.A, shape.B = shape.A.Add(went), shape.B.Add(went)
	hit := c.Contact(shape)
	hit.Distance = float64(travel.Len() * share)
	return hit, true
}
