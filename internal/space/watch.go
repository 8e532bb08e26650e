package space

import (
	"math/bits"
	"unsafe"

	"github.com/amble/amble/geom"
)

// Watch is the scenery in a padded box, kept for one who moves a little at a time.
// It is renewed when they leave the box, or something in it changes. It belongs
// to one space, has no pointers, and its zero value is ready.
type Watch struct {
	leaves   [watched]child
	outlines [watched]outline // of their boxes, so that most are passed by with no read of the space

	bounds   geom.Box // empty if there were too many to keep
	seen     uint64   // changes
	perMetre float32  // steps of an outline
	kinds    Kinds    // among the leaves
	halvings uint8    // of the padding
	count    uint8
}

const watched = 24

// How many bytes at the end of a watch are worth prefetching.
const (
	WatchTail     = unsafe.Sizeof(Watch{}) - unsafe.Offsetof(Watch{}.bounds)   // for [Watch.Lacks]
	WatchSearched = unsafe.Sizeof(Watch{}) - unsafe.Offsetof(Watch{}.outlines) // for a [Search.Near] that finds nothing
)

// outline is a box within a watch's, in 128 steps to a side. Like a [box] it counts inward
// from both ends, and has a guard bit over each number.
type outline uint64

const (
	lastStep      = 127
	outlineGuards = 0x8080_8080_8080
)

func (w *Watch) outlineOf(low, high geom.Vec3) outline {
	low, high = low.Sub(w.bounds.Min).Scale(float64(w.perMetre)), high.Sub(w.bounds.Min).Scale(float64(w.perMetre))
	step := func(x float64) outline { return outline(int64(geom.Clamp(x, 0, lastStep))) }
	return step(low.X) | step(low.Y)<<8 | step(low.Z)<<16 | ((step(high.X)|step(high.Y)<<8|step(high.Z)<<16)^0x7f7f7f)<<24
}

// probe returns what keeps all its guards when an outline that overlaps s is taken from it.
func (s outline) probe() outline { return (s>>24 | s&0xffffff<<24) ^ 0x7f7f_7f7f_7f7f | outlineGuards }

// overlapping returns 1 or 0, for what is left of a probe when an outline is taken from it.
func (s outline) overlapping() uint32 { return uint32((^s&outlineGuards - 1) >> 63) }

// gap returns, for the same, how many whole steps lie between the two along some axis. It is above lastStep if they overlap.
func (s outline) gap() uint {
	return lastStep - uint(min(s&0xff, s>>8&0xff, s>>16&0xff, s>>24&0xff, s>>32&0xff, s>>40&0xff))
}

// Lacks reports whether the watch knows, with no more work, that nothing of some kinds is in a box.
func (w *Watch) Lacks(s *Space, kinds Kinds, bounds *geom.Box) bool {
	return w.kinds&kinds == 0 && w.seen == s.changes.count && w.holds(bounds)
}

// LacksAround is [Watch.Lacks] for a cube.
func (w *Watch) LacksAround(s *Space, kinds Kinds, middle geom.Vec3, half float64) bool {
	low, high := middle.Sub(w.bounds.Min), w.bounds.Max.Sub(middle)
	return w.kinds&kinds == 0 && w.seen == s.changes.count &&
		low.X > half && high.X > half && low.Z > half && high.Z > half && low.Y > half && high.Y > half
}

func (w *Watch) holds(b *geom.Box) bool {
	low, high := &w.bounds.Min, &w.bounds.Max
	return low.X < b.Min.X && b.Max.X < high.X && low.Z < b.Min.Z && b.Max.Z < high.Z && low.Y < b.Min.Y && b.Max.Y < high.Y
}

// room returns how far a box is inside the watch's.
func (w *Watch) room(low, high geom.Vec3) float64 {
	low, high = low.Sub(w.bounds.Min), w.bounds.Max.Sub(high)
	return min(low.X, low.Y, low.Z, high.X, high.Y, high.Z)
}

func (w *Watch) isStale(s *Space) bool { return w.seen != s.changes.count && s.changes.missed(w) }

// changes are the boxes in which scenery has lately come or gone.
type changes struct {
	count  uint64
	latest [32]box
}

func (c *changes) note(l *leaf) {
	if Scenery>>l.Kind&1 != 0 {
		c.latest[c.count%uint64(len(c.latest))] = l.box
		c.count++
	}
}

// missed reports whether a watch must be renewed for changes since it last looked.
func (c *changes) missed(w *Watch) bool {
	if c.count-w.seen > uint64(len(c.latest)) {
		return true
	}
	for p := enclose(w.bounds).probe(); w.seen < c.count; w.seen++ {
		if p.overlapping(&c.latest[w.seen%uint64(len(c.latest))]) != 0 {
			return true
		}
	}
	return false
}

// Near is [Search.Within] for kinds of [Scenery], which a watch mostly answers with no search.
// The padding goes by the size of the box, so ask for one that is at least the watcher's own.
func (q *Search) Near(s *Space, w *Watch, filter Filter, bounds geom.Box) []Item {
	if (!w.holds(&bounds) || w.isStale(s)) && !q.renew(s, w, bounds) {
		return q.Within(s, filter, bounds)
	}
	if w.kinds&filter.Kinds == 0 {
		return nil
	}
	p, hits := w.outlineOf(bounds.Min, bounds.Max).probe(), uint32(0)
	for i, o := range w.outlines[:w.count] {
		hits |= (p - o).overlapping() << (i % 32)
	}
	if hits == 0 {
		return nil
	}
	return q.pick(s, w, filter, hits, enclose(bounds))
}

// Beside is [Search.Near] for the box from low to high. It also returns how far the box may move
// and meet no other item, which it tells from the watch alone.
func (q *Search) Beside(s *Space, w *Watch, filter Filter, low, high geom.Vec3) (_ []Item, free float64) {
	if free = w.room(low, high); !(free > 0) || w.isStale(s) {
		if bounds := (geom.Box{Min: low, Max: high}); !q.renew(s, w, bounds) {
			return q.Within(s, filter, bounds), 0
		}
		free = w.room(low, high)
	}
	p, hits, steps := w.outlineOf(low, high).probe(), uint32(0), uint(lastStep)
	for i, o := range w.outlines[:w.count] {
		hits |= (p - o).overlapping() << (i % 32)
		steps = min(steps, (p - o).gap())
	}
	return q.pick(s, w, filter, hits, everywhere), min(free, float64(int(steps))/float64(w.perMetre))
}

// pick returns the items that overlap a box, of the leaves that have a bit.
func (q *Search) pick(s *Space, w *Watch, filter Filter, hits uint32, bounds box) []Item {
	near, count := [watched]child{}, 0
	for ; hits != 0; hits, count = hits&(hits-1), count+1 {
		near[count] = w.leaves[bits.TrailingZeros32(hits)]
	}
	q.items = q.items[:0]
	q.admit(s, filter, bounds.probe(), near[:count])
	return q.sorted()
}

// renew puts most of the padding ahead of the watcher, and takes less where much is near.
// It reports whether the watch has room for what is there.
func (q *Search) renew(s *Space, w *Watch, bounds geom.Box) bool {
	const padding, ahead, tightest = 0.17, 5, 2 // of the girth; times the padding; halvings
	girth, heading := girthOf(bounds), bounds.Center().Sub(w.bounds.Center()).Unit()
	for ; w.halvings <= tightest; w.halvings++ {
		pad := float64(padding*girth) / float64(int(1)<<w.halvings)
		padded := bounds.Grow(pad)
		padded = padded.Union(geom.Box{Min: padded.Min.AddScaled(heading, ahead*pad), Max: padded.Max.AddScaled(heading, ahead*pad)})
		if leaves, few := q.leavesIn(s, Scenery, enclose(padded).probe(), 4*watched); few && len(leaves) <= watched {
			w.keep(s, padded, leaves)
			return true
		}
	}
	w.bounds, w.halvings = geom.Box{}, tightest
	return false
}

func (w *Watch) keep(s *Space, bounds geom.Box, leaves []child) {
	const least = 1e-6 // metres
	size := bounds.Size()
	w.bounds, w.perMetre = bounds, float32(lastStep/geom.Max(geom.Max(size.X, size.Y), geom.Max(size.Z, least)))
	w.seen, w.kinds, w.count = s.changes.count, 0, uint8(copy(w.leaves[:], leaves))
	for i, c := range leaves {
		l := &s.leaves[-c]
		filed := l.box.wide()
		w.outlines[i] = w.outlineOf(filed.Min, filed.Max)
		w.kinds |= 1 << l.Kind
	}
	if w.halvings > 0 && len(leaves) < watched/4 {
		w.halvings--
	}
}
