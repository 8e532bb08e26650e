package amble

// Step simulates one tick with the inputs that were set since the last. It does not
// allocate, once its lists have grown to what the busiest tick needs.
func (w *World) Step() {
	w.tidy()
	w.logStep()
	w.scenery.ticking = true
	w.runSchedule()
	w.scenery.advance()
	w.crowd.begin(w)
	w.pushes.solve(w)

	w.stepping = true
	w.threads.run(w)
	if w.crowd.heads.any {
		w.crowd.heads.follow(w)
	}
	w.stepping = false

	w.tick++
	w.inputEvents, w.crowd.current = w.inputEvents[:0], false
	w.publish()
	w.scenery.ticking = false
}

// step is one character's tick. It sees the others as they were at its start, and writes only itself.
// Each phase begins with a test that is inlined here, so one with nothing to do costs no call.
func (c *Character) step(last *bearing) {
	c.noteStart()
	c.ride()
	c.feelGravity()
	c.look()
	c.steer(last)
	c.act()
	c.cycleAbilities()
	c.face()
	c.move()
	c.locomote()
	c.feelContacts()
	c.touchTriggers()
	c.claimTouched()
	c.endTick()
}

func (c *Character) endTick() {
	if c.Grounded || c.Support >= SupportSeat {
		c.AirTicks, c.coyote = 0, true
	} else if !c.arrived {
		c.AirTicks++
	}
	lost := c.Position.Dot(c.world.up) < c.world.scenery.floor.allowed
	if lost && !c.outOfBounds {
		c.report(Event{Kind: EventOutOfBounds})
	}
	c.outOfBounds = lost
}

// publish gathers the reports in order of character, whichever threads made them.
func (w *World) publish() {
	w.clearReports()
	w.events, w.pending = append(w.events, w.pending...), w.pending[:0]
	for i := range w.threads.batches {
		w.addReports(&w.threads.batches[i])
	}
	if w.threads.dropReports(); w.scenery.has(pickupKind) {
		w.settleClaims()
	}
	if w.tick > w.furthest {
		w.furthest = w.tick
		return
	}
	for i := range w.events {
		w.events[i].Replayed = true
	}
}
