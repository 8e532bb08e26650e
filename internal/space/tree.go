package space

// tree is a binary tree of boxes for each kind, in one pool of nodes. Node k
// has the root of kind k as its first child, so every subtree has a place.
type tree struct {
	nodes      []node
	above      []place // of each node
	leaves     []leaf  // by handle
	filed      []place // of each leaf
	freeNodes  []child
	freeLeaves []Handle
}

// node has its children's boxes, so a search reads nothing else on its way down.
type node struct {
	boxes    [2]box
	children [2]child
	leastID  [2]uint32
}

// leaf fills one cache line.
type leaf struct {
	box   box // as it is filed
	tight box // as it was last said to be

	// These are its Item, whose padding would make it too long.
	ID, Layers uint32
	Slot       int32
	Kind       Kind

	tree Kind
}

func (l *leaf) item() Item { return Item{l.ID, l.Slot, l.Layers, l.Kind} }

// child is the index of a node, or minus the handle of a leaf.
type child int32

const none child = 0

func (c child) isLeaf() bool { return c < 0 }

// place is twice the index of a node, plus the side.
type place int32

func rootOf(kind Kind) place { return place(kind) * 2 }

func (p place) isRoot() bool { return p < rootOf(kindCount) }
func (p place) node() child  { return child(p >> 1) }
func (p place) other() place { return p ^ 1 }

func (t *tree) childAt(p place) child { return t.nodes[p>>1].children[p&1] }
func (t *tree) boxAt(p place) *box    { return &t.nodes[p>>1].boxes[p&1] }

// subtree is what a place holds.
type subtree struct {
	box     box
	child   child
	leastID uint32
}

func (t *tree) get(p place) subtree {
	n := &t.nodes[p>>1]
	return subtree{n.boxes[p&1], n.children[p&1], n.leastID[p&1]}
}

func (t *tree) set(p place, s subtree) {
	n := &t.nodes[p>>1]
	n.boxes[p&1], n.children[p&1], n.leastID[p&1] = s.box, s.child, s.leastID
	if s.child.isLeaf() {
		t.filed[-s.child] = p
	} else if s.child != none {
		t.above[s.child] = p
	}
}

// whole returns a node as its parent should hold it.
func (t *tree) whole(c child) subtree {
	n := &t.nodes[c]
	return subtree{n.boxes[0].union(&n.boxes[1]), c, min(n.leastID[0], n.leastID[1])}
}

func (t *tree) newLeaf(item Item) Handle {
	if t.nodes == nil {
		t.nodes, t.above, t.leaves, t.filed = make([]node, kindCount), make([]place, kindCount), make([]leaf, 1), make([]place, 1)
	}
	h := Handle(len(t.leaves))
	if last := len(t.freeLeaves) - 1; last >= 0 {
		h, t.freeLeaves = t.freeLeaves[last], t.freeLeaves[:last]
	} else {
		t.leaves, t.filed = append(t.leaves, leaf{}), append(t.filed, 0)
	}
	t.leaves[h] = leaf{ID: item.ID, Slot: item.Slot, Layers: item.Layers, Kind: item.Kind}
	return h
}

func (t *tree) newNode() (c child) {
	if last := len(t.freeNodes) - 1; last >= 0 {
		c, t.freeNodes = t.freeNodes[last], t.freeNodes[:last]
		return c
	}
	t.nodes, t.above = append(t.nodes, node{}), append(t.above, 0)
	t.freeNodes = append(t.freeNodes, none)[:0] // room for the one that a move frees and takes back
	return child(len(t.nodes) - 1)
}

func (t *tree) insert(h Handle) {
	l := &t.leaves[h]
	added, at := subtree{l.box, child(-h), l.ID}, rootOf(l.tree)
	if t.childAt(at) == none {
		t.set(at, added)
		return
	}
	at = t.siblingFor(l, at)
	pair := t.newNode()
	t.set(place(2*pair), t.get(at))
	t.set(place(2*pair+1), added)
	t.above[pair] = at
	t.refit(pair)
}

// siblingFor goes down for as long as that adds less girth to the tree than stopping would.
// Between equals a hash of the ID chooses, so that a pile of one box stays shallow.
func (t *tree) siblingFor(l *leaf, at place) place {
	girth, joint := l.box.girth(), t.boxAt(at).girthWith(&l.box)
	for coin := l.ID * 0x9e3779b1; !t.childAt(at).isLeaf(); coin = coin<<1 | coin>>31 {
		n, own := &t.nodes[t.childAt(at)], t.boxAt(at).girth()
		var joints, costs [2]int64
		for side := range costs {
			joints[side] = n.boxes[side].girthWith(&l.box)
			if costs[side] = joints[side]; !n.children[side].isLeaf() {
				costs[side] = joints[side] - n.boxes[side].girth() + girth
			}
		}
		side := coin >> 31
		if other := side ^ 1; costs[other] < costs[side] || costs[other] == costs[side] && joints[other] < joints[side] {
			side = other
		}
		if joint-own+costs[side] > joint {
			break
		}
		at, joint = place(2*t.childAt(at))+place(side), joints[side]
	}
	return at
}

func (t *tree) extract(h Handle) {
	at := t.filed[h]
	if at.isRoot() {
		t.set(at, subtree{})
		return
	}
	parent := t.above[at.node()]
	t.set(parent, t.get(at.other()))
	t.freeNodes = append(t.freeNodes, at.node())
	if !parent.isRoot() {
		t.refit(parent.node())
	}
}

// refit mends the boxes from a node upward, as far as they change.
func (t *tree) refit(c child) {
	for {
		t.rotate(c)
		at, now := t.above[c], t.whole(c)
		if now == t.get(at) {
			return
		}
		if t.set(at, now); at.isRoot() {
			return
		}
		c = at.node()
	}
}

// rotate swaps a child with a grandchild if that takes girth out of the tree.
// Without it, items that are added in a row would make a list.
func (t *tree) rotate(c child) {
	var upper, lower place
	best := int64(0)
	for _, at := range [...]place{place(2 * c), place(2*c + 1)} {
		if t.childAt(at).isLeaf() {
			continue
		}
		first := place(2 * t.childAt(at))
		for _, under := range [...]place{first, first + 1} {
			if gain := t.boxAt(at).girth() - t.boxAt(at.other()).girthWith(t.boxAt(under.other())); gain > best {
				best, upper, lower = gain, at.other(), under
			}
		}
	}
	if best > 0 {
		sinking, rising := t.get(upper), t.get(lower)
		t.set(upper, rising)
		t.set(lower, sinking)
		t.set(upper.other(), t.whole(lower.node()))
	}
}
