package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

// Each calls visit, in slot order, for every triangle whose bounds may overlap box.
func (t *Tree) Each(box geom.Box, visit func(slot uint32)) { t.each(t.root, t.grid.cells(box), visit) }

func (t *Tree) each(n node, box cells, visit func(slot uint32)) {
	for i, child := range t.boxesUnder(n) {
		switch at := n.first() + uint32(i); {
		case !child.overlaps(box):
		case n.isLeaf():
			visit(at)
		default:
			t.each(t.nodes[at], box, visit)
		}
	}
}

// Along calls visit for the triangles that a box may touch as it moves by
// travel, nearer ones mostly first. Each call returns the share of the travel
// that is still of interest.
func (t *Tree) Along(box geom.Box, travel geom.Vec3, visit func(slot uint32) float64) {
	if len(t.faces) == 0 {
		return
	}
	swept := box.Union(geom.Box{Min: box.Min.Add(travel), Max: box.Max.Add(travel)})
	p := path{
		tree: t, box: box, swept: t.grid.cells(swept), limit: 1,
		pace: geom.Vec3{X: reciprocal(travel.X), Y: reciprocal(travel.Y), Z: reciprocal(travel.Z)},
	}
	p.follow(t.root, visit)
}

// reciprocal stays finite, so that multiplying it by zero gives no NaN.
func reciprocal(x float64) float64 {
	const least = 1e-100
	if math.Abs(x) < least {
		return 1 / least
	}
	return 1 / x
}

type path struct {
	tree  *Tree
	box   geom.Box
	swept cells
	pace  geom.Vec3 // share of the travel per metre along each axis
	limit float64
}

// entry returns the share of the travel at which the moving box reaches c, or +Inf.
func (p *path) entry(c cells) float64 {
	if !c.overlaps(p.swept) {
		return math.Inf(1)
	}
	target := p.tree.grid.box(c)
	a, b := target.Min.Sub(p.box.Max).Mul(p.pace), target.Max.Sub(p.box.Min).Mul(p.pace)
	in, out := a.Min(b), a.Max(b)
	enter := geom.Max(geom.Max(in.X, in.Y), geom.Max(in.Z, 0))
	if enter > geom.Min(geom.Min(out.X, out.Y), out.Z) {
		return math.Inf(1)
	}
	return enter
}

func (p *path) follow(n node, visit func(slot uint32) float64) {
	if n.isLeaf() {
		for slot := n.first(); slot < n.end(); slot++ {
			if p.entry(p.tree.boxes[slot]) <= p.limit {
				p.limit = visit(slot)
			}
		}
		return
	}
	children := p.tree.nodes[n.first():n.end()]
	var entries [maxChildren]float64
	for i, box := range p.tree.boxesUnder(n) {
		entries[i] = p.entry(box)
	}
	for {
		nearest := 0
		for i := range children {
			if entries[i] < entries[nearest] {
				nearest = i
			}
		}
		if entries[nearest] > p.limit {
			return
		}
		entries[nearest] = math.Inf(1)
		p.follow(children[nearest], visit)
	}
}

// Reach returns the greatest dot product of a triangle's vertex with direction,
// or -Inf if there is no triangle.
func (t *Tree) Reach(direction geom.Vec3) float64 {
	if len(t.faces) == 0 {
		return math.Inf(-1)
	}
	return t.reach(t.root, direction, math.Inf(-1))
}

func (t *Tree) reach(n node, direction geom.Vec3, best float64) float64 {
	if n.isLeaf() {
		for _, f := range t.faces[n.first():n.end()] {
			for _, corner := range f.corners {
				best = geom.Max(best, t.vertices[corner].Dot(direction))
			}
		}
		return best
	}
	children := t.nodes[n.first():n.end()]
	var bounds [maxChildren]float64
	for i, child := range t.boxesUnder(n) {
		// Cut to the true bounds, a flat floor is done after one leaf.
		box := t.grid.box(child)
		far := t.bounds.Nearest(box.Min).Mul(direction).Max(t.bounds.Nearest(box.Max).Mul(direction))
		bounds[i] = far.X + far.Y + far.Z
	}
	for {
		farthest := 0
		for i := range children {
			if bounds[i] > bounds[farthest] {
				farthest = i
			}
		}
		if !(bounds[farthest] > best) {
			return best
		}
		bounds[farthest] = math.Inf(-1)
		best = t.reach(children[farthest], direction, best)
	}
}
