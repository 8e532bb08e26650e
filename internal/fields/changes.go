package fields

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Change says what has become of a stored field of state, and of all under it.
type Change struct {
	from, to string // to is empty if it is dropped
}

// ChangesOf reads the `renamed:"old=new"` and `dropped:"old"` tags of a type of state, at any
// depth. A tag lists any number, with spaces between, and its names are those within its own struct.
func ChangesOf(t reflect.Type) (changes []Change, err error) {
	switch t.Kind() {
	case reflect.Array:
		inner, err := ChangesOf(t.Elem())
		for i := 0; i < t.Len() && len(inner) > 0; i++ {
			changes = appendUnder(changes, Index("", i), inner)
		}
		return changes, err
	case reflect.Struct:
		layout, _ := LayoutOf(t)
		for i := range t.NumField() {
			f := t.Field(i)
			for _, pair := range strings.Fields(f.Tag.Get("renamed")) {
				from, to, _ := strings.Cut(pair, "=")
				if from == "" || !slices.ContainsFunc(layout, func(f Field) bool { return isUnder(f.Name, to) }) {
					return nil, errors.New("the renamed tag has " + strconv.Quote(pair) + `; want "old=new", with the key of a field for new`)
				}
				changes = append(changes, Change{from, to})
			}
			for _, name := range strings.Fields(f.Tag.Get("dropped")) {
				changes = append(changes, Change{from: name})
			}
			inner, err := ChangesOf(f.Type)
			if err != nil {
				return nil, err
			}
			changes = appendUnder(changes, stateKey(f), inner)
		}
	}
	return changes, nil
}

func appendUnder(dst []Change, path string, changes []Change) []Change {
	join := func(name string) string {
		switch {
		case name == "":
			return ""
		case name[0] == '[':
			return path + name
		}
		return path + "." + name
	}
	for _, c := range changes {
		dst = append(dst, Change{join(c.from), join(c.to)})
	}
	return dst
}

func isUnder(name, path string) bool {
	rest, ok := strings.CutPrefix(name, path)
	return ok && path != "" && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// currentName follows a stored name through the changes, outer ones first.
func currentName(name string, changes []Change) (_ string, kept bool) {
	for _, c := range changes {
		if !isUnder(name, c.from) {
			continue
		}
		if c.to == "" {
			return "", false
		}
		name = c.to + name[len(c.from):]
	}
	return name, true
}

// Migrate applies the same tags to a tree that was stored by an earlier version of a type.
func Migrate(tree any, t reflect.Type) {
	if list, ok := tree.([]any); ok && t.Kind() == reflect.Array {
		for _, item := range list {
			Migrate(item, t.Elem())
		}
	}
	table, ok := tree.(map[string]any)
	if !ok || t.Kind() != reflect.Struct {
		return
	}
	for _, f := range reflect.VisibleFields(t) {
		for _, pair := range strings.Fields(f.Tag.Get("renamed")) {
			from, to, _ := strings.Cut(pair, "=")
			if value := takeFrom(table, from); value != nil {
				putInto(table, to, value)
			}
		}
		for _, name := range strings.Fields(f.Tag.Get("dropped")) {
			takeFrom(table, name)
		}
	}
	for _, m := range membersOf(t) {
		Migrate(table[m.key], t.FieldByIndex(m.index).Type)
	}
}

func takeFrom(table map[string]any, path string) any {
	if key, rest, nested := strings.Cut(path, "."); nested {
		inner, _ := table[key].(map[string]any)
		return takeFrom(inner, rest)
	}
	value := table[path]
	delete(table, path)
	return value
}

func putInto(table map[string]any, path string, value any) {
	key, rest, nested := strings.Cut(path, ".")
	if nested {
		inner, ok := table[key].(map[string]any)
		if !ok {
			inner = map[string]any{}
		}
		putInto(inner, rest, value)
		value = inner
	}
	table[key] = value
}
