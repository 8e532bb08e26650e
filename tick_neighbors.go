package amble

import (
	"cmp"
	"math"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// contact is how two characters treat each other. It is the same from both sides.
type contact uint8

const (
	contactNone contact = iota
	contactSoft
	contactSolid
)

func contactBetween(a, b *rules) contact {
	switch {
	case a.IgnoreLayers.Has(b.Layer) || b.IgnoreLayers.Has(a.Layer):
		return contactNone
	case a.SoftLayers.Has(b.Layer) || b.SoftLayers.Has(a.Layer):
		return contactSoft
	case a.Solid && b.Solid:
		return contactSolid
	}
	return contactNone
}

const (
	// maxNeighbors keeps the cost linear in a pile or an explosion. The nearest count, and among equals the least IDs.
	maxNeighbors = 24
	// perchGap, in radii, and perchDot say when a character rests on another's head, and must slip off.
	perchGap = 1.0 / 6
	perchDot = 0.3
	// touchRounding, in metres, is no overlap: two that rest against each other must not tremble.
	touchRounding = 1e-9
)

// neighbor is another character that this one may touch in a tick.
type neighbor struct {
	*peer
	contact contact
	normal  geom.Vec3 // toward this one
	gap     float64
}

func (n *neighbor) rank() space.Rank {
	return space.Rank{Distance: geom.Max(n.gap, 0), ID: uint32(n.id)}
}

// meetNeighbors adds fences toward solid characters and sums the shove out of
// overlapping ones. Each of two closes at most half the gap that they had before
// either moved of itself, so neither needs to know what the other does.
func (c *Character) meetNeighbors(displacement geom.Vec3) {
	shoveLimit := float64(c.rules.PushSpeed * c.dt)
	wedged := false
	for i := range c.findNeighbors(float64(2 * (c.Position.Distance(c.anchor) + displacement.Len() + shoveLimit))) {
		n := &c.neighbors[i]
		// One who has ground underfoot is on nobody's head, however small they are.
		perched := !c.Grounded && n.gap < perchGap*c.rules.Radius && n.normal.Dot(c.Up) > perchDot
		if n.gap < 0 || perched {
			wedged = wedged || n.contact == contactSolid && n.gap < -touchRounding
			c.shove = c.shove.AddScaled(c.awayFrom(n.peer, n.normal), c.shoveLength(n, shoveLimit, perched))
		}
		if n.contact == contactSolid && n.normal != (geom.Vec3{}) {
			offset := n.normal.Dot(c.anchor) - float64(geom.Max(n.gap, 0)/2)
			c.motor.Fences = append(c.motor.Fences, motor.Fence{Normal: n.normal, Offset: offset})
		}
	}
	c.shove = c.shove.Limit(shoveLimit)
	// The way out of an overlap may lead into others, who then give way in their turn.
	for i := len(c.fences); wedged && i < len(c.motor.Fences); i++ {
		f := &c.motor.Fences[i]
		f.Offset += geom.Min(f.Normal.Dot(c.shove), 0)
	}
}

// findNeighbors returns the worker's list, filled with those within a reach, in order of ID.
func (c *Character) findNeighbors(reach float64) []neighbor {
	w, r := c.world, c.rules
	c.neighbors = c.neighbors[:0]
	filter := space.Filter{Ignored: uint32(r.IgnoreLayers)}
	switch {
	case r.SoftLayers != 0:
		filter.Kinds = space.Capsules
	case w.crowd.soft:
		filter.Kinds = space.Solids | space.Softs
	case r.Solid:
		filter.Kinds = space.Solids
	default:
		return nil
	}
	// Solid ones meet where platforms have left them, and soft ones where they were before.
	before := level.Capsule(c.anchor.Sub(c.ridden), c.Up, r.Radius, c.Height)
	after := before
	if r.Solid && len(w.pushes.met) > 0 {
		after = level.Capsule(c.anchor, c.Up, r.Radius, c.Height)
	}
	bounds := before.Bounds().Union(after.Bounds())
	if items, few := c.motor.Search.Few(&w.space, filter, bounds.Grow(reach), maxNeighbors); few && len(items) <= maxNeighbors {
		for _, item := range items {
			if n, ok := c.measure(item.Slot, &before, &after); ok && n.gap <= reach {
				c.neighbors = append(c.neighbors, n)
			}
		}
		return c.neighbors
	}
	limit := space.Rank{Distance: reach, ID: math.MaxUint32}
	w.space.Nearest(filter, bounds, limit, func(item space.Item) space.Rank {
		if n, ok := c.measure(item.Slot, &before, &after); ok && n.rank().Before(limit) {
			if c.keepNearest(n); len(c.neighbors) == maxNeighbors {
				limit = c.neighbors[maxNeighbors-1].rank()
			}
		}
		return limit
	})
	slices.SortFunc(c.neighbors, func(a, b neighbor) int { return cmp.Compare(a.id, b.id) })
	return c.neighbors
}

// keepNearest puts one into a list that is in order of rank, from which the last may drop.
func (k *worker) keepNearest(n neighbor) {
	k.neighbors = resized(k.neighbors, min(len(k.neighbors)+1, maxNeighbors))
	i := len(k.neighbors) - 1
	for ; i > 0 && n.rank().Before(k.neighbors[i-1].rank()); i-- {
		k.neighbors[i] = k.neighbors[i-1]
	}
	k.neighbors[i] = n
}

// measure returns peer i as a neighbour, unless the two pass through each other.
func (c *Character) measure(i int32, before, after *level.Shape) (n neighbor, ok bool) {
	w := c.world
	n.peer = &w.crowd.peers[i]
	if n.contact = contactBetween(c.rules, n.rules); n.contact == contactNone || n.id == c.ID {
		return n, false
	}
	self, other := before, n.shape
	if n.contact == contactSolid && len(w.pushes.met) > 0 {
		self, other = after, moved(other, w.pushes.rides[i].moved)
	}
	here, there := collide.ClosestOnSegments(self.A, self.B, other.A, other.B)
	n.normal, n.gap = here.Sub(there).Unit(), here.Distance(there)-self.Radius-other.Radius
	return n, true
}

func (c *Character) shoveLength(n *neighbor, limit float64, perched bool) float64 {
	switch {
	case n.contact == contactSoft:
		return limit * geom.Max(-n.gap, 0) / (c.rules.Radius + n.shape.Radius)
	case perched:
		return limit
	case n.gap > -touchRounding:
		return 0
	}
	return float64(-n.gap / 2)
}

// awayFrom returns the way to go, across up. Two on the very same spot choose opposite ways by their IDs.
func (c *Character) awayFrom(other *peer, normal geom.Vec3) geom.Vec3 {
	const tooShort, goldenAngle = 1e-6, 137.5
	if away := normal.Across(c.Up); away.Len() > tooShort {
		return away.Unit()
	}
	away, _ := geom.HeadingAxes(c.Up, float64(float64(c.ID+other.id)*goldenAngle))
	if c.ID < other.id {
		return away.Neg()
	}
	return away
}
