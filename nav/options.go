package nav

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// Options shape a [Mesh]. The zero value suits most levels.
type Options struct {
	// Cell is the metres between the places that are tried, from an eighth of the radius to all of it, or 0 for half.
	// A gap that is a cell and a half wider than the capsule is always found. Half the cell takes four times as long.
	Cell float64

	MaxDrop float64 // metres that a character may let itself fall, or 0 for 10, and more for a giant

	// Costs say for surfaces, by name, how many metres elsewhere are as bad as one there.
	// None is below 1, and an infinite cost keeps characters off.
	Costs map[string]float64

	Bounds geom.Box // if not zero, only the tiles that touch this part of the world are mapped
}

// Limits of a [Mesh].
const (
	MaxTiles    = 16384 // of 128 by 128 cells, so 6 km² for the default character
	MaxSurfaces = 250   // that have a cost or a behaviour
)

const (
	defaultMaxDrop = 10
	maxStoreys     = 4 // times that the triangles may cover MaxTiles
)

var errTooLarge = errors.New("the level is too large to map: it covers more than " + strconv.Itoa(MaxTiles) +
	" tiles of 128 by 128 cells; check its scale, or set Bounds or a larger Cell")

func (o Options) complete(def *amble.CharacterDef) (Options, error) {
	drop := geom.Max(defaultMaxDrop, defaultMaxDrop*def.Radius/amble.DefaultCharacter().Radius)
	o.Cell, o.MaxDrop, o.Costs = cmp.Or(o.Cell, def.Radius/2), cmp.Or(o.MaxDrop, drop), maps.Clone(o.Costs)
	switch {
	case !(o.Cell >= def.Radius/8 && o.Cell <= def.Radius):
		return o, errors.New("cell is " + number(o.Cell) + "; want " + number(def.Radius/8) + " to the radius of " + number(def.Radius))
	case !(o.MaxDrop > 0):
		return o, errors.New("max_drop is " + number(o.MaxDrop) + "; want more than 0")
	case !o.Bounds.Min.IsFinite() || !o.Bounds.Max.IsFinite() || o.Bounds.Min.Min(o.Bounds.Max) != o.Bounds.Min:
		return o, errors.New("bounds are not finite, or have their min above their max")
	}
	for _, name := range slices.Sorted(maps.Keys(o.Costs)) {
		if cost := o.Costs[name]; !(cost >= 1) {
			return o, errors.New("the cost of " + strconv.Quote(name) + " is " + number(cost) + "; want at least 1")
		}
	}
	return o, nil
}

func number(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

var infinity = math.Inf(1)
