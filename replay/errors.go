package replay

import "strconv"

// This package is built into wasm, where fmt would cost too much.

// explained is an error with words before and after it.
type explained struct {
	before string
	err    error
	after  string
}

func (e explained) Error() string { return e.before + e.err.Error() + e.after }
func (e explained) Unwrap() error { return e.err }

func decimal[T ~uint8 | ~uint32 | ~int | ~int64](n T) string { return strconv.FormatInt(int64(n), 10) }
