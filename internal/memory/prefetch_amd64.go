//go:build !purego

package memory

import "unsafe"

// Prefetch has the processor start to fetch 384 bytes at long and 128 at short. It cannot fault on either.
//
//go:noescape
func Prefetch(long, short unsafe.Pointer)
