package scenario

import (
	"fmt"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/fields"
)

// fixtures are the ladders and the water of a file's top, or of a platform.
type fixtures struct {
	ladders []amble.Ladder
	water   []amble.Water
}

func readFixtures(ladders, water []amble.Values) (f fixtures, err error) {
	if f.ladders, err = each("ladder", ladders, readLadder); err == nil {
		f.water, err = each("water", water, readWater)
	}
	return f, err
}

func readLadder(table amble.Values) (amble.Ladder, error) {
	const usualWidth = 0.6
	ladder := amble.Ladder{Width: usualWidth}
	err := fillFixture(&ladder, table, "ladder", "bottom", "top", "yaw")
	return ladder, err
}

func readWater(table amble.Values) (water amble.Water, err error) {
	err = fillFixture(&water, table, "water")
	return water, err
}

func fillFixture(target any, table amble.Values, kind string, required ...string) error {
	if _, ok := table["platform"]; ok {
		return fields.Fault("platform", "is not a key in a file; write [[platform."+kind+"]] under the platform")
	}
	return fill(target, table, required...)
}

// addTo fixes them to a platform, or with 0 to the level.
func (f *fixtures) addTo(w *amble.World, platform amble.ID) error {
	_, err := each("ladder", f.ladders, func(ladder amble.Ladder) (amble.ID, error) {
		ladder.Platform = platform
		return w.AddLadder(ladder)
	})
	if err == nil {
		_, err = each("water", f.water, func(water amble.Water) (amble.ID, error) {
			water.Platform = platform
			return w.AddWater(water)
		})
	}
	return err
}

func readSurfaces(tables []amble.Values) ([]amble.SurfaceDef, error) {
	named := map[string]bool{}
	return each("surface", tables, func(table amble.Values) (amble.SurfaceDef, error) {
		def := amble.DefaultSurface("")
		err := fill(&def, table, "name")
		if err == nil && named[def.Name] {
			err = fields.Fault("name", fmt.Sprintf("is %q, as an earlier surface's is", def.Name))
		}
		named[def.Name] = true
		return def, err
	})
}

// unusedSurfaces returns a fault for each surface whose name no triangle has.
func (s *Scenario) unusedSurfaces() (doubts []error) {
	names := slices.Clone(collide.ShapeOf(s.level).SurfaceNames())
	for _, p := range s.platforms {
		names = append(names, collide.ShapeOf(p.def.Shape).SurfaceNames()...)
	}
	for _, mark := range s.markup.Marks {
		if p, ok := mark.Def.(amble.PlatformDef); ok {
			names = append(names, collide.ShapeOf(p.Shape).SurfaceNames()...)
		}
	}
	for i, def := range s.surfaces {
		if len(doubts) < maxWarnings && !slices.Contains(names, def.Name) {
			doubt := fields.Fault("name", fmt.Sprintf("is %q, but no material or box has that surface", def.Name))
			doubts = append(doubts, fields.Under(fields.Index("surface", i), doubt))
		}
	}
	return doubts
}
