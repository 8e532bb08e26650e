package space

import (
	"math"

	"github.com/amble/amble/geom"
)

// Watch is the scenery in a padded box, kept for one who moves a little at a time.
// It is renewed when they leave the box, or something in it changes. It belongs
// to one space, has no pointers, and its zero value is ready.
type Watch struct {
	bounds geom.Box // empty if there were too many to keep
	seen   uint64   // changes
	kinds  Kinds    // among the leaves
	count  uint8
	leaves [17]child // in order of id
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
	leaves := w.leaves[:w.count]
	if !w.holds(&bounds) || w.seen != s.changes.count && s.changes.missed(w) {
		leaves = q.renew(s, w, bounds)
	}
	if w.kinds&filter.Kinds == 0 {
		return nil
	}
	q.items = q.items[:0]
	q.admit(s, filter, enclose(bounds).probe(), leaves)
	return q.items
}

func (q *Search) renew(s *Space, w *Watch, bounds geom.Box) []child {
	const padding = 0.4 // of the girth
	w.bounds, w.seen, w.kinds = bounds.Grow(float64(padding*girthOf(bounds))), s.changes.count, 0
	leaves, _ := q.leavesIn(s, Scenery, enclose(w.bounds).probe(), math.MaxInt)
	s.sortByID(leaves)
	for _, c := range leaves {
		w.kinds |= 1 << s.leaves[-c].Kind
	}
	if w.count = uint8(copy(w.leaves[:], leaves)); int(w.count) < len(leaves) {
		w.bounds = geom.Box{}
	}
	return leaves
}
