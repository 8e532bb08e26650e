//go:build !purego

package memory

import "unsafe"

// CanPrefetch reports whether prefetching does anything.
const CanPrefetch = true

// Prefetch has the processor start to fetch 384 bytes at long and 128 at short. It cannot fault on either.
//
//go:noescape
func Prefetch(long, short unsafe.Pointer)

// PrefetchLine is [Prefetch] for one cache line.
//
//go:noescape
func PrefetchLine(at unsafe.Pointer)

//go:noescape
func prefetchEach(list unsafe.Pointer, stride int, indices unsafe.Pointer, count int)
