package amble

import (
	"unsafe"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/memory"
)

// Step simulates one tick with the inputs that were set since the last. It does not
// allocate, once its lists have grown to what the busiest tick needs.
func (w *World) Step() {
	w.logStep()
	w.movePlatforms()
	w.crowd.fresh, w.crowd.social = false, false
	if w.social > 0 {
		w.census()
		w.jostle.run(w)
	}

	w.stepping = true
	w.crew.run(w)
	w.stepping = false

	w.tick++
	w.inputEvents = w.inputEvents[:0]
	w.crowd.fresh = false
	w.publish()
}

// step is one character's tick. Of other characters it sees only the census.
// Phases that are mostly idle are tested for here, which spares the call.
func (c *Character) step(i int) {
	if w, soon := c.world, i+2; soon < len(w.states) {
		memory.Prefetch(unsafe.Pointer(&w.states[soon]), unsafe.Pointer(&w.inputs[soon]))
		c.motor.Prefetch(w.caches[soon-1], w.caches[soon])
	}
	c.bind(i)
	slot := &c.world.inputs[i]
	if slot.given {
		c.input, slot.given = &slot.Input, false
	}
	hasEvents := len(c.input.Events) > 0

	if len(c.motor.Movers) > 0 || c.Ground.Platform != 0 {
		c.ride()
	} else {
		c.crushed = false
	}
	c.feelGravity()
	c.look()
	c.steer(&slot.bearing)
	if hasEvents {
		c.act()
	}
	c.cycleAbilities()
	c.face()
	if c.input.Move != (geom.Vec2{}) || hasEvents || !c.standsStill() {
		c.move()
	}
	if hasEvents {
		c.locomote()
	}
	c.touchTriggers()
	c.endTick()
}

// outOfBoundsDepth is how far below the level a character counts as lost, in metres.
const outOfBoundsDepth = 20

func (c *Character) endTick() {
	if c.Grounded || c.Seated {
		c.AirTicks, c.walkedOff = 0, true
	} else {
		c.AirTicks++
	}
	lost := c.Position.Dot(c.world.up) < c.world.lowestAllowed
	if lost && !c.outOfBounds {
		c.report(Event{Kind: EventOutOfBounds})
	}
	c.outOfBounds = lost
}

// publish gathers the reports in order of character, whichever threads made them.
func (w *World) publish() {
	w.events, w.outcomes = append(w.events[:0], w.pending...), w.outcomes[:0]
	w.pending = w.pending[:0]
	for _, b := range w.crew.batches {
		w.events, w.outcomes = append(w.events, b.events...), append(w.outcomes, b.outcomes...)
	}
	w.crew.dropReports()
	if w.tick > w.furthest {
		w.furthest = w.tick
		return
	}
	for i := range w.events {
		w.events[i].Replayed = true
	}
}
