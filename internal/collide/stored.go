package collide

import "github.com/amble/amble/geom"

// Stored is a triangle as its shape has it.
type Stored struct {
	normal, a, b, c geom.Vec3
	Index           int32
	slot            uint32
}

// Store copies the shape's own form of a triangle that was loaded from it.
func (s *Shape) Store(to *Stored, t *Triangle) {
	to.Index, to.slot = t.Index, t.slot
	if int(t.slot) >= len(s.faces) {
		to.a, to.b, to.c = s.terrain.owner(t.slot).corners(t.slot)
		to.normal = normalOf(to.a, to.b, to.c)
		return
	}
	f := &s.faces[t.slot]
	to.normal, to.a, to.b, to.c = f.normal, s.vertices[f.corners[0]], s.vertices[f.corners[1]], s.vertices[f.corners[2]]
}

// Place sets t to the triangle as seen from a frame, as [Shape.Load] would.
func (s *Stored) Place(t *Triangle, frame *Frame, owner int32) {
	origin := frame.Origin
	a, normal := s.a.Sub(origin), s.normal
	t.A, t.Normal, t.offset, t.Index, t.Owner, t.slot, t.entry = a, normal, normal.Dot(a), s.Index, owner, s.slot, 0
	t.B = s.b.Sub(origin)
	t.C = s.c.Sub(origin)
	if frame.turned {
		frame.turnTriangle(t)
	}
}

func (f *Frame) turnTriangle(t *Triangle) {
	for _, v := range [...]*geom.Vec3{&t.Normal, &t.A, &t.B, &t.C} {
		*v = geom.Vec3{X: f.x.Dot(*v), Y: f.y.Dot(*v), Z: f.z.Dot(*v)}
	}
}

// corners returns those of the triangle in a slot.
func (f *Field) corners(slot uint32) (a, b, c geom.Vec3) {
	cell, width := (slot-f.first)/2, uint32(f.Columns-1)
	return f.Triangle(int(cell%width), int(cell/width), int(slot-f.first)%2)
}
