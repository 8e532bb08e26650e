package bake

import "slices"

// point is a corner of the cells, counted from the tile's own.
type point struct{ x, z int32 }

func (p point) sub(q point) point   { return point{p.x - q.x, p.z - q.z} }
func (p point) cross(q point) int32 { return p.x*q.z - p.z*q.x }
func (p point) dot(q point) int32   { return p.x*q.x + p.z*q.z }
func (p point) before(q point) bool { return p.z < q.z || p.z == q.z && p.x < q.x }

// turn is above 0 if c is to the left of the line from a to b.
func turn(a, b, c point) int32 { return b.sub(a).cross(c.sub(a)) }

// What may lie across an edge, beside a layer.
const (
	wall   = 0
	border = -1 // another tile
)

// vertex starts an edge of an outline, which has its layer to the left.
type vertex struct {
	point
	height float32
	across int32
	fixed  bool // what lies across changes here
}

// layer is places of one area that are joined, one at most in a column. Any two in neighbouring columns are a step apart.
type layer struct {
	area     uint8
	outlines [][]vertex
}

// cellOf returns a place's cell, counted from the tile's corner.
func (b *Baker) cellOf(p *place) point {
	return point{p.column%int32(b.width) - int32(b.apron), p.column/int32(b.width) - int32(b.apron)}
}

func (b *Baker) columnOf(cell point) int {
	return (int(cell.z)+b.apron)*b.width + int(cell.x) + b.apron
}

// placeIn returns the place that a layer has in a column, or 0.
func (b *Baker) placeIn(layer int32, column int) int32 {
	for i := b.first[column]; i < b.first[column+1]; i++ {
		if b.places[i].layer == layer {
			return i
		}
	}
	return 0
}

// outside is the layer of the places in the apron.
const outside = border

func (b *Baker) findLayers() {
	for row := range b.width {
		start := row * b.width
		from, to := start+b.apron, start+b.apron+Size
		if row < b.apron || row >= b.apron+Size {
			to = from
		}
		for _, columns := range [2][2]int{{start, from}, {to, start + b.width}} {
			for i := b.first[columns[0]]; i < b.first[columns[1]]; i++ {
				b.places[i].layer = outside
			}
		}
	}
	b.layers, b.claims = append(b.layers[:0], layer{}), zeroed(b.claims, len(b.heads))
	for i := range b.places {
		if p := &b.places[i]; p.safe && p.layer == 0 {
			b.layers = append(b.layers, layer{area: p.area})
			b.flood(int32(i), int32(len(b.layers)-1))
		}
	}
	for i := range b.places {
		p := &b.places[i]
		for side := 0; p.layer > 0 && side < sides; side++ {
			if h := (halfEdge{int32(i), side}); b.across(h) != p.layer && p.traced>>side&1 == 0 {
				b.layers[p.layer].outlines = append(b.layers[p.layer].outlines, b.trace(h))
			}
		}
	}
}

// flood takes whole runs along X, so that the seams between layers are straight.
func (b *Baker) flood(seed, id int32) {
	area := b.places[seed].area
	open := func(i int32) bool { p := &b.places[i]; return p.safe && p.layer == 0 && p.area == area }
	b.queue = append(b.queue[:0], seed)
	for n := 0; n < len(b.queue); n++ {
		start := b.queue[n]
		if !open(start) {
			continue
		}
		for open(b.places[start].next[2]) {
			start = b.places[start].next[2]
		}
		fits := true
		for i := start; fits && open(i); i = b.places[i].next[0] {
			fits = b.fitsIn(id, &b.places[i])
		}
		for i := start; fits && open(i); i = b.places[i].next[0] {
			p := &b.places[i]
			p.layer, b.claims[p.column] = id, i
			for _, side := range [2]int{1, 3} {
				j := p.next[side]
				if left := b.places[j].next[2]; open(j) && (i == start || !open(left) || left != b.places[p.next[2]].next[side]) {
					b.queue = append(b.queue, j)
				}
			}
		}
	}
}

func (b *Baker) fitsIn(id int32, p *place) bool {
	for side, j := range p.next {
		if other := b.claims[int(p.column)+sideX[side]+sideZ[side]*b.width]; other != j && b.places[other].layer == id {
			return false
		}
	}
	return b.places[b.claims[p.column]].layer != id
}

// halfEdge is one side of a place.
type halfEdge struct {
	place int32
	side  int
}

func (b *Baker) twin(h halfEdge) halfEdge {
	return halfEdge{b.places[h.place].next[h.side], h.side ^ 2}
}
func (b *Baker) across(h halfEdge) int32 { return b.places[b.twin(h).place].layer }

// after returns the next edge of an outline.
func (b *Baker) after(h halfEdge) halfEdge {
	layer := b.places[h.place].layer
	for h.side = (h.side + 1) % sides; b.across(h) == layer; {
		h = halfEdge{b.twin(h).place, (h.side + sides - 1) % sides}
	}
	return h
}

// trace returns an outline that starts at a fixed vertex. A seam is fixed at the same points from either side.
func (b *Baker) trace(start halfEdge) (outline []vertex) {
	starts := [sides]point{{1, 0}, {1, 1}, {0, 1}, {0, 0}}
	for last, h := start, b.after(start); ; last, h = h, b.after(h) {
		p, across := &b.places[h.place], b.across(h)
		p.traced |= 1 << h.side
		fixed := across != b.across(last) || across == border && h.side != last.side || across > 0 && b.after(b.twin(h)) != b.twin(last)
		if cell := b.cellOf(p); fixed || h.side != last.side {
			outline = append(outline, vertex{point{cell.x + starts[h.side].x, cell.z + starts[h.side].z}, b.feet(p), across, fixed})
		}
		if h == start {
			break
		}
	}
	first := slices.IndexFunc(outline, func(v vertex) bool { return v.fixed })
	if first < 0 {
		first = 0
		for i, v := range outline {
			if v.before(outline[first].point) {
				first = i
			}
		}
		outline[first].fixed = true
	}
	return slices.Concat(outline[first:], outline[:first])
}

func (b *Baker) feet(p *place) float32 { return p.top - float32(b.body.Radius) }
