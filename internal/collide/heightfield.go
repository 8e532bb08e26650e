package collide

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/pace"
)

// Field is a grid of heights, whose triangles are worked out when they are needed.
// The caller fills the exported fields, and never changes them once it is in a [Shape].
type Field struct {
	Columns, Rows int      // of samples, at least two each
	Heights       []uint16 // row by row
	Origin, Size  geom.Vec3
	Holes         []byte   // a bit for each cell, or empty
	Surfaces      []uint16 // one for each cell, or empty
	Layer         uint8

	step   geom.Vec3 // from one column, height and row to the next
	first  uint32    // slot; each cell has two, a hole too
	floors []floor
}

// A floor of a field's pyramid has the span of each square of cells of one size.
// The squares of the first have 1<<firstFloor cells a side, and the last has just one.
type floor struct {
	width int
	spans []span
}

const firstFloor = 2

// span is the least and the greatest of some heights.
type span struct{ low, high uint16 }

var noSpan = span{low: math.MaxUint16}

func (a span) union(b span) span { return span{min(a.low, b.low), max(a.high, b.high)} }

// Cells returns the number of cells, holes included.
func (f *Field) Cells() int { return (f.Columns - 1) * (f.Rows - 1) }

// IsHole reports whether a cell, counted row by row, has no triangles.
func (f *Field) IsHole(cell int) bool { return len(f.Holes) > 0 && f.Holes[cell>>3]>>(cell&7)&1 != 0 }

// Point returns where a sample is.
func (f *Field) Point(column, row int) geom.Vec3 {
	return f.at(column, f.Heights[row*f.Columns+column], row)
}

// at never reorders coordinates, so a box between two of its results holds all that lies between them.
func (f *Field) at(column int, height uint16, row int) geom.Vec3 {
	return f.Origin.Add(geom.Vec3{X: float64(column), Y: float64(height), Z: float64(row)}.Mul(f.step))
}

// Triangle returns the first or the second half of a cell. It is wound to face up.
func (f *Field) Triangle(column, row, half int) (a, b, c geom.Vec3) {
	return f.Point(column, row), f.Point(column+half, row+1), f.Point(column+1, row+1-half)
}

func (f *Field) cellSpan(column, row int) span {
	if f.IsHole(row*(f.Columns-1) + column) {
		return noSpan
	}
	near, far := f.Heights[row*f.Columns+column:][:2], f.Heights[(row+1)*f.Columns+column:][:2]
	return span{min(near[0], near[1], far[0], far[1]), max(near[0], near[1], far[0], far[1])}
}

func (f *Field) build(p *pace.Pace) {
	f.step = geom.Vec3{X: f.Size.X / float64(f.Columns-1), Y: f.Size.Y / math.MaxUint16, Z: f.Size.Z / float64(f.Rows-1)}
	width, depth, shift, below := f.Columns-1, f.Rows-1, firstFloor, f.cellSpan
	for len(f.floors) == 0 || width*depth > 1 {
		next := floor{width: (width-1)>>shift + 1}
		next.spans = make([]span, next.width*((depth-1)>>shift+1))
		for i := range next.spans {
			next.spans[i] = noSpan
		}
		for z := range depth {
			line := next.spans[z>>shift*next.width:]
			for x := range width {
				line[x>>shift] = line[x>>shift].union(below(x, z))
			}
			p.Spend(width / 2)
		}
		f.floors = append(f.floors, next)
		width, depth, shift, below = next.width, len(next.spans)/next.width, 1, next.at
	}
}

func (l floor) at(x, z int) span { return l.spans[z*l.width+x] }

// hashInto reads the samples, four to a word, as the triangles would take ten times as long.
func (f *Field) hashInto(sum uint64) uint64 {
	sum = mix(mix(mix(sum, uint64(f.Columns)), uint64(f.Rows)), uint64(f.Layer))
	for _, v := range [...]geom.Vec3{f.Origin.Add(geom.Vec3{}), f.Size.Add(geom.Vec3{})} { // turns -0 into 0
		sum = mix(mix(mix(sum, math.Float64bits(v.X)), math.Float64bits(v.Y)), math.Float64bits(v.Z))
	}
	return mixAll(mixAll(mixAll(sum, f.Heights), f.Holes), f.Surfaces)
}

func mixAll[T uint8 | uint16](sum uint64, list []T) uint64 {
	word := uint64(0)
	for i, item := range list {
		if word = word<<16 | uint64(item); i%4 == 3 {
			sum = mix(sum, word)
		}
	}
	return mix(mix(sum, word), uint64(len(list)))
}
