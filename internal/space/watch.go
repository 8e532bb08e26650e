package space

import (
	"math"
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

func (w *Watch) outlineOf(b *geom.Box) outline {
	low, high := b.Min.Sub(w.bounds.Min).Scale(float64(w.perMetre)), b.Max.Sub(w.bounds.Min).Scale(float64(w.perMetre))
	step := func(x float64) outline { return outline(int64(geom.Clamp(x, 0, lastStep))) }
	return step(low.X) | step(low.Y)<<8 | step(low.Z)<<16 | ((step(high.X)|step(high.Y)<<8|step(high.Z)<<16)^0x7f7f7f)<<24
}

// probe returns what keeps all its guards when an outline that overlaps s is taken from it.
func (s outline) probe() outline { return (s>>24 | s&0xffffff<<24) ^ 0x7f7f_7f7f_7f7f | outlineGuards }

// Lacks reports whether the watch knows, with no more work, that nothing of some kinds is in a box.
func (w *Watch) Lacks(s *Space, kinds Kinds, bounds *geom.Box) bool {
	return w.kinds&kinds == 0 && w.seen == s.changes.count && w.holds(bounds)
}

func (w *Watch) holds(b *geom.Box) bool {
	low, high := &w.bounds.Min, &w.bounds.Max
	return low.X < b.Min.X && b.Max.X < high.X && low.Z < b.Min.Z && b.Max.Z < high.Z && low.Y < b.Min.Y && b.Max.Y < high.Y
}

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
	if (!w.holds(&bounds) || w.seen != s.changes.count && s.changes.missed(w)) && !q.renew(s, w, bounds) {
		return q.Within(s, filter, bounds)
	}
	if w.kinds&filter.Kinds == 0 {
		return nil
	}
	p, hits := w.outlineOf(&bounds).probe(), outline(0) // a bit for each leaf, with the last one's lowest
	for _, o := range w.outlines[:w.count] {
		hits = hits<<1 | (^(p-o)&outlineGuards-1)>>63
	}
	if hits == 0 {
		return nil
	}
	near, count := [watched]child{}, 0
	for ; hits != 0; hits, count = hits&(hits-1), count+1 {
		near[count] = w.leaves[int(w.count)-1-bits.TrailingZeros64(uint64(hits))]
	}
	q.items = q.items[:0]
	q.admit(s, filter, enclose(bounds).probe(), near[:count])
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
		leaves, _ := q.leavesIn(s, Scenery, enclose(padded).probe(), math.MaxInt)
		if len(leaves) <= watched {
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
		w.outlines[i] = w.outlineOf(&filed)
		w.kinds |= 1 << l.Kind
	}
	if w.halvings > 0 && len(leaves) < watched/4 {
		w.halvings--
	}
}
