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

// Find returns the slots of the triangles whose bounds may overlap the box from
// low to high, in an order that depends on the tree alone. They are valid until
// the next call. The cache may be nil; heading is the way that later boxes will probably lie.
func (f *Finder) Find(t *Tree, low, high geom.Vec3, cache *Cache, heading geom.Vec3) []uint32 {
	wanted := cells{t.grid.cell(low), t.grid.cell(high)}
	if cache == nil {
		return f.search(t, wanted)
	}
	if cache.tree != t || !cache.box.holds(wanted) {
		half := heading.Scale(cacheLead / 2 / (heading.Len() + tie))
		spread := Abs(half).Add(geom.Vec3{X: cacheMargin, Y: cacheMargin, Z: cacheMargin})
		cache.tree, cache.box = t, cells{t.grid.cell(low.Add(half).Sub(spread)), t.grid.cell(high.Add(half).Add(spread))}.union(wanted)
		slots := f.search(t, cache.box)
		cache.count = int32(len(slots))
		copy(cache.slots[:], slots)
		return t.keep(slots, slots, wanted)
	}
	if cache.count > cacheSlots {
		return f.search(t, wanted)
	}
	f.slots = slices.Grow(f.slots[:0], cacheSlots)
	return t.keep(f.slots[:cache.count], cache.slots[:cache.count], wanted)
}

func (t *Tree) keep(kept, slots []uint32, box cells) []uint32 {
	n := 0
	for _, slot := range slots {
		kept[n] = slot
		n += t.boxes[slot].overlapping(box)
	}
	return kept[:n]
}

// search goes breadth first and without a branch on any box, so that the
// processor can fetch many nodes at once.
func (f *Finder) search(t *Tree, box cells) []uint32 {
	const roomy = 1024 // so that ordinary levels never make a later search allocate
	if len(t.faces) == 0 {
		return nil
	}
	if f.queue == nil {
		f.slots, f.queue = make([]uint32, 0, roomy), make([]uint32, 0, roomy)
	}
	slots, queue := f.slots[:0], append(f.queue[:0], 0)
	for next := 0; next < len(queue); next++ {
		parent := &t.nodes[queue[next]]
		if parent.leaf {
			n := len(slots)
			slots = slices.Grow(slots, maxLeafSize)[:n+maxLeafSize]
			for i, child := range t.boxes[parent.first:][:parent.count] {
				slots[n] = parent.first + uint32(i)
				n += child.overlapping(box)
			}
			slots = slots[:n]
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
	f.slots, f.queue = slots, queue
	return slots
}
