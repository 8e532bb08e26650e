//go:build !amd64 || purego

package collide

import (
	"unsafe"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/memory"
)

func (t *Tree) walk(z *zone, queue, slots []uint32) int { return t.search(z, queue, slots) }

func (t *Tree) load(triangles []Triangle, slots []uint32, frame *Frame, owner int32) {
	t.loadNarrow(triangles, slots, frame, owner)
}

func (c *Cache) add(triangles []Triangle, firstTag uint32) { c.addNarrow(triangles, firstTag) }

const wide = false

func siftWide(*Finder) int { return Outside }

func nearestOnEdgesWide(*Triangle, geom.Vec3, float64) (point geom.Vec3, squared float64) { return }

type storage struct{ narrow narrowCache }

func newStorage(room int32) storage { return storage{newNarrowCache(room)} }

func (c *Cache) bound(i uint32) (toward geom.Vec3, offset float64) { return c.boundNarrow(i) }

// Prefetch reads the last cache with some bytes before it, and the triangles of the third. The processor then waits
// for all at once, where it would have waited for one after another. No other thread may be using them.
func Prefetch(_, _, third, last *Cache, before uintptr) {
	const head = unsafe.Offsetof(last.frame) + unsafe.Offsetof(last.frame.x)
	count := uintptr(max(third.count, 0))
	memory.Keep(memory.Read(unsafe.Add(unsafe.Pointer(last), -before), before+head) |
		memory.Read(unsafe.Pointer(unsafe.SliceData(third.narrow.boxes)), count*(unsafe.Sizeof(boxes{})/blockSize)) |
		memory.Read(unsafe.Pointer(unsafe.SliceData(third.narrow.entries)), count*unsafe.Sizeof(entry{})))
}
