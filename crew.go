package amble

import (
	"sync"
	"sync/atomic"
)

// MaxThreads is the most that [World.SetThreads] uses.
const MaxThreads = 256

// SetThreads says on how many threads Step may run, from 1 to [MaxThreads].
// The results are the same for any number.
func (w *World) SetThreads(n int) {
	k, n := &w.crew, min(max(n, 1), MaxThreads)
	for len(k.workers) < n {
		c := &Character{world: w, dt: 1 / w.settings.Rate}
		k.workers, k.helpers = append(k.workers, c), append(k.helpers, func() { k.help(c) })
	}
	k.workers, k.helpers = k.workers[:n], k.helpers[:n]
}

// batchSize is how many characters a thread claims at a time.
const batchSize = 64

// crew shares a tick's characters among threads.
type crew struct {
	workers []*Character // the first runs on the caller's goroutine, and serves commands too
	helpers []func()     // one for each worker, made ahead, since starting a closure would allocate
	batches []batch
	claimed atomic.Int32
	busy    sync.WaitGroup
	failure atomic.Pointer[any]
}

// batch is what some characters in a row reported, as parts of one worker's lists.
type batch struct {
	events   []Event
	outcomes []Outcome
}

func (k *crew) run(w *World) {
	k.batches = resized(k.batches, (len(w.states)+batchSize-1)/batchSize)
	k.claimed.Store(0)
	helpers := k.helpers[1:min(len(k.helpers), len(w.states)/batchSize+1)]
	k.busy.Add(len(helpers))
	for _, help := range helpers {
		go help()
	}
	defer k.finish()
	k.work(k.workers[0])
}

func (k *crew) finish() {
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
	for {
		b := int(k.claimed.Add(1)) - 1
		if b >= len(k.batches) {
			return
		}
		events, outcomes := len(c.events), len(c.outcomes)
		for i := b * batchSize; i < min((b+1)*batchSize, len(c.world.states)); i++ {
			c.step(i)
		}
		k.batches[b] = batch{c.events[events:], c.outcomes[outcomes:]}
	}
}

func (k *crew) dropReports() {
	for _, c := range k.workers {
		c.events, c.outcomes = c.events[:0], c.outcomes[:0]
	}
}

// prepare points the thread's scratch at the world as it is now.
func (c *Character) prepare() {
	w := c.world
	c.tick = w.tick + 1
	c.motor.Level, c.motor.Movers, c.motor.KeepCorners = w.level, w.movers, len(w.triggers) > 0
}
