package fields

import (
	"encoding"
	"errors"
	"reflect"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// MaxDepth is the deepest nesting of a tree.
const MaxDepth = 32

var (
	errTooDeep = errors.New("nests too deeply")
	layersType = reflect.TypeFor[level.Layers]()
)

const layerCount = 32

// Packer is a field that has a binary form of its own, which a tree holds as text.
// A pointer to it must be an [Unpacker].
type Packer interface{ PackField() []byte }

// Unpacker reads what a [Packer] wrote.
type Unpacker interface{ UnpackField(data []byte) error }

// isTuple reports whether a struct is written as a list, such as [x, y, z].
func isTuple(t reflect.Type) bool {
	return t == reflect.TypeFor[geom.Vec3]() || t == reflect.TypeFor[geom.Vec2]() ||
		t == reflect.TypeFor[geom.Quat]() || t == reflect.TypeFor[geom.Box]()
}

// Table returns a struct, a pointer to one or a map as a tree that shares nothing with it.
func Table(source any) (map[string]any, error) {
	tree, err := extract(reflect.ValueOf(source), 0)
	if err != nil {
		return nil, err
	}
	return AsTable(tree)
}

func extract(v reflect.Value, depth int) (any, error) {
	if depth > MaxDepth {
		return nil, errTooDeep
	}
	if v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		return extract(v.Elem(), depth+1)
	}
	if !v.IsValid() {
		return nil, errors.New("is nil")
	}
	if v.Type() == layersType {
		return extractLayers(level.Layers(v.Uint())), nil
	}
	if packer, ok := reflect.TypeAssert[Packer](v); ok {
		return string(packer.PackField()), nil
	}
	if named, ok := reflect.TypeAssert[encoding.TextMarshaler](v); ok {
		text, err := named.MarshalText()
		return string(text), err
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return v.Bool(), nil
	case kind == reflect.String:
		return v.String(), nil
	case v.CanInt():
		return v.Int(), nil
	case v.CanUint():
		return int64(v.Uint()), nil
	case v.CanFloat():
		return v.Float(), nil
	case kind == reflect.Slice || kind == reflect.Array:
		return extractList(v.Len(), v.Index, depth)
	case isTuple(v.Type()):
		return extractList(v.NumField(), v.Field, depth)
	case kind == reflect.Struct:
		return extractStruct(v, depth)
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return extractMap(v, depth)
	}
	return nil, errors.New("a " + v.Type().String() + " cannot be stored")
}

func extractLayers(layers level.Layers) []any {
	list := []any{}
	for layer := range level.Layer(layerCount) {
		if layers.Has(layer) {
			list = append(list, int64(layer))
		}
	}
	return list
}

func extractList(n int, item func(int) reflect.Value, depth int) (_ any, err error) {
	list := make([]any, n)
	for i := range list {
		if list[i], err = extract(item(i), depth+1); err != nil {
			return nil, Under(Index("", i), err)
		}
	}
	return list, nil
}

func extractStruct(v reflect.Value, depth int) (_ any, err error) {
	members := membersOf(v.Type())
	table := make(map[string]any, len(members))
	for _, m := range members {
		if table[m.key], err = extract(v.FieldByIndex(m.index), depth+1); err != nil {
			return nil, Under(m.key, err)
		}
	}
	return table, nil
}

func extractMap(v reflect.Value, depth int) (_ any, err error) {
	table := make(map[string]any, v.Len())
	for _, key := range v.MapKeys() { //amble:ignore it only fills another map
		table[key.String()] = v.MapIndex(key).Interface()
	}
	for _, key := range Keys(table) { // in order, so that the same error comes first
		if table[key], err = extract(reflect.ValueOf(table[key]), depth+1); err != nil {
			return nil, Under(key, err)
		}
	}
	return table, nil
}
