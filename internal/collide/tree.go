package collide

import (
	"slices"

	"github.com/amble/amble/geom"
)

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
	grid grid
	root node

	// Vector instructions read whole groups, so all but faces have room to spare at their ends.
	nodes     []node
	nodeBoxes []cells // one for each node
	boxes     []cells // by slot
	faces     []face  // by slot
	vertices  []geom.Vec3
	moved     []uint32    // where each of the source's vertices is, counting from 1
	unwelded  [][3]uint32 // the source's triangles, if some of its vertices share a place

	layers       []uint8  // by source index
	surfaces     []uint16 // by source index
	surfaceNames []string
	tagged       bool // some surface is not 0; if none is, looking one up would be a cache miss for nothing
	bounds       geom.Box
	hash         uint64
}

// node is a run of slots if it is a leaf, and otherwise a run of nodes. From the
// top, its bits are the first of the run, whether it is a leaf, and the run's length.
type node uint32

const (
	leafBit    = 1 << 4
	firstShift = 5
)

func newNode(first, count int) node { return node(first<<firstShift | count) }

func (n node) isLeaf() bool  { return n&leafBit != 0 }
func (n node) first() uint32 { return uint32(n >> firstShift) }
func (n node) end() uint32   { return n.first() + uint32(n%leafBit) }

// boxesUnder returns the bounds of a node's children.
func (t *Tree) boxesUnder(n node) []cells {
	if n.isLeaf() {
		return t.boxes[n.first():n.end()]
	}
	return t.nodeBoxes[n.first():n.end()]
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

// Source returns what the tree was built from. Its vertices and triangles are copies; the caller must not change the rest.
func (t *Tree) Source() Source {
	vertices, origins := make([]geom.Vec3, len(t.moved)), make([]uint32, len(t.moved))
	for i, place := range t.moved {
		vertices[i], origins[place-1] = t.vertices[place-1], uint32(i)
	}
	if t.unwelded != nil {
		return Source{vertices, slices.Clone(t.unwelded), t.layers, t.surfaces, t.surfaceNames}
	}
	triangles := make([][3]uint32, len(t.faces))
	for i := range t.faces {
		c := &t.faces[i].corners
		triangles[t.faces[i].index] = [3]uint32{origins[c[0]], origins[c[1]], origins[c[2]]}
	}
	return Source{vertices, triangles, t.layers, t.surfaces, t.surfaceNames}
}

// Layer returns the layer of the triangle at an index of the source.
func (t *Tree) Layer(index int32) uint8 {
	if len(t.layers) == 0 {
		return 0
	}
	return t.layers[index]
}

// Surface returns the surface of the triangle at an index of the source.
func (t *Tree) Surface(index int32) uint16 {
	if !t.tagged {
		return 0
	}
	return t.surfaces[index]
}

// Load appends the triangles in some slots, as seen from a frame, except those
// on the layers whose bit is set in ignored.
func (t *Tree) Load(triangles []Triangle, slots []uint32, frame *Frame, ignored uint32, owner int32) []Triangle {
	first := len(triangles)
	triangles = slices.Grow(triangles, len(slots))[:first+len(slots)]
	t.load(triangles[first:], slots, frame, owner)
	if ignored != 0 {
		return triangles[:first+len(t.heed(triangles[first:], ignored))]
	}
	return triangles
}

// loadNarrow sets one triangle for each slot.
func (t *Tree) loadNarrow(triangles []Triangle, slots []uint32, frame *Frame, owner int32) {
	triangles, faces, vertices, origin := triangles[:len(slots)], t.faces, t.vertices, frame.Origin
	for i, slot := range slots {
		f, tri := &faces[slot], &triangles[i]
		a, normal := vertices[f.corners[0]].Sub(origin), f.normal
		tri.A, tri.Normal, tri.offset, tri.Index, tri.Owner, tri.slot, tri.entry = a, normal, normal.Dot(a), f.index, owner, slot, 0
		tri.B = vertices[f.corners[1]].Sub(origin)
		tri.C = vertices[f.corners[2]].Sub(origin)
	}
	for i := 0; frame.turned && i < len(triangles); i++ {
		frame.turnTriangle(&triangles[i])
	}
}

// heed drops the triangles on the layers whose bit is set in ignored.
func (t *Tree) heed(triangles []Triangle, ignored uint32) []Triangle {
	return slices.DeleteFunc(triangles, func(tri Triangle) bool { return ignored>>t.Layer(tri.Index)&1 != 0 })
}
