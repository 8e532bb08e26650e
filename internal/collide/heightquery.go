package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

// each calls visit, in slot order, for the triangles of the cells whose bounds overlap box.
func (f *Field) each(box geom.Box, visit func(slot uint32)) {
	left, right := cellsBetween(box.Min.X-f.Origin.X, box.Max.X-f.Origin.X, f.step.X, f.Columns-1)
	top, bottom := cellsBetween(box.Min.Z-f.Origin.Z, box.Max.Z-f.Origin.Z, f.step.Z, f.Rows-1)
	for row := top; row < bottom; row++ {
		for column := left; column < right; column++ {
			s := f.cellSpan(column, row)
			if s.low <= s.high && f.at(0, s.low, 0).Y <= box.Max.Y && f.at(0, s.high, 0).Y >= box.Min.Y {
				visit(f.slot(column, row))
				visit(f.slot(column, row) + 1)
			}
		}
	}
}

func (f *Field) slot(column, row int) uint32 { return f.first + uint32(2*(row*(f.Columns-1)+column)) }

// cellsBetween returns the cells, of count that are each so long, that a stretch touches.
func cellsBetween(low, high, length float64, count int) (first, end int) {
	const rounding = 1e-7 // metres, at the greatest coordinate
	return int(upTo((low-rounding)/length, float64(count))), int(upTo((high+rounding)/length+1, float64(count)))
}

// A square is the cells from column x<<size and row z<<size, 1<<size to a side.
type square struct{ x, z, size int }

// bounds returns a box that holds a square's triangles, if it has any.
func (f *Field) bounds(q square) (geom.Box, bool) {
	left, top := q.x<<q.size, q.z<<q.size
	right, bottom := min(left+1<<q.size, f.Columns-1), min(top+1<<q.size, f.Rows-1)
	s := noSpan
	switch {
	case left >= right || top >= bottom:
	case q.size >= firstFloor:
		s = f.floors[q.size-firstFloor].at(q.x, q.z)
	default:
		for row := top; row < bottom; row++ {
			for column := left; column < right; column++ {
				s = s.union(f.cellSpan(column, row))
			}
		}
	}
	return geom.Box{Min: f.at(left, s.low, top), Max: f.at(right, s.high, bottom)}, s.low <= s.high
}

// around returns the least square that holds all the cells under or over a box.
func (f *Field) around(box geom.Box) square {
	left, right := cellsBetween(box.Min.X-f.Origin.X, box.Max.X-f.Origin.X, f.step.X, f.Columns-1)
	top, bottom := cellsBetween(box.Min.Z-f.Origin.Z, box.Max.Z-f.Origin.Z, f.step.Z, f.Rows-1)
	q := square{size: 1}
	for left>>q.size < (right-1)>>q.size || top>>q.size < (bottom-1)>>q.size {
		q.size++
	}
	return square{left >> q.size, top >> q.size, q.size}
}

// search visits the cells of a square whose bounds cost less than limit, the cheapest
// quarter first. Each visit gives a new limit, and search returns the last.
func (f *Field) search(q square, limit float64, cost func(geom.Box) float64, visit func(column, row int) float64) float64 {
	if q.size == 0 {
		return visit(q.x, q.z)
	}
	quarter := func(i int) square { return square{2*q.x + i&1, 2*q.z + i>>1, q.size - 1} }
	var costs [4]float64
	for i := range costs {
		costs[i] = math.Inf(1)
		if box, ok := f.bounds(quarter(i)); ok {
			costs[i] = cost(box)
		}
	}
	for {
		cheapest := 0
		for i := range costs {
			if costs[i] < costs[cheapest] {
				cheapest = i
			}
		}
		if !(costs[cheapest] < limit) {
			return limit
		}
		costs[cheapest] = math.Inf(1)
		limit = f.search(quarter(cheapest), limit, cost, visit)
	}
}

// along is [Tree.Along], from a share of the travel that is of interest. It returns the last.
func (f *Field) along(box geom.Box, travel geom.Vec3, share float64, visit func(slot uint32) float64) float64 {
	const spare = 1e-6 // metres, against rounding; it also makes a touch at the very limit cost less than that
	box = box.Grow(spare)
	pace := geom.Vec3{X: reciprocal(travel.X), Y: reciprocal(travel.Y), Z: reciprocal(travel.Z)}
	entry := func(target geom.Box) float64 {
		a, b := target.Min.Sub(box.Max).Mul(pace), target.Max.Sub(box.Min).Mul(pace)
		in, out := a.Min(b), a.Max(b)
		enter := geom.Max(geom.Max(in.X, in.Y), in.Z)
		if geom.Max(enter, 0) > geom.Min(geom.Min(out.X, out.Y), out.Z) {
			return math.Inf(1)
		}
		return enter
	}
	swept := box.Union(geom.Box{Min: box.Min.Add(travel), Max: box.Max.Add(travel)})
	return f.search(f.around(swept), share, entry, func(column, row int) float64 {
		visit(f.slot(column, row))
		return visit(f.slot(column, row) + 1)
	})
}

// reach is [Tree.Reach], or best if that is more.
func (f *Field) reach(direction geom.Vec3, best float64) float64 {
	shortfall := func(box geom.Box) float64 {
		far := box.Min.Mul(direction).Max(box.Max.Mul(direction))
		return -(far.X + far.Y + far.Z)
	}
	f.search(square{size: firstFloor + len(f.floors) - 1}, -best, shortfall, func(column, row int) float64 {
		for corner := range 4 {
			best = geom.Max(best, f.Point(column+corner&1, row+corner>>1).Dot(direction))
		}
		return -best
	})
	return best
}

// extent returns the least box that holds the triangles, if there are any.
func (f *Field) extent() (geom.Box, bool) {
	reach := func(x, y, z float64) float64 { return f.reach(geom.Vec3{X: x, Y: y, Z: z}, math.Inf(-1)) }
	high := geom.Vec3{X: reach(1, 0, 0), Y: reach(0, 1, 0), Z: reach(0, 0, 1)}
	low := geom.Vec3{}.Sub(geom.Vec3{X: reach(-1, 0, 0), Y: reach(0, -1, 0), Z: reach(0, 0, -1)})
	return geom.Box{Min: low, Max: high}, high.IsFinite()
}
