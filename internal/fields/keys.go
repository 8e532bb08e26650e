// Package fields reflects on plain structs so that nobody writes serialisation.
//
// Configuration becomes a tree of bool, int64, float64, string, []any and
// map[string]any, which is what files, presets and the browser speak. State
// gets a [Layout]: its numbers by name and offset.
//
// A field's key is its name in snake_case unless a `key` tag gives another, or
// "-" for none. A `range` tag, such as "0 90", bounds every number in the field.
//
//amble:simulation
package fields

import (
	"errors"
	"reflect"
	"strconv"
	"strings"
	"sync"
)

// member is a struct field that has a key.
type member struct {
	key    string
	index  []int
	bounds bounds
}

// bounds are the least and greatest number allowed.
type bounds struct{ low, high float64 }

// defaultBounds keep products of two settings far from overflow.
var defaultBounds = bounds{-1e12, 1e12}

var (
	membersMutex  sync.Mutex
	membersByType = map[reflect.Type][]member{}
)

// membersOf lists a struct's exported fields, with those of embedded structs among them.
func membersOf(t reflect.Type) []member {
	membersMutex.Lock()
	defer membersMutex.Unlock()
	if known, ok := membersByType[t]; ok {
		return known
	}
	var members []member
	for _, f := range reflect.VisibleFields(t) {
		key := f.Tag.Get("key")
		if !f.IsExported() || key == "-" || f.Anonymous && f.Type.Kind() == reflect.Struct {
			continue
		}
		if key == "" {
			key = snakeCase(f.Name)
		}
		members = append(members, member{key, f.Index, parseBounds(f.Tag.Get("range"))})
	}
	membersByType[t] = members
	return members
}

func parseBounds(tag string) bounds {
	lowText, highText, _ := strings.Cut(tag, " ")
	low, lowErr := strconv.ParseFloat(lowText, 64)
	high, highErr := strconv.ParseFloat(highText, 64)
	if lowErr != nil || highErr != nil {
		return bounds{}
	}
	return bounds{low, high}
}

// Has reports whether the struct that target points to has a key.
func Has(target any, key string) bool {
	_, ok := find(membersOf(reflect.TypeOf(target).Elem()), key)
	return ok
}

// Take moves out of a table, into another, the keys of the struct that target points to.
func Take(table map[string]any, target any) map[string]any {
	taken := map[string]any{}
	for _, key := range Keys(table) {
		if Has(target, key) {
			taken[key] = table[key]
			delete(table, key)
		}
	}
	return taken
}

func find(members []member, key string) (member, bool) {
	for _, m := range members {
		if m.key == key {
			return m, true
		}
	}
	return member{}, false
}

func snakeCase(name string) string {
	var key []byte
	afterLower := false
	for _, letter := range []byte(name) {
		upper := 'A' <= letter && letter <= 'Z'
		if upper {
			if letter += 'a' - 'A'; afterLower {
				key = append(key, '_')
			}
		}
		key, afterLower = append(key, letter), !upper
	}
	return string(key)
}

// Error is a fault at a place in a tree.
type Error struct {
	Path  string // such as "ability[0].restriction"
	Cause error
}

func (e *Error) Error() string { return e.Path + ": " + e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// Fault returns an error about the value of a key.
func Fault(key, cause string) error { return &Error{key, errors.New(cause)} }

// Under returns err with a key put in front of its path. It keeps nil.
func Under(key string, err error) error {
	inner, hasPath := err.(*Error) //nolint:errorlint // a wrapped error keeps its wrapper's words
	switch {
	case err == nil:
		return nil
	case !hasPath:
		return &Error{key, err}
	case strings.HasPrefix(inner.Path, "["):
		return &Error{key + inner.Path, inner.Cause}
	}
	return &Error{key + "." + inner.Path, inner.Cause}
}

// Index returns the path of an item in the list under key.
func Index(key string, i int) string { return key + "[" + strconv.Itoa(i) + "]" }

// Number formats x for a message.
func Number(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// unknownKey suggests the key with the most letters in common at its two ends.
func unknownKey(key string, members []member) error {
	cause, best := "unknown key", len(key)*2/3
	for _, m := range members {
		shortest, front, back := min(len(key), len(m.key)), 0, 0
		for front < shortest && key[front] == m.key[front] {
			front++
		}
		for front+back < shortest && key[len(key)-1-back] == m.key[len(m.key)-1-back] {
			back++
		}
		if front+back > best {
			cause, best = "unknown key; did you mean "+m.key+"?", front+back
		}
	}
	quoted := strconv.Quote(key)
	return Fault(quoted[1:len(quoted)-1], cause)
}

// TooMany returns the error for a count that is past its limit.
func TooMany(what string, n, limit int) error {
	return errors.New("there are " + strconv.Itoa(n) + " " + what + "; the limit is " + strconv.Itoa(limit))
}
