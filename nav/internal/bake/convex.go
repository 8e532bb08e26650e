package bake

import (
	"cmp"
	"math"
	"slices"
)

// corner is a vertex of one face of a layer that is being cut up.
type corner struct {
	vertex
	previous, next int
	twin           int // the corner that starts the same cut from the other side, or -1
	polygon        int // or -1
	removed        bool
}

// cutter cuts a layer from each reflex corner until none is left. Short cuts come first, so they fall in doorways.
type cutter []corner

func newCutter(outlines [][]vertex) (c cutter) {
	for _, outline := range outlines {
		if n, first := len(outline), len(c); n >= 3 {
			for i, v := range outline {
				c = append(c, corner{vertex: v, previous: first + (i+n-1)%n, next: first + (i+1)%n, twin: -1, polygon: -1})
			}
		}
	}
	for _, longest := range [...]int32{12 * 12, 40 * 40, math.MaxInt32} {
		for i := 0; i < len(c); i++ {
			for c.isReflex(i) {
				j := c.bestCut(i, longest)
				if j < 0 {
					break
				}
				c = c.cut(i, j)
			}
		}
	}
	c.mend()
	return c
}

func (c cutter) isReflex(i int) bool {
	return turn(c[c[i].previous].point, c[i].point, c[c[i].next].point) < 0
}

// faces reports whether a point lies within a corner's angle, and whether a cut to it would leave no reflex angle there.
func (c cutter) faces(i int, p point) (within, cures bool) {
	before, after := turn(c[c[i].previous].point, c[i].point, p), turn(c[i].point, c[c[i].next].point, p)
	if c.isReflex(i) {
		return before > 0 || after > 0, before >= 0 && after >= 0
	}
	return before > 0 && after > 0, false
}

// bestCut returns the corner to cut to from another, or -1 if all cost more than a limit.
func (c cutter) bestCut(i int, limit int32) int {
	type choice struct{ cost, corner int32 }
	var room [64]choice
	choices := room[:0]
	for j := range c {
		way := c[j].sub(c[i].point)
		cost := way.dot(way)
		if cost == 0 || cost > limit {
			continue
		}
		out, curesThis := c.faces(i, c[j].point)
		in, curesThat := c.faces(j, c[i].point)
		if !curesThis {
			cost *= 6
		}
		if !curesThat {
			cost *= 2
		}
		if out && in && cost <= limit {
			choices = append(choices, choice{cost, int32(j)})
		}
	}
	slices.SortFunc(choices, func(a, b choice) int { return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.corner, b.corner)) })
	for _, choice := range choices {
		if c.isClear(c[i].point, c[choice.corner].point) {
			return int(choice.corner)
		}
	}
	return -1
}

// isClear reports whether no edge or corner lies between two points.
func (c cutter) isClear(a, b point) bool {
	for i := range c {
		p, q := c[i].point, c[c[i].next].point
		sideP, sideQ := turn(a, b, p), turn(a, b, q)
		if sideP == 0 && p.sub(a).dot(p.sub(b)) < 0 || opposite(sideP, sideQ) && opposite(turn(p, q, a), turn(p, q, b)) {
			return false
		}
	}
	return true
}

func opposite(a, b int32) bool { return a < 0 && b > 0 || a > 0 && b < 0 }

// cut adds an edge each way between two corners, which keep the edges that they start.
func (c cutter) cut(i, j int) cutter {
	fromI, fromJ := len(c), len(c)+1
	c = append(c, c[i], c[j])
	c[fromI].twin, c[fromJ].twin = fromJ, fromI
	c.join(c[i].previous, fromI)
	c.join(c[j].previous, fromJ)
	c.join(fromI, j)
	c.join(fromJ, i)
	return c
}

func (c cutter) join(i, j int) { c[i].next, c[j].previous = j, i }

// mend takes out the cuts that later ones have made needless.
func (c cutter) mend() {
	staysConvex := func(i, j int) bool { return turn(c[c[i].previous].point, c[i].point, c[c[c[j].next].next].point) >= 0 }
	for i := len(c) - 1; i >= 0; i-- {
		if j := c[i].twin; j > i && staysConvex(i, j) && staysConvex(j, i) {
			c.join(c[i].previous, c[j].next)
			c.join(c[j].previous, c[i].next)
			c[i].removed, c[j].removed = true, true
		}
	}
}

// face returns the corners of the face that has one, or none if it is not convex or has no area.
func (c cutter) face(start int) (corners []int) {
	var area int32
	for i := start; len(corners) == 0 || i != start; i = c[i].next {
		if c.isReflex(i) {
			return nil
		}
		corners, area = append(corners, i), area+c[i].cross(c[c[i].next].point)
	}
	if area <= 0 {
		return nil
	}
	return corners
}
