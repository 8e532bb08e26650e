package collide

import (
	"math"
	"slices"

	"github.com/amble/amble/geom"
)

// Finder is the workspace of searches for the triangles near a capsule.
// The caller fills the exported fields, and empties Near for a new list.
type Finder struct {
	Base    geom.Vec3 // where the capsule's axis starts, in the frame
	Length  float64   // by which it rises from there
	Rise    float64   // by which the capsule may go up or down
	Reach   float64   // from the axis
	Ignored uint32    // a bit for each layer
	Owner   int32     // for [Triangle.Owner]
	Near    []Triangle

	middle, half geom.Vec3 // of the box in the tree that holds all within reach
	slots, queue []uint32
	cells        []uint32 // slots of heightfields
	sieve        sieve
}

// Find appends to Near the triangles within reach, as seen from a frame, in an order that the tree alone decides.
//
// Some that are farther may be among them. Which ones depends on the cache (it may
// be nil) and on the processor, so no result may rest on their presence.
func (f *Finder) Find(shape *Shape, frame *Frame, cache *Cache) {
	t := &shape.Tree
	half := float64(f.Length * 0.5)
	middle := geom.Vec3{X: f.Base.X, Y: f.Base.Y + half, Z: f.Base.Z}
	if frame.turned {
		f.middle, f.half = frame.turnBack(middle).Add(frame.Origin), Abs(frame.y.Scale(half+f.Rise)).Add(cube(f.Reach))
	} else {
		f.middle, f.half = middle.Add(frame.Origin), geom.Vec3{X: f.Reach, Y: half + f.Rise + f.Reach, Z: f.Reach}
	}
	if shape.terrain != nil {
		f.cells = shape.fieldSlots(f.cells[:0], geom.Box{Min: f.middle.Sub(f.half), Max: f.middle.Add(f.half)})
		f.Near = shape.Load(f.Near, f.cells, frame, f.Ignored, f.Owner)
	}
	if cache == nil || !canSieve(frame) {
		f.findAfresh(t, frame)
		return
	}
	if !cache.suits(f, t) {
		cache.refill(f, t)
	}
	if cache.crowded {
		f.findAfresh(t, frame)
	} else if cache.sieve.count > 0 {
		cache.sieve.sift(f, t, frame)
	}
}

func (f *Finder) findAfresh(t *Tree, frame *Frame) {
	z := t.grid.zone(f.middle, f.half, f.Reach)
	slots, _ := f.search(t, &z, math.MaxInt)
	if !givesBounds(frame) { // then a sieve knows no more than the search
		f.load(t, frame, slots)
		return
	}
	for ; len(slots) > 0; slots = slots[f.sieve.count:] {
		f.sieve.fill(t, slots, f.middle)
		f.sieve.sift(f, t, frame)
	}
}

func (f *Finder) load(t *Tree, frame *Frame, slots []uint32) {
	const many = 24 // triangles that are near one capsule only if they are small
	first := len(f.Near)
	f.reserve(len(slots))
	f.Near = t.Load(f.Near, slots, frame, f.Ignored, f.Owner)
	for i := first; len(slots) >= many && i < len(f.Near); i++ {
		f.Near[i].guessBound(f.Base, f.Length)
	}
}

func (f *Finder) reserve(count int) {
	if cap(f.Near)-len(f.Near) < count {
		f.grow(count)
	}
}

// grow stays out of line, so that reserve is inlined.
//
//go:noinline
func (f *Finder) grow(count int) {
	const roomy = 1024 // so that ordinary levels never make a later search allocate
	f.Near = slices.Grow(f.Near, max(count, roomy))
}

func cube(half float64) geom.Vec3 { return geom.Vec3{X: half, Y: half, Z: half} }
