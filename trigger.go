package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

// Trigger is a volume that reports [EventEnter] and [EventExit] when any part of
// a capsule touches it, anywhere along its move. Every enter gets its exit, also
// when the character or the trigger is removed.
type Trigger struct {
	Name string
	Volume
	Layer level.Layer `range:"0 31"`
}

type trigger struct {
	id ID
	Trigger
	bounds geom.Box
	faces  *level.Level // of a box
}

// AddTrigger adds a trigger until [World.Remove].
func (w *World) AddTrigger(def Trigger) (ID, error) {
	t, err := newTrigger(w.lastID+1, def)
	if err != nil {
		return 0, err
	}
	w.log(command{op: opAddTrigger, settings: &t.Trigger})
	w.unshare()
	w.triggers = append(w.triggers, t)
	w.reportOccupants(&t, EventEnter)
	return w.newScenery(), nil
}

func newTrigger(id ID, def Trigger) (trigger, error) {
	def, err := fields.Checked(def)
	if err == nil {
		err = def.check()
	}
	t := trigger{id: id, Trigger: def, bounds: geom.Box{Min: def.Center, Max: def.Center}.Grow(def.Radius)}
	if err == nil && def.Radius == 0 {
		t.bounds = def.Box
		t.faces, err = level.New(level.BoxMesh(def.Box))
	}
	return t, err
}

func (w *World) reportOccupants(t *trigger, kind EventKind) {
	for i := range w.states {
		c := w.edit(i)
		if c.isInside(t, c.presence()) {
			c.report(Event{Kind: kind, Other: t.id, Name: t.Name})
		}
		w.endEdit(c)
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
	if len(c.world.triggers) > 0 {
		c.compareTriggers(c.presence(), true)
	}
}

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
	if now == before {
		return
	}
	reach := before.shape.Bounds().Union(now.shape.Bounds())
	for i := range c.world.triggers {
		t := &c.world.triggers[i]
		if !t.bounds.Overlaps(reach) {
			continue
		}
		was, is := c.isInside(t, before), c.isInside(t, now)
		passed := swept && !was && !is && t.isCrossed(before, now.shape.A.Sub(before.shape.A))
		if is && !was || passed {
			c.report(Event{Kind: EventEnter, Other: t.id, Name: t.Name})
		}
		if was && !is || passed {
			c.report(Event{Kind: EventExit, Other: t.id, Name: t.Name})
		}
	}
}

func (c *Character) isInside(t *trigger, p presence) bool {
	if p.ignores.Has(t.Layer) || !t.bounds.Overlaps(p.shape.Bounds()) {
		return false
	}
	if t.faces == nil {
		nearest, _ := collide.ClosestOnSegments(p.shape.A, p.shape.B, t.Center, t.Center)
		return nearest.Distance(t.Center) <= t.Radius+p.shape.Radius
	}
	if t.Box.Contains(p.shape.A) {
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
