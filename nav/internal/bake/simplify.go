package bake

import (
	"math"
	"slices"
)

// How far a simpler edge may stray from the cells' outline, in cells.
const (
	mayGain = 0.6 // beyond a wall
	mayLose = 1.8 // short of one
	maySeam = 1.1 // either way, between two layers
)

// stretch is part of an outline from one fixed vertex to the next, which is being simplified.
type stretch struct {
	vertices   []vertex
	gain, lose float64
	outlines   [][]vertex // that no simpler edge may pass over
}

// simplify returns an outline of a layer with fewer vertices. Both sides of a seam come to the same ones.
func (b *Baker) simplify(l *layer, outline []vertex) (simple []vertex) {
	outline = append(slices.Clone(outline), outline[0])
	for from, to := 0, 1; to < len(outline); to++ {
		if !outline[to].fixed {
			continue
		}
		s := stretch{slices.Clone(outline[from : to+1]), mayGain, mayLose, l.outlines}
		across, last := outline[from].across, to-from
		if across > 0 {
			s.gain, s.lose, s.outlines = maySeam, maySeam, slices.Concat(l.outlines, b.layers[across].outlines)
		}
		start, end := outline[from].point, outline[to].point
		backward := across > 0 && (end.before(start) || end == start && outline[to-1].before(outline[from+1].point))
		if backward {
			slices.Reverse(s.vertices)
		}
		kept := s.prune(append(s.split(nil, 0, last), last))
		if backward {
			slices.Reverse(kept)
		}
		for _, i := range kept[:len(kept)-1] {
			simple = append(simple, s.vertices[i])
		}
		from = to
	}
	return simple
}

// split appends the vertices to keep from one up to another, after Douglas and Peucker.
func (s *stretch) split(kept []int, from, to int) []int {
	if worst := s.strays(from, to); worst >= 0 {
		return s.split(s.split(kept, from, worst), worst, to)
	}
	return append(kept, from)
}

// prune drops those that later splits have made needless.
func (s *stretch) prune(kept []int) []int {
	for i := 1; i+1 < len(kept); {
		if s.strays(kept[i-1], kept[i+1]) < 0 {
			kept = slices.Delete(kept, i, i+1)
		} else {
			i++
		}
	}
	return kept
}

// strays returns -1 if one edge can stand for all between two vertices, and otherwise the vertex that it misses most.
func (s *stretch) strays(from, to int) int {
	if to == from+1 {
		return -1
	}
	start := s.vertices[from].point
	way := s.vertices[to].sub(start)
	if way == (point{}) {
		return s.farthest(from, to)
	}
	squared := way.dot(way)
	worst, most := from+1, 0.0
	var left, right int32
	for i := from + 1; i < to; i++ {
		offset := s.vertices[i].sub(start)
		side, along := way.cross(offset), way.dot(offset)
		left, right = max(left, side), min(right, side)
		miss := max(float64(side)/s.gain, float64(-side)/s.lose, float64(max(-along, along-squared))/s.gain)
		if miss > most {
			worst, most = i, miss
		}
	}
	if most > math.Sqrt(float64(squared)) || s.passesOver(from, to, left, right) {
		return worst
	}
	return -1
}

func (s *stretch) farthest(from, to int) (index int) {
	var most int32
	for i := from + 1; i < to; i++ {
		if offset := s.vertices[i].sub(s.vertices[from].point); offset.dot(offset) > most {
			index, most = i, offset.dot(offset)
		}
	}
	return index
}

// passesOver reports whether the band that an edge would sweep holds any vertex but those that it replaces.
func (s *stretch) passesOver(from, to int, left, right int32) bool {
	start := s.vertices[from].point
	way := s.vertices[to].sub(start)
	count := func(vertices []vertex) (n int) {
		for i := range vertices {
			offset := vertices[i].sub(start)
			if side := way.cross(offset); right <= side && side <= left && way.dot(offset) > 0 && way.dot(offset) < way.dot(way) {
				n++
			}
		}
		return n
	}
	own, all := count(s.vertices[from+1:to]), 0
	if s.vertices[from+1].across > 0 {
		own *= 2 // a seam is in the outlines of both its layers
	}
	for _, outline := range s.outlines {
		all += count(outline)
	}
	return all > own
}
