// Package bake turns the triangles round one square of a level into the convex polygons on which a capsule can walk.
//
// Y is up, and the unit of length is one cell of the grid. A tile is made in five steps:
//
//  1. columns.go and solid.go: above each cell's centre, the exact heights at which the capsule comes to rest.
//  2. footing.go and safety.go: which of those places it can stand on, and step between. rough.go asks the motor where in doubt.
//  3. layers.go: sheets of places that do not overlap, and their outlines.
//  4. simplify.go: the outlines with fewer corners.
//  5. convex.go: the sheets cut into convex polygons.
//
// The heights in a cell do not depend on the tile that they are found for, so tiles fit together.
//
//amble:simulation
package bake

import (
	"math"
	"slices"
)

// Lengths in cells.
const (
	Size      = 128 // of a tile
	BlockSize = 4   // of the squares by which a tile's polygons are found
	Blocks    = Size / BlockSize
)

// Body is the capsule.
type Body struct {
	Radius float64
	Length float64 // between the centres of its spheres
	Step   float64
	Vault  float64 // the highest thing that it may get on to or over
}

// The areas that mean something here.
const (
	Water     = 1             // where no walker stands
	Forbidden = math.MaxUint8 // gets no polygons
)

// Baker keeps its lists from one tile to the next.
type Baker struct {
	body    Body
	walker  Walker
	sight   int // how many cells away a place can decide whether another is safe
	apron   int // cells round the tile that are worked out too
	width   int // of the tile with its apron
	originX float64
	originZ float64 // of the first column

	heads  []int32 // of each column's spans, from below
	spans  []span
	first  []int32 // of each column's places
	places []place
	claims []int32 // the place in each column that a layer took last
	queue  []int32
	layers []layer
}

// NewBaker returns a baker for one capsule.
func NewBaker(body Body, walker Walker) *Baker {
	return &Baker{body: body, walker: walker, sight: body.sight(), apron: body.apron(), width: Size + 2*body.apron()}
}

func (b Body) sight() int { return int(math.Ceil(2*b.Radius)) + 1 }
func (b Body) apron() int { return b.sight() + 2 }

// Margin returns how far outside a tile a face can still change it.
func (b Body) Margin() float64 { return float64(b.apron()) + float64(3*b.Radius) }

// Bake returns tile (x, z). The faces must come in the same order for every tile.
func (b *Baker) Bake(x, z int32, faces []Face) *Tile {
	b.originX, b.originZ = float64(int(x)*Size-b.apron)+0.5, float64(int(z)*Size-b.apron)+0.5
	b.findPlaces(faces)
	b.joinPlaces()
	b.keepSafePlaces()
	b.findLayers()
	return b.assemble()
}

func zeroed(list []int32, size int) []int32 {
	list = slices.Grow(list[:0], size)[:size]
	clear(list)
	return list
}
