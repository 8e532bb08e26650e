package collide

import "github.com/amble/amble/geom"

// A cell's three coordinates share one word, each under a guard bit. One
// subtraction then compares all three, and a guard survives where nothing was borrowed.
const (
	cellBits = 20
	laneBits = cellBits + 1
	lastCell = 1<<cellBits - 1
	guards   = (1 | 1<<laneBits | 1<<(2*laneBits)) << cellBits

	// Triangles keep off the outermost cells, to which everything beyond the grid is clamped.
	borderCells = 2
	minCellSize = 1.0 / 4096
)

// cells is a box of grid cells, both ends included.
type cells struct{ low, high uint64 }

func (a cells) overlaps(b cells) bool {
	return ((a.high|guards)-b.low)&((b.high|guards)-a.low)&guards == guards
}

func (a cells) union(b cells) cells {
	lower, higher := lanesAtLeast(a.low, b.low), lanesAtLeast(b.high, a.high)
	return cells{a.low ^ (a.low^b.low)&lower, a.high ^ (a.high^b.high)&higher}
}

// lanesAtLeast returns a mask of the coordinates in which a >= b.
func lanesAtLeast(a, b uint64) uint64 {
	kept := ((a | guards) - b) & guards
	return kept - kept>>cellBits
}

// lessOrZero returns a minus b in each coordinate, or 0 where b is greater.
func lessOrZero(a, b uint64) uint64 { return ((a | guards) - b) & lanesAtLeast(a, b) }

// lanes returns the three coordinates of a cell, or of a sum of two.
func lanes(cell uint64) (x, y, z int64) {
	const mask = 1<<laneBits - 1
	return int64(cell & mask), int64(cell >> laneBits & mask), int64(cell >> (2 * laneBits))
}

// grid divides a level's bounds into cubic cells. Rounding to cells never
// reorders coordinates, so boxes that overlap have cells that overlap.
type grid struct {
	origin   geom.Vec3
	size     float64
	perMetre float64
}

func newGrid(bounds geom.Box) grid {
	span := bounds.Size()
	size := geom.Max(geom.Max(span.X, geom.Max(span.Y, span.Z))/(lastCell-2*borderCells), minCellSize)
	return grid{origin: bounds.Grow(float64(borderCells * size)).Min, size: size, perMetre: 1 / size}
}

func (g *grid) cell(p geom.Vec3) uint64 {
	p = p.Sub(g.origin).Scale(g.perMetre)
	return coordinate(p.X) | coordinate(p.Y)<<laneBits | coordinate(p.Z)<<(2*laneBits)
}

func coordinate(x float64) uint64 { return uint64(int64(upTo(x, lastCell))) }

func (g *grid) cells(b geom.Box) cells { return cells{g.cell(b.Min), g.cell(b.Max)} }

// zone is the cells within a radius of a core.
type zone struct {
	core   cells
	radius int64
}

// zone returns the cells within a radius of the box that reaches half from center.
func (g *grid) zone(center, half geom.Vec3, radius float64) zone {
	const rounding = 4 // cells: one along each axis, one of the radius, and float32's in a wide search
	return zone{cells{g.cell(center.Sub(half)), g.cell(center.Add(half))}, int64(upTo(radius*g.perMetre, 2*lastCell)) + rounding}
}

// reaching returns 1 if a box reaches into the zone, and otherwise 0.
func (z *zone) reaching(box cells) int {
	x, y, h := lanes(lessOrZero(box.low, z.core.high) | lessOrZero(z.core.low, box.high))
	return int(uint64(x*x+y*y+h*h-z.radius*z.radius) >> 63)
}

// outline returns the test for the box round the zone, which is cheaper than reaching.
func (z *zone) outline() outline {
	const last = lastCell * (guards >> cellBits)
	radius := uint64(min(z.radius, lastCell)) * (guards >> cellBits)
	return outline{guards - lessOrZero(z.core.low, radius), guards + last - lessOrZero(last-z.core.high, radius)}
}

// outline is a box with half of [cells.overlaps] worked out ahead.
type outline struct{ lessLow, high uint64 }

// overlapping returns 1 or 0, for counting without a branch.
func (o outline) overlapping(box cells) int {
	missing := ^((box.high + o.lessLow) & (o.high - box.low)) & guards
	return int((missing - 1) >> 63)
}

// box returns the space that c covers, with a little more against rounding.
func (g *grid) box(c cells) geom.Box {
	const spare = 1.0 / 64
	return geom.Box{Min: g.point(c.low, -spare), Max: g.point(c.high, 1+spare)}
}

func (g *grid) point(cell uint64, offset float64) geom.Vec3 {
	x, y, z := lanes(cell)
	return g.origin.AddScaled(geom.Vec3{X: float64(x) + offset, Y: float64(y) + offset, Z: float64(z) + offset}, g.size)
}
