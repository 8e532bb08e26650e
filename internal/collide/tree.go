package collide

import "github.com/amble/amble/geom"

// Source is the mesh that a [Tree] is built from.
type Source struct {
	Vertices     []geom.Vec3
	Triangles    [][3]uint32
	Layers       []uint8  // one for each triangle, or empty
	Surfaces     []uint16 // one for each triangle, or empty
	SurfaceNames []string
}

// Tree is an immutable bounding volume hierarchy. It keeps triangles in slots,
// numbered so that neighbours in space are neighbours in memory.
type Tree struct {
	grid     grid
	nodes    []node  // the root comes first
	boxes    []cells // by slot
	faces    []face  // by slot
	vertices []geom.Vec3

	layers       []uint8  // by source index
	surfaces     []uint16 // by source index
	surfaceNames []string
	bounds       geom.Box
	hash         uint64
}

// node bounds a run of slots if it is a leaf, and otherwise a run of nodes.
type node struct {
	box          cells
	first, count uint32
	leaf         bool
}

type face struct {
	normal  geom.Vec3
	corners [3]uint32
	index   int32 // in the source
}

// Len returns the number of triangles.
func (t *Tree) Len() int { return len(t.faces) }

// Bounds returns the least box that holds every triangle.
func (t *Tree) Bounds() geom.Box { return t.bounds }

// Hash identifies the source's triangles, layers and surfaces.
func (t *Tree) Hash() uint64 { return t.hash }

// SurfaceNames returns the source's names, which the caller must not change.
func (t *Tree) SurfaceNames() []string { return t.surfaceNames }

// Source returns what the tree was built from. The caller must not change it.
func (t *Tree) Source() Source {
	triangles := make([][3]uint32, len(t.faces))
	for i := range t.faces {
		triangles[t.faces[i].index] = t.faces[i].corners
	}
	return Source{t.vertices, triangles, t.layers, t.surfaces, t.surfaceNames}
}

// Index returns the place in the source of the triangle in a slot.
func (t *Tree) Index(slot uint32) int32 { return t.faces[slot].index }

// Layer returns the layer of the triangle in a slot.
func (t *Tree) Layer(slot uint32) uint8 {
	if len(t.layers) == 0 {
		return 0
	}
	return t.layers[t.Index(slot)]
}

// Surface returns the surface of the triangle in a slot.
func (t *Tree) Surface(slot uint32) uint16 {
	if len(t.surfaces) == 0 {
		return 0
	}
	return t.surfaces[t.Index(slot)]
}

// Load sets tri to the triangle in a slot, as seen from a frame.
func (t *Tree) Load(tri *Triangle, slot uint32, frame *Frame) {
	f := &t.faces[slot]
	tri.A = t.vertices[f.corners[0]].Sub(frame.Origin)
	tri.B = t.vertices[f.corners[1]].Sub(frame.Origin)
	tri.C = t.vertices[f.corners[2]].Sub(frame.Origin)
	tri.Normal, tri.Slot = f.normal, slot
	if frame.turned {
		tri.A, tri.B, tri.C = frame.turn(tri.A), frame.turn(tri.B), frame.turn(tri.C)
		tri.Normal = frame.turn(tri.Normal)
	}
}
