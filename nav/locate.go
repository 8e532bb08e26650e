package nav

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav/internal/bake"
)

// place is a spot on the mesh. Its polygon is nil if there is none.
type place struct {
	spot
	polygon *polygon
}

// maxReach is the most cells that a search for the nearest place looks around.
const maxReach = 8 * bake.Size

// Nearest returns the place that is nearest to a point, if one is within reach. It looks at most
// 1024 cells far. Heights are exact on a plane, and may be half a step off on stairs.
func (m *Mesh) Nearest(point geom.Vec3, reach float64) (geom.Vec3, bool) {
	found := m.nearest(m.in(point), geom.Min(reach, float64(maxReach*m.options.Cell)))
	if found.polygon == nil {
		return geom.Vec3{}, false
	}
	return m.out(found.spot), true
}

// snap returns the place that the start or the end of a path stands for.
func (m *Mesh) snap(s spot) place {
	const radii = 10.0 / 3
	return m.nearest(s, float64(radii*m.def.Radius))
}

func (m *Mesh) nearest(s spot, reach float64) place {
	// So little above or below, no other floor has room to be nearer.
	if found := m.under(s, geom.Min(reach, m.def.Radius)); found.polygon != nil {
		return found
	}
	for radius := float64(m.options.Cell * bake.BlockSize); ; radius *= 2 {
		if found := m.nearestWithin(s, geom.Min(radius, reach)); found.polygon != nil || !(radius < reach) || !s.at.IsFinite() {
			return found
		}
	}
}

// block is one of the squares by which polygons are found.
type block struct {
	tile    *tile
	corner  geom.Vec2
	patches []bake.Patch
}

func (m *Mesh) blockSize() float64 { return float64(bake.BlockSize * m.options.Cell) }

func (m *Mesh) block(x, z int32) block {
	const shift, mask = 5, bake.Blocks - 1
	t := m.tiles[tileKey{x >> shift, z >> shift}]
	if t == nil {
		return block{}
	}
	i := z&mask*bake.Blocks + x&mask
	return block{t, geom.Vec2{X: float64(x), Y: float64(z)}.Scale(m.blockSize()), t.baked.Patches[t.starts[i]:t.starts[i+1]]}
}

func (m *Mesh) blockAt(at geom.Vec2) block {
	return m.block(floor(at.X/m.blockSize()), floor(at.Y/m.blockSize()))
}

// on returns the place on one of a block's patches.
func (m *Mesh) on(b *block, patch *bake.Patch, at geom.Vec2) place {
	grade := geom.Vec2{X: float64(patch.GradeX), Y: float64(patch.GradeZ)}.Scale(bake.GradeUnit)
	height := float64(float64(patch.Height)*m.options.Cell) + grade.Dot(at.Sub(b.corner))
	return place{spot{at, height}, &b.tile.polygons[patch.Polygon]}
}

// under returns the place straight below or above a spot, if one is within a distance.
func (m *Mesh) under(s spot, within float64) (best place) {
	b := m.blockAt(s.at)
	for i := range b.patches {
		p := m.on(&b, &b.patches[i], s.at)
		if gap := math.Abs(p.height - s.height); gap <= within && p.polygon.contains(s.at) {
			best, within = p, gap
		}
	}
	return best
}

func (m *Mesh) nearestWithin(s spot, reach float64) (best place) {
	size, cell := m.blockSize(), m.options.Cell
	fromX, toX, toZ := floor((s.at.X-reach)/size), floor((s.at.X+reach)/size), floor((s.at.Y+reach)/size)
	for z := floor((s.at.Y - reach) / size); z <= toZ; z++ {
		for x := fromX; x <= toX; x++ {
			b := m.block(x, z)
			for i := range b.patches {
				at := b.tile.polygons[b.patches[i].Polygon].nearest(s.at)
				if offset := at.Sub(b.corner); geom.Min(offset.X, offset.Y) < -cell || geom.Max(offset.X, offset.Y) > size+cell {
					continue // another block knows the height there
				}
				if p := m.on(&b, &b.patches[i], at); p.distance(s) <= reach {
					best, reach = p, p.distance(s)
				}
			}
		}
	}
	return best
}

// placeOn returns the place of a polygon that is at a point within it.
func (m *Mesh) placeOn(p *polygon, at geom.Vec2) place {
	b := m.blockAt(at)
	for i := range b.patches {
		if found := m.on(&b, &b.patches[i], at); found.polygon == p {
			return found
		}
	}
	return place{}
}

// Clear reports whether a character can walk straight from one point to another, with no jump or drop.
func (m *Mesh) Clear(from, to geom.Vec3) bool {
	start, end := m.snap(m.in(from)), m.snap(m.in(to))
	slack := float64(2 * m.options.Cell) // the mesh may end that far short of a wall
	return start.polygon != nil && end.polygon != nil &&
		distance(start.at, m.in(from).at) <= slack && distance(end.at, m.in(to).at) <= slack && m.isClear(start, end.spot, infinity)
}

func (m *Mesh) isClear(from place, to spot, maxCost float64) bool {
	last, share := from.walk(to.at, func(p *polygon) bool { return p.cost <= maxCost })
	if share < 1 {
		return false
	}
	there := m.placeOn(last, to.at)
	return there.polygon == nil || math.Abs(there.height-to.height) < m.def.Height/2
}

// walk goes straight toward a point as far as the mesh allows, into polygons that a rule allows, if there is one.
// It returns where it ends, and the share of the way.
func (from place) walk(to geom.Vec2, allows func(*polygon) bool) (last *polygon, share float64) {
	const mostPolygons = 1 << 16 // ends a walk round a damaged mesh
	way := to.Sub(from.at)
	last = from.polygon
	for range mostPolygons {
		if last.contains(to) {
			return last, 1
		}
		next := last.exitAlong(from.at, way)
		if next == nil || allows != nil && !allows(next) {
			break
		}
		last = next
	}
	share, a := 1-hair, last.corners[len(last.corners)-1]
	for _, b := range last.corners {
		if outward := way.Cross(b.Sub(a)); outward > hair {
			share = geom.Min(share, leftOf(a, b, from.at)/outward)
		}
		a = b
	}
	return last, geom.Max(share, 0)
}

// exitAlong returns the polygon that a line leaves this one into, or nil at a wall.
func (p *polygon) exitAlong(from, way geom.Vec2) *polygon {
	for i := range p.exits {
		e := &p.exits[i]
		if left, right := way.Cross(e.left.Sub(from)), way.Cross(e.right.Sub(from)); left >= -hair && right <= hair && left-right > hair {
			return e.to
		}
	}
	return nil
}
