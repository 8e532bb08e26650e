//go:build !purego

package collide

import (
	"math/bits"
	"unsafe"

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

// outlines is what a block knows of where its triangles end. The assembly renews bounds from the corners.
//
//nolint:unused // the assembly uses every field
type outlines struct {
	picked  uint32 // a bit for each lane that was picked even with a new bound
	_       [7]uint32
	a, b, c [3][blockSize]float32
	slop    [blockSize]float32 // more than float32 loses of a bound
}

// boxes take the corners' place on a processor that has no AVX2.
func (o *outlines) boxes() *boxes { return (*boxes)(unsafe.Pointer(&o.a)) }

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

// Prefetch has the processor fetch what sifting the next cache will read, and
// start on the one after it and on some bytes before that. Other threads may be using both.
//
//go:noescape
func Prefetch(next, after *Cache, before uintptr)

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
