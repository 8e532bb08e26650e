package draco

import "slices"

// An edgebreaker mesh is a string of symbols, each of which adds a face to the
// open edge on top of a stack. They are read in the reverse of the encoder's order.
type symbol uint32

const (
	closeFan  symbol = iota // C: fills the gap between the open edge and the next
	split                   // S: joins two open edges, whose ends become one vertex
	leftEdge                // L: adds a vertex, and leaves a boundary on the left
	rightEdge               // R: the same on the right
	end                     // E: a face on its own
)

// A handle is where a later split takes its second edge from a face, not from the stack.
type handle struct {
	source, split int // faces
	right         bool
}

// A weaver builds a table from symbols.
type weaver struct {
	*reader
	table
	open    []corner       // each faces an edge that is still to be joined
	handles []handle       // the next is last
	waiting map[int]corner // for the split that makes a face
	into    []int32        // the vertex that each was merged into, or itself
	valence []int32        // edges at each vertex so far
	merged  []int32        // in order
}

func (d *decoder) edgebreaker() {
	const standard, byValence = 0, 2
	coding, _, faces, seamSets, symbols, _ := d.byte(), d.count(), d.count(), d.byte(), d.count(), d.count()
	const weavingBytesPerFace = 32
	if !d.check(symbols <= faces, "there are more symbols than faces") || !d.afford(faces, (1+seamSets)*tableBytesPerFace+weavingBytesPerFace) {
		return
	}
	w := weaver{reader: &d.reader, waiting: map[int]corner{}}
	w.readHandles(symbols)
	var next func() symbol
	if coding == standard {
		next = w.standardSymbols()
	} else if coding != byValence {
		d.unknown("edgebreaker coding", coding)
	}
	capped, seams := d.flags(), make([]*flags, seamSets)
	for i := range seams {
		seams[i] = d.flags()
	}
	if coding == byValence {
		next = w.symbolsByValence()
	}
	w.vertex, w.opposite = make([]int32, 0, 3*faces), make([]corner, 0, 3*faces)
	for face := 0; face < symbols && d.err == nil; face++ {
		w.add(face, next())
	}
	w.finish(capped)
	if d.err != nil || !d.check(len(w.vertex) == 3*faces && w.sound(), "its faces do not fit together") {
		return
	}
	d.tables = []*table{&w.table}
	for _, flagged := range seams {
		d.tables = append(d.tables, w.cut(flagged))
	}
	d.numberPoints(w.merged)
}

func (w *weaver) readHandles(symbols int) {
	const handleBytes = 64 // with its place in waiting
	count := w.count()
	if !w.check(count <= len(w.data), "a count is too large") || !w.afford(count, handleBytes) {
		return
	}
	w.handles = make([]handle, count)
	source := symbols - 1
	for i := range w.handles {
		source -= w.count()
		w.handles[i] = handle{source: source, split: source + w.count()}
		w.check(source >= 0, "a handle starts at no face")
	}
	sides := bits{data: w.take((count + 7) / 8)}
	for i := range w.handles {
		w.handles[i].right = sides.read(1) == 1
	}
}

// standardSymbols are one bit for closeFan, and three for the others.
func (w *weaver) standardSymbols() func() symbol {
	coded := bits{data: w.take(w.count())}
	return func() symbol {
		if coded.read(1) == 0 {
			return closeFan
		}
		return split + symbol(coded.read(2))
	}
}

// symbolsByValence are in six lists. The count of edges at the open edge's first vertex picks one.
func (w *weaver) symbolsByValence() func() symbol {
	const fewest, most = 2, 7
	var lists [most - fewest + 1][]uint32
	for i := range lists {
		lists[i] = w.symbols(w.count(), 1, 1)
	}
	return func() symbol {
		if len(w.open) == 0 {
			return end
		}
		valence := w.valence[w.at(w.open[len(w.open)-1].next())]
		list := &lists[min(max(valence, fewest), most)-fewest]
		if !w.check(len(*list) > 0, "it runs out of symbols") {
			return end
		}
		return symbol(pop(list))
	}
}

func pop[T any](stack *[]T) T {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}

func (w *weaver) add(face int, s symbol) {
	if !w.check(s == end || s < end && len(w.open) > 0, "a symbol is out of place") {
		return
	}
	tip := corner(3 * face)
	switch s {
	case end:
		w.addFace([3]int32{w.newVertex(tip), w.newVertex(tip + 1), w.newVertex(tip + 2)}, none, none, none)
	case leftEdge:
		a := pop(&w.open)
		w.addFace([3]int32{w.at(a.next()), w.newVertex(tip + 1), w.at(a.previous())}, none, a, none)
		w.leftmost[w.at(tip+2)] = tip + 2
	case rightEdge:
		a := pop(&w.open)
		w.addFace([3]int32{w.at(a.previous()), w.at(a.next()), w.newVertex(tip + 2)}, none, none, a)
		w.leftmost[w.at(tip)] = tip
	case closeFan:
		a := pop(&w.open)
		b := w.edgeAfter(a)
		w.addFace([3]int32{w.at(a.next()), w.at(b.next()), w.at(a.previous())}, none, a, b)
		w.leftmost[w.at(tip+2)] = tip + 2
	case split:
		w.join(face)
	}
	w.open = append(w.open, tip)
	for len(w.handles) > 0 && w.handles[len(w.handles)-1].source == face {
		if h := pop(&w.handles); h.right {
			w.waiting[h.split] = tip.next()
		} else {
			w.waiting[h.split] = tip.previous()
		}
	}
}

// join adds the face of a split.
func (w *weaver) join(face int) {
	b := pop(&w.open)
	a, isHandle := w.waiting[face]
	if !w.check(isHandle || len(w.open) > 0, "a split has only one edge") {
		return
	}
	if !isHandle {
		a = pop(&w.open)
	}
	kept, lost := w.at(a.previous()), w.at(b.next())
	if !w.check(kept != lost, "a split joins a vertex to itself") {
		return
	}
	w.addFace([3]int32{kept, w.at(a.next()), w.at(b.previous())}, none, b, a)
	w.leftmost[w.at(b.previous())] = corner(3*face + 2)
	w.leftmost[kept], w.leftmost[lost] = w.leftmost[lost], none
	w.valence[kept] += w.valence[lost]
	w.into[lost], w.merged = kept, append(w.merged, lost)
}

// finish closes, with one more face, each part of the mesh that capped flags, and resolves the merges.
func (w *weaver) finish(capped *flags) {
	for _, a := range slices.Backward(w.open) {
		if w.err == nil && capped.next() {
			b := w.edgeAfter(a)
			c := w.edgeAfter(b)
			w.addFace([3]int32{w.at(b.next()), w.at(c.next()), w.at(a.next())}, a, b, c)
		}
	}
	for c := range w.vertex {
		w.vertex[c] = w.at(corner(c))
	}
}

// edgeAfter returns the corner that faces the next open edge along from the one that c faces.
func (w *weaver) edgeAfter(c corner) corner { return w.leftmost[w.at(c.next())].next() }

// addFace glues each of its corners to face the given one. An edge that is glued to none is new.
func (w *weaver) addFace(vertices [3]int32, across ...corner) {
	tip := corner(len(w.vertex))
	w.vertex, w.opposite = append(w.vertex, vertices[:]...), append(w.opposite, across...)
	for i, other := range across {
		if other == none {
			w.valence[vertices[(i+1)%3]]++
			w.valence[vertices[(i+2)%3]]++
		} else if w.check(w.opposite[other] == none, "an edge has three faces") {
			w.opposite[other] = tip + corner(i)
		}
	}
}

func (w *weaver) newVertex(at corner) int32 {
	vertex := int32(len(w.leftmost))
	w.leftmost, w.into, w.valence = append(w.leftmost, at), append(w.into, vertex), append(w.valence, 0)
	return vertex
}

// at returns a corner's vertex after the merges so far.
func (w *weaver) at(c corner) int32 {
	vertex := w.vertex[c]
	for w.into[vertex] != vertex {
		w.into[vertex] = w.into[w.into[vertex]]
		vertex = w.into[vertex]
	}
	return vertex
}
