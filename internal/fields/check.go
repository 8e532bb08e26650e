package fields

import (
	"encoding"
	"errors"
	"reflect"
	"slices"
	"strconv"
)

// CheckType names a field of a type of settings, at any depth, that a tree would
// lose or leave unchecked. The package at the path exempt may have unexported fields.
func CheckType(t reflect.Type, exempt string) error {
	return (&typeCheck{exempt: exempt}).visit(t)
}

type typeCheck struct {
	exempt string
	seen   []reflect.Type
}

func (c *typeCheck) visit(t reflect.Type) error {
	if slices.Contains(c.seen, t) {
		return nil
	}
	c.seen = append(c.seen, t)
	if _, isText := reflect.TypeAssert[encoding.TextUnmarshaler](reflect.New(t)); isText {
		return nil
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return c.visit(t.Elem())
	case reflect.Struct:
		return c.visitStruct(t)
	}
	return nil
}

func (c *typeCheck) visitStruct(t reflect.Type) error {
	for _, f := range reflect.VisibleFields(t) {
		if !f.IsExported() && f.PkgPath != c.exempt || f.Anonymous && f.Type.Kind() == reflect.Pointer {
			return errors.New("field " + f.Name + " would be lost from snapshots; export settings, and keep state in an amble.Memory")
		}
	}
	members := membersOf(t)
	for i, m := range members {
		f := t.FieldByIndex(m.index)
		if _, taken := find(members[:i], m.key); taken {
			return errors.New("field " + f.Name + " has the key " + strconv.Quote(m.key) + ", which is taken")
		}
		if tag := f.Tag.Get("range"); tag != "" && !(m.bounds.low < m.bounds.high) {
			return errors.New("field " + f.Name + " has the range " + strconv.Quote(tag) + `; want the least and the greatest, such as "0 90"`)
		}
		if err := c.visit(f.Type); err != nil {
			return Under(m.key, err)
		}
	}
	return nil
}
