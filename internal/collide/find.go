package collide

import (
	"math"
	"slices"

	"github.com/amble/amble/geom"
)

// Probe is the places within reach of an upright axis on a straight move.
type Probe struct {
	Base   geom.Vec3 // of the axis, at the start
	Travel geom.Vec3
	Length float64 // of the axis
	Reach  float64
	// Give spares the triangles whose plane the probe does not close on, and cuts by less than this.
	Give float64
	Kind ProbeKind
}

// ProbeKind tells a cache what to learn from a probe.
type ProbeKind uint8

// The kinds.
const (
	Glance ProbeKind = iota // nothing; and it wants only what the cache has at hand
	Ray                     // nothing
	Around                  // bounds: it is round the capsule
	Stride                  // those, and where the capsule is going
)

func (p *Probe) middle() geom.Vec3 {
	return p.Base.AddScaled(geom.Vec3{X: p.Travel.X, Y: p.Travel.Y + p.Length, Z: p.Travel.Z}, 0.5)
}

// extent returns how far the axis gets from the middle.
func (p *Probe) extent() geom.Vec3 {
	return geom.Vec3{X: math.Abs(p.Travel.X), Y: math.Abs(p.Travel.Y) + p.Length, Z: math.Abs(p.Travel.Z)}.Scale(0.5)
}

// Bounds returns the box of the world that holds a probe of a frame.
func (p *Probe) Bounds(frame *Frame) geom.Box { return frame.BoxOut(p.middle(), p.extent(), p.Reach) }

// Finder is one thread's workspace for finding the triangles that a probe may touch.
// The caller fills the exported fields, and empties Near for a new list.
//
// Triangles come in an order that their shapes alone decide. Some that are out of reach may be
// among them. Which ones depends on the cache and the processor, so no result may rest on their presence.
type Finder struct {
	Probe
	Ignored uint32 // a bit for each layer
	Near    []Triangle
	Lean    bool // its lists start short, and may grow in ordinary levels too

	slots, queue []uint32

	frame         *Frame // that probes of the cache in use are in
	cache         *Cache
	shift         geom.Vec3 // from the cache's origin to the frame's
	detour        detour
	tags, entries []uint32 // of the triangles that it last picked

	sieve sieve // the last probe, where there is no assembly
}

// detour is what keeps a finder from sifting the quickest way.
type detour uint8

const (
	leaning detour = 1 << iota // the axes of the frame and the cache differ
	paused
)

// Sweep is [Sweep.Against] Near, with the help of what the cache knows.
func (f *Finder) Sweep(s *Sweep) *Triangle { return s.against(f.Near, f) }

// Search appends to Near the triangles of a shape, as seen from a frame, that the probe may touch.
func (f *Finder) Search(shape *Shape, frame *Frame, owner int32) {
	f.Load(shape, f.slotsNear(shape, frame, f.middle(), f.extent(), f.Reach), frame, owner)
}

// slotsNear returns the slots within a radius of a box of the frame. They are valid until the next call.
func (f *Finder) slotsNear(shape *Shape, frame *Frame, center, half geom.Vec3, radius float64) []uint32 {
	center, half = frame.Origin.Add(frame.Out(center)), frame.extentOut(half)
	z := shape.grid.zone(center, half, radius)
	slots := f.search(&shape.Tree, &z)
	if shape.terrain != nil {
		half = half.Add(cube(radius))
		slots = shape.fieldSlots(slots, geom.Box{Min: center.Sub(half), Max: center.Add(half)})
		if cap(slots) > cap(f.slots) {
			f.makeLists(cap(slots))
		}
	}
	return slots
}

// Load appends to Near the triangles in some slots.
func (f *Finder) Load(shape *Shape, slots []uint32, frame *Frame, owner int32) {
	if cap(f.Near)-len(f.Near) < len(slots) {
		const roomy = 1024 // so that ordinary levels never make a later search allocate
		f.Near = slices.Grow(f.Near, max(len(slots), f.share(roomy)))
	}
	f.Near = shape.Load(f.Near, slots, frame, f.Ignored, owner)
}

func (f *Finder) share(room int) int {
	if f.Lean {
		return room / 16
	}
	return room
}

// LoadPicked is Load for a run of the triangles that were last picked, which starts at first.
func (f *Finder) LoadPicked(shape *Shape, slots []uint32, first int, frame *Frame, owner int32) {
	near := len(f.Near)
	if end := near + len(slots); shape.terrain == nil && end <= cap(f.Near) { // the cache has left out ignored layers already
		f.Near = f.Near[:end]
		shape.load(f.Near[near:], slots, frame, owner)
	} else {
		f.Load(shape, slots, frame, owner)
	}
	if f.detour == 0 {
		loaded := f.Near[near:]
		for i, entry := range f.entries[first:][:len(loaded)] {
			loaded[i].entry = entry + 1
		}
	}
}

// Count returns about how many triangles of a shape are within a distance of a frame's origin, along each axis.
func (f *Finder) Count(shape *Shape, frame *Frame, half geom.Vec3) int {
	return len(f.slotsNear(shape, frame, geom.Vec3{}, half, 0))
}

func cube(half float64) geom.Vec3 { return geom.Vec3{X: half, Y: half, Z: half} }
