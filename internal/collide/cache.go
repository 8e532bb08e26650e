package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

// A cache is filled beyond the probe by these shares of its reach.
const (
	cacheMargin   = 0.3 // to each side
	cacheHeadroom = 0.7 // above and below
	cacheLead     = 2.5 // ahead
	// Where triangles are too many for that, all three are halved, at most this often.
	maxThrift = 2
	plenty    = 72 // triangles; sifting more on each tick costs more than filling more often
)

// Cache spares most walks of a tree to a capsule that moves a little at a time. For each triangle
// of a region it holds a tag, and rough copies of two planes that part it from the capsule: its
// own, and a bound that is renewed when it no longer does. The zero value has no room and no region.
type Cache struct {
	blocks  []block
	only    *Tree // that has every triangle, in the slot that is its tag; or nil
	count   int32 // of triangles, or crowded
	thrift  int32
	renewed uint64 // a bit for each of the first blocks whose bounds the assembly has renewed since the last [Finder.Use]
	region
	frame Frame     // has the capsule's axes, and the middle of the region for its origin
	place geom.Vec3 // of the probe that it was filled for
}

// region is the places within a radius of a box.
type region struct {
	core     geom.Vec3 // half the box's size
	radius   float64
	size     float64 // from the middle to the farthest side
	perMetre float64 // cells of a box
}

// crowded is the count of a cache whose region has too many triangles.
const crowded = -1

// Room returns how many triangles the cache can hold.
func (c *Cache) Room() int { return len(c.blocks) * blockSize }

// MakeRoom empties the cache, and allocates room for some triangles.
func (c *Cache) MakeRoom(triangles int) {
	c.Clear()
	c.blocks = make([]block, (triangles+blockSize-1)/blockSize)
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
	f.cache, f.frame, f.shift, f.detour, c.renewed = c, frame, frame.Origin.Sub(c.frame.Origin), 0, 0
	if frame.turned || c.frame.turned || len(f.tags) < c.Room()+blockSize {
		f.adapt()
	}
}

func (f *Finder) adapt() {
	c, frame := f.cache, f.frame
	if room := c.Room() + blockSize; len(f.tags) < room {
		const roomy = 520 // so that a later cache seldom needs more
		room = max(room, roomy)
		if f.tags, f.entries = make([]uint32, room), make([]uint32, room); !wide {
			f.boxed, f.cuts = make([]byte, 2*room), make([]crossing, room)
		}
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

// Sift picks the triangles of the cache in use that the probe may touch. It may append them
// to Near, with an Owner of -1, if they are all of the first shape. It returns how many are left to load.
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

// Refill moves the region of the cache in use to the probe, and calls fill to [Finder.Keep] what is
// in it. It expects the capsule to go on the way that it has come since the last time.
func (f *Finder) Refill(fill func()) {
	c, frame := f.cache, f.frame
	place := frame.Origin.Add(frame.Out(f.middle()))
	heading := frame.In(place.Sub(c.place))
	heading = heading.Scale(cacheLead / 2 / math.Sqrt(heading.Dot(heading)+float64(f.Reach*f.Reach*(1.0/64))))
	switch count := int(c.count); {
	case count > plenty:
		c.thrift = min(c.thrift+1, maxThrift)
	case count != crowded && count < min(c.Room(), plenty)*5/8:
		c.thrift = max(c.thrift-1, 0)
	}
	for c.frame, c.place = *frame, place; ; c.thrift++ {
		padding := f.Reach / float64(int(1)<<c.thrift)
		lead := heading.Scale(padding)
		f.surround(place.Add(frame.Out(lead)), Abs(lead).AddScaled(geom.Vec3{X: cacheMargin, Y: cacheHeadroom, Z: cacheMargin}, padding))
		if fill(); c.count != crowded || c.thrift == maxThrift {
			break
		}
	}
	f.Use(c, frame)
}

// Borrow is Refill for a cache that serves one move alone, and grows as need be.
func (f *Finder) Borrow(c *Cache, fill func()) {
	const margin, most = 0.15, 1 << 14
	frame := f.frame
	f.cache, c.frame = c, *frame
	for {
		f.surround(frame.Origin.Add(frame.Out(f.middle())), cube(float64(f.Reach*margin)))
		if fill(); c.count != crowded || c.Room() >= most {
			break
		}
		c.MakeRoom(max(4*c.Room(), 256))
	}
	f.Use(c, frame)
}

// surround empties the cache in use, and makes its region the probe's size and some more.
func (f *Finder) surround(center, padding geom.Vec3) {
	c := f.cache
	c.count, c.only, c.frame.Origin, c.core, c.radius = 0, nil, center, f.extent().Add(padding), float64(f.Reach*1.01)
	c.size = geom.Max(c.core.X, geom.Max(c.core.Y, c.core.Z)) + c.radius
	c.perMetre = (boxCells/2 - 2) / c.size
}

// Keep adds to the cache in use the triangles of a shape that reach into its region, each tagged with
// its slot plus first. The frame is the cache's own, as the shape sees it. It reports whether any was added.
func (f *Finder) Keep(shape *Shape, frame *Frame, first uint32) bool {
	c := f.cache
	before, near := c.count, len(f.Near)
	if before == crowded {
		return false
	}
	switch slots := f.slotsNear(shape, frame, geom.Vec3{}, c.core, c.radius); {
	case len(slots) > 3*c.Room():
		c.Overflow()
	case len(slots) > 0:
		f.Load(shape, slots, frame, 0)
		c.add(f.Near[near:], first)
		f.Near = f.Near[:near]
	}
	if c.count <= before {
		return false
	}
	if c.only = nil; first == 0 && shape.terrain == nil {
		c.only = &shape.Tree
	}
	return true
}
