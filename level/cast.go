package level

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
)

var _ Querier = (*Level)(nil)

// maxQueryLength bounds the numbers in a query, so that their squares stay finite.
const maxQueryLength = 1e100

// graze keeps rounding from catching a shape on the seams of what it slides along.
const graze = 1e-8

// Cast moves a shape by travel and returns the first triangle that it touches.
// A triangle that the shape starts in or on is hit, at distance 0, only if the
// move goes deeper into it. A ray does not hit a triangle in whose plane it
// starts. A negative radius or a number that is not finite hits nothing.
func (l *Level) Cast(shape Shape, travel geom.Vec3, filter Filter) (Hit, bool) {
	if !shape.valid() || !(travel.Len() <= maxQueryLength) {
		return Hit{}, false
	}
	// Only the part of the move that can reach the level is swept, which keeps
	// a very long cast as precise as a short one.
	bounds := l.Bounds()
	travel = travel.Limit(1 + shape.A.Distance(bounds.Center()) + bounds.Size().Len() + shape.A.Distance(shape.B) + shape.Radius)

	frame, length := shape.frame()
	sweep := collide.Sweep{Length: length, Radius: shape.Radius, Travel: frame.In(travel), Graze: graze, Share: 1}
	ray := length == 0 && shape.Radius == 0
	if !ray {
		const thinnest = 1e-7 // a capsule needs some girth for its contact to have a direction
		sweep.Radius = geom.Max(sweep.Radius, thinnest)
	}
	var space [1]collide.Triangle
	var first collide.Triangle
	found := false
	l.shape().Along(shape.Bounds(), travel, func(slot uint32) float64 {
		candidate := l.shape().Load(space[:0], []uint32{slot}, &frame, uint32(filter.IgnoreLayers), 0)
		if len(candidate) > 0 && (ray && pierce(&sweep, &candidate[0]) || !ray && sweep.Against(candidate) != nil) {
			first, found = candidate[0], true
		}
		return sweep.Share
	})
	if !found {
		return Hit{}, false
	}
	return l.hit(&first, sweep.Contact, &frame, float64(sweep.Share*travel.Len())), true
}

// pierce shortens the sweep of a point to a triangle in its way.
func pierce(ray *collide.Sweep, t *collide.Triangle) bool {
	share, hit := t.Pierce(ray.Base, ray.Travel)
	if !hit || share > ray.Share {
		return false
	}
	ray.Share, ray.Contact = share, collide.Contact{Point: ray.Travel.Scale(share), Normal: facing(t.Normal, ray.Travel.Neg())}
	return true
}

// Overlap appends to hits every triangle that is nearer than the shape's radius
// to its segment. The depth is the radius less that distance. A negative radius
// or a number that is not finite overlaps nothing.
func (l *Level) Overlap(hits []Hit, shape Shape, filter Filter) []Hit {
	if !shape.valid() {
		return hits
	}
	frame, length := shape.frame()
	l.shape().Each(shape.Bounds(), func(slot uint32) {
		var space [1]collide.Triangle
		var contact collide.Contact
		for _, t := range l.shape().Load(space[:0], []uint32{slot}, &frame, uint32(filter.IgnoreLayers), 0) {
			if t.Closest(&contact, geom.Vec3{}, length); contact.Distance < shape.Radius {
				hits = append(hits, l.hit(&t, contact, &frame, contact.Distance-shape.Radius))
			}
		}
	})
	return hits
}

func (l *Level) hit(t *collide.Triangle, contact collide.Contact, frame *collide.Frame, distance float64) Hit {
	return Hit{
		Point:      frame.Origin.Add(frame.Out(contact.Point)),
		Normal:     frame.Out(contact.Normal),
		FaceNormal: frame.Out(facing(t.Normal, contact.Normal)),
		Distance:   distance,
		Triangle:   t.Index,
		Surface:    Surface(l.shape().Surface(t.Index)),
		Layer:      Layer(l.shape().Layer(t.Index)),
	}
}

// facing returns normal or its opposite, whichever points to the given side.
func facing(normal, side geom.Vec3) geom.Vec3 {
	if normal.Dot(side) < 0 {
		return geom.Vec3{}.Sub(normal) // unlike Neg, gives no -0
	}
	return normal.Add(geom.Vec3{})
}

func (s Shape) valid() bool {
	return s.Radius >= 0 && s.A.Len()+s.B.Len()+s.Radius <= maxQueryLength
}

// frame returns the frame in which the shape rises from the origin, and by how much.
func (s Shape) frame() (frame collide.Frame, length float64) {
	up := geom.Vec3{Y: 1}
	if length = s.A.Distance(s.B); length > 0 {
		up = s.B.Sub(s.A).Unit()
	}
	frame.Stand(s.A, up)
	return frame, length
}
