package survey

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/amble/amble"
	"github.com/amble/amble/asset"
	"github.com/amble/amble/internal/fields"
)

// Mark is an [asset.Mark] with its definition as keys, as a scenario has them.
type Mark struct {
	Kind   string       `json:"kind"`
	Name   string       `json:"name"`
	Keys   amble.Values `json:"keys"`
	Extras amble.Values `json:"extras,omitempty"`
}

// AddMarkup lists what markup has made of a file.
func (s *Survey) AddMarkup(scene asset.Scene) {
	s.Ignored = append(s.Ignored, scene.Ignored...)
	for i, mark := range scene.Marks {
		keys, _ := fields.Table(mark.Def) // a world has taken it
		if platform, ok := mark.Def.(amble.PlatformDef); ok {
			keys["triangles"] = platform.Shape.Len()
		}
		if mark.FixedTo != 0 {
			keys["platform"] = scene.Marks[i+mark.FixedTo].Name
		}
		s.Marks = append(s.Marks, Mark{mark.Kind, mark.Name, keys, mark.Extras})
	}
}

var alwaysSaid = []string{"position", "bottom", "top", "yaw", "strength", "traction", "speed"}

// String leaves out the keys that say nothing, and rounds the others.
func (m Mark) String() string {
	keys := maps.Clone(m.Keys)
	if pose, ok := keys["pose"].(map[string]any); ok {
		delete(keys, "pose")
		keys["position"] = pose["position"]
	}
	for key, needs := range map[string]string{"period": "swing", "axis": "spin", "pivot": "spin"} {
		if isZero(keys[needs]) {
			delete(keys, key)
		}
	}
	if keys["max_slope"] == -1.0 {
		delete(keys, "max_slope")
	}
	if _, isField := keys["strength"]; !isField && isZero(keys["radius"]) {
		delete(keys, "center")
	}
	var words []string
	for _, key := range fields.Keys(keys) {
		if value := keys[key]; value != m.Name && (slices.Contains(alwaysSaid, key) || !isZero(value)) {
			words = append(words, key+" "+brief(value))
		}
	}
	text := fmt.Sprintf("%q: %s", m.Name, strings.Join(words, ", "))
	if len(m.Extras) > 0 {
		extras, _ := json.Marshal(m.Extras) // they were JSON
		text += fmt.Sprintf("; for the game %.200s", extras)
	}
	return text
}

func isZero(value any) bool { return strings.Trim(brief(value), "[], -0") == "" || value == false }

func brief(value any) string {
	switch value := value.(type) {
	case float64:
		return strconv.FormatFloat(math.Round(value*1000)/1000+0, 'f', -1, 64) // adding 0 turns -0 into 0
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = brief(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return fmt.Sprint(value)
}
