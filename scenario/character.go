package scenario

import (
	"errors"
	"fmt"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
)

// Character is one of a scenario's characters in a [Run].
type Character struct {
	ID    amble.ID
	Name  string
	Blend *Blend // nil if it has none
}

// Blend is a blend space over a character's [anim.Dots]. The world does not read it; a trace does.
type Blend struct {
	Kind    anim.BlendKind `key:"type"`
	Points  []geom.Vec2
	Damping float64 `range:"0 100"` // the half-life of the dots, in seconds
}

// character is a character as the file has it.
type character struct {
	Name     string
	Position geom.Vec3 `range:"-1e7 1e7"`
	Yaw      *float64
	Blend    *Blend
	Script   []amble.Values

	def    amble.CharacterDef
	script script[entry]
	doubts []error
}

func readCharacters(tables []amble.Values) ([]character, error) {
	if len(tables) == 0 {
		return nil, errors.New("there is no [[character]] to simulate")
	}
	taken := map[string]bool{}
	return each("character", tables, func(table amble.Values) (character, error) {
		c := character{Name: fmt.Sprint("character", len(taken)+1), def: amble.DefaultCharacter()}
		if err := c.read(table); err != nil {
			return c, err
		}
		if taken[c.Name] {
			return c, fields.Fault("name", fmt.Sprintf("is %q, which an earlier character has too", c.Name))
		}
		taken[c.Name] = true
		return c, nil
	})
}

func (c *character) read(table amble.Values) (err error) {
	if _, ok := table["blend"]; ok {
		c.Blend = &Blend{Kind: anim.BlendCartesian}
	}
	if err := take(c, table); err != nil {
		return err
	}
	if c.Blend != nil {
		if _, err := anim.NewBlendSpace(c.Blend.Kind, c.Blend.Points); err != nil {
			return fields.Under("blend", err)
		}
	}
	if err := c.def.Set(table); err != nil {
		return err
	}
	c.declareBlockers()
	c.script, err = readScript(c.Script, readEntry)
	c.Script = nil
	return err
}

// declareBlockers adds an empty preset for each that is known only as another's blocker.
func (c *character) declareBlockers() {
	for i, preset := range c.def.Presets {
		for _, name := range preset.BlockedBy {
			isIt := func(p amble.Preset) bool { return p.Name == name }
			if len(c.def.Presets) < amble.MaxPresets && !slices.ContainsFunc(c.def.Presets, isIt) {
				c.def.Presets = append(c.def.Presets, amble.Preset{Name: name})
				cause := fmt.Sprintf("no preset is named %q, so that stands for one that changes nothing", name)
				c.doubts = append(c.doubts, fields.Fault(fields.Index("state", i)+".blocked_by", cause))
			}
		}
	}
}

// spawnOptions start a character as a rig if its script has a head for the first step.
func (c *character) spawnOptions() []amble.SpawnOption {
	var options []amble.SpawnOption
	if c.Yaw != nil {
		options = append(options, amble.WithHeading(*c.Yaw))
	}
	for _, cue := range c.script {
		if cue.tick <= 1 && cue.entry.Head != nil {
			options = append(options, amble.WithTrackedHead(*cue.entry.Head))
		}
	}
	return options
}
