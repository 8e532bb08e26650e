package playground

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/amble/amble"
)

// dial is a setting that the page shows as a slider.
type dial struct {
	Key, Label, Unit string
	Min, Max, Step   float64
}

var dials = []dial{
	{"walk_speed", "Walk speed", " m/s", 1, 12, 0.5},
	{"run_speed", "Run speed", " m/s", 1, 20, 0.5},
	{"crouch_speed", "Crouch speed", " m/s", 0.5, 6, 0.5},
	{"acceleration", "Acceleration", " m/s²", 2, 120, 1},
	{"air_acceleration", "Air control", " m/s²", 0, 60, 1},
	{"turn_speed", "Turn speed", "°/s", 60, 1440, 30},
	{"jump_speed", "Jump speed", " m/s", 2, 14, 0.2},
	{"air_jumps", "Air jumps", "", 0, 3, 1},
	{"coyote_time", "Coyote time", " s", 0, 0.4, 0.02},
	{"max_slope", "Max slope", "°", 10, 80, 1},
	{"step_height", "Step height", " m", 0, 0.8, 0.05},
}

// tune applies a player's message, which is JSON with the keys of a scenario file, to their own character.
func tune(world *amble.World, id amble.ID, message []byte) error {
	var changes amble.Values
	if err := json.Unmarshal(message, &changes); err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		if err := allow(key, changes[key]); err != nil {
			return err
		}
	}
	def, err := world.CopyDef(id)
	if err != nil {
		return err
	}
	if err := def.Set(changes); err != nil {
		return err
	}
	return world.Reconfigure(id, def)
}

// allow admits only what the panel offers, since a client is not trusted.
func allow(key string, value any) error {
	if key == "movement" || key == "restrict_rotation" {
		return nil
	}
	i := slices.IndexFunc(dials, func(d dial) bool { return d.Key == key })
	if i < 0 {
		return fmt.Errorf("%q cannot be tuned", key)
	}
	if number, ok := value.(float64); !ok || number < dials[i].Min || number > dials[i].Max {
		return fmt.Errorf("%s: want a number from %v to %v", key, dials[i].Min, dials[i].Max)
	}
	return nil
}
