// Package faulty declares calls that cannot be carried.
package faulty

func Bare() {}

// Sized takes an int.
func Sized(size int) {}

// Pair returns two values.
func Pair() (a, b float64) { return }

// Reserved takes a name that C has.
func Reserved(short bool) {}

// Nest holds a list.
type Nest struct{ Eggs []float64 }

// Nested returns a record with a list.
func Nested() Nest { return Nest{} }

// Perhaps returns text that may be missing.
func Perhaps() (string, bool) { return "", false }
