//go:build !purego

package collide

import (
	"math/bits"

	"github.com/amble/amble/geom"
)

// With AVX2 the busiest loops have twins in assembly. Those that only rule out what
// is out of reach may round as they like. The others give the very same bits.

var wide = hasAVX2()

func (t *Tree) walk(z *zone, queue, slots []uint32) int {
	if wide {
		return searchWide(t, z, queue, slots)
	}
	return t.search(z, queue, slots)
}

func (t *Tree) load(triangles []Triangle, slots []uint32, frame *Frame, owner int32) {
	if wide {
		loadWide(t, triangles, slots, frame, owner)
	} else {
		t.loadNarrow(triangles, slots, frame, owner)
	}
}

func (c *Cache) add(triangles []Triangle, firstTag uint32) {
	if wide {
		addWide(c, triangles, firstTag)
	} else {
		c.addNarrow(triangles, firstTag)
	}
}

func (c *Cache) bound(i uint32) (toward geom.Vec3, offset float64) {
	if !wide {
		return c.boundNarrow(i)
	}
	p, lane := &c.blocks[i/blockSize].bound, i%blockSize
	return geom.Vec3{X: float64(p.normal[0][lane]), Y: float64(p.normal[1][lane]), Z: float64(p.normal[2][lane])}, float64(p.offset[lane])
}

// storage has blocks, or on a processor with no AVX2 a narrow cache.
type storage struct {
	blocks []block
	narrow *narrowCache
}

func newStorage(room int32) storage {
	if !wide {
		return storage{narrow: new(newNarrowCache(room))}
	}
	return storage{blocks: make([]block, room/blockSize)}
}

// block is eight triangles of a cache, one in each lane.
//
//nolint:unused // the assembly uses every field
type block struct {
	face    planes
	bound   planes // each has all of its triangle on the side that it faces
	tags    [blockSize]uint32
	picked  uint32 // a bit for each lane that was picked even with a new bound
	_       [7]uint32
	a, b, c [3][blockSize]float32 // corners, from which bounds are renewed
	slop    [blockSize]float32    // more than float32 loses of a bound
}

type planes struct {
	normal [3][blockSize]float32
	offset [blockSize]float32
}

// setBits lists the bits that are set in each byte, lowest first.
//
//nolint:unused // the assembly does
var setBits = func() (table [256][blockSize]uint8) {
	for i := range table {
		for n, rest := 0, uint8(i); rest != 0; n, rest = n+1, rest&(rest-1) {
			table[i][n] = uint8(bits.TrailingZeros8(rest))
		}
	}
	return table
}()

// largeTree is the number of triangles from which a tree is not likely to be in the processor's caches.
//
//nolint:unused // the assembly does
const largeTree = 100_000

// Prefetch has the processor fetch what four capsules in a row will read. Each stage needs what the one before
// has fetched: the last's cache and some bytes before it, the third's blocks, the faces that
// the second is likely to pick, and their corners for the first. Other threads may be using all but the first.
func Prefetch(first, second, third, last *Cache, before uintptr) {
	if wide {
		prefetchWide(first, second, third, last, before)
	}
}

//go:noescape
func prefetchWide(first, second, third, last *Cache, before uintptr)

//go:noescape
func searchWide(t *Tree, z *zone, queue, slots []uint32) (found int)

//go:noescape
func loadWide(t *Tree, triangles []Triangle, slots []uint32, frame *Frame, owner int32)

//go:noescape
func addWide(c *Cache, triangles []Triangle, firstTag uint32)

//go:noescape
func siftWide(f *Finder) (count int)

//go:noescape
func nearestOnEdgesWide(t *Triangle, base geom.Vec3, length float64) (point geom.Vec3, squared float64)

func hasAVX2() bool
