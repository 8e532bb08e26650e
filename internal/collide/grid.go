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

// overlapping is overlaps as 1 or 0, for counting without a branch.
func (a cells) overlapping(b cells) int {
	missing := ^(((a.high | guards) - b.low) & ((b.high | guards) - a.low)) & guards
	return int((missing - 1) >> 63)
}

func (a cells) holds(b cells) bool {
	return ((a.high|guards)-b.high)&((b.low|guards)-a.low)&guards == guards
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
	largest  cells // from the origin, the size of sieveRange
}

func newGrid(bounds geom.Box) grid {
	span := bounds.Size()
	size := geom.Max(geom.Max(span.X, geom.Max(span.Y, span.Z))/(lastCell-2*borderCells), minCellSize)
	g := grid{origin: bounds.Grow(float64(borderCells * size)).Min, size: size, perMetre: 1 / size}
	g.largest.high = g.cell(g.origin.Add(geom.Vec3{X: sieveRange, Y: sieveRange, Z: sieveRange}))
	return g
}

func (g *grid) cell(p geom.Vec3) uint64 {
	p = p.Sub(g.origin).Scale(g.perMetre)
	return coordinate(p.X) | coordinate(p.Y)<<laneBits | coordinate(p.Z)<<(2*laneBits)
}

func coordinate(x float64) uint64 { return uint64(int64(upTo(x, lastCell))) }

func (g *grid) cells(b geom.Box) cells { return cells{g.cell(b.Min), g.cell(b.Max)} }

func (g *grid) around(center, half geom.Vec3) cells {
	return cells{g.cell(center.Sub(half)), g.cell(center.Add(half))}
}

// roundedBox is the cells within a radius of a core.
type roundedBox struct {
	outer, core   cells
	radiusSquared int64
}

func (g *grid) rounded(center, half geom.Vec3, radius float64) roundedBox {
	const rounding = 2 // cells: up to one along each axis
	r := int64(geom.Min(float64(radius*g.perMetre), 2*lastCell)) + 1 + rounding
	return roundedBox{g.around(center, half.Add(geom.Vec3{X: radius, Y: radius, Z: radius})), g.around(center, half), r * r}
}

// reaching returns 1 if a box reaches into r, and otherwise 0.
func (r *roundedBox) reaching(box cells) int {
	above, below := (box.low|guards)-r.core.high, (r.core.low|guards)-box.high
	x, y, z := lanes(above&(above&guards-above&guards>>cellBits) | below&(below&guards-below&guards>>cellBits))
	return int(uint64(x*x+y*y+z*z-r.radiusSquared) >> 63)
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
