package memory

import (
	"syscall"
	"unsafe"
)

func adviseHugePages(start unsafe.Pointer, size uintptr) {
	const page = 2 << 20
	if skip := -uintptr(start) % page; size >= skip+page {
		// A system that refuses leaves ordinary pages, which work as well.
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Add(start, skip)), (size-skip)/page*page), syscall.MADV_HUGEPAGE)
	}
}
