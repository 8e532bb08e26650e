package amble

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/amble/amble/internal/fields"
)

// MaxPresets is the most presets that one definition can have.
const MaxPresets = 32

// Preset is a name, such as "swimming", and settings that override a definition's
// while it is active. Where active presets set the same key, the earliest in
// [CharacterDef.Presets] wins. See [World.SetPreset] and [Lifecycle.Preset].
//
// The key of presets, in files, [Values] and the paths of errors, is "state".
// They have nothing to do with a character's [State].
type Preset struct {
	Name      string   `key:"name"`
	BlockedBy []string `key:"blocked_by"` // presets that switch this one off while they are active and not blocked themselves
	Set       Values   `key:"-"`
}

// presetFrom reads the file form, which has the overrides beside the preset's own keys.
func presetFrom(table Values) (Preset, error) {
	p := Preset{Set: table}
	err := fields.Assign(&p, fields.Take(table, &p))
	return p, err
}

func (p Preset) values() (Values, error) {
	table, err := fields.Table(p.Set)
	if err != nil {
		return nil, err
	}
	for _, key := range []string{"name", "blocked_by", abilitiesKey, presetsKey} {
		if _, ok := table[key]; ok {
			return nil, fields.Fault(key, "cannot be set by a preset")
		}
	}
	own, _ := fields.Table(p)
	table["name"], table["blocked_by"] = own["name"], own["blocked_by"]
	return table, nil
}

// presetSet has bit i for a definition's preset i.
type presetSet uint32

// preset returns the one of a name, or none.
func (d *definition) preset(name string) presetSet {
	if i := slices.IndexFunc(d.source.Presets, func(p Preset) bool { return p.Name == name }); i >= 0 {
		return 1 << i
	}
	return 0
}

func (d *definition) presetNamed(name string) (presetSet, error) {
	set := d.preset(name)
	if set == 0 {
		return 0, errors.New("there is no preset named " + strconv.Quote(name) + "; the definition's are [" + d.presetNames(^presetSet(0)) + "]")
	}
	return set, nil
}

// linkPresets finds each preset's blockers, and an order that puts every preset after them.
func (d *definition) linkPresets() error {
	presets := d.source.Presets
	if len(presets) > MaxPresets {
		return fields.TooMany("presets", len(presets), MaxPresets)
	}
	d.blockers = make([]presetSet, len(presets))
	for i, p := range presets {
		path := fields.Index(presetsKey, i)
		if p.Name == "" || d.preset(p.Name) != 1<<i {
			return fields.Fault(path+".name", "is "+strconv.Quote(p.Name)+"; want a name of its own")
		}
		for _, name := range p.BlockedBy {
			blocker, err := d.presetNamed(name)
			if err != nil {
				return fields.Under(path+".blocked_by", err)
			}
			d.blockers[i] |= blocker
		}
	}
	return d.orderPresets()
}

func (d *definition) orderPresets() error {
	var placed presetSet
	for range d.blockers {
		for i, blockers := range d.blockers {
			if placed&(1<<i) == 0 && blockers&^placed == 0 {
				placed |= 1 << i
				d.presetOrder = append(d.presetOrder, i)
			}
		}
	}
	if len(d.presetOrder) == len(d.blockers) {
		return nil
	}
	return fields.Fault(presetsKey, "blocked_by runs in a cycle among "+d.presetNames(^placed))
}

// presetNames returns each name in quotes.
func (d *definition) presetNames(set presetSet) string {
	var names []string
	for i, p := range d.source.Presets {
		if set&(1<<i) != 0 {
			names = append(names, strconv.Quote(p.Name))
		}
	}
	return strings.Join(names, " ")
}

// inPreset places an error in preset i. It gives the name too, since the path does not say "preset".
func (d *definition) inPreset(i int, err error) error {
	note := " (in the preset " + d.presetNames(1<<i) + ")"
	if fault, ok := errors.AsType[*fields.Error](err); ok {
		return fields.Under(fields.Index(presetsKey, i), fields.Fault(fault.Path, fault.Cause.Error()+note))
	}
	return fields.Fault(fields.Index(presetsKey, i), err.Error()+note)
}

// unblocked returns those of the active presets that take effect.
func (d *definition) unblocked(active presetSet) presetSet {
	for _, i := range d.presetOrder {
		if active&d.blockers[i] != 0 {
			active &^= 1 << i
		}
	}
	return active
}

// withPresets returns the settings once the active presets are applied, the earliest last.
func (d *definition) withPresets(active presetSet) (CharacterDef, error) {
	def, inEffect := d.source, d.unblocked(active)
	for i, p := range slices.Backward(d.source.Presets) {
		if inEffect&(1<<i) != 0 {
			if err := def.Set(p.Set); err != nil {
				return def, d.inPreset(i, err)
			}
		}
	}
	return def, nil
}
