package amble

import (
	"math"
	"unsafe"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/memory"
	"github.com/amble/amble/internal/space"
)

// clearance is a ball in which a capsule's feet can move without the capsule entering or leaving any
// trigger, but for the nearest round one. It is a cache, so no result depends on it or on whose it was.
type clearance struct {
	center, up     geom.Vec3
	radius, height float32 // of the capsule
	reach          float32 // the ball's radius
	triggers       uint32  // how many had ever been added; one that goes only leaves more room

	nearest sphere   // tested on each move, since it would make the ball small; zero for none
	_       [32]byte // two cache lines in all
}

type sphere struct {
	center geom.Vec3
	radius float64
}

// leewayRounding, in metres, is more than a clearance loses to float32, and an overlap tolerates.
const leewayRounding = 1e-3

func (b *clearance) prefetch() {
	memory.PrefetchLine(unsafe.Pointer(b))
	memory.PrefetchLine(unsafe.Add(unsafe.Pointer(b), unsafe.Offsetof(b.nearest)))
}

func (b *clearance) holds(feet geom.Vec3) bool {
	offset, reach := feet.Sub(b.center), float64(b.reach)
	return offset.Dot(offset) < reach*reach
}

// staysClear reports whether a capsule that has only moved since it was seen has surely crossed no trigger's side.
func (c *Character) staysClear() bool {
	b, seen := &c.world.clearances[c.slot], &c.seen
	fits := b.triggers == c.world.scenery.triggersAdded && b.radius == float32(seen.radius) && b.height == float32(seen.height) && b.up == seen.up
	if (!fits || !b.holds(c.Position) || !b.holds(seen.feet)) && !c.findClearance(b) {
		return false
	}
	half := c.Position.Sub(seen.feet).Scale(0.5)
	return b.nearest.radius == 0 || b.nearest.leeway(seen, seen.feet.Add(half)) > half.Len()+leewayRounding
}

// findClearance puts the ball ahead of the character, by most of what the last one had to spare.
// It reports whether the ball holds the character's move.
func (c *Character) findClearance(b *clearance) bool {
	const (
		closest = 0.14 // of the height; only triggers within this are read and measured
		lead    = 0.7
	)
	w, seen := c.world, &c.seen
	step, margin := c.Position.Sub(seen.feet), float64(closest*seen.height)
	length := step.Len()
	if !(length > 0 && length < seen.height) {
		return false
	}
	reach := geom.Max(margin, length)
	center := seen.feet.AddScaled(step, geom.Max(0.5, lead*(float64(b.reach)-margin)/length))
	lower, upper := seen.axis(center)
	low, high := boxRound(lower, upper, seen.radius+reach)
	items, free := c.motor.Search.Beside(&w.space, c.motor.Watch, space.Filter{Kinds: space.Volumes}, low, high)
	reach += free
	least := reach
	b.nearest = sphere{}
	for _, item := range items {
		switch t, ok := w.scenery.volume(item).(*trigger); {
		case !ok:
		case t.Radius == 0:
			reach = geom.Min(reach, t.boxLeeway(seen, center))
		default:
			round := sphere{t.Center, t.Radius}
			leeway := round.leeway(seen, center)
			if reach = geom.Min(reach, geom.Max(leeway, least)); leeway < least {
				b.nearest, least = round, leeway
			}
		}
	}
	b.center, b.up, b.triggers = center, seen.up, w.scenery.triggersAdded
	b.radius, b.height, b.reach = float32(seen.radius), float32(seen.height), float32(geom.Max(reach-leewayRounding, 0))
	return b.holds(c.Position) && b.holds(seen.feet)
}

// axis returns the ends of the capsule's segment, were its feet at a point.
func (p *presence) axis(feet geom.Vec3) (lower, upper geom.Vec3) {
	return feet.AddScaled(p.up, p.radius), feet.AddScaled(p.up, p.height-p.radius)
}

// leeway returns how far a capsule can move from some feet and still touch the sphere, or still not.
func (s *sphere) leeway(p *presence, feet geom.Vec3) float64 {
	offset := s.center.Sub(feet)
	offset = offset.AddScaled(p.up, -geom.Clamp(offset.Dot(p.up), p.radius, p.height-p.radius))
	return math.Abs(offset.Len() - s.radius - p.radius)
}

// boxLeeway is no more than a box's leeway.
func (v *Volume) boxLeeway(p *presence, feet geom.Vec3) float64 {
	a, b := p.axis(feet)
	if v.turned() {
		turn := v.turn()
		a, b = turn.ToLocal(a), turn.ToLocal(b)
	}
	if outside := separation(&v.Box, a.Min(b), a.Max(b)) - p.radius; outside > 0 {
		return outside
	}
	middle := a.Lerp(b, 0.5)
	return geom.Max(p.radius-geom.Min(separation(&v.Box, a, a), separation(&v.Box, middle, middle)), 0)
}

// separation returns the distance to a box from the one from low to high. For a point inside, it is minus the depth.
func separation(box *geom.Box, low, high geom.Vec3) float64 {
	gaps := box.Min.Sub(high).Max(low.Sub(box.Max))
	return gaps.Max(geom.Vec3{}).Len() + geom.Min(geom.Max(gaps.X, geom.Max(gaps.Y, gaps.Z)), 0)
}
