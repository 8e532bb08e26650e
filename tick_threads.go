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
		i := len(t.workers)
		t.workers, t.helpers = append(t.workers, newWorker(w)), append(t.helpers, func() { t.help(i) })
	}
	if t.workers, t.helpers = t.workers[:n], t.helpers[:n]; cap(t.shares) < n {
		t.shares = make([]share, n)
	}
}

// batchSize is how many characters a thread claims at a time.
const batchSize = 64

// threads shares a tick's characters among workers.
type threads struct {
	workers []*worker // the first runs on the caller's goroutine, and serves commands too
	helpers []func()  // one for each worker, made ahead, since starting a closure would allocate
	batches []reports // of some characters in a row, as parts of one worker's lists
	shares  []share   // one for each worker at work
	busy    sync.WaitGroup
	failure atomic.Pointer[any]
}

// share is the batches that a worker begins with. It takes much the same on every tick,
// so their characters stay in its core's cache, and then helps with those of the others.
type share struct {
	next atomic.Int32
	end  int32
	_    [56]byte // a cache line to itself
}

func (t *threads) run(w *World) {
	t.batches = resized(t.batches, (len(w.states)+batchSize-1)/batchSize)
	helpers := t.helpers[1:min(len(t.helpers), len(w.states)/batchSize+1)]
	t.shares = t.shares[:len(helpers)+1]
	for i := range t.shares {
		t.shares[i].next.Store(int32(len(t.batches) * i / len(t.shares)))
		t.shares[i].end = int32(len(t.batches) * (i + 1) / len(t.shares))
	}
	t.busy.Add(len(helpers))
	for _, help := range helpers {
		go help()
	}
	defer t.finish()
	t.work(0)
}

func (t *threads) finish() {
	t.busy.Wait()
	if failure := t.failure.Swap(nil); failure != nil {
		panic(*failure)
	}
}

// help hands a panic in an ability to the caller of Step, who may be able to recover.
func (t *threads) help(worker int) {
	defer func() {
		if cause := recover(); cause != nil {
			t.failure.Store(new(cause))
		}
		t.busy.Done()
	}()
	t.work(worker)
}

func (t *threads) work(worker int) {
	k := t.workers[worker]
	k.prepare()
	for i := range t.shares {
		s := &t.shares[(worker+i)%len(t.shares)]
		for b := s.next.Add(1) - 1; b < s.end; b = s.next.Add(1) - 1 {
			first, events, outcomes, contacts := int(b)*batchSize, len(k.events), len(k.outcomes), len(k.contacts)
			k.stepAll(first, min(first+batchSize, len(k.world.states)))
			t.batches[b] = reports{k.events[events:], k.outcomes[outcomes:], k.contacts[contacts:]}
		}
	}
}

func (t *threads) dropReports() {
	for _, k := range t.workers {
		k.clearReports()
	}
}
