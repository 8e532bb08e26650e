package amble

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/space"
)

// touch is how two characters treat each other. It is the same from both sides.
type touch uint8

const (
	touchNone touch = iota
	touchSoft
	touchSolid
)

func touchBetween(a, b *rules) touch {
	switch {
	case a.IgnoreLayers.Has(b.Layer) || b.IgnoreLayers.Has(a.Layer):
		return touchNone
	case a.SoftLayers.Has(b.Layer) || b.SoftLayers.Has(a.Layer):
		return touchSoft
	case a.Solid && b.Solid:
		return touchSolid
	}
	return touchNone
}

const (
	// maxNeighbors keeps the cost linear in a pile or an explosion. The nearest count, and among equals the least IDs.
	maxNeighbors = 16
	// perchGap, in radii, and perchDot say when a character rests on another's head, and must slip off.
	perchGap = 1.0 / 6
	perchDot = 0.3
	// touchRounding, in metres, is no overlap: two that rest against each other must not tremble.
	touchRounding = 1e-9
)

// neighbor is another character that this one may touch in a tick.
type neighbor struct {
	*peer
	touch  touch
	normal geom.Vec3 // toward this one
	gap    float64
	rank   space.Rank
}

// meetNeighbors adds fences toward solid characters and sums the shove out of
// overlapping ones. Each of two closes at most half the gap that they had before
// either moved of itself, so neither needs to know what the other does.
func (c *Character) meetNeighbors(displacement geom.Vec3) {
	shoveLimit := float64(c.rules.PushSpeed * c.dt)
	wedged := false
	neighbors := c.findNeighbors(float64(2 * (c.Position.Distance(c.anchor) + displacement.Len() + shoveLimit)))
	var order [maxNeighbors]uint8
	orderByID(neighbors, &order)
	for _, i := range order[:len(neighbors)] {
		n := &neighbors[i]
		// One who has ground underfoot is on nobody's head, however small they are.
		perched := !c.Grounded && n.gap < perchGap*c.rules.Radius && n.normal.Dot(c.Up) > perchDot
		if n.gap < 0 || perched {
			wedged = wedged || n.touch == touchSolid && n.gap < -touchRounding
			c.shove = c.shove.AddScaled(c.awayFrom(n.peer, n.normal), c.shoveLength(n, shoveLimit, perched))
		}
		if n.touch == touchSolid && n.normal != (geom.Vec3{}) {
			c.motor.Fences = append(c.motor.Fences, motor.Fence{}) // filled in place, since a copy would stall
			f := &c.motor.Fences[len(c.motor.Fences)-1]
			f.Normal, f.Offset, f.Of = n.normal, n.normal.Dot(c.anchor)-float64(geom.Max(n.gap, 0)/2), n.id
		}
	}
	c.shove = c.shove.Limit(shoveLimit)
	// The way out of an overlap may lead into others, who then give way in their turn.
	for i := len(c.fences); wedged && i < len(c.motor.Fences); i++ {
		f := &c.motor.Fences[i]
		f.Offset += geom.Min(f.Normal.Dot(c.shove), 0)
	}
}

// findNeighbors returns the worker's list, filled with those within a reach.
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
	own := &w.crowd.peers[c.slot]
	self := meeting{before: c.anchor.Sub(c.ridden), reach: reach}
	if self.after = self.before; r.Solid && len(w.pushes.met) > 0 {
		self.after = c.anchor
	}
	first, last := self.before.Min(self.after), self.before.Max(self.after)
	lower, upper := c.Up.Scale(r.Radius), c.Up.Scale(c.Height-r.Radius)
	low, high := boxRound(first.Add(lower.Min(upper)), last.Add(lower.Max(upper)), r.Radius)
	far := geom.Vec3{X: reach, Y: reach, Z: reach}
	if items, few := c.motor.Search.Company(&w.space, own.handle, filter, low.Sub(far), high.Add(far), maxNeighbors); few {
		found, count := c.neighbors[:maxNeighbors], 0
		for i := range items {
			if c.measure(&found[count], items[i].Slot, &self) {
				count++
			}
		}
		c.neighbors = found[:count]
	} else {
		c.findNearest(filter, geom.Box{Min: low, Max: high}, &self)
	}
	return c.neighbors
}

// orderByID lists their indices. Counting has no branch to mispredict, so for so few it beats a sort.
func orderByID(neighbors []neighbor, order *[maxNeighbors]uint8) {
	for i := range neighbors {
		own, before := int64(neighbors[i].rank.ID), int64(0)
		for j := range neighbors {
			before -= (int64(neighbors[j].rank.ID) - own) >> 63
		}
		order[before] = uint8(i)
	}
}

// findNearest fills the worker's list with the nearest of too many.
func (c *Character) findNearest(filter space.Filter, bounds geom.Box, self *meeting) {
	var n neighbor
	limit := space.Rank{Distance: math.Nextafter(self.reach, math.Inf(1))}
	c.world.space.Nearest(filter, bounds, limit, func(item space.Item) space.Rank {
		if c.measure(&n, item.Slot, self) && n.rank.Before(limit) {
			if c.keepNearest(&n); len(c.neighbors) == maxNeighbors {
				limit = c.neighbors[maxNeighbors-1].rank
			}
		}
		return limit
	})
}

// keepNearest puts one into a list that is in order of rank, from which the last may drop.
func (k *worker) keepNearest(n *neighbor) {
	k.neighbors = resized(k.neighbors, min(len(k.neighbors)+1, maxNeighbors))
	i := len(k.neighbors) - 1
	for ; i > 0 && n.rank.Before(k.neighbors[i-1].rank); i-- {
		k.neighbors[i] = k.neighbors[i-1]
	}
	k.neighbors[i] = *n
}

// meeting is where a character's feet are for others, and how far it looks. Solid ones meet
// where platforms have left them, and soft ones where they were before.
type meeting struct {
	before, after geom.Vec3
	reach         float64
}

// measure sets n to peer i, and reports whether that is within reach and can touch the character.
func (c *Character) measure(n *neighbor, i int32, self *meeting) bool {
	w, r := c.world, c.rules
	p := &w.crowd.peers[i]
	if n.touch = touchBetween(r, p.rules); n.touch == touchNone || p.id == c.ID {
		return false
	}
	if w.crowd.heads.any && n.touch == touchSolid {
		if own, _ := w.index(c.ID); w.crowd.stacked(int32(own), i) {
			return false
		}
	}
	feet := self.before // as if the other had not been moved
	if n.touch == touchSolid && len(w.pushes.met) > 0 {
		feet = self.after.Sub(w.pushes.rides[i].moved)
	}
	away := feet.AddScaled(c.Up, r.Radius).Sub(p.shape.A)
	length := c.Height - r.Radius - r.Radius
	if p.up == c.Up { // side by side, or one above the other
		above := away.Dot(c.Up)
		away = away.AddScaled(c.Up, -geom.Clamp(above, -length, p.length))
	} else {
		here, there := collide.ClosestOnSegments(away, away.AddScaled(c.Up, length), geom.Vec3{}, p.shape.B.Sub(p.shape.A))
		away = here.Sub(there)
	}
	if n.gap = away.Len() - r.Radius - p.shape.Radius; n.gap > self.reach {
		return false
	}
	n.peer, n.normal, n.rank = p, away.Unit(), space.Rank{Distance: geom.Max(n.gap, 0), ID: uint32(p.id)}
	return true
}

func (c *Character) shoveLength(n *neighbor, limit float64, perched bool) float64 {
	switch {
	case n.touch == touchSoft:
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
