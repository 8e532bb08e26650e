package anim

import (
	"errors"
	"strconv"
)

// This package is built into wasm, where fmt would cost too much.

// indexed names an entry of a list, as in points[2].
func indexed(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }

// within puts a named place before an error.
func within(kind, name string, err error) error {
	return errors.New(kind + " " + strconv.Quote(name) + ": " + err.Error())
}

func errUnknown(kind, name string) error {
	return errors.New("there is no " + kind + " named " + strconv.Quote(name))
}

func errCount(what string, got, want int) error {
	return errors.New(what + " has " + strconv.Itoa(got) + " entries, want " + strconv.Itoa(want))
}

// sized returns a slice of n entries, reusing buffer if it has room.
func sized[T any](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, n)
	}
	return buffer[:n]
}
