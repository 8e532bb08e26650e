package amble

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
)

// roundedRange, in metres, is what the rounding of input can add to the way to a target.
const roundedRange = 1e-3

// targetLift is the height above a target at which casts end, so as not to touch its ground.
func (c *Character) targetLift() float64 { return float64(c.rules.Radius / 6) }

// vetTeleport decides whether an honest player could have picked a target.
func (c *Character) vetTeleport(target geom.Vec3, seat bool) locomotion.Refusal {
	limits, feet := &c.rules.Limits, target
	if seat {
		feet = target.AddScaled(c.Up, -c.eyes.Y)
	}
	switch {
	case limits.TeleportRange == 0 || seat && !limits.Seats:
		return locomotion.RefusedDisabled
	case c.rig.teleported != 0 && c.tick-c.rig.teleported < max(c.ticks(limits.TeleportCooldown), 1):
		return locomotion.RefusedCooldown
	case feet.Distance(c.Position) > limits.TeleportRange+roundedRange || c.wayInside(feet) != (geom.Vec3{}):
		return locomotion.RefusedRange
	}
	if seat {
		if _, found := c.Cast(level.Ray(target), c.Up.Scale(-c.rules.Height), level.Filter{}); !found {
			return locomotion.RefusedNoGround
		}
	} else if refusal := c.vetLanding(target); refusal != locomotion.Accepted {
		return refusal
	}
	if !c.canReach(target.AddScaled(c.Up, c.targetLift())) {
		return locomotion.RefusedBlocked
	}
	return locomotion.Accepted
}

// vetLanding tries the landing. The capsule may be nudged clear of a wall, but not through anything.
func (c *Character) vetLanding(target geom.Vec3) locomotion.Refusal {
	p := c.Probe()
	free := p.Place(target) && p.Position.Distance(target) <= c.rules.Radius+c.targetLift()
	from := target.AddScaled(c.Up, c.targetLift())
	_, passed := c.Cast(level.Ray(from), p.Position.AddScaled(c.Up, c.rules.Radius).Sub(from), level.Filter{})
	switch {
	case !free || passed:
		return locomotion.RefusedHeadRoom
	case p.Sliding:
		return locomotion.RefusedSlope
	case !p.Grounded:
		return locomotion.RefusedNoGround
	}
	return locomotion.Accepted
}

// canReach looks for a clear arc to a target, from the straight line up to the
// highest allowed. Arcs start at the body, since the head may be through a wall.
func (c *Character) canReach(target geom.Vec3) bool {
	const arcs = 8
	from := c.Position.AddScaled(c.Up, geom.Clamp(c.eyes.Y, c.rules.Radius, c.Height-c.targetLift()))
	headroom := c.rules.Limits.TeleportRise
	if target.Sub(from).Dot(c.Up) > headroom {
		return false
	}
	// The bulge at which the top of the parabola just reaches the limit.
	below := headroom - target.Sub(from).Dot(c.Up)
	root := math.Sqrt(headroom) + math.Sqrt(below)
	for i := range arcs {
		if c.arcIsClear(from, target, root*root*float64(i)/(arcs-1)) {
			return true
		}
	}
	return false
}

// arcIsClear follows from + t*(to - from) + bulge*t*(1 - t) along up.
func (c *Character) arcIsClear(from, to geom.Vec3, bulge float64) bool {
	const segments = 12
	thickness := float64(c.rules.Radius * 0.1) // so that a crack in a wall is no way through
	point := from
	for i := 1; i <= segments; i++ {
		t := float64(i) / segments
		next := from.Lerp(to, t).AddScaled(c.Up, bulge*t*(1-t))
		if _, blocked := c.Cast(level.Sphere(point, thickness), next.Sub(point), level.Filter{}); blocked {
			return false
		}
		point = next
	}
	return true
}
