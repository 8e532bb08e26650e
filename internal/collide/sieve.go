package collide

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/amble/amble/geom"
)

const (
	blockSize = 8
	// slop is more than the share of a cache's size that float32 loses of a distance in it.
	slop = 2e-6
	// boxCells is how many cells a cache has along each side, with its origin in the
	// middle. A byte's top bit stays free, as a guard.
	boxCells = 128
)

// block is eight triangles of a cache, one in each lane.
type block struct {
	face  planes
	bound planes // each has all of its triangle on the side that it faces
	tags  [blockSize]uint32
	outlines
}

type planes struct {
	normal [3][blockSize]float32
	offset [blockSize]float32
}

func (p *planes) normalAt(lane uint) geom.Vec3 {
	return geom.Vec3{X: float64(p.normal[0][lane]), Y: float64(p.normal[1][lane]), Z: float64(p.normal[2][lane])}
}

func (p *planes) set(lane uint, normal geom.Vec3, offset float64) {
	p.normal[0][lane], p.normal[1][lane], p.normal[2][lane], p.offset[lane] = float32(normal.X), float32(normal.Y), float32(normal.Z), float32(offset)
}

// boxes are the triangles' own, in cells.
type boxes struct{ low, high [3][blockSize]uint8 }

// unbounded is the offset of a bound that proves nothing.
const unbounded = -1e30

func (c *Cache) entry(i uint) (b *block, lane uint) { return &c.blocks[i/blockSize], i % blockSize }

// addNarrow adds those of some triangles that may reach into the region.
func (c *Cache) addNarrow(triangles []Triangle, firstTag uint32) {
	scale, n := c.perMetre, uint(c.count)
	for i := range triangles {
		if int(n) == c.Room() {
			c.Overflow()
			return
		}
		t := &triangles[i]
		normal, offset := t.Normal, t.offset
		if math.Abs(normal.Dot(t.B)-offset)+math.Abs(normal.Dot(t.C)-offset) > slop/4*c.size {
			normal, offset = geom.Vec3{}, 0 // a long sliver strays from its plane, which then proves nothing
		}
		if math.Abs(offset) > Abs(normal).Dot(c.core)+c.radius {
			continue
		}
		b, lane := c.entry(n)
		b.face.set(lane, normal, offset)
		b.bound.offset[lane], b.tags[lane] = unbounded, firstTag+t.slot
		box := b.boxes()
		box.low[0][lane], box.high[0][lane] = sides(cellOf(t.A.X, scale), cellOf(t.B.X, scale), cellOf(t.C.X, scale))
		box.low[1][lane], box.high[1][lane] = sides(cellOf(t.A.Y, scale), cellOf(t.B.Y, scale), cellOf(t.C.Y, scale))
		box.low[2][lane], box.high[2][lane] = sides(cellOf(t.A.Z, scale), cellOf(t.B.Z, scale), cellOf(t.C.Z, scale))
		n++
	}
	c.count = int32(n)
}

func cellOf(x, perMetre float64) int64 { return int64(float64(x*perMetre) + boxCells/2) }

// sides returns the sides of the box round three cells, as far as it lies in the cache.
func sides(a, b, c int64) (low, high uint8) {
	return uint8(min(max(min(a, b, c), 0), boxCells-1)), uint8(max(min(max(a, b, c)+1, boxCells-1), 0))
}

// siftNarrow is [Finder.Sift] for a probe that has the cache's axes.
func (f *Finder) siftNarrow() (count int) {
	c := f.cache
	middle, extent, reach := f.middle().Add(f.shift), f.extent(), f.Reach+float64(slop*c.size)
	if room := c.core.Sub(cube(geom.Max(reach-c.radius, 0))).Sub(extent).Sub(Abs(middle)); !(room.X > 0 && room.Y > 0 && room.Z > 0) {
		// A thin probe may leave the core by as much as it is thinner than the region.
		if !(room.Min(geom.Vec3{}).Len()+reach < c.radius) && f.Kind != Glance {
			return Outside
		}
	}
	switch c.count {
	case 0:
		return 0
	case crowded:
		return Crowded
	}
	s := &f.sieve
	s.scale, s.middle, s.half, s.rise = c.perMetre, middle, f.Travel.Scale(0.5), float64(f.Length*0.5)
	s.reach, s.spared = reach, reach-f.Give
	s.level = float64((extent.X+math.Abs(s.half.Y)+extent.Z)*(unnoticed/4)) - 1e-30
	s.ball = float64(4 * s.scale * s.scale * reach * reach)
	s.center, s.extent = cube(boxCells/2).AddScaled(middle, s.scale), extent.Scale(s.scale)

	// Boxes go first, eight in a word.
	const ones, guards = 0x0101010101010101, 0x8080808080808080
	spread := func(x float64) uint64 { return uint64(min(max(int64(x), 0), boxCells-2)) * ones }
	word := func(lanes *[blockSize]uint8) uint64 { return binary.LittleEndian.Uint64(lanes[:]) }
	outer := s.extent.Add(cube(float64(reach * s.scale)))
	from, to := s.center.Sub(outer), s.center.Add(outer)
	fromX, fromY, fromZ := guards-ones-spread(from.X), guards-ones-spread(from.Y), guards-ones-spread(from.Z)
	toX, toY, toZ := guards+spread(to.X), guards+spread(to.Y), guards+spread(to.Z)
	const gather = 0x0002040810204081 // brings the guards together in the top byte
	list := f.boxed
	for i, left := 0, int(c.count); left > 0; i, left = i+1, left-blockSize {
		box := c.blocks[i].boxes()
		overlap := guards & (word(&box.high[0]) + fromX) & (word(&box.high[1]) + fromY) & (word(&box.high[2]) + fromZ) &
			(toX - word(&box.low[0])) & (toY - word(&box.low[1])) & (toZ - word(&box.low[2]))
		set := &laneLists[uint8(overlap*gather>>56)&(1<<(min(left, blockSize)&15)-1)]
		first, to := uint64(i*blockSize)*0x0001000100010001, list[2*count:][:16]
		binary.LittleEndian.PutUint64(to, set.lanes[0]+first)
		binary.LittleEndian.PutUint64(to[8:], set.lanes[1]+first)
		count += set.count
	}
	return s.keepTouched(c, s.keepCut(c, list[:2*count], f.cuts), f.entries, f.tags)
}

// laneLists lists the bits that are set in each byte, in 16 bits each.
var laneLists = func() (table [256]struct {
	lanes [2]uint64
	count int
}) {
	for i := range table {
		for set, rest := &table[i], uint8(i); rest != 0; set.count, rest = set.count+1, rest&(rest-1) {
			set.lanes[set.count/4] |= uint64(bits.TrailingZeros8(rest)) << (set.count % 4 * 16)
		}
	}
	return table
}()

// sieve is a probe in a cache's frame.
type sieve struct {
	middle, half        geom.Vec3
	rise, reach, spared float64
	level               float64   // the closing, over half the move, that goes unnoticed
	center, extent      geom.Vec3 // in cells
	scale, ball         float64   // cells in a metre, and the square of twice the reach in those
}

// crossing is a triangle whose plane a probe reaches through.
type crossing struct {
	entry  uint
	height float64 // of the probe's axis over the plane, where that is least
}

// keepCut lists those of some entries whose planes the probe cuts. Like keepTouched, it has no branch to mispredict.
func (s *sieve) keepCut(c *Cache, entries []byte, cuts []crossing) []crossing {
	n := 0
	for ; len(entries) >= 2; entries = entries[2:] {
		i := uint(binary.LittleEndian.Uint16(entries))
		b, lane := c.entry(i)
		normal := b.face.normalAt(lane)
		height, along := normal.Dot(s.middle)-float64(b.face.offset[lane]), normal.Dot(s.half)
		gap := math.Abs(height) - math.Abs(along) - float64(math.Abs(normal.Y)*s.rise)
		cuts[n] = crossing{i, math.Copysign(float64((gap+math.Abs(gap))*0.5), height)}
		n += below(gap, s.spared) | below(gap, s.reach)&below(along*height, -s.level*math.Abs(height))
	}
	return cuts[:n]
}

// keepTouched lists the entries and tags of those cuts that the probe may touch, and returns how many there are.
//
// A probe reaches through a plane with a cap, which a small ball on that plane holds. The
// triangle's box must reach into that ball, and its bound must not part the two.
func (s *sieve) keepTouched(c *Cache, cuts []crossing, entries, tags []uint32) (n int) {
	for _, cut := range cuts {
		b, lane := c.entry(cut.entry)
		box, height := b.boxes(), float64(cut.height*s.scale)
		x := beyond(s.center.X-float64(float64(b.face.normal[0][lane])*height), s.extent.X, box.low[0][lane], box.high[0][lane])
		z := beyond(s.center.Z-float64(float64(b.face.normal[2][lane])*height), s.extent.Z, box.low[2][lane], box.high[2][lane])
		way := b.bound.normalAt(lane)
		room := float64(b.bound.offset[lane]) - way.Dot(s.middle) - math.Abs(way.Dot(s.half)) - float64(math.Abs(way.Y)*s.rise)
		entries[n], tags[n] = uint32(cut.entry), b.tags[lane]
		n += below(float64(x*x)+float64(z*z)+float64(4*height*height), s.ball) & below(room, s.reach)
	}
	return n
}

// beyond returns twice the gap between what lies within extent of middle and what lies from low to high.
func beyond(middle, extent float64, low, high uint8) float64 {
	gap := math.Abs(middle-halves[low+high]) - halves[high-low] - extent
	return gap + math.Abs(gap)
}

// halves spares a conversion and a product.
var halves = func() (table [256]float64) {
	for i := range table {
		table[i] = float64(i) / 2
	}
	return table
}()
