package playground

import (
	"encoding/json"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/playground/course"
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
		"dials":    dials,
	})
	if err != nil {
		return nil, err
	}
	return json.Marshal(tree)
}
