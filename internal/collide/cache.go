package collide

import "github.com/amble/amble/geom"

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

// Find appends, in order, the slots of the triangles whose bounds may overlap
// box. Heading is the way that later boxes will probably lie. The cache may be nil.
func (t *Tree) Find(slots []uint32, box geom.Box, cache *Cache, heading geom.Vec3) []uint32 {
	if len(t.faces) == 0 {
		return slots
	}
	wanted := t.grid.cells(box)
	if cache != nil && (cache.tree != t || !cache.box.holds(wanted)) {
		ahead := heading.Unit().Scale(cacheLead)
		cache.tree = t
		cache.box = t.grid.cells(box.Union(geom.Box{Min: box.Min.Add(ahead), Max: box.Max.Add(ahead)}).Grow(cacheMargin)).union(wanted)
		slots = t.find(slots, &t.nodes[0], cache.box)
		cache.count = int32(len(slots))
		copy(cache.slots[:], slots)
		return t.keep(slots, slots, wanted)
	}
	if cache == nil || cache.count > cacheSlots {
		return t.find(slots, &t.nodes[0], wanted)
	}
	return t.keep(slots[:cache.count], cache.slots[:cache.count], wanted)
}

func (t *Tree) keep(kept, slots []uint32, box cells) []uint32 {
	n := 0
	for _, slot := range slots {
		kept[n] = slot
		if t.boxes[slot].overlaps(box) {
			n++
		}
	}
	return kept[:n]
}

func (t *Tree) find(slots []uint32, n *node, box cells) []uint32 {
	for i := n.first; i < n.first+n.count; i++ {
		if n.leaf {
			if t.boxes[i].overlaps(box) {
				slots = append(slots, i)
			}
		} else if t.nodes[i].box.overlaps(box) {
			slots = t.find(slots, &t.nodes[i], box)
		}
	}
	return slots
}
