package space

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/memory"
)

// Search is one thread's workspace. What its methods return is good until the next call.
type Search struct {
	queue, found []child
	items        []Item
}

// Within returns the items whose boxes overlap a box.
func (q *Search) Within(s *Space, filter Filter, bounds geom.Box) []Item {
	p := enclose(bounds).probe()
	leaves, _ := q.leavesIn(s, filter.Kinds.trees(), p, math.MaxInt)
	q.items = q.items[:0]
	q.admit(s, filter, p, leaves)
	return q.sorted()
}

func (q *Search) admit(s *Space, filter Filter, p probe, leaves []child) {
	for _, c := range leaves {
		if l := &s.leaves[-c]; p.overlapping(&l.tight) != 0 && filter.admits(l) {
			q.items = append(q.items, l.item())
		}
	}
}

// leavesIn goes breadth first and with no branch on a box, so the processor can fetch many nodes at once.
// It gives up once it has more than some number of boxes in hand.
func (q *Search) leavesIn(s *Space, kinds Kinds, p probe, most int) (_ []child, ok bool) {
	if q.queue == nil {
		const roomy = 512 // so that ordinary worlds never make a later search allocate
		q.queue, q.found, q.items = make([]child, roomy), make([]child, roomy), slices.Grow(q.items, roomy)
	}
	queue, leaves, queued, found := q.queue, q.found, 0, 0
	list := func(c child, hit int) {
		leaf := int(uint32(c) >> 31)
		queue[queued], leaves[found] = c, c
		queued, found = queued+hit&^leaf, found+hit&leaf
	}
	for kinds &= s.kinds; kinds != 0; kinds &= kinds - 1 {
		root := &s.nodes[bits.TrailingZeros8(uint8(kinds))]
		list(root.children[0], p.overlapping(&root.boxes[0]))
	}
	for next, fetched := 0, 0; next < queued; next++ {
		if queued-next+found > most {
			return nil, false
		}
		if max(queued, found)+2 > len(queue) {
			queue, leaves = append(queue, queue...), append(leaves, leaves...)
			q.queue, q.found = queue, leaves
		}
		if next == fetched {
			memory.PrefetchEach(s.nodes, 1, queue[next:queued])
			fetched = queued
		}
		n := &s.nodes[queue[next]]
		list(n.children[0], p.overlapping(&n.boxes[0]))
		list(n.children[1], p.overlapping(&n.boxes[1]))
	}
	memory.PrefetchEach(s.leaves, -1, leaves[:found])
	return leaves[:found], true
}

func (q *Search) sorted() []Item {
	const few = 32 // up to here, insertion with no calls is the quicker
	items := q.items
	if len(items) > few {
		slices.SortFunc(items, func(a, b Item) int { return cmp.Compare(a.ID, b.ID) })
		return items
	}
	for i := 1; i < len(items); i++ {
		item, at := items[i], i
		for ; at > 0 && items[at-1].ID > item.ID; at-- {
			items[at] = items[at-1]
		}
		items[at] = item
	}
	return items
}

// Rank orders items by a distance, and then by id.
type Rank struct {
	Distance float64
	ID       uint32
}

// Before reports whether r comes before another rank.
func (r Rank) Before(other Rank) bool {
	return r.Distance < other.Distance || r.Distance == other.Distance && r.ID < other.ID
}

// Nearest visits the items that may rank before a limit, by their distance from
// a box: 0 if they overlap it. Each visit returns the limit from then on.
// They come nearer ones mostly first, so the caller must settle ties by id.
func (s *Space) Nearest(filter Filter, bounds geom.Box, limit Rank, visit func(Item) Rank) {
	p := enclose(bounds).probe()
	s.descend(filter, limit, visit, func(b *box) float64 { return p.distance(b) })
}

// Along is [Space.Nearest] by how far a box must go along a travel to touch an item.
func (s *Space) Along(filter Filter, bounds geom.Box, travel geom.Vec3, limit Rank, visit func(Item) Rank) {
	const least = 1e-100 // so that a pace stays finite, and gives no NaN with a gap of 0
	pace, length := geom.Vec3{X: 1 / least, Y: 1 / least, Z: 1 / least}, travel.Len()
	for _, axis := range [...]struct {
		pace   *float64
		travel float64
	}{{&pace.X, travel.X}, {&pace.Y, travel.Y}, {&pace.Z, travel.Z}} {
		if math.Abs(axis.travel) > least {
			*axis.pace = 1 / axis.travel
		}
	}
	s.descend(filter, limit, visit, func(b *box) float64 {
		wide := b.wide()
		near, far := wide.Min.Sub(bounds.Max).Mul(pace), wide.Max.Sub(bounds.Min).Mul(pace)
		in, out := near.Min(far), near.Max(far)
		share := geom.Max(geom.Max(in.X, in.Y), geom.Max(in.Z, 0))
		if !(share <= geom.Min(geom.Min(out.X, out.Y), geom.Min(out.Z, 1))) {
			return math.Inf(1)
		}
		return float64(share * length)
	})
}

// descend is branch and bound, for a distance that no item inside a box is nearer than.
func (s *Space) descend(filter Filter, limit Rank, visit func(Item) Rank, distance func(*box) float64) {
	for kinds := filter.Kinds.trees() & s.kinds; kinds != 0; kinds &= kinds - 1 {
		root := &s.nodes[bits.TrailingZeros8(uint8(kinds))]
		if (Rank{distance(&root.boxes[0]), root.leastID[0]}).Before(limit) {
			limit = s.descendFrom(root.children[0], filter, limit, visit, distance)
		}
	}
}

func (s *Space) descendFrom(c child, filter Filter, limit Rank, visit func(Item) Rank, distance func(*box) float64) Rank {
	if c.isLeaf() {
		if l := &s.leaves[-c]; filter.admits(l) && (Rank{distance(&l.tight), l.ID}).Before(limit) {
			return visit(l.item())
		}
		return limit
	}
	n, first := &s.nodes[c], 0
	ranks := [2]Rank{{distance(&n.boxes[0]), n.leastID[0]}, {distance(&n.boxes[1]), n.leastID[1]}}
	if ranks[1].Before(ranks[0]) {
		first = 1
	}
	for _, side := range [...]int{first, first ^ 1} {
		if ranks[side].Before(limit) {
			limit = s.descendFrom(n.children[side], filter, limit, visit, distance)
		}
	}
	return limit
}
