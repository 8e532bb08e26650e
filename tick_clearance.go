package amble

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/space"
)

// clearance is a ball in which a capsule's feet can move without the capsule entering or leaving
// any trigger. It is a cache, so no result depends on it or on whose it was. It fills one cache line.
type clearance struct {
	center, up     geom.Vec3
	radius, height float32 // of the capsule
	reach          float32 // the ball's radius
	triggers       uint32  // how many had ever been added; one that goes only leaves more room
}

func (b *clearance) holds(feet geom.Vec3) bool {
	offset, reach := feet.Sub(b.center), float64(b.reach)
	return offset.Dot(offset) < reach*reach
}

// staysClear reports whether a capsule that has only moved since it was seen has surely crossed no trigger's side.
func (c *Character) staysClear() bool {
	b, seen := &c.world.clearances[c.slot], &c.seen
	fits := b.triggers == c.world.scenery.triggersAdded && b.radius == float32(seen.radius) && b.height == float32(seen.height) && b.up == seen.up
	return fits && b.holds(c.Position) && b.holds(seen.feet) || c.findClearance(b)
}

// findClearance puts the ball ahead of the character, by most of what the last one had to spare.
func (c *Character) findClearance(b *clearance) (holds bool) {
	const (
		closest  = 0.08 // of the height; only triggers within this are read and measured
		lead     = 0.7
		rounding = 1e-3 // metres; more than float32 loses, and an overlap tolerates
	)
	w, seen := c.world, &c.seen
	step, margin := c.Position.Sub(seen.feet), float64(closest*seen.height)
	length := step.Len()
	if !(length > 0 && length < seen.height) {
		return false
	}
	reach := geom.Max(margin, length)
	center := seen.feet.AddScaled(step, geom.Max(0.5, lead*(float64(b.reach)-margin)/length))
	lower, upper := center.AddScaled(seen.up, seen.radius), center.AddScaled(seen.up, seen.height-seen.radius)
	low, high := boxRound(lower, upper, seen.radius+reach)
	items, free := c.motor.Search.Beside(&w.space, c.motor.Watch, space.Filter{Kinds: space.Volumes}, low, high)
	reach += free
	for _, item := range items {
		if t, ok := w.scenery.volume(item).(*trigger); ok {
			reach = geom.Min(reach, t.leeway(lower, upper, seen.radius))
		}
	}
	b.center, b.up, b.triggers = center, seen.up, w.scenery.triggersAdded
	b.radius, b.height, b.reach = float32(seen.radius), float32(seen.height), float32(geom.Max(reach-rounding, 0))
	return b.holds(c.Position) && b.holds(seen.feet)
}

// leeway returns a distance that a capsule round a segment can move and still touch the volume, or still not.
func (v *Volume) leeway(a, b geom.Vec3, radius float64) float64 {
	if v.Radius > 0 {
		axis, offset := b.Sub(a), v.Center.Sub(a)
		if along := offset.Dot(axis); along > 0 {
			offset = offset.AddScaled(axis, -geom.Min(along/axis.Dot(axis), 1))
		}
		return math.Abs(offset.Len() - v.Radius - radius)
	}
	if v.turned() {
		turn := v.turn()
		a, b = turn.ToLocal(a), turn.ToLocal(b)
	}
	// The gaps are to the box round the axis, and are negative where the two overlap.
	gaps := v.Box.Min.Sub(a.Max(b)).Max(a.Min(b).Sub(v.Box.Max))
	if outside := gaps.Max(geom.Vec3{}).Len() - radius; outside > 0 {
		return outside
	}
	return geom.Max(geom.Max(v.depth(a), v.depth(a.Lerp(b, 0.5)))+radius, 0)
}

// depth returns how far a point in the box's own axes is inside it, or minus how far it is outside.
func (v *Volume) depth(point geom.Vec3) float64 {
	gaps := v.Box.Min.Sub(point).Max(point.Sub(v.Box.Max))
	return -geom.Min(geom.Max(gaps.X, geom.Max(gaps.Y, gaps.Z)), 0) - gaps.Max(geom.Vec3{}).Len()
}
