package space

import (
	"math"

	"github.com/amble/amble/geom"
)

// Watch is the scenery in a padded box, kept for one who moves a little at a time.
// It is renewed when they leave the box, or something in it changes. It belongs
// to one space, has no pointers, and its zero value is ready.
type Watch struct {
	box    box
	seen   uint64 // changes
	kinds  Kinds  // among the leaves
	kept   bool   // unless they were too many
	count  uint8
	leaves [23]child // in order of id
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
	for p := w.box.probe(); w.seen < c.count; w.seen++ {
		if p.overlapping(&c.latest[w.seen%uint64(len(c.latest))]) != 0 {
			return true
		}
	}
	return false
}

// Near is [Search.Within] for kinds of [Scenery], which a watch mostly answers with no search.
// The padding goes by the size of the box, so ask for one that is at least the watcher's own.
func (q *Search) Near(s *Space, w *Watch, filter Filter, bounds geom.Box) []Item {
	b, leaves := enclose(bounds), w.leaves[:w.count]
	if !w.kept || !w.box.holds(b) || w.seen != s.changes.count && s.changes.missed(w) {
		leaves = q.renew(s, w, bounds)
	}
	if w.kinds&filter.Kinds == 0 {
		return nil
	}
	q.items = q.items[:0]
	q.admit(s, filter, b.probe(), leaves)
	return q.items
}

func (q *Search) renew(s *Space, w *Watch, bounds geom.Box) []child {
	const padding = 0.4 // of the girth
	w.box, w.seen, w.kinds = enclose(bounds.Grow(float64(padding*girthOf(bounds)))), s.changes.count, 0
	leaves, _ := q.leavesIn(s, Scenery, w.box.probe(), math.MaxInt)
	s.sortByID(leaves)
	for _, c := range leaves {
		w.kinds |= 1 << s.leaves[-c].Kind
	}
	w.count, w.kept = uint8(copy(w.leaves[:], leaves)), len(leaves) <= len(w.leaves)
	return leaves
}
