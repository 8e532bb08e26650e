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
	t, n := &w.threads, min(max(n, 1), MaxThreads)
	for len(t.workers) < n {
		k := newWorker(w)
		t.workers, t.helpers = append(t.workers, k), append(t.helpers, func() { t.help(k) })
	}
	t.workers, t.helpers = t.workers[:n], t.helpers[:n]
}

// batchSize is how many characters a thread claims at a time.
const batchSize = 64

// threads shares a tick's characters among workers.
type threads struct {
	workers []*worker // the first runs on the caller's goroutine, and serves commands too
	helpers []func()  // one for each worker, made ahead, since starting a closure would allocate
	batches []batch
	claimed atomic.Int32
	busy    sync.WaitGroup
	failure atomic.Pointer[any]
}

// batch is what some characters in a row reported, as parts of one worker's lists.
type batch struct {
	events   []Event
	outcomes []Outcome
	contacts []Contact
}

func (t *threads) run(w *World) {
	t.batches = resized(t.batches, (len(w.states)+batchSize-1)/batchSize)
	t.claimed.Store(0)
	helpers := t.helpers[1:min(len(t.helpers), len(w.states)/batchSize+1)]
	t.busy.Add(len(helpers))
	for _, help := range helpers {
		go help()
	}
	defer t.finish()
	t.work(t.workers[0])
}

func (t *threads) finish() {
	t.busy.Wait()
	if failure := t.failure.Swap(nil); failure != nil {
		panic(*failure)
	}
}

// help hands a panic in an ability to the caller of Step, who may be able to recover.
func (t *threads) help(k *worker) {
	defer func() {
		if cause := recover(); cause != nil {
			t.failure.Store(new(cause))
		}
		t.busy.Done()
	}()
	t.work(k)
}

func (t *threads) work(k *worker) {
	k.prepare()
	for {
		b := int(t.claimed.Add(1)) - 1
		if b >= len(t.batches) {
			return
		}
		events, outcomes, contacts := len(k.events), len(k.outcomes), len(k.contacts)
		k.stepAll(b*batchSize, min((b+1)*batchSize, len(k.world.states)))
		t.batches[b] = batch{k.events[events:], k.outcomes[outcomes:], k.contacts[contacts:]}
	}
}

func (t *threads) dropReports() {
	for _, k := range t.workers {
		k.events, k.outcomes, k.contacts = k.events[:0], k.outcomes[:0], k.contacts[:0]
	}
}
