package space

import (
	"math/bits"
	"slices"

	"github.com/amble/amble/geom"
)

// company is the Solid and Soft items whose boxes overlap one such item's, which spares it
// a search on every tick. An item that is filed anew tells the others. One that leaves
// does not, so a list may have some that are far away, gone, or of another kind by now.
type company struct {
	count  int32 // or unkept
	leaves [31]child
}

const unkept = -1

func (l *leaf) keepsCompany() bool { return l.Kind == Solid || l.Kind == Soft }

// introduce lists an item that is about to be filed with all that it overlaps, unless they are too many.
func (s *Space) introduce(h Handle) bool {
	const most = 48
	for len(s.companies) <= int(h) {
		s.companies = append(s.companies, company{})
	}
	own := &s.companies[h]
	others, few := s.search.leavesIn(s, Solids|Softs, s.leaves[h].box.probe(), most)
	if own.count = int32(copy(own.leaves[:], others)); !few || int(own.count) < len(others) {
		own.count = unkept
	}
	for _, other := range others {
		s.join(Handle(-other), child(-h))
	}
	return few
}

func (s *Space) join(host Handle, guest child) {
	c := &s.companies[host]
	if c.count == unkept || slices.Contains(c.leaves[:c.count], guest) {
		return
	}
	if int(c.count) == len(c.leaves) {
		p := s.leaves[host].box.probe()
		c.count = 0
		for _, other := range c.leaves { // a copy
			c.leaves[c.count] = other
			c.count += int32(p.overlapping(&s.leaves[-other].box))
		}
	}
	if int(c.count) == len(c.leaves) {
		c.count = unkept
		return
	}
	c.leaves[c.count] = guest
	c.count++
}

// Company returns, in no order, the items that overlap a box round one of them, from low to high. That one may be
// among them. It gives up once they are more than some number, and then it is time for [Space.Nearest].
func (q *Search) Company(s *Space, h Handle, filter Filter, low, high geom.Vec3, most int) (_ []Item, ok bool) {
	b, own, trees := between(low, high), &s.leaves[h], filter.Kinds.trees()
	q.items = q.items[:0]
	if own.keepsCompany() && s.companies[h].count != unkept && own.box.holds(b) {
		c := &s.companies[h]
		for hits := s.overlapping(c.leaves[:c.count], b.probe()); hits != 0; hits &= hits - 1 {
			if l := &s.leaves[-c.leaves[bits.TrailingZeros32(hits)]]; (Solids|Softs)>>l.tree&1 != 0 && filter.admits(l) {
				q.items = append(q.items, l.item())
			}
		}
		trees &^= Solids | Softs
	}
	if trees&s.kinds != 0 {
		const looser = 2 // items are filed with room, so a search passes by more than it finds
		leaves, few := q.leavesIn(s, trees, b.probe(), max(most, most*looser))
		if !few {
			return nil, false
		}
		q.admit(s, filter, b.probe(), leaves)
	}
	return q.items, len(q.items) <= most
}

// overlapping returns a bit for each of a company's leaves that overlaps a box. It has no branch, so all are fetched at once.
func (s *Space) overlapping(company []child, p probe) (hits uint32) {
	leaves := s.leaves
	for i := len(company) - 1; i >= 0; i-- {
		hits = hits<<1 | uint32(p.overlapping(&leaves[-company[i]].tight))
	}
	return hits
}
