package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// contact is how two characters treat each other, or a set of such ways. It is the same from both sides.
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
	// perchGap and perchDot say when a character rests on another's head, and must slip off.
	perchGap = 0.05
	perchDot = 0.3
	// touchRounding, in metres, is no overlap: two that rest against each other must not tremble.
	touchRounding = 1e-9
)

// meetNeighbors adds fences toward solid characters and sums the shove out of
// overlapping ones. Each of two closes at most half the gap that they had before
// either moved of itself, so neither needs to know what the other does.
func (c *Character) meetNeighbors(displacement geom.Vec3) {
	w, start := c.world, c.anchor.Sub(c.ridden)
	shoveLimit := float64(c.rules.PushSpeed * c.dt)
	reach := float64(2 * (c.Position.Distance(c.anchor) + displacement.Len() + shoveLimit))
	var wedged bool
	if c.rules.Solid && len(w.pushes.met) > 0 {
		if w.crowd.soft {
			c.meet(nil, contactSoft, start, reach, shoveLimit)
		}
		wedged = c.meet(w.pushes.rides, contactSolid, c.anchor, reach, shoveLimit)
	} else {
		wedged = c.meet(nil, contactSoft|contactSolid, start, reach, shoveLimit)
	}
	c.shove = c.shove.Limit(shoveLimit)
	// The way out of an overlap may lead into others, who then give way in their turn.
	for i := len(c.fences); wedged && i < len(c.motor.Fences); i++ {
		f := &c.motor.Fences[i]
		f.Offset += geom.Min(f.Normal.Dot(c.shove), 0)
	}
}

// meet is meetNeighbors for some kinds of contact, with this character's feet at a
// place, and the others where any rides end. It reports whether a solid one overlaps it.
func (c *Character) meet(rides []ride, kinds contact, feet geom.Vec3, reach, shoveLimit float64) (wedged bool) {
	r := c.rules
	self := level.Capsule(feet, c.Up, r.Radius, c.Height)
	box := self.Bounds().Grow(reach)
	for _, item := range c.motor.Search.Within(&c.world.space, space.Filter{Kinds: space.Capsules}, box) {
		other := &c.world.crowd.peers[item.Slot]
		kind, shape := contactBetween(r, other.rules), other.shape
		if rides != nil {
			shape = moved(shape, rides[item.Slot].moved)
		}
		if kind&kinds == 0 || other.id == c.ID || !shape.Bounds().Overlaps(box) {
			continue
		}
		here, there := collide.ClosestOnSegments(self.A, self.B, shape.A, shape.B)
		radii := r.Radius + other.shape.Radius
		normal, gap := here.Sub(there).Unit(), here.Distance(there)-radii
		if gap > reach {
			continue
		}
		if gap < 0 || gap < perchGap && normal.Dot(c.Up) > perchDot {
			wedged = wedged || kind == contactSolid && gap < -touchRounding
			c.shove = c.shove.AddScaled(c.awayFrom(other, normal), shoveLength(kind, gap, radii, shoveLimit, normal.Dot(c.Up)))
		}
		if kind == contactSolid && normal != (geom.Vec3{}) {
			offset := normal.Dot(c.anchor) - float64(geom.Max(gap, 0)/2)
			c.motor.Fences = append(c.motor.Fences, motor.Fence{Normal: normal, Offset: offset})
		}
	}
	return wedged
}

func shoveLength(kind contact, gap, radii, limit, perch float64) float64 {
	switch {
	case kind == contactSoft:
		return limit * geom.Max(-gap, 0) / radii
	case perch > perchDot:
		return limit
	case gap > -touchRounding:
		return 0
	}
	return float64(-gap / 2)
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
