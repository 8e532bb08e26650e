package amble

import (
	"reflect"
	"slices"

	"github.com/amble/amble/internal/fields"
)

// Values are settings by key, as a scenario file has them. A key is a field's
// name in snake_case or the name of an ability, but the lists of abilities and
// presets are "ability" and "state". A value is a number, bool, string, vector,
// list or more Values:
//
//	amble.Values{"walk_speed": 3, "jump": amble.Values{"enabled": false}}
type Values = map[string]any

// The keys of the two lists in a definition.
const (
	abilitiesKey = "ability"
	presetsKey   = "state"
)

// listKeySlips are what the fields' names suggest for those keys.
var listKeySlips = [...]struct{ typed, meant string }{
	{"abilities", abilitiesKey}, {"preset", presetsKey}, {"presets", presetsKey}, {"states", presetsKey},
}

// Set changes the settings that values names. After an error, which names the key, d is as it was.
func (d *CharacterDef) Set(values Values) error {
	table, err := fields.Table(values)
	if err != nil {
		return err
	}
	changed := *d
	if changed.Abilities, err = takeList(table, abilitiesKey, d.Abilities, abilityFrom); err != nil {
		return err
	}
	if changed.Presets, err = takeList(table, presetsKey, d.Presets, presetFrom); err != nil {
		return err
	}
	for i, a := range changed.Abilities {
		name := nameOf(a)
		if settings, ok := table[name]; ok && !fields.Has(d, name) {
			delete(table, name)
			changed.Abilities[i] = shallowCopy(a)
			if err := fields.Assign(changed.Abilities[i], settings); err != nil {
				return fields.Under(name, err)
			}
		}
	}
	for _, slip := range listKeySlips {
		if _, ok := table[slip.typed]; ok {
			return fields.Fault(slip.typed, "unknown key; that list's is "+slip.meant)
		}
	}
	if err := fields.Assign(&changed, table); err != nil {
		return err
	}
	*d = changed
	return nil
}

// takeList removes a list of tables from table and converts its items. Without one it copies old.
func takeList[T any](table Values, key string, old []T, convert func(Values) (T, error)) ([]T, error) {
	tree, ok := table[key]
	if !ok {
		return slices.Clone(old), nil
	}
	delete(table, key)
	var tables []Values
	if err := fields.Assign(&tables, tree); err != nil {
		return nil, fields.Under(key, err)
	}
	var items []T
	for i, itemTable := range tables {
		item, err := convert(itemTable)
		if err != nil {
			return nil, fields.Under(fields.Index(key, i), err)
		}
		items = append(items, item)
	}
	return items, nil
}

func abilityFrom(table Values) (Ability, error) {
	name, _ := table["type"].(string)
	k, err := kindNamed(name)
	if err != nil {
		return nil, fields.Under("type", err)
	}
	delete(table, "type")
	a := k.create()
	if err := fields.Assign(a, table); err != nil {
		return nil, err
	}
	a.lifecycle().Name = nameOf(a)
	return a, nil
}

func shallowCopy(a Ability) Ability {
	original := reflect.ValueOf(a).Elem()
	clone := reflect.New(original.Type())
	clone.Elem().Set(original)
	return clone.Interface().(Ability)
}

// Values returns every setting, in the form that [CharacterDef.Set] takes.
func (d CharacterDef) Values() (Values, error) {
	table, err := fields.Table(&d)
	if err != nil {
		return nil, err
	}
	if table[abilitiesKey], err = listOf(abilitiesKey, d.Abilities, abilityValues); err != nil {
		return nil, err
	}
	table[presetsKey], err = listOf(presetsKey, d.Presets, Preset.values)
	return table, err
}

func listOf[T any](key string, items []T, convert func(T) (Values, error)) (_ []any, err error) {
	list := make([]any, len(items))
	for i, item := range items {
		if list[i], err = convert(item); err != nil {
			return nil, fields.Under(fields.Index(key, i), err)
		}
	}
	return list, nil
}

func abilityValues(a Ability) (Values, error) {
	k, err := kindOf(a)
	if err != nil {
		return nil, err
	}
	table, err := fields.Table(a)
	if err != nil {
		return nil, err
	}
	table["type"], table["name"] = k.name, nameOf(a)
	return table, nil
}
