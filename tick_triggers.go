package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/level"
)

// presence is a character as triggers see it. Whether it is inside one follows
// from this alone, so no list of them is kept in the state.
type presence struct {
	feet, up       geom.Vec3
	radius, height float64
	ignores        level.Layers
}

// absent is the presence of a character before it is spawned and after it is removed.
var absent = presence{ignores: ^level.Layers(0)}

func (c *Character) presence() (p presence) {
	c.describe(&p)
	return p
}

func (c *Character) describe(p *presence) {
	p.feet = c.Position
	p.up = c.Up
	p.radius, p.height, p.ignores = c.rules.Radius, c.Height, c.rules.IgnoreLayers
}

func (p *presence) shape() level.Shape { return level.Capsule(p.feet, p.up, p.radius, p.height) }

// swept returns a box that holds the capsule all the way to where its feet are at a point.
func (p *presence) swept(to geom.Vec3) geom.Box {
	const rounding = 1.001
	way, half := to.Sub(p.feet).Scale(0.5), float64(p.height/2)
	middle := p.feet.Add(way).AddScaled(p.up, half)
	reach := collide.Abs(way).AddScaled(collide.Abs(p.up), half-p.radius).Add(geom.Vec3{X: p.radius, Y: p.radius, Z: p.radius}).Scale(rounding)
	return geom.Box{Min: middle.Sub(reach), Max: middle.Add(reach)}
}

// touchTriggers reports what the character has entered and left on its way here.
func (c *Character) touchTriggers() {
	if c.hasTriggers {
		c.sweepTriggers()
	}
}

func (c *Character) sweepTriggers() {
	seen := &c.seen
	if seen.height == c.Height && seen.radius == c.rules.Radius && seen.up == c.Up && seen.ignores == c.rules.IgnoreLayers {
		if seen.feet == c.Position || c.staysClear() {
			seen.feet = c.Position
			return
		}
	}
	c.compareTriggers(c.presence(), true)
}

// traceCorners shows the triggers each straight piece of the motor's path.
func (c *Character) traceCorners() {
	if !c.placing {
		for _, corner := range c.motor.Corners {
			c.Position = corner
			c.sweepTriggers()
		}
		c.Position = c.motor.Position
		c.sweepTriggers()
	}
	c.motor.Corners = c.motor.Corners[:0]
}

func (c *Character) compareTriggers(now presence, swept bool) {
	before := c.seen
	c.seen = now
	if now == before || !c.hasTriggers {
		return
	}
	reach := now.swept(now.feet)
	if now == absent {
		reach = before.swept(before.feet)
	} else if before != absent {
		reach = reach.Union(before.swept(now.feet))
	}
	for _, item := range c.volumesNear(reach) {
		t, ok := c.world.scenery.volume(item).(*trigger)
		if !ok || !t.bounds.Overlaps(reach) {
			continue
		}
		was, is := c.isInside(t, before), c.isInside(t, now)
		passed := swept && !was && !is && t.isCrossed(before, now.shape().A.Sub(before.shape().A))
		if is && !was || passed {
			c.report(Event{Kind: EventEnter, Other: ID(item.ID), Name: t.Name})
		}
		if was && !is || passed {
			c.report(Event{Kind: EventExit, Other: ID(item.ID), Name: t.Name})
		}
	}
}
