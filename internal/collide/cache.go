package collide

import (
	"slices"

	"github.com/amble/amble/geom"
)

const (
	cacheSlots = 57 // makes a Cache four cache lines
	// A cache is filled this many metres beyond the box asked for, and ahead of it.
	cacheMargin = 0.06
	cacheLead   = 0.7
)

// Cache spares most walks of a tree to a caller whose box moves a little at a
// time. It never changes a result, and its zero value is ready.
type Cache struct {
	tree  *Tree
	box   cells
	count int32 // more than cacheSlots where the triangles did not fit
	slots [cacheSlots]uint32
}

// Finder is the workspace of searches for the triangles in a box.
type Finder struct {
	slots, queue []uint32
}

// Find returns the slots of the triangles that may be within a radius of the box
// from low to high. Which they are and their order depend on the tree alone. They
// are valid until the next call. The cache may be nil; heading is the way that
// later boxes will probably lie.
func (f *Finder) Find(t *Tree, low, high geom.Vec3, radius float64, cache *Cache, heading geom.Vec3) []uint32 {
	if len(t.faces) == 0 {
		return nil
	}
	if f.queue == nil {
		const roomy = 4096 // so that ordinary levels never make a later search allocate
		f.slots, f.queue = make([]uint32, 0, roomy), make([]uint32, 0, roomy)
	}
	reach := geom.Vec3{X: radius, Y: radius, Z: radius}
	wanted := cells{t.grid.cell(low.Sub(reach)), t.grid.cell(high.Add(reach))}
	if cache != nil {
		if cache.tree != t || !cache.box.holds(wanted) {
			f.refill(cache, t, wanted, heading)
		}
		if cache.count <= cacheSlots {
			return t.keep(f.slots[:cache.count], cache.slots[:cache.count], wanted)
		}
	}
	if slots := f.search(t, wanted); len(slots) <= cacheSlots {
		return slots
	}
	// Among many small triangles it pays to leave out the corners of the box.
	f.slots = t.within(f.slots[:0], &t.nodes[0], cells{t.grid.cell(low), t.grid.cell(high)}, int64(geom.Min(radius*t.grid.perMetre, 2*lastCell))+3)
	return f.slots
}

func (f *Finder) refill(cache *Cache, t *Tree, wanted cells, heading geom.Vec3) {
	half := heading.Scale(cacheLead / 2 / (heading.Len() + tie))
	spread := Abs(half).Add(geom.Vec3{X: cacheMargin, Y: cacheMargin, Z: cacheMargin})
	low, high := t.grid.point(wanted.low, 0).Add(half).Sub(spread), t.grid.point(wanted.high, 1).Add(half).Add(spread)
	cache.tree, cache.box = t, wanted.union(cells{t.grid.cell(low), t.grid.cell(high)})
	slots := f.search(t, cache.box)
	cache.count = int32(len(slots))
	copy(cache.slots[:], slots)
}

func (t *Tree) keep(kept, slots []uint32, box cells) []uint32 {
	n := 0
	for _, slot := range slots {
		kept[n] = slot
		n += t.boxes[slot].overlapping(box)
	}
	return kept[:n]
}

// search finds the triangles whose bounds overlap box, and stops once it has
// more than a cache holds. It goes breadth first and without a branch on any
// box, so that the processor can fetch many nodes at once.
func (f *Finder) search(t *Tree, box cells) []uint32 {
	slots, found := f.slots[:cacheSlots+maxLeafSize], 0
	queue := append(f.queue[:0], 0)
	for next := 0; next < len(queue) && found <= cacheSlots; next++ {
		parent := &t.nodes[queue[next]]
		if parent.leaf {
			for i, child := range t.boxes[parent.first:][:parent.count] {
				slots[found] = parent.first + uint32(i)
				found += child.overlapping(box)
			}
			continue
		}
		n := len(queue)
		queue = slices.Grow(queue, maxChildren)[:n+maxChildren]
		children := t.nodes[parent.first:][:parent.count]
		for i := range children {
			queue[n] = parent.first + uint32(i)
			n += children[i].box.overlapping(box)
		}
		queue = queue[:n]
	}
	f.queue = queue
	return slots[:found]
}

// within appends the triangles whose bounds are within a radius, in cells, of box.
func (t *Tree) within(slots []uint32, parent *node, box cells, radius int64) []uint32 {
	for i := parent.first; i < parent.first+parent.count; i++ {
		if parent.leaf {
			slots = append(slots, i)
			slots = slots[:len(slots)-int(uint64(radius*radius-t.boxes[i].gapSquared(box))>>63)]
		} else if t.nodes[i].box.gapSquared(box) <= radius*radius {
			slots = t.within(slots, &t.nodes[i], box, radius)
		}
	}
	return slots
}
