//go:build !amd64 || purego

package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

const sieveSize = 64

// sieve holds some triangles of a tree, and rules out those whose boxes are out of reach.
type sieve struct {
	count  int
	origin geom.Vec3 // near them
	slots  [sieveSize]uint32
	boxes  [sieveSize]struct{ center, half [3]float32 } // from the origin
}

func canSieve(*Frame) bool    { return true }
func givesBounds(*Frame) bool { return false }

// fill takes as many slots as fit.
func (s *sieve) fill(t *Tree, slots []uint32, origin geom.Vec3) {
	const slop = 1e-6 // more than the share of a number that float32 loses
	s.origin, s.count = origin, copy(s.slots[:], slots)
	for i, slot := range s.slots[:s.count] {
		box := t.grid.box(t.boxes[slot])
		center, half := box.Center().Sub(origin), box.Size().Scale(0.5)
		half = half.AddScaled(half.Add(Abs(center)), slop)
		b := &s.boxes[i]
		b.center[0], b.center[1], b.center[2] = float32(center.X), float32(center.Y), float32(center.Z)
		b.half[0], b.half[1], b.half[2] = float32(half.X), float32(half.Y), float32(half.Z)
	}
}

// sift appends to a finder's Near those that may be within its reach.
func (s *sieve) sift(f *Finder, t *Tree, frame *Frame) {
	at, core, limit := f.middle.Sub(s.origin), f.half.Sub(cube(f.Reach)), float64(4*f.Reach*f.Reach)
	kept, n := &f.sieve.slots, uint(0)
	for i := range s.boxes[:s.count] {
		b := &s.boxes[i]
		gap := geom.Vec3{
			X: math.Abs(float64(b.center[0])-at.X) - float64(b.half[0]) - core.X,
			Y: math.Abs(float64(b.center[1])-at.Y) - float64(b.half[1]) - core.Y,
			Z: math.Abs(float64(b.center[2])-at.Z) - float64(b.half[2]) - core.Z,
		}
		twice := gap.Add(Abs(gap)) // 0 along an axis with no gap
		kept[n%sieveSize] = s.slots[i]
		n += uint(negative(twice.Dot(twice) - limit))
	}
	if n > 0 {
		f.load(t, frame, kept[:n])
	}
}

// walk is the quickest [Tree.search] that the processor has.
func (t *Tree) walk(z *zone, queue, slots []uint32) int { return t.search(z, queue, slots) }

// PrefetchSieve does nothing on this processor.
func PrefetchSieve(*Cache) {}

// PrefetchTriangles does nothing on this processor.
func PrefetchTriangles(_ *Tree, _, _ *Cache) {}
