package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/amble/amble/geom"
)

// Tile is where a capsule can walk in one square of the level. X and Z count from its corner, and heights are of the feet.
type Tile struct {
	Polygons []Polygon
	Patches  []Patch       // in order of block
	Gates    [sides][]Gate // on the sides toward +X, +Z, -X and -Z, in the order of [CompareGates]
	Brinks   []Brink
}

// Polygon is convex, with its inside to the left of each edge when X is to the right and Z upward.
type Polygon struct {
	Corners []Corner
	Area    uint8
}

// Corner starts an edge.
type Corner struct {
	X, Z   uint8
	Height float32
	Across int32 // the polygon of the same tile beyond the edge, or None
}

// None is no polygon.
const None = -1

// Gate is a cell's side through which the capsule can leave a tile.
// The next tile has one with the same Along and Height.
type Gate struct {
	Along   uint8
	Height  float32
	Polygon int32
}

// CompareGates orders gates, and gives 0 for the two sides of one.
func CompareGates(a, b Gate) int {
	return cmp.Or(cmp.Compare(a.Along, b.Along), cmp.Compare(a.Height, b.Height))
}

// Brink is a place at a wall or a ledge where the capsule might go on through the air.
type Brink struct {
	X, Z, Height float32
	OutX, OutZ   float32 // of length 1
	Ledge        bool    // nothing is in the way
}

type seam struct {
	from, to      point
	layer, across int32
}

func (b *Baker) assemble() *Tile {
	t := &Tile{}
	seams := map[seam]int32{} // the polygon that has each
	for id := int32(1); int(id) < len(b.layers); id++ {
		l := &b.layers[id]
		var outlines [][]vertex
		for _, outline := range l.outlines {
			outlines = append(outlines, b.simplify(l, outline))
			t.Brinks = b.appendBrinks(t.Brinks, id, outlines[len(outlines)-1])
		}
		c := newCutter(outlines)
		for start := range c {
			if c[start].polygon < 0 && !c[start].removed {
				b.addPolygon(t, id, c, c.face(start), seams)
			}
		}
	}
	for _, gates := range t.Gates {
		slices.SortStableFunc(gates, CompareGates)
	}
	t.Patches = inOrderOfBlock(t.Patches)
	return t
}

func (b *Baker) addPolygon(t *Tile, layer int32, c cutter, face []int, seams map[seam]int32) {
	if face == nil {
		return
	}
	index := int32(len(t.Polygons))
	corners := make([]Corner, len(face))
	for n, i := range face {
		from, to := &c[i], c[c[i].next].point
		from.polygon = int(index)
		other := int32(None)
		switch {
		case from.twin >= 0:
			other = int32(c[from.twin].polygon)
		case from.across == border:
			b.addGates(t, layer, index, from.point, to)
		case from.across != wall:
			seams[seam{from.point, to, layer, from.across}] = index
			if polygon, ok := seams[seam{to, from.point, from.across, layer}]; ok {
				other = polygon
			}
		}
		corners[n] = Corner{uint8(from.x), uint8(from.z), from.height, other}
		if other != None {
			for k := range t.Polygons[other].Corners {
				if back := &t.Polygons[other].Corners[k]; (point{int32(back.X), int32(back.Z)}) == to {
					back.Across = index
				}
			}
		}
	}
	t.Polygons = append(t.Polygons, Polygon{corners, b.layers[layer].area})
	t.Patches = b.appendPatches(t.Patches, layer, index, corners)
}

// addGates is for an edge on the tile's border.
func (b *Baker) addGates(t *Tile, layer, polygon int32, from, to point) {
	side, low, high := 0, min(from.z, to.z), max(from.z, to.z)
	switch {
	case to.x < from.x:
		side, low, high = 1, to.x, from.x
	case to.z < from.z:
		side = 2
	case to.x > from.x:
		side, low, high = 3, from.x, to.x
	}
	for along := low; along < high; along++ {
		p := &b.places[b.placeIn(layer, b.columnOf([sides]point{{Size - 1, along}, {along, Size - 1}, {0, along}, {along, 0}}[side]))]
		if side >= 2 {
			p = &b.places[p.next[side]]
		}
		t.Gates[side] = append(t.Gates[side], Gate{uint8(along), b.feet(p), polygon})
	}
}

func (p point) vec() geom.Vec2 { return geom.Vec2{X: float64(p.x), Y: float64(p.z)} }

// appendBrinks tries places along each wall of an outline, and at each corner that juts out.
func (b *Baker) appendBrinks(brinks []Brink, layer int32, outline []vertex) []Brink {
	const shortest = 2 // cells
	spacing := float64(3.5 * b.body.Radius)
	for i, v := range outline {
		next, after := outline[(i+1)%len(outline)], outline[(i+2)%len(outline)]
		if v.across != wall {
			continue
		}
		way := next.sub(v.point).vec()
		out := geom.Vec2{X: way.Y, Y: -way.X}.Unit()
		count := math.Ceil(way.Len() / spacing)
		for n := 0.5; n < count && way.Len() >= shortest; n++ {
			brinks = b.appendBrink(brinks, layer, v.vec().Add(way.Scale(n/count)), out)
		}
		const sharp = 0.7 // the sine of a turn
		if onward := after.sub(next.point).vec().Unit(); next.across == wall && way.Unit().Cross(onward) > sharp {
			brinks = b.appendBrink(brinks, layer, next.vec(), way.Unit().Sub(onward).Unit())
		}
	}
	return brinks
}

func (b *Baker) appendBrink(brinks []Brink, layer int32, edge, out geom.Vec2) []Brink {
	column := func(distance float64) int {
		at := edge.Add(out.Scale(distance))
		return b.columnOf(point{int32(math.Floor(at.X)), int32(math.Floor(at.Y))})
	}
	const inset = 0.75
	i := b.placeIn(layer, column(-inset))
	if i == 0 {
		return brinks
	}
	p, ledge := &b.places[i], true
	for distance := 1; distance <= b.sight; distance++ {
		if !b.hasRoom(column(float64(distance)), p.top, p.top+float32(b.body.Vault)) {
			return brinks
		}
		ledge = ledge && b.hasRoom(column(float64(distance)), p.top, p.top+float32(b.body.Step))
	}
	at := edge.Add(out.Scale(-inset))
	return append(brinks, Brink{float32(at.X), float32(at.Y), b.feet(p), float32(out.X), float32(out.Y), ledge})
}
