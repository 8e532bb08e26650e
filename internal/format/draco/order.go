package draco

import "slices"

// An order is the sequence in which an attribute stores the values of a table's vertices.
type order struct {
	*table
	corners []corner // by which each value's vertex was reached
	entry   []int32  // the place of each vertex's value, or -1
	visited []bool   // faces
}

const (
	depthFirst = iota
	byPredictionDegree
)

const orderBytesPerVertex = 16

func newOrder(t *table, method int) *order {
	o := &order{table: t, entry: slices.Repeat([]int32{-1}, len(t.leftmost)), visited: make([]bool, len(t.vertex)/3)}
	o.corners = make([]corner, 0, len(t.leftmost))
	walk := o.walkDepthFirst
	if method == byPredictionDegree {
		walk = (&degreeWalk{order: o, predicted: make([]bool, len(t.leftmost))}).walk
	}
	for face := range o.visited {
		if start := corner(3 * face); o.fresh(start) {
			o.reach(start.next())
			o.reach(start.previous())
			walk(start)
		}
	}
	return o
}

// reach gives a corner's vertex the next place, and reports whether it had none.
func (o *order) reach(c corner) bool {
	entry := &o.entry[o.vertex[c]]
	if *entry >= 0 {
		return false
	}
	*entry, o.corners = int32(len(o.corners)), append(o.corners, c)
	return true
}

// fresh reports whether c is in a face that has not been visited.
func (o *order) fresh(c corner) bool { return c != none && !o.visited[c.face()] }

// walkDepthFirst goes right before left. At a new inner vertex it leaves the left for when it comes round.
func (o *order) walkDepthFirst(start corner) {
	for stack := []corner{start}; len(stack) > 0; {
		c := pop(&stack)
		if !o.fresh(c) {
			continue
		}
		o.visited[c.face()] = true
		if circles := o.reach(c) && !o.onBoundary(o.vertex[c]); !circles && o.fresh(o.left(c)) {
			stack = append(stack, o.left(c))
		}
		stack = append(stack, o.right(c))
	}
}

// A degreeWalk puts off a vertex until more of its faces can predict it.
type degreeWalk struct {
	*order
	predicted []bool      // whether each vertex has been seen from a visited face
	stacks    [3][]corner // to faces whose far vertex is known, predicted twice or more, or once
	best      int         // no stack before this one has corners
}

func (w *degreeWalk) walk(start corner) {
	for w.best, w.stacks[0] = 0, append(w.stacks[0], start); w.best < len(w.stacks); {
		if len(w.stacks[w.best]) == 0 {
			w.best++
			continue
		}
		for c := pop(&w.stacks[w.best]); w.fresh(c); {
			c = w.visit(c)
		}
	}
}

// visit returns the corner to go on with, or none.
func (w *degreeWalk) visit(c corner) corner {
	w.visited[c.face()] = true
	w.reach(c)
	left, right := w.left(c), w.right(c)
	for _, side := range [...]corner{left, right} {
		if !w.fresh(side) {
			continue
		}
		rank := w.rank(w.vertex[side])
		if rank <= w.best && (side == right || !w.fresh(right)) {
			return side
		}
		w.stacks[rank], w.best = append(w.stacks[rank], side), min(w.best, rank)
	}
	return none
}

func (w *degreeWalk) rank(vertex int32) int {
	switch {
	case w.entry[vertex] >= 0:
		return 0
	case w.predicted[vertex]:
		return 1
	}
	w.predicted[vertex] = true
	return 2
}
