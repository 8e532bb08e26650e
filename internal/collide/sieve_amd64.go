//go:build !purego

package collide

import "github.com/amble/amble/geom"

const (
	sieveSize = 32
	// sieveRange is how many metres from a sieve's origin float32 is good to within sieveError.
	sieveRange = 250
	sieveError = 0.001
)

var hasSieve = hasFMA()

// sieve is a rough copy of some triangles, laid out for vector instructions. It
// only rules out triangles that are out of reach, so results are the same without it.
type sieve struct {
	blocks [sieveSize / 8]block
	huge   uint32 // bit i is set if triangle i is too large to be judged
}

// block is eight triangles: the coordinates of three corners and of a normal.
type block [4][3][8]float32

func (s *sieve) fill(t *Tree, slots []uint32, origin geom.Vec3) {
	s.huge = 0
	for i, slot := range slots {
		f, block, lane := &t.faces[slot], &s.blocks[i/8%len(s.blocks)], i%8
		a, b, c := t.vertices[f.corners[0]].Sub(origin), t.vertices[f.corners[1]].Sub(origin), t.vertices[f.corners[2]].Sub(origin)
		s.huge |= uint32(negative(sieveRange*sieveRange-a.Dot(a)-b.Dot(b)-c.Dot(c))) << (i % sieveSize)
		block[0][0][lane], block[0][1][lane], block[0][2][lane] = float32(a.X), float32(a.Y), float32(a.Z)
		block[1][0][lane], block[1][1][lane], block[1][2][lane] = float32(b.X), float32(b.Y), float32(b.Z)
		block[2][0][lane], block[2][1][lane], block[2][2][lane] = float32(c.X), float32(c.Y), float32(c.Z)
		block[3][0][lane], block[3][1][lane], block[3][2][lane] = float32(f.normal.X), float32(f.normal.Y), float32(f.normal.Z)
	}
}

// near sets a bit for each of the first count triangles that may be within reach
// of the axis that rises by length from base.
func (s *sieve) near(count int, base geom.Vec3, length, reach float64) uint32 {
	reach += sieveError
	bits := sieveBlocks(&s.blocks[0], count, float32(base.X), float32(base.Y), float32(base.Z), float32(length), float32(reach*reach))
	return (bits | s.huge) & uint32(uint64(1)<<(count%64)-1)
}

//go:noescape
func sieveBlocks(blocks *block, count int, x, y, z, length, reachSquared float32) uint32

func hasFMA() bool
