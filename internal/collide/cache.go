package collide

import "github.com/amble/amble/geom"

// Cache spares most walks of a tree to a capsule that moves a little at a time. For each triangle
// of a region it holds a tag, and rough copies of two planes that part it from the capsule: its
// own, and a bound that is renewed when it no longer does. The zero value has no room and no region.
type Cache struct {
	storage
	only        *Tree  // that has every triangle, in the slot that is its tag; or nil
	room, count int32  // of triangles; the count may be crowded
	soon        uint32 // a bit for each triangle that the next tick is likely to pick
	region
	frame Frame // has the capsule's axes, and the middle of the region for its origin

	// A usual tick reads none of these, nor the frame's axes.
	place  geom.Vec3 // of the probe that it was filled for
	thrift int32
}

// blockSize is how many triangles the assembly takes at a time.
const blockSize = 8

// region is the places within a radius of a box.
type region struct {
	core   geom.Vec3 // half the box's size
	radius float64
	size   float64 // from the middle to the farthest side
}

// crowded is the count of a cache whose region has too many triangles.
const crowded = -1

// Room returns how many triangles the cache can hold.
func (c *Cache) Room() int { return int(c.room) }

// MakeRoom empties the cache, and allocates room for some triangles.
func (c *Cache) MakeRoom(triangles int) {
	c.Clear()
	c.room = int32(triangles+blockSize-1) &^ (blockSize - 1)
	c.storage = newStorage(c.room)
}

// Clear empties the cache, for a scene that has changed.
func (c *Cache) Clear() { c.region, c.count = region{}, 0 }

// Overflow records that the region has more than the cache can keep.
func (c *Cache) Overflow() { c.count = crowded }

// Bounds returns the box of the world that holds the region.
func (c *Cache) Bounds() geom.Box { return c.frame.BoxOut(geom.Vec3{}, c.core, c.radius) }

// HasRegion reports whether the cache has been filled.
func (c *Cache) HasRegion() bool { return c.size > 0 }

// Frame returns the frame in which the cache takes triangles.
func (c *Cache) Frame() *Frame { return &c.frame }

// Use has the finder sift a cache for probes of a frame, until either moves.
func (f *Finder) Use(c *Cache, frame *Frame) {
	f.cache, f.frame, f.shift, f.detour, c.soon = c, frame, frame.Origin.Sub(c.frame.Origin), 0, 0
	if frame.turned || c.frame.turned || len(f.tags) < c.Room()+blockSize {
		f.adapt()
	}
}

func (f *Finder) adapt() {
	c, frame := f.cache, f.frame
	if room := c.Room() + blockSize; len(f.tags) < room {
		const roomy = 520 // so that a later cache seldom needs more
		room = max(room, roomy)
		f.tags, f.entries = make([]uint32, room), make([]uint32, room)
	}
	if frame.turned && c.frame.turned && frame.up == c.frame.up {
		f.shift = frame.turn(f.shift)
	} else if frame.turned || c.frame.turned {
		f.detour = leaning
	}
}

// Pause says whether the finder must do without a cache.
func (f *Finder) Pause(on bool) {
	if f.detour &^= paused; on {
		f.detour |= paused
	}
}

// What [Finder.Sift] returns in place of a count.
const (
	Outside = -1 // the probe leaves the cache's region
	Crowded = -2 // the cache could not keep all that its region has
	Paused  = -3
)

// Sift picks the triangles of the cache in use that the probe may touch, and returns how many are left
// to load. If all in the cache are tagged with their slots, it may append them to Near itself, with an Owner of -1.
func (f *Finder) Sift() (count int) {
	switch {
	case f.detour != 0:
		return f.siftAside()
	case wide:
		return siftWide(f)
	}
	return f.siftNarrow()
}

// Tags returns those of the triangles that were last picked, in the order that they were kept.
func (f *Finder) Tags(count int) []uint32 { return f.tags[:count] }

// siftAside takes a leaning probe to stand along the cache's up, and makes it thicker by as much as it leans from that.
func (f *Finder) siftAside() int {
	const steepest = 0.05 // sine of the lean
	if f.detour&paused != 0 {
		return Paused
	}
	own, probe, shift, near := &f.cache.frame, f.Probe, f.shift, len(f.Near)
	lean := own.In(f.frame.Out(geom.Vec3{Y: 1})).Distance(geom.Vec3{Y: 1})
	if lean > steepest {
		return Outside
	}
	f.Base, f.Travel, f.shift = own.In(shift.Add(f.frame.Out(f.Base))), own.In(f.frame.Out(f.Travel)), geom.Vec3{}
	f.Reach, f.detour = f.Reach+float64(lean*f.Length), 0
	count := f.Sift()
	f.Probe, f.shift, f.detour = probe, shift, leaning
	for i := near; i < len(f.Near); i++ {
		f.Near[i].entry = 0 // its bound is in other axes
	}
	return count
}
