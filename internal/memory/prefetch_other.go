//go:build !amd64 || purego

package memory

import "unsafe"

// PrefetchReads reports whether a prefetch is a real read, which must keep off what other threads may be writing.
const PrefetchReads = true

// Prefetch reads 320 bytes at long and 128 at short, so that the processor waits for all of them at once.
func Prefetch(long, short unsafe.Pointer) {
	a, b := (*[320]byte)(long), (*[128]byte)(short)
	Keep(a[0] | a[64] | a[128] | a[192] | a[256] | a[319] | b[0] | b[64] | b[127])
}

// Read reads a byte in every 64 of some memory, for [Keep].
func Read(start unsafe.Pointer, size uintptr) (read byte) {
	for at := uintptr(0); at < size; at += 64 {
		read |= *(*byte)(unsafe.Add(start, at))
	}
	return read
}

// Keep stops the compiler from dropping the reads that have led to a value.
//
//go:noinline
func Keep(byte) {}

// PrefetchLine does nothing on this processor.
func PrefetchLine(unsafe.Pointer) {}

func prefetchEach(unsafe.Pointer, int, unsafe.Pointer, int) {}
