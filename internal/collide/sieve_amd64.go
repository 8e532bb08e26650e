//go:build !purego

package collide

import (
	"math/bits"

	"github.com/amble/amble/geom"
)

// The assembly takes eight boxes or triangles at a time, with AVX2. It only rules
// out what is out of reach, so results are the same without it.

const sieveSize = 32

var wide = hasAVX2()

// sieve holds a rough copy of some triangles of a tree, and rules out those that are out of reach.
//
//nolint:unused // the assembly uses every field
type sieve struct {
	blocks [sieveSize / 8]block // first, as the assembly expects
	// Some triangles that were last let through, for PrefetchTriangles.
	expected [4]struct {
		corners [3]uint32
		slot    uint32
	}
	count  int
	origin geom.Vec3 // of the blocks
	slots  [sieveSize]uint32
}

// block is eight triangles, one in each lane.
//
//nolint:unused // the assembly does
type block struct {
	a, b, c, normal [3][8]float32
	slop            [8]float32 // more than float32 loses of a distance to the triangle
}

func canSieve(frame *Frame) bool    { return wide && !frame.turned }
func givesBounds(frame *Frame) bool { return canSieve(frame) }

// fill takes as many slots as fit. It reads whole blocks, so the slots
// must be from searchWide, which leaves a block of valid ones after the last.
func (s *sieve) fill(t *Tree, slots []uint32, origin geom.Vec3) {
	if s.origin, s.count = origin, copy(s.slots[:], slots); s.count > 0 {
		fillWide(s, t, &slots[0])
	}
}

// sift appends to a finder's Near those that may be within its reach, each with its bound.
func (s *sieve) sift(f *Finder, t *Tree, frame *Frame) {
	first := len(f.Near)
	f.reserve(sieveSize)
	siftWide(s, t, f, &frame.Origin)
	if f.Ignored != 0 {
		f.Near = f.Near[:first+len(t.heed(f.Near[first:], f.Ignored))]
	}
}

// walk is the quickest [Tree.search] that the processor has.
func (t *Tree) walk(z *zone, queue, slots []uint32) int {
	if wide {
		return searchWide(t, z, queue, slots)
	}
	return t.search(z, queue, slots)
}

// setBits lists the bits that are set in each byte, lowest first.
//
//nolint:unused // the assembly does
var setBits = func() (table [256][8]uint8) {
	for i := range table {
		for n, rest := 0, uint8(i); rest != 0; n, rest = n+1, rest&(rest-1) {
			table[i][n] = uint8(bits.TrailingZeros8(rest))
		}
	}
	return table
}()

// PrefetchSieve has the processor fetch the sieve of the cache that is searched next. Another thread may be using it.
//
//go:noescape
func PrefetchSieve(next *Cache)

// PrefetchTriangles is for the triangles that the next cache last let through, and for what both
// calls will read of the one after it. It is a call apart, as too many fetches at once are dropped.
//
//go:noescape
func PrefetchTriangles(t *Tree, next, after *Cache)

//go:noescape
func searchWide(t *Tree, z *zone, queue, slots []uint32) (found int)

//go:noescape
func fillWide(s *sieve, t *Tree, slots *uint32)

//go:noescape
func siftWide(s *sieve, t *Tree, f *Finder, origin *geom.Vec3)

func hasAVX2() bool
