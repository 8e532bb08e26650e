package amble

// These do less than their like in package slices, and add several kilobytes less to the wasm build for each type.

// resized keeps the items that fit. Any new ones may be left from earlier use.
func resized[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	return append(s[:cap(s)], make([]T, n-cap(s))...)
}

func inserted[T any](s []T, i int, item T) []T {
	s = append(s, item)
	copy(s[i+1:], s[i:])
	s[i] = item
	return s
}

func removed[T any](s []T, i int) []T {
	copy(s[i:], s[i+1:])
	clear(s[len(s)-1:])
	return s[:len(s)-1]
}
