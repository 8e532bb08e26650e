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

func (c *Cache) cellsPerMetre() float64 { return (boxCells/2 - 2) / c.size }

// addNarrow adds those of some triangles that may reach into the region.
func (c *Cache) addNarrow(triangles []Triangle, firstTag uint32) {
	scale, n := c.cellsPerMetre(), uint(c.count)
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
		b.low[0][lane], b.high[0][lane] = sides(cellOf(t.A.X, scale), cellOf(t.B.X, scale), cellOf(t.C.X, scale))
		b.low[1][lane], b.high[1][lane] = sides(cellOf(t.A.Y, scale), cellOf(t.B.Y, scale), cellOf(t.C.Y, scale))
		b.low[2][lane], b.high[2][lane] = sides(cellOf(t.A.Z, scale), cellOf(t.B.Z, scale), cellOf(t.C.Z, scale))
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
//
// A probe reaches through a plane with a cap, which a small ball on that plane holds. The
// triangle's box must reach into that ball.
func (f *Finder) siftNarrow() (count int) {
	c := f.cache
	middle, extent, reach := f.middle().Add(f.shift), f.extent(), f.Reach+float64(slop*c.size)
	if room := c.core.Sub(cube(geom.Max(reach-c.radius, 0))).Sub(extent).Sub(Abs(middle)); !(room.X > 0 && room.Y > 0 && room.Z > 0) {
		return Outside
	}
	if c.count == crowded {
		return Crowded
	}
	scale := c.cellsPerMetre()
	center, side := cube(boxCells/2).AddScaled(middle, scale), extent.Scale(scale)
	outer := side.Add(cube(float64(reach * scale)))
	entries := f.entries[:c.boxesIn(center.Sub(outer), center.Add(outer), f.entries)]

	half, rise, spared := f.Travel.Scale(0.5), float64(f.Length*0.5), reach-f.Give
	level := float64((extent.X+math.Abs(half.Y)+extent.Z)*(unnoticed/4)) - 1e-30
	for _, i := range entries {
		b, lane := c.entry(uint(i))
		normal := b.face.normalAt(lane)
		height, along := normal.Dot(middle)-float64(b.face.offset[lane]), normal.Dot(half)
		gap := math.Abs(height) - math.Abs(along) - float64(math.Abs(normal.Y)*rise)
		if gap >= spared && (gap >= reach || signed(along, height) > -level) {
			continue
		}
		gap = float64(orZero(gap) * scale)
		toward := signed(gap, height)
		x := beyond(center.X-float64(normal.X*toward), side.X, b.low[0][lane], b.high[0][lane])
		z := beyond(center.Z-float64(normal.Z*toward), side.Z, b.low[2][lane], b.high[2][lane])
		entries[count], f.tags[count] = i, b.tags[lane]
		count += negative(float64(x*x) + float64(z*z) + float64(gap*gap) - float64(reach*reach*scale*scale))
	}
	return count
}

// beyond returns the gap between what lies within extent of middle and what lies from low to high.
func beyond(middle, extent float64, low, high uint8) float64 {
	return orZero(math.Abs(middle-halves[low+high]) - halves[high-low] - extent)
}

// halves spares a conversion and a product.
var halves = func() (table [256]float64) {
	for i := range table {
		table[i] = float64(i) / 2
	}
	return table
}()

// boxesIn lists the entries whose boxes overlap one in cells, eight in a word, and returns how many do.
func (c *Cache) boxesIn(from, to geom.Vec3, list []uint32) (n int) {
	const ones, guards = 0x0101010101010101, 0x8080808080808080
	spread := func(x float64) uint64 { return uint64(int64(x)) * ones }
	word := func(lanes *[blockSize]uint8) uint64 { return binary.LittleEndian.Uint64(lanes[:]) }
	fromX, fromY, fromZ := guards-ones-spread(from.X), guards-ones-spread(from.Y), guards-ones-spread(from.Z)
	toX, toY, toZ := guards+spread(to.X), guards+spread(to.Y), guards+spread(to.Z)
	for first := 0; first < int(c.count); first += blockSize {
		b, _ := c.entry(uint(first))
		overlap := guards & (word(&b.high[0]) + fromX) & (word(&b.high[1]) + fromY) & (word(&b.high[2]) + fromZ) &
			(toX - word(&b.low[0])) & (toY - word(&b.low[1])) & (toZ - word(&b.low[2]))
		for overlap &= guards >> (8 * max(first+blockSize-int(c.count), 0)); overlap != 0; overlap &= overlap - 1 {
			list[n] = uint32(first + bits.TrailingZeros64(overlap)/8)
			n++
		}
	}
	return n
}
