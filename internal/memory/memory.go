// Package memory gives the processor and the system hints about memory. None of them changes a value.
package memory

import "unsafe"

// Scattered is make for a list that is read at random. Where the system has huge
// pages it asks for them, since a read from a large list costs less there.
func Scattered[T any](length, capacity int) []T {
	list := make([]T, length, capacity)
	adviseHugePages(unsafe.Pointer(unsafe.SliceData(list)), uintptr(capacity)*unsafe.Sizeof(list[0]))
	return list
}

// PrefetchEach is [PrefetchLine] for the items of a list at some indices, each times a sign.
func PrefetchEach[T any, I ~int32](list []T, sign int, indices []I) {
	prefetchEach(unsafe.Pointer(unsafe.SliceData(list)), sign*int(unsafe.Sizeof(list[0])), unsafe.Pointer(unsafe.SliceData(indices)), len(indices))
}
