package playground

import (
	"encoding/json"

	"github.com/amble/amble"
	"github.com/amble/amble/cmd/amble/internal/playground/course"
	"github.com/amble/amble/internal/fields"
)

// describe returns what web/playground/src/course.ts reads.
func describe(c *course.Course) ([]byte, error) {
	roamer, err := course.Roamer().Values()
	if err != nil {
		return nil, err
	}
	tree, err := fields.Table(amble.Values{
		"settings": course.Settings(),
		"roamer":   roamer,
		"pitch":    course.Pitch,
		"stations": c.Stations,
		"signs":    c.Signs,
		"pads":     c.Pads,
		"belts":    c.Belts,
		"pools":    c.Pools,
		"trim":     c.Trim,
		"dials":    dials,
	})
	if err != nil {
		return nil, err
	}
	return json.Marshal(tree)
}
