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

func (c *Character) isInside(t *trigger, p presence) bool {
	shape := p.shape()
	if p.ignores.Has(t.Layer) || !t.bounds.Overlaps(shape.Bounds()) {
		return false
	}
	if t.faces == nil {
		nearest, _ := collide.ClosestOnSegments(shape.A, shape.B, t.Center, t.Center)
		return nearest.Distance(t.Center) <= t.Radius+shape.Radius
	}
	if t.contains(shape.A) {
		return true
	}
	c.hits = t.faces.Overlap(c.hits[:0], shape, level.Filter{})
	return len(c.hits) > 0
}

// isCrossed reports whether a capsule that starts and ends outside passes through.
// One that only grazes does not: it would enter and leave on every tick that it slid along.
func (t *trigger) isCrossed(from presence, travel geom.Vec3) (crossed bool) {
	const graze = 1e-6 // metres
	if from.ignores.Has(t.Layer) {
		return false
	}
	s := from.shape()
	s.Radius -= graze
	if t.faces == nil {
		_, crossed = collide.CastCapsule(s.A, s.B, travel, t.Center, t.Center, t.Radius+s.Radius)
	} else {
		_, crossed = t.faces.Cast(s, travel, level.Filter{})
	}
	return crossed
}
