//go:build !amd64 || purego

package memory

import "unsafe"

// CanPrefetch reports whether prefetching does anything.
const CanPrefetch = false

// Prefetch does nothing on this processor.
func Prefetch(_, _ unsafe.Pointer) {}

// PrefetchLine does nothing on this processor.
func PrefetchLine(unsafe.Pointer) {}

func prefetchEach(unsafe.Pointer, int, unsafe.Pointer, int) {}
