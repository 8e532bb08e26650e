package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

// A cache is filled beyond the probe by these shares of its reach.
const (
	cacheMargin   = 0.2  // to each side
	cacheFootroom = 0.15 // below; any more takes in a wider ring of floor
	cacheHeadroom = 1.45 // above, for a jump
	cacheLead     = 2.5  // ahead
)

// All of those are doubled where triangles are few, and halved once or twice where they are many.
const (
	minThrift, maxThrift = -1, 2

	few    = 5
	some   = 12
	plenty = 48 // sifting more on each tick costs more than filling more often
)

// Refill moves the region of the cache in use to the probe, and calls fill to [Finder.Keep] what is
// in it. It expects the capsule to go on the way that it has come since the last time.
func (f *Finder) Refill(fill func()) {
	c, frame := f.cache, f.frame
	place := frame.Origin.Add(frame.Out(f.middle()))
	heading := frame.In(place.Sub(c.place))
	heading = heading.Scale(cacheLead / 2 / math.Sqrt(heading.Dot(heading)+float64(f.Reach*f.Reach*(1.0/64))))
	c.adjustThrift()
	for c.frame, c.place = *frame, place; ; c.thrift++ {
		padding := float64(2*f.Reach) / float64(int(1)<<(c.thrift-minThrift))
		lead := heading.Scale(padding)
		center := lead.AddScaled(geom.Vec3{Y: (cacheHeadroom - cacheFootroom) / 2}, padding)
		f.surround(place.Add(frame.Out(center)), Abs(lead).AddScaled(geom.Vec3{X: cacheMargin, Y: (cacheHeadroom + cacheFootroom) / 2, Z: cacheMargin}, padding))
		if fill(); c.count != crowded || c.thrift == maxThrift {
			break
		}
	}
	f.Use(c, frame)
}

// adjustThrift sizes the next region by how many triangles the last one had.
func (c *Cache) adjustThrift() {
	switch count := int(c.count); {
	case count == crowded:
	case count > plenty || c.thrift < 0 && count > some:
		c.thrift = min(c.thrift+1, maxThrift)
	case count < few || c.thrift > 0 && count < min(c.Room(), plenty)*5/8:
		c.thrift = max(c.thrift-1, minThrift)
	}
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
		c.MakeRoom(min(max(4*c.Room(), 256), most))
	}
	f.Use(c, frame)
}

// surround empties the cache in use, and makes its region the probe's size and some more.
func (f *Finder) surround(center, padding geom.Vec3) {
	c := f.cache
	c.count, c.only, c.frame.Origin, c.core, c.radius = 0, nil, center, f.extent().Add(padding), float64(f.Reach*1.01)
	c.size = geom.Max(c.core.X, geom.Max(c.core.Y, c.core.Z)) + c.radius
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
