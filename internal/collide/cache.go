package collide

import (
	"math"
	"slices"

	"github.com/amble/amble/geom"
)

const (
	cacheSlots = 120 // makes a Cache a whole number of cache lines
	// sieveRange is the size, in metres, of the largest triangle or capsule that a sieve can judge.
	sieveRange = 100
	// fewSlots is the most that are quicker to load than to sieve.
	fewSlots = 4
	// A cache is filled this many metres beyond what is asked for: to each side,
	// above and below, and ahead.
	cacheMargin   = 0.08
	cacheHeadroom = 0.25
	cacheLead     = 0.7
	// cacheWaste is the room, in metres over all axes, past which a cache is too roomy to be quick.
	cacheWaste = 5
)

// Cache spares most walks of a tree to a capsule that moves a little at a time.
// Its zero value is ready.
type Cache struct {
	sieve        sieve // first, for Prefetch
	tree         *Tree
	center, half geom.Vec3 // of the box that slots is complete for
	origin       geom.Vec3 // of the request that filled it
	count        int32     // more than cacheSlots where the triangles did not fit
	sieved       bool      // the sieve has them too
	Axes         Axes
	slots        [cacheSlots]uint32
}

// Finder is the workspace of searches for the triangles near a capsule.
type Finder struct {
	slots, queue []uint32
	sieve        sieve
}

// Find returns the slots of the triangles within reach of the axis that rises by
// length from base in a frame. They are in order, and valid until the next call.
//
// Some that are farther may be among them. Which ones depends on the cache (it may
// be nil) and on the processor, so no result may rest on their presence.
func (f *Finder) Find(t *Tree, frame *Frame, base geom.Vec3, length, reach float64, cache *Cache) []uint32 {
	if len(t.faces) == 0 {
		return nil
	}
	if f.queue == nil {
		const roomy = 4096 // so that ordinary levels never make a later search allocate
		f.slots, f.queue = make([]uint32, 0, roomy), make([]uint32, 0, roomy)
	}
	axis := geom.Vec3{Y: float64(length * 0.5)}
	core := axis
	if frame.turned {
		base, axis = frame.turnBack(base), frame.turnBack(axis)
		core = Abs(axis)
	}
	base = base.Add(frame.Origin)
	center := base.Add(axis)
	half := core.Add(geom.Vec3{X: reach, Y: reach, Z: reach})

	sieving := hasSieve && !frame.turned && half.Y < sieveRange
	if cache != nil {
		if cache.tree != t || !cache.suits(center, half) {
			f.refill(cache, t, center, half, sieving)
		}
		if cache.count == 0 {
			return nil
		}
		if sieving && cache.sieved {
			slots := cache.sieve.keep(f.slots[:0], cache.slots[:cache.count], base.Sub(cache.origin), length, reach)
			cache.sieve.expect(t, slots)
			return slots
		}
	}

	if area := t.grid.rounded(center, core, reach); cache != nil && cache.count <= cacheSlots {
		f.slots = t.keep(f.slots[:cache.count], cache.slots[:cache.count], &area)
	} else {
		f.slots = t.within(f.slots[:0], t.nodes[:1], &area)
	}
	if sieving && len(f.slots) > fewSlots {
		return f.winnow(t, base, length, reach)
	}
	return f.slots
}

// suits reports whether the cache holds a box, and was not filled for a far larger one.
func (c *Cache) suits(center, half geom.Vec3) bool {
	room := c.half.Sub(half).Sub(Abs(center.Sub(c.center)))
	return anyNegative(room.X, room.Y, room.Z)|negative(cacheWaste-room.X-room.Y-room.Z) == 0
}

// winnow passes the slots that have been found through a sieve, a batch at a time.
// It gives up after a batch that mostly passes: small triangles fit their boxes well.
func (f *Finder) winnow(t *Tree, base geom.Vec3, length, reach float64) []uint32 {
	const firstBatch = min(8, sieveSize)
	kept, rest := f.slots[:0], f.slots
	for size := firstBatch; len(rest) > 0; size = sieveSize {
		batch, before := rest[:min(size, len(rest))], len(kept)
		f.sieve.fill(t, batch, base)
		kept, rest = f.sieve.keep(kept, batch, geom.Vec3{}, length, reach), rest[len(batch):]
		if 4*(len(kept)-before) > 3*len(batch) {
			break
		}
	}
	return append(kept, rest...)
}

// refill expects the capsule to go on the way that it has come since the last time.
func (f *Finder) refill(cache *Cache, t *Tree, center, half geom.Vec3, sieving bool) {
	heading := center.Sub(cache.origin)
	lead := heading.Scale(cacheLead / 2 / math.Sqrt(heading.Dot(heading)+cacheMargin*cacheMargin/4))
	cache.tree, cache.origin, cache.center = t, center, center.Add(lead)
	cache.half = half.Add(Abs(lead)).Add(geom.Vec3{X: cacheMargin, Y: cacheHeadroom, Z: cacheMargin})
	slots := f.search(t, t.grid.around(cache.center, cache.half))
	cache.count, cache.sieved = int32(len(slots)), sieving && len(slots) <= sieveSize
	copy(cache.slots[:], slots)
	if cache.sieved {
		cache.sieve.fill(t, slots, center)
	}
}

// keep copies the slots whose bounds reach into an area. The cheaper test goes first.
func (t *Tree) keep(kept, slots []uint32, area *roundedBox) []uint32 {
	n, boxes := 0, t.boxes
	for _, slot := range slots {
		kept[n] = slot
		n += boxes[slot].overlapping(area.outer)
	}
	slots, n = kept[:n], 0
	for _, slot := range slots {
		kept[n] = slot
		n += area.reaching(boxes[slot])
	}
	return kept[:n]
}

// search finds the triangles whose bounds overlap box, in slot order, and stops
// once it has more than a cache holds. It goes breadth first and without a branch
// on any box, so that the processor can fetch many nodes at once.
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
	for i := 1; i < found; i++ { // only leaves at different depths are out of order
		for j := i; j > 0 && slots[j] < slots[j-1]; j-- {
			slots[j], slots[j-1] = slots[j-1], slots[j]
		}
	}
	return slots[:found]
}

// within appends the triangles under some nodes whose bounds reach into an area.
func (t *Tree) within(slots []uint32, nodes []node, area *roundedBox) []uint32 {
	for i := range nodes {
		n := &nodes[i]
		switch {
		case !n.box.overlaps(area.outer) || area.reaching(n.box) == 0:
		case n.leaf:
			found := len(slots)
			slots = slices.Grow(slots, maxLeafSize)[:found+maxLeafSize]
			for j, box := range t.boxes[n.first:][:n.count] {
				slots[found] = n.first + uint32(j)
				found += area.reaching(box)
			}
			slots = slots[:found]
		default:
			slots = t.within(slots, t.nodes[n.first:][:n.count], area)
		}
	}
	return slots
}
