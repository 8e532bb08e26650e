//go:build !amd64 || purego

package memory

import "unsafe"

// Prefetch does nothing on this processor.
func Prefetch(_, _ unsafe.Pointer) {}
