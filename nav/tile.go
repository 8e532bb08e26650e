package nav

import (
	"iter"
	"maps"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav/internal/bake"
)

type tileKey struct{ x, z int32 }

// tile is a square of the mesh, which is made and replaced whole.
type tile struct {
	tileKey
	corner   geom.Vec2
	shares   []share
	baked    *bake.Tile
	starts   [bake.Blocks*bake.Blocks + 1]int32 // of each block's patches
	polygons []polygon
	links    []*link // found at its brinks; either end may be in a neighbour

	trials map[link]trial // that the last search for links played
}

// polygon is convex, and any straight way within it can be walked.
type polygon struct {
	id      int32 // depends on the mesh's history, so it must reach no result
	area    uint8
	cost    float64
	exits   []exit
	corners []geom.Vec2
	tile    *tile
}

// end is more about one end of an exit.
type end struct {
	height float32
	walled bool // and not just where polygons meet
}

// exit is a way out of a polygon: part of an edge, or a link.
type exit struct {
	left, right geom.Vec2 // as seen from inside
	ends        [2]end    // left and right
	to          *polygon
	link        *link
}

func (m *Mesh) tileSize() float64 { return float64(bake.Size * m.options.Cell) }

func (m *Mesh) keyAt(at geom.Vec2) tileKey {
	return tileKey{floor(at.X / m.tileSize()), floor(at.Y / m.tileSize())}
}

// tileAt adds the tile if there is none.
func (m *Mesh) tileAt(key tileKey) *tile {
	if m.tiles[key] == nil {
		m.tiles[key] = &tile{tileKey: key, corner: geom.Vec2{X: float64(key.x), Y: float64(key.z)}.Scale(m.tileSize())}
	}
	return m.tiles[key]
}

func (m *Mesh) allTiles() []*tile { return inOrder(slices.Collect(maps.Values(m.tiles))) } //amble:ignore they are sorted

// neighbourhood yields a tile and those that touch it.
func (m *Mesh) neighbourhood(t *tile) iter.Seq[*tile] {
	return func(yield func(*tile) bool) {
		for i := range int32(9) {
			if other := m.tiles[tileKey{t.x + i%3 - 1, t.z + i/3 - 1}]; other != nil && !yield(other) {
				return
			}
		}
	}
}

// pointIn returns where a corner of a tile's cells is. Neighbours agree on those that they share.
func (m *Mesh) pointIn(t *tile, x, z float64) geom.Vec2 {
	return geom.Vec2{X: float64(t.x), Y: float64(t.z)}.Scale(bake.Size).Add(geom.Vec2{X: x, Y: z}).Scale(m.options.Cell)
}

// fill gives a tile its polygons, as yet without exits.
func (m *Mesh) fill(t *tile, baked *bake.Tile) {
	for i := range t.polygons {
		m.spareIDs = append(m.spareIDs, t.polygons[i].id)
	}
	t.baked, t.starts, t.polygons = baked, bake.BlockStarts(baked.Patches), make([]polygon, len(baked.Polygons))
	for i, p := range baked.Polygons {
		corners := make([]geom.Vec2, len(p.Corners))
		for j, c := range p.Corners {
			corners[j] = m.pointIn(t, float64(c.X), float64(c.Z))
		}
		t.polygons[i] = polygon{id: m.newID(), area: p.Area, cost: m.ground[p.Area].cost, corners: corners, tile: t}
	}
}

func (m *Mesh) newID() (id int32) {
	if n := len(m.spareIDs) - 1; n >= 0 {
		id, m.spareIDs = m.spareIDs[n], m.spareIDs[:n]
		return id
	}
	m.polygons++
	return m.polygons - 1
}

// wire gives a tile's polygons their exits.
func (m *Mesh) wire(t *tile) {
	cell := float32(m.options.Cell)
	for i := range t.polygons {
		p, corners := &t.polygons[i], t.baked.Polygons[i].Corners
		p.exits = p.exits[:0]
		for j, c := range corners {
			if next := (j + 1) % len(corners); c.Across != bake.None {
				ends := [2]end{{height: corners[next].Height * cell}, {height: c.Height * cell}}
				p.exits = append(p.exits, exit{left: p.corners[next], right: p.corners[j], ends: ends, to: &t.polygons[c.Across]})
			}
		}
	}
	for side, step := range [...]tileKey{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		if other := m.tiles[tileKey{t.x + step.x, t.z + step.z}]; other != nil {
			m.wireBorder(t, other, side)
		}
	}
	t.markWalledEnds()
	for owner := range m.neighbourhood(t) {
		for _, l := range owner.links {
			if from, to := m.ends(l); from != nil && from.tile == t {
				from.exits = append(from.exits, exit{to: to, link: l})
			}
		}
	}
}

func (t *tile) markWalledEnds() {
	walled := map[geom.Vec2]bool{}
	for i, p := range t.baked.Polygons {
		for j, c := range p.Corners {
			k := (j + 1) % len(p.Corners)
			next := p.Corners[k]
			if onBorder := c.X == next.X && c.X%bake.Size == 0 || c.Z == next.Z && c.Z%bake.Size == 0; c.Across == bake.None && !onBorder {
				walled[t.polygons[i].corners[j]], walled[t.polygons[i].corners[k]] = true, true
			}
		}
	}
	for i := range t.polygons {
		for j := range t.polygons[i].exits {
			e := &t.polygons[i].exits[j]
			e.ends[0].walled, e.ends[1].walled = walled[e.left], walled[e.right]
		}
	}
}

// wireBorder joins the gates on one side of a tile to a neighbour's, and each row of them into one exit.
func (m *Mesh) wireBorder(t, other *tile, side int) {
	theirs := other.baked.Gates[side^2]
	for _, gate := range t.baked.Gates[side] {
		for len(theirs) > 0 && bake.CompareGates(theirs[0], gate) < 0 {
			theirs = theirs[1:]
		}
		if len(theirs) == 0 || bake.CompareGates(theirs[0], gate) > 0 {
			continue
		}
		along, height := float64(gate.Along), gate.Height*float32(m.options.Cell)
		points := [...][4]float64{{bake.Size, along + 1, bake.Size, along}, {along, bake.Size, along + 1, bake.Size}, {0, along, 0, along + 1}, {along + 1, 0, along, 0}}[side]
		e := exit{m.pointIn(t, points[0], points[1]), m.pointIn(t, points[2], points[3]), [2]end{{height: height}, {height: height}}, &other.polygons[theirs[0].Polygon], nil}
		t.polygons[gate.Polygon].widen(e)
	}
}

// widen adds an exit, or joins it to the last.
func (p *polygon) widen(e exit) {
	if n := len(p.exits) - 1; n >= 0 && p.exits[n].to == e.to {
		switch last := &p.exits[n]; {
		case last.left == e.right:
			last.left, last.ends[0] = e.left, e.ends[0]
			return
		case last.right == e.left:
			last.right, last.ends[1] = e.right, e.ends[1]
			return
		}
	}
	p.exits = append(p.exits, e)
}

// hair is the square metres of a cross product that rounding can account for.
const hair = 1e-9

func (p *polygon) contains(at geom.Vec2) bool {
	last := p.corners[len(p.corners)-1]
	for _, c := range p.corners {
		if leftOf(last, c, at) < -hair {
			return false
		}
		last = c
	}
	return true
}

func (p *polygon) nearest(at geom.Vec2) geom.Vec2 {
	best, least, last := at, infinity, p.corners[len(p.corners)-1]
	for _, c := range p.corners {
		if way := c.Sub(last); leftOf(last, c, at) < 0 {
			on := last.Add(way.Scale(geom.Clamp(at.Sub(last).Dot(way)/way.Dot(way), 0, 1)))
			if gap := on.Sub(at).Dot(on.Sub(at)); gap < least {
				best, least = on, gap
			}
		}
		last = c
	}
	return best
}

// size returns the square metres.
func (p *polygon) size() (size float64) {
	for i := 2; i < len(p.corners); i++ {
		size += leftOf(p.corners[0], p.corners[i-1], p.corners[i])
	}
	return float64(size / 2)
}
