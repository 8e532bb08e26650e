package collide

import (
	"math/bits"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/pace"
)

// Shape is all the triangles of a level, however they are stored. Each has a
// slot: a search gives the slots near a box, and [Shape.Load] their triangles.
// The slots of fields follow the tree's, and are their triangles' indices too.
type Shape struct {
	terrain *terrain // nil without fields; first, since it is read with the start of the tree
	Tree
}

// terrain is a shape's fields, and what they change about the whole.
type terrain struct {
	fields    []Field
	finder    *Tree // has a triangle across the bounds of each field, with the field's index
	triangles int
	bounds    geom.Box
	hash      uint64
}

// NewShape keeps the fields.
func NewShape(tree *Tree, fields []Field, p *pace.Pace) Shape {
	if len(fields) == 0 {
		return Shape{Tree: *tree}
	}
	t := &terrain{fields: fields, triangles: tree.Len(), bounds: tree.bounds, hash: tree.hash}
	var across Source
	slot := uint32(tree.Len())
	for i := range fields {
		f := &fields[i]
		f.build(p)
		f.first, slot, t.hash = slot, slot+uint32(2*f.Cells()), f.hashInto(t.hash)
		box, solid := f.extent()
		switch {
		case !solid:
			box = geom.Box{Min: f.Origin, Max: f.Origin}
		case t.triangles == 0:
			t.bounds = box
		default:
			t.bounds = t.bounds.Union(box)
		}
		t.triangles += 2 * f.Cells()
		for _, holes := range f.Holes {
			t.triangles -= 2 * bits.OnesCount8(holes)
		}
		across.Vertices = append(across.Vertices, box.Min, box.Max)
		across.Triangles = append(across.Triangles, [3]uint32{uint32(2 * i), uint32(2 * i), uint32(2*i + 1)})
	}
	t.finder = Build(across, p)
	return Shape{t, *tree}
}

// Fields returns the shape's own, which the caller must not change.
func (s *Shape) Fields() []Field {
	if s.terrain == nil {
		return nil
	}
	return s.terrain.fields
}

// Len returns the number of triangles.
func (s *Shape) Len() int {
	if s.terrain == nil {
		return s.Tree.Len()
	}
	return s.terrain.triangles
}

// Slots returns one more than the last slot.
func (s *Shape) Slots() int {
	if s.terrain == nil {
		return s.Tree.Len()
	}
	last := &s.terrain.fields[len(s.terrain.fields)-1]
	return int(last.first) + 2*last.Cells()
}

// Bounds returns the least box that holds every triangle.
func (s *Shape) Bounds() geom.Box {
	if s.terrain == nil {
		return s.bounds
	}
	return s.terrain.bounds
}

// Hash identifies the triangles, layers and surfaces.
func (s *Shape) Hash() uint64 {
	if s.terrain == nil {
		return s.hash
	}
	return s.terrain.hash
}

// Layer returns the layer of the triangle with an index.
func (s *Shape) Layer(index int32) uint8 {
	if int(index) < len(s.faces) {
		return s.Tree.Layer(index)
	}
	return s.terrain.owner(uint32(index)).Layer
}

// Surface returns the surface of the triangle with an index.
func (s *Shape) Surface(index int32) uint16 {
	if int(index) < len(s.faces) {
		return s.Tree.Surface(index)
	}
	if f := s.terrain.owner(uint32(index)); len(f.Surfaces) > 0 {
		return f.Surfaces[(uint32(index)-f.first)/2]
	}
	return 0
}

// owner returns the field that has a slot.
func (t *terrain) owner(slot uint32) *Field {
	fields := t.fields
	for len(fields) > 1 {
		if middle := len(fields) / 2; slot < fields[middle].first {
			fields = fields[:middle]
		} else {
			fields = fields[middle:]
		}
	}
	return &fields[0]
}

func (t *terrain) found(slot uint32) *Field { return &t.fields[t.finder.faces[slot].index] }

// Each is [Tree.Each], and then the same for each field.
func (s *Shape) Each(box geom.Box, visit func(slot uint32)) {
	s.Tree.Each(box, visit)
	if s.terrain != nil {
		s.terrain.each(box, visit)
	}
}

func (t *terrain) each(box geom.Box, visit func(slot uint32)) {
	if len(t.fields) == 1 {
		t.fields[0].each(box, visit)
		return
	}
	t.finder.Each(box, func(slot uint32) { t.found(slot).each(box, visit) })
}

// fieldSlots appends, in ascending order, the slots of the fields' triangles that may overlap box.
func (s *Shape) fieldSlots(slots []uint32, box geom.Box) []uint32 {
	if s.terrain == nil {
		return slots
	}
	first := len(slots)
	s.terrain.each(box, func(slot uint32) { slots = append(slots, slot) })
	if len(s.terrain.fields) > 1 {
		slices.Sort(slots[first:])
	}
	return slots
}

// Along is [Tree.Along] for all the triangles.
func (s *Shape) Along(box geom.Box, travel geom.Vec3, visit func(slot uint32) float64) {
	if s.terrain == nil {
		s.Tree.Along(box, travel, visit)
		return
	}
	share := 1.0
	s.terrain.finder.Along(box, travel, func(slot uint32) float64 {
		share = s.terrain.found(slot).along(box, travel, share, visit)
		return share
	})
	s.Tree.Along(box, travel, visit)
}

// Reach is [Tree.Reach] for all the triangles.
func (s *Shape) Reach(direction geom.Vec3) float64 {
	best := s.Tree.Reach(direction)
	for i := range s.Fields() {
		best = s.terrain.fields[i].reach(direction, best)
	}
	return best
}

// Load is [Tree.Load] for any slots, of which the tree's come first.
func (s *Shape) Load(triangles []Triangle, slots []uint32, frame *Frame, ignored uint32, owner int32) []Triangle {
	own := len(slots)
	for s.terrain != nil && own > 0 && int(slots[own-1]) >= len(s.faces) {
		own--
	}
	triangles = s.Tree.Load(triangles, slots[:own], frame, ignored, owner)
	for _, slot := range slots[own:] {
		f := s.terrain.owner(slot)
		if ignored>>f.Layer&1 != 0 {
			continue
		}
		one := Stored{Index: int32(slot), slot: slot}
		one.a, one.b, one.c = f.corners(slot)
		one.normal = normalOf(one.a, one.b, one.c)
		triangles = slices.Grow(triangles, 1)[:len(triangles)+1]
		one.Place(&triangles[len(triangles)-1], frame, owner)
	}
	return triangles
}
