package draco

// A corner is three times its face's number plus 0, 1 or 2.
type corner int32

const none corner = -1

func (c corner) face() int32 { return int32(c) / 3 }

func (c corner) next() corner {
	if c%3 == 2 {
		return c - 2
	}
	return c + 1
}

func (c corner) previous() corner {
	if c%3 == 0 {
		return c + 2
	}
	return c - 1
}

// A table tells how faces join. The corners at a vertex form one fan, which may be closed.
type table struct {
	vertex   []int32  // of each corner
	opposite []corner // across the edge that each corner faces, or none
	leftmost []corner // of each vertex's fan, or none for a vertex that was merged away
}

const tableBytesPerFace = 3 * (4 + 4 + 4) // there are no more vertices than corners

// left and right return the corner that faces c's triangle from a neighbouring one.
func (t *table) left(c corner) corner  { return t.opposite[c.previous()] }
func (t *table) right(c corner) corner { return t.opposite[c.next()] }

// swingLeft and swingRight return the next corner in a fan.
func (t *table) swingLeft(c corner) corner {
	if c = t.right(c); c == none {
		return none
	}
	return c.next()
}

func (t *table) swingRight(c corner) corner {
	if c = t.left(c); c == none {
		return none
	}
	return c.previous()
}

// fan yields the corners from start to the right, until the fan ends or closes.
func (t *table) fan(start corner) func(yield func(corner) bool) {
	return func(yield func(corner) bool) {
		for c := start; c != none && yield(c); {
			if c = t.swingRight(c); c == start {
				return
			}
		}
	}
}

func (t *table) onBoundary(vertex int32) bool { return t.swingLeft(t.leftmost[vertex]) == none }

// sound reports whether the vertices' fans hold each corner once. All that follows relies on it.
func (t *table) sound() bool {
	corners := 0
	for vertex, start := range t.leftmost {
		for c := range t.fan(start) {
			if corners++; t.vertex[c] != int32(vertex) {
				return false
			}
		}
	}
	return corners == len(t.vertex)
}

// cut returns t without the edges that seams flags, and with a vertex for each fan that is left.
func (t *table) cut(seams *flags) *table {
	cut := &table{vertex: make([]int32, len(t.vertex)), opposite: append([]corner(nil), t.opposite...)}
	for c, across := range t.opposite {
		if across != none && across.face() >= corner(c).face() && seams.next() {
			cut.opposite[c], cut.opposite[across] = none, none
		}
	}
	for _, start := range t.leftmost {
		if start != none {
			start = cut.fanStart(start)
		}
		for c := range t.fan(start) {
			if c == start || cut.swingLeft(c) == none {
				cut.leftmost = append(cut.leftmost, c)
			}
			cut.vertex[c] = int32(len(cut.leftmost) - 1)
		}
	}
	return cut
}

// fanStart returns the leftmost corner of a fan, or the given one if the fan is closed.
func (t *table) fanStart(from corner) corner {
	for c := from; ; {
		switch left := t.swingLeft(c); left {
		case none:
			return c
		case from:
			return from
		default:
			c = left
		}
	}
}
