package draco

import "slices"

// numberPoints sets Points and Triangles. A point is a run of corners about a
// vertex that agree in every attribute. The numbers matter: what a glTF file
// stores outside the compressed data, such as morph targets, goes by them.
func (d *decoder) numberPoints(merged []int32) {
	whole := d.tables[0]
	if !d.afford(len(whole.vertex), 4) {
		return
	}
	d.Triangles = make([][3]uint32, len(whole.vertex)/3)
	starts := whole.leftmost
	if len(d.tables) == 1 {
		starts = fillGaps(starts, merged)
	}
	for _, start := range starts {
		last := none
		for c := range whole.fan(d.firstSeam(start)) {
			if last == none || slices.ContainsFunc(d.tables[1:], func(t *table) bool { return t.vertex[c] != t.vertex[last] }) {
				d.Points++
			}
			d.Triangles[c/3][c%3], last = uint32(d.Points-1), c
		}
	}
}

// fillGaps moves the last vertices to the places of those that were merged away.
func fillGaps(leftmost []corner, gaps []int32) []corner {
	leftmost = slices.Clone(leftmost)
	for _, gap := range gaps {
		for leftmost[len(leftmost)-1] == none {
			pop(&leftmost)
		}
		if int(gap) < len(leftmost) {
			last := pop(&leftmost)
			leftmost[gap] = last
		}
	}
	return leftmost
}

// firstSeam returns the corner that a fan's points start from: in a closed fan, the first past a seam.
func (d *decoder) firstSeam(start corner) corner {
	whole := d.tables[0]
	if start == none || whole.swingLeft(start) == none {
		return start
	}
	for _, t := range d.tables[1:] {
		for c := range whole.fan(start) {
			if t.vertex[c] != t.vertex[start] {
				return c
			}
		}
	}
	return start
}
