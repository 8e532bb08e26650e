package bake

import (
	"cmp"
	"slices"

	"github.com/amble/amble/geom"
)

// IsSound reports whether a tile from outside has its indices in range and its numbers finite.
func (t *Tile) IsSound() bool {
	sound := slices.IsSortedFunc(t.Patches, func(a, b Patch) int { return cmp.Compare(a.Block, b.Block) })
	check := func(polygon int32, height float32) {
		sound = sound && polygon >= 0 && int(polygon) < len(t.Polygons) && geom.IsFinite(float64(height))
	}
	for _, p := range t.Polygons {
		sound = sound && len(p.Corners) >= 3
		for i, c := range p.Corners {
			next := p.Corners[(i+1)%len(p.Corners)]
			sound = sound && c.Across >= None && (c.X != next.X || c.Z != next.Z)
			check(max(c.Across, 0), c.Height)
		}
	}
	for _, gate := range slices.Concat(t.Gates[:]...) {
		check(gate.Polygon, gate.Height)
	}
	for _, p := range t.Patches {
		sound = sound && p.Block < Blocks*Blocks
		check(int32(p.Polygon), p.Height)
	}
	return sound
}
