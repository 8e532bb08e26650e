package amble

import (
	"reflect"
	"testing"
)

// A name that came from a Go identifier would change with it, and the stored value be refused.
func TestStoredNamesArePinned(t *testing.T) {
	stored := []any{State{}, timers{}, AirMoves{}, drivenPlatform{}, CharacterDef{}, Preset{}, Settings{}, Event{}}
	for _, kind := range sceneryKinds {
		stored = append(stored, kind.defaults())
	}
	var visit func(typ reflect.Type, all bool)
	visit = func(typ reflect.Type, all bool) {
		switch typ.Kind() {
		case reflect.Pointer, reflect.Array, reflect.Slice:
			visit(typ.Elem(), all)
		case reflect.Struct:
			for f := range typ.Fields() {
				key := f.Tag.Get("key")
				if typ.PkgPath() != reflect.TypeFor[State]().PkgPath() || key == "-" || !all && !f.IsExported() {
					continue
				}
				if key == "" && !f.Anonymous {
					t.Errorf("%v.%s needs a key tag", typ, f.Name)
				}
				visit(f.Type, all)
			}
		}
	}
	for i, value := range stored {
		const states = 4 // in which unexported fields are stored too
		visit(reflect.TypeOf(value), i < states)
	}
	for _, kind := range commandKinds {
		visit(kind.typ, false)
	}
}

// One that lacks a method would be saved and sent, but no character would find it.
func TestEveryKindOfSceneryIsFiled(t *testing.T) {
	for _, kind := range sceneryKinds {
		switch kind.defaults().(type) {
		case volume, listed, *PlatformDef:
		default:
			t.Errorf("%s lacks a method of volume", kind.name)
		}
	}
}
