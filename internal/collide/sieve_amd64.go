//go:build !purego

package collide

import (
	"math/bits"
	"unsafe"

	"github.com/amble/amble/geom"
)

const (
	sieveSize = 32
	// sieveError, in metres, is more than float32 loses within sieveRange.
	sieveError = 0.001
)

var hasSieve = hasFMA()

// sieve is a rough copy of some triangles, laid out for vector instructions. It
// only rules out triangles that are out of reach, so results are the same without it.
type sieve struct {
	blocks [sieveSize / 8]block
	// Where the first few triangles that were last kept lie in memory: a face and
	// its corners. The addresses are only ever prefetched.
	expected [4][4]uintptr
	huge     uint32 // bit i is set if triangle i is too large to be judged
}

// block is eight triangles: the coordinates of three corners and of a normal.
type block [4][3][8]float32

// fill copies at most sieveSize triangles, relative to an origin.
func (s *sieve) fill(t *Tree, slots []uint32, origin geom.Vec3) {
	faces, vertices := t.faces, t.vertices
	s.huge = 0
	for i, slot := range slots {
		f, block, lane := &faces[slot], &s.blocks[uint(i)%sieveSize/8], uint(i)%8
		block.set(0, lane, vertices[f.corners[0]].Sub(origin))
		block.set(1, lane, vertices[f.corners[1]].Sub(origin))
		block.set(2, lane, vertices[f.corners[2]].Sub(origin))
		block.set(3, lane, f.normal)
		if box := t.boxes[slot]; !t.grid.largest.holds(cells{high: box.high - box.low}) {
			s.huge |= 1 << (uint(i) % sieveSize)
		}
	}
}

func (b *block) set(row int, lane uint, v geom.Vec3) {
	b[row][0][lane], b[row][1][lane], b[row][2][lane] = float32(v.X), float32(v.Y), float32(v.Z)
}

// keep appends those of the filled slots whose triangles may be within reach of
// the axis that rises by length from base. Kept has room for them.
func (s *sieve) keep(kept, slots []uint32, base geom.Vec3, length, reach float64) []uint32 {
	reach += sieveError
	near := sieveBlocks(&s.blocks[0], len(slots), float32(base.X), float32(base.Y), float32(base.Z), float32(length), float32(reach*reach))
	near = (near | s.huge) & uint32(uint64(1)<<(uint(len(slots))%64)-1)
	n := len(kept)
	for kept = kept[:n+bits.OnesCount32(near)]; near != 0; near &= near - 1 {
		kept[n] = slots[bits.TrailingZeros32(near)]
		n++
	}
	return kept
}

// expect notes triangles that the next tick will probably load again.
func (s *sieve) expect(t *Tree, slots []uint32) {
	const middle, size = 8, unsafe.Sizeof(geom.Vec3{}) // a vertex may straddle two cache lines
	vertices := uintptr(unsafe.Pointer(unsafe.SliceData(t.vertices))) + middle
	for i, slot := range slots[:min(len(slots), len(s.expected))] {
		corners, at := &t.faces[slot].corners, &s.expected[i]
		at[0], at[1] = uintptr(unsafe.Pointer(corners)), vertices+size*uintptr(corners[0])
		at[2], at[3] = vertices+size*uintptr(corners[1]), vertices+size*uintptr(corners[2])
	}
}

// Prefetch has the processor fetch what a search will soon need of c, and the
// start of the cache after it in an array, which it does not read.
//
//go:noescape
func Prefetch(c *Cache)

//go:noescape
func sieveBlocks(blocks *block, count int, x, y, z, length, reachSquared float32) uint32

func hasFMA() bool
