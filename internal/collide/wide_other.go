//go:build !amd64 || purego

package collide

import "github.com/amble/amble/geom"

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

// Prefetch does nothing on this processor.
func Prefetch(_, _, _, _ *Cache, _ uintptr) {}
