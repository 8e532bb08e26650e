package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/level"
)

// Trigger is a volume that reports [EventEnter] and [EventExit] when any part of
// a capsule touches it, anywhere along its move. Every enter gets its exit, also
// when the character or the trigger is removed.
type Trigger struct {
	Name string `key:"name"`
	Volume
	Layer level.Layer `key:"layer" range:"0 31"`
}

type trigger struct {
	Trigger
	bounds geom.Box
	faces  *level.Level // of a box
}

var triggerKind = defineScenery("trigger", func() thing { return new(trigger) })

// AddTrigger adds a trigger until [World.Remove].
func (w *World) AddTrigger(def Trigger) (ID, error) {
	return w.add(triggerKind, &trigger{Trigger: def})
}

func (t *trigger) prepare() (err error) {
	if err := t.check(t.Trigger); err != nil {
		return err
	}
	if t.bounds = t.Volume.bounds(); t.Radius == 0 {
		t.faces, err = level.New(t.sides())
	}
	return err
}

func (t *trigger) place() (geom.Box, level.Layers) { return t.bounds, 1 << t.Layer }

func (t *trigger) holds(c *Character) (string, bool) { return t.Name, c.isInside(t, c.presence()) }

// announce reports those who are inside.
func (t *trigger) announce(w *World, id ID, added bool) {
	event := Event{Kind: EventExit, Other: id, Name: t.Name}
	if added {
		event.Kind = EventEnter
	}
	for _, item := range w.charactersNear(t.bounds) {
		c := w.borrow(int(item.Slot))
		if c.isInside(t, c.presence()) {
			c.report(event)
		}
		w.giveBack(c)
	}
}

// presence is a character as triggers see it. Whether it is inside one follows
// from this alone, so no list of them is kept in the state.
type presence struct {
	shape   level.Shape
	ignores level.Layers
}

// absent is the presence of a character before it is spawned and after it is removed.
var absent = presence{ignores: ^level.Layers(0)}

func (c *Character) presence() presence { return presence{c.Capsule(), c.rules.IgnoreLayers} }

// touchTriggers reports what the character has entered and left on its way here.
func (c *Character) touchTriggers() {
	if c.hasTriggers {
		c.sweepTriggers()
	}
}

func (c *Character) sweepTriggers() { c.compareTriggers(c.presence(), true) }

// traceCorners shows the triggers each straight piece of the motor's path.
func (c *Character) traceCorners() {
	if !c.placing {
		c.motor.Corners = append(c.motor.Corners, c.motor.Position)
		for _, corner := range c.motor.Corners {
			c.Position = corner
			c.touchTriggers()
		}
	}
	c.motor.Corners = c.motor.Corners[:0]
}

func (c *Character) compareTriggers(now presence, swept bool) {
	before := c.seen
	c.seen = now
	if now == before || !c.hasTriggers {
		return
	}
	reach := spanning(&before, &now)
	for _, item := range c.volumesNear(reach) {
		t, ok := c.world.scenery.volume(item).(*trigger)
		if !ok || !t.bounds.Overlaps(reach) {
			continue
		}
		was, is := c.isInside(t, before), c.isInside(t, now)
		passed := swept && !was && !is && t.isCrossed(before, now.shape.A.Sub(before.shape.A))
		if is && !was || passed {
			c.report(Event{Kind: EventEnter, Other: ID(item.ID), Name: t.Name})
		}
		if was && !is || passed {
			c.report(Event{Kind: EventExit, Other: ID(item.ID), Name: t.Name})
		}
	}
}

// spanning returns a box that holds two presences, of which one may be absent.
func spanning(a, b *presence) geom.Box {
	if a.shape.Radius == 0 {
		a = b
	} else if b.shape.Radius == 0 {
		b = a
	}
	const rounding = 1.001
	from, to := a.shape.A.Add(a.shape.B), b.shape.A.Add(b.shape.B)
	axes := collide.Abs(a.shape.B.Sub(a.shape.A)).Max(collide.Abs(b.shape.B.Sub(b.shape.A)))
	r := geom.Max(a.shape.Radius, b.shape.Radius)
	middle, half := from.Add(to).Scale(0.25), axes.AddScaled(collide.Abs(to.Sub(from)), 0.5).Scale(0.5).Add(geom.Vec3{X: r, Y: r, Z: r})
	return geom.Box{Min: middle.AddScaled(half, -rounding), Max: middle.AddScaled(half, rounding)}
}

func (c *Character) isInside(t *trigger, p presence) bool {
	if p.ignores.Has(t.Layer) || !t.bounds.Overlaps(p.shape.Bounds()) {
		return false
	}
	if t.faces == nil {
		nearest, _ := collide.ClosestOnSegments(p.shape.A, p.shape.B, t.Center, t.Center)
		return nearest.Distance(t.Center) <= t.Radius+p.shape.Radius
	}
	if t.contains(p.shape.A) {
		return true
	}
	c.hits = t.faces.Overlap(c.hits[:0], p.shape, level.Filter{})
	return len(c.hits) > 0
}

// isCrossed reports whether a capsule that starts and ends outside passes through.
// One that only grazes does not: it would enter and leave on every tick that it slid along.
func (t *trigger) isCrossed(from presence, travel geom.Vec3) (crossed bool) {
	const graze = 1e-6 // metres
	if from.ignores.Has(t.Layer) {
		return false
	}
	s := from.shape
	s.Radius -= graze
	if t.faces == nil {
		_, crossed = collide.CastCapsule(s.A, s.B, travel, t.Center, t.Center, t.Radius+s.Radius)
	} else {
		_, crossed = t.faces.Cast(s, travel, level.Filter{})
	}
	return crossed
}
