package fields

import (
	"encoding"
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/amble/amble/level"
)

// Assign sets the fields of *target that a tree names and leaves the others. A
// list replaces a slice whole and never writes into it. A nil pointer gets a
// value of its own, and a field of type any takes the tree as it is.
func Assign(target, tree any) error {
	return assign(reflect.ValueOf(target).Elem(), tree, defaultBounds)
}

// Check names the first field of a struct that is out of range.
func Check(source any) error {
	tree, err := Table(source)
	if err != nil {
		return err
	}
	return Assign(reflect.New(reflect.TypeOf(source)).Interface(), tree)
}

// Keys returns a table's keys in order.
func Keys(table map[string]any) []string { return slices.Sorted(maps.Keys(table)) }

// AsTable returns tree if it is a table.
func AsTable(tree any) (map[string]any, error) { return as[map[string]any](tree, "a table") }

// AsList returns tree if it is a list.
func AsList(tree any) ([]any, error) { return as[[]any](tree, "a list") }

func as[T any](tree any, want string) (T, error) {
	value, ok := tree.(T)
	if !ok {
		return value, mismatch(tree, want)
	}
	return value, nil
}

func mismatch(tree any, want string) error {
	got := "something else"
	switch tree := tree.(type) {
	case bool, int64, float64, string:
		got = Text(tree)
	case nil:
		got = "null"
	case []any:
		got = "a list of " + strconv.Itoa(len(tree))
	case map[string]any:
		got = "a table"
	}
	return errors.New("is " + got + "; want " + want)
}

func assign(v reflect.Value, tree any, limit bounds) error {
	if packed, ok := reflect.TypeAssert[Unpacker](v.Addr()); ok {
		data, err := as[string](tree, "bytes")
		if err != nil {
			return err
		}
		return packed.UnpackField([]byte(data))
	}
	if named, ok := reflect.TypeAssert[encoding.TextUnmarshaler](v.Addr()); ok {
		text, err := as[string](tree, "a name")
		if err != nil {
			return err
		}
		return named.UnmarshalText([]byte(text))
	}
	switch kind := v.Kind(); {
	case v.Type() == layersType:
		return assignLayers(v, tree)
	case kind == reflect.Bool:
		flag, err := as[bool](tree, "true or false")
		v.SetBool(flag)
		return err
	case kind == reflect.String:
		text, err := as[string](tree, "text")
		v.SetString(text)
		return err
	case v.CanInt() || v.CanUint() || v.CanFloat():
		return assignNumber(v, tree, limit)
	case kind == reflect.Slice:
		list, err := AsList(tree)
		if err != nil {
			return err
		}
		v.SetZero()
		v.Grow(len(list))
		v.SetLen(len(list))
		return assignItems(len(list), v.Index, tree, limit)
	case kind == reflect.Array:
		return assignItems(v.Len(), v.Index, tree, limit)
	case isTuple(v.Type()):
		return assignItems(v.NumField(), v.Field, tree, limit)
	case kind == reflect.Struct:
		return assignStruct(v, tree)
	case kind == reflect.Pointer:
		own := reflect.New(v.Type().Elem())
		if !v.IsNil() {
			own.Elem().Set(v.Elem())
		}
		v.Set(own)
		return assign(own.Elem(), tree, limit)
	case tree != nil && reflect.TypeOf(tree).AssignableTo(v.Type()):
		v.Set(reflect.ValueOf(tree))
		return nil
	}
	return mismatch(tree, "a "+v.Type().String())
}

func assignLayers(v reflect.Value, tree any) error {
	var list []level.Layer
	if err := assign(reflect.ValueOf(&list).Elem(), tree, bounds{0, layerCount - 1}); err != nil {
		return err
	}
	var set uint64
	for _, layer := range list {
		set |= 1 << layer
	}
	v.SetUint(set)
	return nil
}

func assignNumber(v reflect.Value, tree any, limit bounds) error {
	x, ok := tree.(float64)
	if whole, isWhole := tree.(int64); isWhole {
		x, ok = float64(whole), true
	}
	if !ok {
		return mismatch(tree, "a number")
	}
	if !v.CanFloat() {
		limit = limit.within(v.Type())
	}
	switch {
	case !(x >= limit.low && x <= limit.high):
		return mismatch(tree, Number(limit.low)+" to "+Number(limit.high))
	case v.CanFloat():
		v.SetFloat(x)
	case x != math.Trunc(x):
		return mismatch(tree, "a whole number")
	case v.CanInt():
		v.SetInt(int64(x))
	default:
		v.SetUint(uint64(x))
	}
	return nil
}

// within narrows b to what an integer type holds on every platform, and a float64 holds exactly.
func (b bounds) within(t reflect.Type) bounds {
	bits := min(t.Bits(), 53)
	if t.Kind() == reflect.Int || t.Kind() == reflect.Uint {
		bits = 32
	}
	low, high := 0.0, math.Ldexp(1, bits)-1
	if t.Kind() <= reflect.Int64 {
		low, high = -math.Ldexp(1, bits-1), math.Ldexp(1, bits-1)-1
	}
	return bounds{math.Max(b.low, low), math.Min(b.high, high)}
}

func assignItems(n int, item func(int) reflect.Value, tree any, limit bounds) error {
	list, ok := tree.([]any)
	if !ok || len(list) != n {
		return mismatch(tree, "a list of "+strconv.Itoa(n))
	}
	for i, value := range list {
		if err := assign(item(i), value, limit); err != nil {
			return Under(Index("", i), err)
		}
	}
	return nil
}

func assignStruct(v reflect.Value, tree any) error {
	table, err := AsTable(tree)
	if err != nil {
		return err
	}
	members := membersOf(v.Type())
	for _, key := range Keys(table) {
		m, ok := find(members, key)
		if !ok {
			return unknownKey(key, members)
		}
		if m.bounds == (bounds{}) {
			m.bounds = defaultBounds
		}
		if err := assign(v.FieldByIndex(m.index), table[key], m.bounds); err != nil {
			return Under(key, err)
		}
	}
	return nil
}
