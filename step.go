package amble

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
)

// Step simulates one tick with the inputs that were set since the last. It does not allocate.
func (w *World) Step() {
	w.logStep()
	w.movePlatforms()
	w.crowd.fresh, w.crowd.social = false, false
	if w.social > 0 {
		w.census()
	}

	w.stepping = true
	w.crew.run(w)
	w.stepping = false

	w.tick++
	w.crowd.fresh = false
	w.publish()
}

// step is one character's tick. Of other characters it sees only the census.
func (c *Character) step(i int) {
	c.bind(i)
	if slot := &c.world.inputs[i]; slot.given {
		c.input, slot.given = &slot.Input, false
	}
	c.ride()
	c.feelGravity()
	c.look()
	c.steer()
	c.act()
	c.cycleAbilities()
	c.face()
	c.move()
	c.locomote()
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

// publish gathers the threads' reports in an order that does not depend on the threads.
func (w *World) publish() {
	w.events, w.outcomes = append(w.events[:0], w.pending...), w.outcomes[:0]
	commanded := len(w.pending)
	w.pending = w.pending[:0]
	for _, c := range w.crew.workers {
		w.events, c.events = append(w.events, c.events...), c.events[:0]
		w.outcomes, c.outcomes = append(w.outcomes, c.outcomes...), c.outcomes[:0]
	}
	if len(w.crew.workers) > 1 {
		slices.SortStableFunc(w.events[commanded:], func(a, b Event) int { return cmp.Compare(a.Character, b.Character) })
		slices.SortStableFunc(w.outcomes, func(a, b Outcome) int { return cmp.Compare(a.Character, b.Character) })
	}
	if w.tick > w.furthest {
		w.furthest = w.tick
		return
	}
	for i := range w.events {
		w.events[i].Replayed = true
	}
}

// MaxThreads is the most that [World.SetThreads] uses.
const MaxThreads = 256

// SetThreads says on how many threads Step may run, from 1 to [MaxThreads].
// The results are the same for any number.
func (w *World) SetThreads(n int) {
	k := &w.crew
	k.workers, k.helpers = nil, nil
	for i := range min(max(n, 1), MaxThreads) {
		c := &Character{world: w, dt: 1 / w.settings.Rate}
		k.workers = append(k.workers, c)
		if i > 0 {
			k.helpers = append(k.helpers, func() { k.help(c) })
		}
	}
}

// batchSize is how many characters a thread claims at a time.
const batchSize = 64

// crew shares a tick's characters among threads.
type crew struct {
	workers []*Character // the first runs on the caller's goroutine, and serves commands too
	helpers []func()     // made ahead, since starting a closure would allocate
	claimed atomic.Int32
	busy    sync.WaitGroup
	failure atomic.Pointer[any]
}

func (k *crew) run(w *World) {
	k.claimed.Store(0)
	helpers := k.helpers[:min(len(k.helpers), len(w.states)/batchSize)]
	k.busy.Add(len(helpers))
	for _, help := range helpers {
		go help()
	}
	k.work(k.workers[0])
	k.busy.Wait()
	if failure := k.failure.Swap(nil); failure != nil {
		panic(*failure)
	}
}

// help hands a panic in an ability to the caller of Step, who may be able to recover.
func (k *crew) help(c *Character) {
	defer func() {
		if cause := recover(); cause != nil {
			k.failure.Store(new(cause))
		}
		k.busy.Done()
	}()
	k.work(c)
}

func (k *crew) work(c *Character) {
	c.prepare()
	count := len(c.world.states)
	for {
		start := int(k.claimed.Add(batchSize)) - batchSize
		if start >= count {
			return
		}
		for i := start; i < min(start+batchSize, count); i++ {
			c.step(i)
		}
	}
}

// prepare points the thread's scratch at the world as it is now.
func (c *Character) prepare() {
	w := c.world
	c.tick = w.tick + 1
	c.motor.Level, c.motor.Movers, c.motor.KeepCorners = w.level, w.movers, len(w.triggers) > 0
}
