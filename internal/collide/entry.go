package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

const (
	// slop is more than the share of a cache's size that float32 loses of a distance in it.
	slop = 2e-6
	// boxCells is how many cells a cache has along each side, with its origin in the
	// middle. A byte's top bit stays free, as a guard.
	boxCells = 128
	// unbounded is the offset of a plane that proves nothing.
	unbounded = -1e30
)

// narrowCache is a cache's triangles where there is no assembly.
type narrowCache struct {
	entries  []entry
	boxes    []boxes // one for eight entries
	bounds   []plane // by entry; few have one
	perMetre float64 // cells
}

func newNarrowCache(room int32) narrowCache {
	return narrowCache{entries: make([]entry, room), boxes: make([]boxes, room/blockSize), bounds: make([]plane, room)}
}

// entry is a triangle of a cache. Two fill a line of the processor's.
type entry struct {
	face    plane
	tag     uint32
	x, z    stretch // of its box
	bounded bool
}

// stretch is the middle and the half length of a run of cells, both doubled.
type stretch struct{ middle, half uint8 }

// plane has all of a triangle on the side that it faces.
type plane struct {
	x, y, z float32
	rise    float32 // y, if that is positive
	offset  float32
}

func (p *plane) aim(toward geom.Vec3) {
	p.x, p.y, p.z, p.rise = float32(toward.X), float32(toward.Y), float32(toward.Z), float32(orZero(toward.Y))
}

func (p *plane) normal() geom.Vec3 {
	return geom.Vec3{X: float64(p.x), Y: float64(p.y), Z: float64(p.z)}
}

// boxes are those of eight triangles, in cells.
type boxes struct{ low, high [3][blockSize]uint8 }

// addNarrow adds those of some triangles whose planes reach into the region.
func (c *Cache) addNarrow(triangles []Triangle, firstTag uint32) {
	n, capsule, scale := uint(c.count), c.frame.In(c.place.Sub(c.frame.Origin)), (boxCells/2-2)/c.size
	c.narrow.perMetre = scale
	for i := range triangles {
		if int(n) == len(c.narrow.entries) {
			c.Overflow()
			return
		}
		t, e := &triangles[i], &c.narrow.entries[n]
		if math.Abs(t.Normal.Dot(t.B)-t.offset)+math.Abs(t.Normal.Dot(t.C)-t.offset) > slop/4*c.size {
			e.face = plane{offset: unbounded} // a long sliver strays from its plane
		} else if math.Abs(t.offset) <= Abs(t.Normal).Dot(c.core)+c.radius {
			side := t.offset - t.Normal.Dot(capsule)
			e.face.aim(t.Normal.Scale(signed(1, side)))
			e.face.offset = float32(signed(t.offset, side))
		} else {
			continue
		}
		e.bounded, e.tag = false, firstTag+t.slot

		box, lane := &c.narrow.boxes[n/blockSize], n%blockSize
		lowX, highX := sides(cellOf(t.A.X, scale), cellOf(t.B.X, scale), cellOf(t.C.X, scale))
		lowZ, highZ := sides(cellOf(t.A.Z, scale), cellOf(t.B.Z, scale), cellOf(t.C.Z, scale))
		box.low[1][lane], box.high[1][lane] = sides(cellOf(t.A.Y, scale), cellOf(t.B.Y, scale), cellOf(t.C.Y, scale))
		box.low[0][lane], box.high[0][lane], box.low[2][lane], box.high[2][lane] = lowX, highX, lowZ, highZ
		e.x, e.z = stretch{lowX + highX, highX - lowX}, stretch{lowZ + highZ, highZ - lowZ}
		n++
	}
	c.count = int32(n)
}

func cellOf(x, perMetre float64) int64 { return int64(float64(x*perMetre) + boxCells/2) }

// sides returns the sides of the box round three cells, as far as it lies in the cache.
func sides(a, b, c int64) (low, high uint8) {
	return uint8(min(max(min(a, b, c), 0), boxCells-1)), uint8(max(min(max(a, b, c)+1, boxCells-1), 0))
}

func (c *Cache) boundNarrow(i uint32) (toward geom.Vec3, offset float64) {
	if !c.narrow.entries[i].bounded {
		return geom.Vec3{}, unbounded
	}
	bound := &c.narrow.bounds[i]
	return bound.normal(), float64(bound.offset)
}

// learn gives the cache the bound across the way from a triangle to the axis, where no assembly renews it.
func (f *Finder) learn(t *Triangle, away geom.Vec3) {
	const short = -0.9999997 // keeps a rounded direction no longer than 1
	f.cache.narrow.entries[t.entry-1].bounded = true
	bound := &f.cache.narrow.bounds[t.entry-1]
	bound.aim(away.Scale(short))
	toward := bound.normal()
	bound.offset = float32(t.least(toward) + toward.Dot(f.shift) - float64(slop*f.cache.size))
}
