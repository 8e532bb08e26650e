package collide

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/amble/amble/geom"
)

// This is the sieve for processors with no assembly. A wrong guess at a branch costs as
// much as a whole test, so each of its three passes narrows a mask.

// siftNarrow is [Finder.Sift] for a probe that has the cache's axes.
func (f *Finder) siftNarrow() (count int) {
	c, base, travel := f.cache, f.Base.Add(f.shift), Abs(f.Travel)
	middle, reach := f.middle().Add(f.shift), f.Reach+float64(slop*c.size)
	extent := geom.Vec3{X: travel.X, Y: travel.Y + f.Length, Z: travel.Z}.Scale(0.5) // f.extent(), which would be a call
	room := c.core.Sub(extent).Sub(Abs(middle))
	if (reach > c.radius || anyNegative(room.X, room.Y, room.Z) != 0) && !c.holdsOdd(room, reach) {
		if f.Kind != Glance {
			return Outside
		}
		middle, extent, reach = geom.Vec3{}, c.core, geom.Min(reach, c.radius) // so that its cells are in range
	}
	switch c.count {
	case 0:
		return 0
	case crowded:
		return Crowded
	}
	s, level := &f.sieve, float64((travel.X+travel.Y+travel.Z)*(unnoticed/4))
	s.x, s.y, s.z, s.length = float32(base.X), float32(base.Y), float32(base.Z), float32(f.Length)
	s.dx, s.dy, s.dz = float32(f.Travel.X), float32(f.Travel.Y), float32(f.Travel.Z)
	s.reach, s.spared, s.level = float32(reach), float32(reach-f.Give+level), float32(level)
	scale := float64(2 * c.narrow.perMetre)
	s.scale, s.middleX, s.middleZ = float32(scale), float32(float64(middle.X*scale)+boxCells), float32(float64(middle.Z*scale)+boxCells)
	s.halfX, s.halfZ = float32(extent.X*scale), float32(extent.Z*scale)
	s.cells.set(middle, extent.Add(cube(reach)), c.narrow.perMetre)

	for first := 0; first < int(c.count); first += maskSize {
		entries := c.narrow.entries[first:min(first+maskSize, int(c.count))]
		mask := s.cells.overlapping(c.narrow.boxes[first/blockSize:][:(len(entries)+blockSize-1)/blockSize]) & (1<<len(entries) - 1)
		if mask != 0 {
			count = f.listTouched(entries, s.keepCut(entries, mask), first, count)
		}
	}
	return count
}

// maskSize is how many triangles the sieve takes at a time.
const maskSize = 64

// holdsOdd reports whether the region holds a probe that is thicker than it, or whose axis leaves the core.
// Room is from the axis to the sides of the core.
func (r *region) holdsOdd(room geom.Vec3, reach float64) bool {
	if extra := reach - r.radius; extra > 0 {
		return room.X > extra && room.Y > extra && room.Z > extra
	}
	return room.Min(geom.Vec3{}).Len()+reach < r.radius
}

// sieve is a probe in a cache's frame.
type sieve struct {
	x, y, z, length float32 // of the axis at the start
	dx, dy, dz      float32
	reach, spared   float32
	level           float32 // the closing that goes unnoticed

	scale                          float32 // half cells in a metre
	middleX, middleZ, halfX, halfZ float32 // of the axis's path, in those

	cells   cellProbe
	heights [maskSize]float32 // of the axis over each plane that it cuts, where that is least
}

// cellProbe is a box in cells, with each side in all eight bytes of a word and half of the test for overlap worked out.
type cellProbe struct{ from, to [3]uint64 }

const ones, byteGuards = 0x0101010101010101, 0x8080808080808080

func (p *cellProbe) set(middle, half geom.Vec3, perMetre float64) {
	from, to := middle.Sub(half), middle.Add(half)
	spread := func(x float64) uint64 { return uint64(cellOf(x, perMetre)) * ones }
	p.from[0], p.from[1], p.from[2] = byteGuards-ones-spread(from.X), byteGuards-ones-spread(from.Y), byteGuards-ones-spread(from.Z)
	p.to[0], p.to[1], p.to[2] = byteGuards+spread(to.X), byteGuards+spread(to.Y), byteGuards+spread(to.Z)
}

// overlapping returns a bit for each box that the probe overlaps.
func (p *cellProbe) overlapping(blocks []boxes) (mask uint64) {
	const gather = 0x0002040810204081 // brings the guards together in the top byte
	word := func(lanes *[blockSize]uint8) uint64 { return binary.LittleEndian.Uint64(lanes[:]) }
	for i := len(blocks) - 1; i >= 0; i-- {
		b := &blocks[i]
		overlap := byteGuards & (word(&b.high[0]) + p.from[0]) & (word(&b.high[1]) + p.from[1]) & (word(&b.high[2]) + p.from[2]) &
			(p.to[0] - word(&b.low[0])) & (p.to[1] - word(&b.low[1])) & (p.to[2] - word(&b.low[2]))
		mask = mask<<blockSize | overlap*gather>>56
	}
	return mask
}

// gaps returns how far a plane lies from the axis at the start, and by how much the move narrows that.
func (s *sieve) gaps(p *plane) (start, closing float32) {
	return p.offset - float32(p.x*s.x) - float32(p.y*s.y) - float32(p.z*s.z) - float32(p.rise*s.length),
		float32(p.x*s.dx) + float32(p.y*s.dy) + float32(p.z*s.dz)
}

// keepCut keeps the entries whose planes the probe cuts: by more than the give, unless the move closes on them.
func (s *sieve) keepCut(entries []entry, mask uint64) (cut uint64) {
	for ; mask != 0; mask &= mask - 1 {
		i := bits.TrailingZeros64(mask) % maskSize
		start, closing := s.gaps(&entries[i].face)
		s.heights[i] = start - orZero32(closing)
		signs := math.Float32bits(start-s.spared) | math.Float32bits(s.level-closing)&math.Float32bits(start-closing-s.reach)
		cut |= uint64(signs>>31) << i
	}
	return cut
}

// listTouched adds to the picked triangles those of some cut ones that the probe may touch, and returns how many there are then.
//
// A probe reaches through a plane with a cap, which a small ball on that plane holds. The
// triangle's box must reach into that ball, and its bound must not part the two.
func (f *Finder) listTouched(entries []entry, mask uint64, first, count int) int {
	s := &f.sieve
	ball := float32(s.reach * s.scale * s.reach * s.scale)
	for ; mask != 0; mask &= mask - 1 {
		i := bits.TrailingZeros64(mask) % maskSize
		e, height := &entries[i], float32(orZero32(s.heights[i])*s.scale)
		x := orZero32(abs32(s.middleX+float32(e.face.x*height)-floats[e.x.middle]) - s.halfX - floats[e.x.half])
		z := orZero32(abs32(s.middleZ+float32(e.face.z*height)-floats[e.z.middle]) - s.halfZ - floats[e.z.half])
		signs := math.Float32bits(float32(x*x) + float32(z*z) + float32(height*height) - ball)
		if e.bounded {
			start, closing := s.gaps(&f.cache.narrow.bounds[first+i])
			signs &= math.Float32bits(start-s.reach) | math.Float32bits(start-closing-s.reach)
		}
		f.tags[count], f.entries[count] = e.tag, uint32(first+i)
		count += int(signs >> 31)
	}
	return count
}

// floats spares a conversion.
var floats = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(i)
	}
	return table
}()

func abs32(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func orZero32(x float32) float32 {
	bits := int32(math.Float32bits(x))
	return math.Float32frombits(uint32(bits &^ (bits >> 31)))
}
