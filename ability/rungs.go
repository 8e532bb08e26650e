package ability

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// rungs is a ladder as a climber finds it.
type rungs struct {
	amble.Ladder
	along, facing, right geom.Vec3

	before, aside float64 // of the lower sphere's centre, from the ladder's line
	belowTop      float64 // of the feet
}

func findRungs(c *amble.Character, radii float64) (r rungs, ok bool) {
	const leastRise = 0.1 // the sine of the slope of a ladder that is not lying down
	radius := c.Def().Radius
	if r.Ladder, ok = c.Ladder(float64(radii * radius)); !ok {
		return r, false
	}
	if r.Top.Sub(r.Bottom).Dot(c.Up) < 0 {
		r.Top, r.Bottom = r.Bottom, r.Top
	}
	r.along, r.belowTop = r.Top.Sub(r.Bottom).Unit(), r.Top.Sub(c.Position).Dot(c.Up)
	rise := r.along.Dot(c.Up)
	if rise < leastRise {
		return r, false
	}
	r.facing, r.right = geom.HeadingAxes(c.Up, r.Yaw)
	off := c.Position.Sub(r.Top.AddScaled(r.along, -geom.Max(r.belowTop-radius, 0)/rise))
	r.before, r.aside = float64(-off.Dot(r.facing)*rise), off.Dot(r.right)
	return r, math.Abs(r.aside) <= float64(r.Width/2)+float64(grabReach*radius) && (r.belowTop < radius || r.areInSight(c))
}

// areInSight reports whether no wall or floor parts the character from the rungs.
// What is no wider than the ladder is taken for the ladder's own mesh.
func (r *rungs) areInSight(c *amble.Character) bool {
	const sunk = 0.1 // radii that the rungs may be inside their wall
	radius, half, length := c.Def().Radius, float64(r.Width/2), r.Top.Distance(r.Bottom)
	inset := geom.Min(float64(radius/2), float64(length/2)) // an end may lie in a floor
	bottom := r.Bottom.AddScaled(r.facing, math.Copysign(sunk*radius, -r.before))
	for _, aside := range [...]float64{geom.Clamp(r.aside, -half, half), half + radius, -half - radius} {
		for _, height := range [...]float64{float64(c.Height / 2), c.Height - radius, float64(radius / 2)} {
			hand := c.Position.AddScaled(c.Up, height)
			along := geom.Clamp(hand.Sub(r.Bottom).Dot(r.along), inset, length-inset)
			rung := bottom.AddScaled(r.along, along).AddScaled(r.right, aside)
			if _, hidden := c.Cast(level.Ray(hand), rung.Sub(hand), level.Filter{}); !hidden {
				return true
			}
		}
	}
	return false
}

// leadDown reports whether one who stands behind the top of the ladder has room to get out on to it and go down.
func (r *rungs) leadDown(c *amble.Character) bool {
	p, radius := c.Probe(), c.Def().Radius
	return slides(p, r.facing.Scale(r.before-float64(standOff*radius))) && slides(p, r.along.Scale(-radius))
}
