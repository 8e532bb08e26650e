package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

const (
	// A cache is filled this many metres beyond what is asked for: to each side,
	// above and below, and ahead.
	cacheMargin   = 0.08
	cacheHeadroom = 0.25
	cacheLead     = 0.7
	// cacheWaste is by how many metres a request may be shorter than the one that filled a cache.
	cacheWaste = 1
	// cacheCorner is the share of the reach by which the edges of a cache's box are rounded off.
	cacheCorner = 0.8
)

// Cache spares most walks of a tree to a capsule that moves a little at a time.
// Its zero value is ready.
type Cache struct {
	sieve   sieve    // first, as the assembly expects
	tree    uint64   // the hash; with no pointer here, the collector need not look inside
	box     geom.Box // that the sieve is complete for
	corner  float64  // the radius of that box's edges
	height  float64  // half that of the request which filled it
	crowded bool     // the triangles did not fit
	axes    Axes
}

// Axes returns the cache's, or nil where the sieve gives better bounds. The cache may be nil.
func (c *Cache) Axes(frame *Frame) *Axes {
	if c == nil || givesBounds(frame) {
		return nil
	}
	return &c.axes
}

// suits reports whether the cache holds what a finder asks for, and was not filled for far more.
func (c *Cache) suits(f *Finder, t *Tree) bool {
	low, high := f.middle.Sub(f.half).Sub(c.box.Min), c.box.Max.Sub(f.middle.Add(f.half))
	return anyNegative(low.X, low.Y, low.Z)|anyNegative(high.X, high.Y, high.Z) == 0 &&
		c.tree == t.hash && f.Reach >= c.corner && c.height <= f.half.Y+cacheWaste
}

// refill expects the capsule to go on the way that it has come since the last time.
func (c *Cache) refill(f *Finder, t *Tree) {
	heading := f.middle.Sub(c.sieve.origin)
	lead := heading.Scale(cacheLead / 2 / math.Sqrt(heading.Dot(heading)+cacheMargin*cacheMargin/4))
	center, half := f.middle.Add(lead), f.half.Add(Abs(lead)).Add(geom.Vec3{X: cacheMargin, Y: cacheHeadroom, Z: cacheMargin})
	c.box.Min, c.box.Max = center.Sub(half), center.Add(half)
	c.tree, c.corner, c.height = t.hash, float64(f.Reach*cacheCorner), f.half.Y

	z := t.grid.zone(center, half, c.corner)
	slots, fit := f.search(t, &z, sieveSize)
	c.crowded = !fit
	c.sieve.fill(t, slots, f.middle)
}
