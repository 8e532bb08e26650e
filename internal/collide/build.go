package collide

import (
	"math"
	"math/bits"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/memory"
	"github.com/amble/amble/internal/pace"
)

const (
	maxChildren = 8 // of any node, a leaf too
	// splitSamples is how many triangles are looked at to choose a split.
	splitSamples = 24
	// Below maxCleverDepth runs are just halved, so no input makes a deep tree.
	maxCleverDepth = 24
)

// Build makes a tree from a source with valid indices and finite vertices. The
// tree keeps the source's slices, except Vertices and Triangles.
func Build(source Source, p *pace.Pace) *Tree {
	t := &Tree{
		layers: source.Layers, surfaces: source.Surfaces, surfaceNames: source.SurfaceNames,
		tagged: slices.ContainsFunc(source.Surfaces, func(s uint16) bool { return s != 0 }),
		bounds: source.bounds(p), hash: source.hash(p),
	}
	t.grid = newGrid(t.bounds)

	vertexCells := make([]uint64, len(source.Vertices))
	for i, v := range source.Vertices {
		vertexCells[i] = t.grid.cell(v)
		p.Spend(1)
	}
	b := builder{
		pace:      p,
		boxes:     memory.Scattered[cells](len(source.Triangles), len(source.Triangles)+maxChildren),
		order:     make([]int32, len(source.Triangles)),
		nodes:     make([]node, 0, len(source.Triangles)/4),
		nodeBoxes: make([]cells, 0, len(source.Triangles)/4),
	}
	for i, corners := range source.Triangles {
		b.pace.Spend(1)
		p, q, r := vertexCells[corners[0]], vertexCells[corners[1]], vertexCells[corners[2]]
		b.boxes[i], b.order[i] = cells{p, p}.union(cells{q, q}).union(cells{r, r}), int32(i)
	}
	t.root, _ = b.build(run{0, len(b.boxes)}, 0)
	t.nodes, t.nodeBoxes, t.boxes = padded(b.nodes), padded(b.nodeBoxes), b.boxes

	t.takeFaces(&source, b.order, p)
	return t
}

// takeFaces puts triangles in their slots, and vertices in the order in which the slots first use
// them. Those round a place then share a page of memory, however the source had them.
// Most that the source has twice are kept once, since fewer take fewer cache lines.
func (t *Tree) takeFaces(source *Source, order []int32, p *pace.Pace) {
	t.faces = memory.Scattered[face](len(order), len(order))
	t.vertices = memory.Scattered[geom.Vec3](0, len(source.Vertices)+1)
	t.moved = make([]uint32, len(source.Vertices))
	var recent [1 << 10]uint32 // places, by a hash
	take := func(i uint32) uint32 {
		if t.moved[i] == 0 {
			own := bitsOf(source.Vertices[i])
			twin := &recent[mix(mix(mix(0, own[0]), own[1]), own[2])%uint64(len(recent))]
			if *twin == 0 || bitsOf(t.vertices[*twin-1]) != own {
				t.vertices = append(t.vertices, source.Vertices[i])
				*twin = uint32(len(t.vertices))
			}
			t.moved[i] = *twin
		}
		return t.moved[i] - 1
	}
	for slot, index := range order {
		c := &source.Triangles[index]
		a, b, d := take(c[0]), take(c[1]), take(c[2])
		t.faces[slot] = face{normalOf(t.vertices[a], t.vertices[b], t.vertices[d]), [3]uint32{a, b, d}, index}
		p.Spend(3)
	}
	for i := range t.moved {
		take(uint32(i))
		p.Spend(1)
	}
	if len(t.vertices) < len(source.Vertices) {
		t.vertices, t.unwelded = padded(t.vertices), slices.Clone(source.Triangles)
	}
}

func bitsOf(v geom.Vec3) [3]uint64 {
	return [3]uint64{math.Float64bits(v.X), math.Float64bits(v.Y), math.Float64bits(v.Z)}
}

// padded returns a copy with room for one more group of children.
func padded[T any](list []T) []T {
	return append(memory.Scattered[T](0, len(list)+maxChildren), list...)
}

func (s *Source) bounds(p *pace.Pace) geom.Box {
	if len(s.Triangles) == 0 {
		return geom.Box{}
	}
	low := s.Vertices[s.Triangles[0][0]]
	high := low
	for _, corners := range s.Triangles {
		for _, i := range corners {
			low, high = low.Min(s.Vertices[i]), high.Max(s.Vertices[i])
		}
		p.Spend(1)
	}
	return geom.Box{Min: low, Max: high}
}

// hash reads coordinates, not indices, so welding vertices does not change it.
func (s *Source) hash(p *pace.Pace) uint64 {
	sum := mix(0, uint64(len(s.Triangles)))
	for i, corners := range s.Triangles {
		var one uint64
		if len(s.Layers) > 0 {
			one = uint64(s.Layers[i]) << 16
		}
		if len(s.Surfaces) > 0 {
			one |= uint64(s.Surfaces[i])
		}
		one = mix(0, one)
		for _, corner := range corners {
			v := s.Vertices[corner].Add(geom.Vec3{}) // turns -0 into 0
			one = mix(mix(mix(one, math.Float64bits(v.X)), math.Float64bits(v.Y)), math.Float64bits(v.Z))
		}
		sum = mix(sum, one)
		p.Spend(1)
	}
	return sum
}

func mix(sum, word uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(sum^word^golden>>1, golden)
	return high ^ low
}

// builder sorts triangles into slots. It works in whole cells alone, so the
// tree is the same on every platform.
type builder struct {
	pace      *pace.Pace
	boxes     []cells
	order     []int32 // source index by slot
	nodes     []node
	nodeBoxes []cells
}

// run is the slots from first to before end.
type run struct{ first, end int }

func (r run) len() int { return r.end - r.first }

func (b *builder) build(all run, depth int) (node, cells) {
	bounds := nothing
	if all.len() <= maxChildren {
		for _, box := range b.boxes[all.first:all.end] {
			bounds = bounds.union(box)
		}
		return newNode(all.first, all.len()) | leafBit, bounds
	}

	var space [maxChildren]run
	runs := append(space[:0], all)
	for len(runs) < maxChildren {
		longest := 0
		for i, r := range runs {
			if r.len() > runs[longest].len() {
				longest = i
			}
		}
		r := runs[longest]
		if r.len() <= maxChildren {
			break
		}
		middle := r.first + r.len()/2
		if depth < maxCleverDepth {
			middle = b.split(r)
		}
		b.pace.Spend(r.len()/8 + splitSamples)
		runs[longest].end = middle
		runs = runs[:len(runs)+1]
		copy(runs[longest+2:], runs[longest+1:])
		runs[longest+1] = run{middle, r.end}
	}

	first := len(b.nodes)
	b.nodes, b.nodeBoxes = append(b.nodes, make([]node, len(runs))...), append(b.nodeBoxes, make([]cells, len(runs))...)
	for i, r := range runs {
		child, box := b.build(r, depth+1)
		b.nodes[first+i], b.nodeBoxes[first+i], bounds = child, box, bounds.union(box)
	}
	return newNode(first, len(runs)), bounds
}

// split sorts a run into two and returns where the second starts.
func (b *builder) split(r run) int {
	boxes, order := b.boxes[r.first:r.end], b.order[r.first:r.end]
	cut, low := bestCut(boxes), 0
	for i, box := range boxes {
		// Swapping every time spares a branch that cannot be predicted.
		boxes[i], boxes[low] = boxes[low], box
		order[i], order[low] = order[low], order[i]
		low += 1 - cut.side(box)
	}
	if low == 0 || low == len(boxes) {
		low = len(boxes) / 2
	}
	return r.first + low
}

// cut divides boxes by their centre along an axis, or by their length along it.
type cut struct {
	shift  uint   // of the axis's lane
	negate uint64 // all ones to measure high - low, zero for high + low
	at     int64
}

// side returns 1 for a box that measures more than the cut, and otherwise 0.
func (c cut) side(box cells) int {
	measure := (box.high + (box.low ^ c.negate - c.negate)) >> (c.shift & 63) & (1<<laneBits - 1)
	return int(uint64(c.at-int64(measure)) >> 63)
}

// bestCut tries the middle of each axis, and setting long triangles apart, on
// a sample of the boxes. It returns the cut that leaves the least surface area.
func bestCut(boxes []cells) cut {
	var space [splitSamples]cells
	sample := boxes
	if len(boxes) > splitSamples {
		sample = space[:]
		for i := range sample {
			sample[i] = boxes[int64(2*i+1)*int64(len(boxes))/(2*splitSamples)]
		}
	}
	bounds := nothing
	var sumX, sumY, sumZ int64
	for _, box := range sample {
		x, y, z := lanes(box.low + box.high)
		bounds, sumX, sumY, sumZ = bounds.union(box), sumX+x, sumY+y, sumZ+z
	}
	x, y, z := lanes(bounds.high - bounds.low)
	long := cut{0, math.MaxUint64, x / 2}
	if y > x && y > z {
		long = cut{laneBits, math.MaxUint64, y / 2}
	} else if z > x {
		long = cut{2 * laneBits, math.MaxUint64, z / 2}
	}

	n := int64(len(sample))
	best, least := long, int64(math.MaxInt64)
	for _, c := range [...]cut{{0, 0, sumX / n}, {laneBits, 0, sumY / n}, {2 * laneBits, 0, sumZ / n}, long} {
		if cost := c.cost(sample); cost < least {
			best, least = c, cost
		}
	}
	return best
}

func (c cut) cost(boxes []cells) int64 {
	halves, counts := [2]cells{nothing, nothing}, [2]int64{}
	for _, box := range boxes {
		side := c.side(box) & 1
		halves[side] = halves[side].union(box)
		counts[side]++
	}
	if counts[0] == 0 || counts[1] == 0 {
		return math.MaxInt64
	}
	return counts[0]*halves[0].area() + counts[1]*halves[1].area()
}

// nothing is the box that changes no union.
var nothing = cells{low: guards - guards>>cellBits}

func (a cells) area() int64 {
	x, y, z := lanes(a.high - a.low)
	return (x+1)*(y+1) + (y+1)*(z+1) + (z+1)*(x+1)
}
