//go:build !purego

package memory

import "unsafe"

// PrefetchReads reports whether a prefetch is a real read, which must keep off what other threads may be writing.
const PrefetchReads = false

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
