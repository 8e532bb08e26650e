package bake

import (
	"math"

	"github.com/amble/amble/geom"
)

// solid is a face grown by the radius: all the places at which the centre of a sphere cannot be.
type solid struct {
	radius     float64
	minNormalY float64
	corner     geom.Vec3
	normal     geom.Vec3 // upward
	grade      geom.Vec2
	lift       float64 // of a sphere's centre above the plane; 0 for a sheer face, which has only edges
	inside     rest
	edges      [4]edge
	edgeCount  int
}

// edge is one of a face's, as seen from above. An upright one is left out, since the others cover its ends.
type edge struct {
	from, along geom.Vec2 // along is of length 1, with the face to its left
	height      float64   // at from
	run, grade  float64
	sin         float64 // of its slope
	lean        float64 // how far outside it a sphere is that rests on the face just there
	inner       float64 // how far outside it a sphere begins to touch it, from above or below
}

// contact is a place along an edge, or with no edge the inside of the face.
type contact struct {
	edge  *edge
	along float64
}

// grow reports whether the face can stop a capsule.
func (s *solid) grow(face *Face, radius float64) bool {
	const sheer, upright = 1e-6, 1e-9
	q := face.Quad
	if s.normal = q.Normal().Unit(); s.normal.Y < 0 {
		s.normal = s.normal.Neg()
	} else {
		q[1], q[3] = q[3], q[1]
	}
	s.radius, s.minNormalY, s.corner = radius, face.MinNormalY, q[0]
	lean := geom.Vec2{X: s.normal.X, Y: s.normal.Z}.Scale(radius)
	s.inside = rest{offX: float32(lean.X), offZ: float32(lean.Y), area: face.Area}
	if s.normal.Y > sheer {
		s.lift, s.grade = radius/s.normal.Y, geom.Vec2{X: -s.normal.X / s.normal.Y, Y: -s.normal.Z / s.normal.Y}
	}
	if s.normal.Y >= face.MinNormalY {
		s.inside.support, s.inside.held, s.inside.gradeX, s.inside.gradeZ = firm, true, float32(s.grade.X), float32(s.grade.Y)
	}
	for i, from := range q {
		way := q[(i+1)&3].Sub(from)
		flat := geom.Vec2{X: way.X, Y: way.Z}
		if run := flat.Len(); run > upright {
			along := flat.Scale(1 / run)
			outward := lean.Cross(along)
			s.edges[s.edgeCount] = edge{geom.Vec2{X: from.X, Y: from.Z}, along, from.Y, run, way.Y / run, way.Y / way.Len(), outward, -math.Abs(outward)}
			s.edgeCount++
		}
	}
	return s.normal != (geom.Vec3{}) && (!face.OneWay || s.inside.support == firm)
}

// pierce returns the range of heights that the solid takes up in a column, and what a sphere touches at the top of it.
// Where it takes none, the top is minus infinity.
func (s *solid) pierce(at geom.Vec2) (top, bottom float64, c contact) {
	top, bottom = math.Inf(-1), math.Inf(1)
	insideOnTop, insideBelow := s.lift > 0, s.lift > 0
	for i := range s.edgeCount {
		e := &s.edges[i&3]
		offset := at.Sub(e.from)
		outside := offset.Cross(e.along)
		if outside <= e.inner {
			continue
		}
		// In the edge's upright plane the sphere is a circle.
		squared := float64(s.radius*s.radius) - float64(outside*outside)
		if squared <= 0 {
			return math.Inf(-1), bottom, c
		}
		along, shift := offset.Dot(e.along), 0.0
		if e.sin != 0 {
			shift = float64(math.Sqrt(squared) * e.sin)
		}
		if outside > e.lean {
			insideOnTop = false
			on := geom.Clamp(along+shift, 0, e.run)
			if left := squared - float64((along-on)*(along-on)); left > 0 {
				if height := e.height + float64(on*e.grade) + math.Sqrt(left); height > top {
					top, c = height, contact{e, on}
				}
			}
		}
		if outside > -e.lean {
			insideBelow = false
			on := geom.Clamp(along-shift, 0, e.run)
			if left := squared - float64((along-on)*(along-on)); left > 0 {
				bottom = geom.Min(bottom, e.height+float64(on*e.grade)-math.Sqrt(left))
			}
		}
	}
	if insideOnTop || insideBelow {
		plane := s.corner.Y + s.grade.Dot(geom.Vec2{X: at.X - s.corner.X, Y: at.Y - s.corner.Z})
		if insideOnTop {
			top, c = plane+s.lift, contact{}
		}
		if insideBelow {
			bottom = plane - s.lift
		}
	}
	return top, geom.Min(bottom, top), c
}

// rest returns the capsule that has come down on the solid in a column.
func (s *solid) rest(at geom.Vec2, top float64, c contact) rest {
	const nearlyInside = 0.97 // the cosine of the angle within which an edge counts as the inside
	r := s.inside
	r.top = float32(top)
	if c.edge == nil {
		r.hold = float32(top - float64(s.normal.Y*s.radius))
		return r
	}
	hold, off := c.edge.height+float64(c.along*c.edge.grade), at.Sub(c.edge.from).Sub(c.edge.along.Scale(c.along))
	r.hold, r.offX, r.offZ = float32(hold), float32(off.X), float32(off.Y)
	offset := geom.Vec3{X: off.X, Y: top - hold, Z: off.Y}
	if r.held = r.held && offset.Y >= s.minNormalY*s.radius; r.support == firm && (!r.held || geom.Max(offset.Y, offset.Dot(s.normal)) < nearlyInside*s.radius) {
		r.support = tread
	}
	return r
}
