package space

import (
	"math"
	"math/bits"

	"github.com/amble/amble/geom"
)

// box is a [geom.Box] rounded outward to cells, with a word for each axis. The lower half of the word
// counts from the first cell up to the box, and the upper half from the last cell down to it. So one
// subtraction compares both sides, no test has a branch to mispredict, and a node fills one cache line.
type box struct{ x, y, z uint64 }

const (
	cellsPerMetre = 256
	lastCell      = 1<<30 - 1 // all that is over 2,000 km out shares the first or the last
	middleCell    = 1 << 29

	half   = 32
	guards = 1<<(half-1) | 1<<(2*half-1) // a subtraction leaves a half's guard set unless it borrows
)

var everywhere box

func enclose(b geom.Box) box { return between(b.Min, b.Max) }

// between is for the busiest callers, since Go passes a [geom.Box] through memory.
func between(low, high geom.Vec3) box {
	return box{span(low.X, high.X), span(low.Y, high.Y), span(low.Z, high.Z)}
}

func span(low, high float64) uint64 { return cell(low) | (lastCell-cell(high))<<half }

// cell never reorders coordinates, so boxes that overlap have cells that overlap.
func cell(x float64) uint64 {
	x = float64(x*cellsPerMetre) + middleCell
	if x > 0 && x < lastCell {
		return uint64(int64(x))
	} else if x > 0 {
		return lastCell
	}
	return 0
}

// wide returns the space that the cells cover.
func (a box) wide() geom.Box {
	// outward is the distance from the middle to a side, and a little more against rounding.
	outward := func(cells uint64) float64 {
		if cells == 0 {
			return math.Inf(1)
		}
		return float64((middleCell + 0.01 - float64(int64(cells))) / cellsPerMetre)
	}
	const low = 1<<half - 1
	return geom.Box{
		Min: geom.Vec3{X: -outward(a.x & low), Y: -outward(a.y & low), Z: -outward(a.z & low)},
		Max: geom.Vec3{X: outward(a.x >> half), Y: outward(a.y >> half), Z: outward(a.z >> half)},
	}
}

// probe is a box with half of the test for overlap worked out ahead.
type probe box

func (a box) probe() probe {
	const both = guards + lastCell + lastCell<<half
	return probe{both - bits.RotateLeft64(a.x, half), both - bits.RotateLeft64(a.y, half), both - bits.RotateLeft64(a.z, half)}
}

// overlapping returns 1 or 0.
func (p probe) overlapping(b *box) int {
	kept := (p.x - b.x) & (p.y - b.y) & (p.z - b.z)
	return int(kept & (kept << half) >> (2*half - 1))
}

// distance is never more than the true one, in metres.
func (p probe) distance(b *box) float64 {
	squared := func(kept uint64) int64 { // of the whole cells between the two
		gap := max(1<<(half-1)-1-int64(min(kept>>half, kept&(1<<half-1))), 0)
		return gap * gap
	}
	const rounding = 1e-6
	return float64(math.Sqrt(float64(squared(p.x-b.x)+squared(p.y-b.y)+squared(p.z-b.z))) * ((1 - rounding) / cellsPerMetre))
}

func (a *box) holds(b box) bool {
	return (b.x|guards-a.x)&(b.y|guards-a.y)&(b.z|guards-a.z)&guards == guards
}

// grown moves every side out by some cells.
func (a box) grown(cells int64) box {
	by := uint64(min(cells, lastCell)) * (1 + 1<<half)
	return box{a.x - lesser(a.x, by), a.y - lesser(a.y, by), a.z - lesser(a.z, by)}
}

func (a *box) union(b *box) box { return box{lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)} }

// lesser returns the least of each half.
func lesser(a, b uint64) uint64 {
	excess := a | guards - b
	kept := excess & guards
	return a - excess&(kept-kept>>(half-1))
}

// girth is the sum of the sides, in cells. Unlike area, it still tells flat and thin boxes apart.
func (a *box) girth() int64 {
	outside := a.x + a.y + a.z
	return 3*(lastCell+1) - int64(outside>>half+outside&(1<<half-1))
}

func (a *box) girthWith(b *box) int64 {
	u := a.union(b)
	return u.girth()
}

func girthOf(b geom.Box) float64 {
	size := b.Size()
	return size.X + size.Y + size.Z
}
