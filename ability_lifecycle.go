package amble

import (
	"iter"
	"math"
	"unsafe"
)

// timers are the ticks that the life cycle of one ability remembers. 0 is never.
type timers struct {
	changed Tick `key:"changed"` // the last start or stop
	pressed Tick `key:"pressed"`
}

var timersLayout = layoutOf[timers]()

func (c *Character) timers(index int) *timers { return (*timers)(unsafe.Pointer(&c.memory()[index])) }

// running yields those of a phase's abilities that are active, in list order.
func (c *Character) running(phase abilitySet) iter.Seq[*linkedAbility] {
	return func(yield func(*linkedAbility) bool) {
		for ; phase&c.active != 0; phase &= ^abilitySet(1) << (phase & c.active).first() {
			if !yield(&c.rules.abilities[(phase & c.active).first()]) {
				return
			}
		}
	}
}

// ticks returns the whole number of ticks nearest to a time.
func (c *Character) ticks(seconds float64) Tick {
	return Tick(math.RoundToEven(seconds * c.world.settings.Rate))
}

// cycleAbilities starts and stops abilities on their cues, and updates those that run.
func (c *Character) cycleAbilities() {
	in, r := c.input, c.rules
	buttons := in.Held | in.Pressed | c.held
	if buttons != 0 || c.stopping|c.buffered|c.byButton|r.eager&^c.active|r.watched&c.active != 0 {
		for i := range r.abilities {
			c.cycle(&c.rules.abilities[i])
		}
		c.held = in.Held
	}
	for a := range c.running(c.rules.updaters) {
		a.updater.Update(c)
	}
}

func (c *Character) cycle(a *linkedAbility) {
	cues, bit := c.cues(a), abilitySet(1)<<a.index
	if c.active&bit != 0 {
		c.stopOnCue(a, cues)
		if !a.restarts {
			return
		}
	}
	cued := cues.has(a.Start)
	if !cued && c.buffered&bit == 0 {
		return
	}
	if cued && a.Start != CueAutomatic && a.endsOnRelease() {
		c.byButton |= bit
	}
	if !c.startOrBuffer(a, cued) && c.buffered&bit == 0 && c.active&bit == 0 {
		c.byButton &^= bit
	}
}

// startOrBuffer starts an ability, or keeps the press to try again for as long as its buffer lasts.
func (c *Character) startOrBuffer(a *linkedAbility, fresh bool) bool {
	t := c.timers(a.index)
	if fresh && a.buffer > 0 {
		t.pressed = c.tick
	}
	c.buffered &^= 1 << a.index
	if c.start(a.index) {
		return true
	}
	if c.tick-t.pressed < c.ticks(a.buffer) {
		c.buffered |= 1 << a.index
	}
	return false
}

func (c *Character) stopOnCue(a *linkedAbility, cues cueSet) {
	if !a.Enabled {
		c.stop(a.index)
		return
	}
	cued := cues.has(a.Stop)
	if a.endsOnRelease() {
		// The release may have come before a buffered start, or on its very tick.
		cued = !cues.has(CueButtonHeld) && (cues.has(CueButtonUp) || c.byButton.has(a.index))
	}
	toggled := a.Start == CueButtonToggle && cues.has(CueButtonToggle)
	expired := a.Duration > 0 && c.tick-c.timers(a.index).changed >= c.ticks(a.Duration)
	switch {
	case a.Stop == CueAutomatic && !toggled && !expired && !c.stopping.has(a.index):
		if c.mayStop(a.index) {
			c.stop(a.index)
		}
	case a.Start == CueButtonHeld && cues.has(CueButtonDown):
		c.stopping &^= 1 << a.index // pressed again while it waited for leave to stop
	case cued || toggled || expired || c.stopping.has(a.index):
		c.askToStop(a.index)
	}
}

func (l *Lifecycle) endsOnRelease() bool { return l.Stop == CueButtonUp || l.Stop == CueButtonHeld }

// cueSet has bit n for Cue n.
type cueSet uint8

func (s cueSet) has(cue Cue) bool { return s&(1<<cue) != 0 }

// cues returns those that fire for an ability's button on this tick.
func (c *Character) cues(a *linkedAbility) cueSet {
	var (
		held    = c.input.Held&a.Button != 0
		wasHeld = c.held&a.Button != 0
		pressed = c.input.Pressed&a.Button != 0 || held && !wasHeld
		t       = c.timers(a.index)
		cues    = cueSet(1) << CueAutomatic
	)
	if pressed {
		cues |= 1<<CueButtonDown | 1<<CueButtonToggle | 1<<CueButtonHeld
		double := t.pressed != 0 && c.tick-t.pressed <= c.ticks(a.PressTime)
		t.pressed = c.tick
		if double && (a.Start == CueDoublePress || a.Stop == CueDoublePress) {
			cues |= 1 << CueDoublePress
			t.pressed = 0 // a third press begins a new pair
		}
	}
	switch {
	case held:
		cues |= 1 << CueButtonHeld
		if t.pressed != 0 && c.tick-t.pressed == c.ticks(a.PressTime) {
			cues |= 1 << CueLongPress
		}
	case wasHeld || pressed:
		cues |= 1 << CueButtonUp
	}
	return cues
}

// start starts an ability if nothing stands in its way. Rivals stop only once that is certain.
func (c *Character) start(index int) bool {
	a, bit := &c.rules.abilities[index], abilitySet(1)<<index
	rivals := a.interrupts
	if !a.Concurrent {
		if c.active&c.rules.exclusive&(bit-1) != 0 {
			return false
		}
		rivals |= c.rules.exclusive
	}
	if !c.mayStart(a) {
		return false
	}
	for rivals &^= bit; rivals != 0; rivals &= rivals - 1 {
		c.stop(rivals.first())
	}
	c.active |= bit
	c.stopping &^= bit
	c.timers(index).changed = c.tick
	c.report(Event{Kind: EventStart, Name: a.Name})
	c.refreshRules()
	if s := c.rules.abilities[index].starter; s != nil && c.active&bit != 0 {
		s.Started(c)
	}
	return true
}

func (c *Character) mayStart(a *linkedAbility) bool {
	changed := c.timers(a.index).changed
	cooling := changed != 0 && c.tick-changed < c.ticks(a.Cooldown)
	if !a.Enabled || cooling || c.active.has(a.index) && !a.restarts {
		return false
	}
	for other := range c.running(c.rules.vetoers &^ (1 << a.index)) {
		if other.blocks.has(a.index) || other.vetoer != nil && other.vetoer.Vetoes(c, a.self) {
			return false
		}
	}
	return a.startGate == nil || a.startGate.CanStart(c)
}

func (c *Character) mayStop(index int) bool {
	gate := c.rules.abilities[index].stopGate
	return gate == nil || gate.CanStop(c)
}

// askToStop stops an ability now, or on the first tick that its gate allows.
func (c *Character) askToStop(index int) bool {
	if c.active.has(index) && !c.mayStop(index) {
		c.stopping |= 1 << index
		return false
	}
	c.stop(index)
	return true
}

func (c *Character) stop(index int) {
	a, bit := &c.rules.abilities[index], abilitySet(1)<<index
	if c.active&bit == 0 {
		return
	}
	c.active &^= bit
	c.stopping &^= bit
	c.byButton &^= bit
	c.timers(index).changed = c.tick
	c.report(Event{Kind: EventStop, Name: a.Name})
	c.refreshRules()
	if a.stopper != nil {
		a.stopper.Stopped(c)
	}
}
