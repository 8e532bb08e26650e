package amble

import (
	"sort"
	"unsafe"

	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/locomotion"
)

// roster is the characters, in order of ID. It is saved by copying.
type roster struct {
	members []member
	states  []State
	memory  []uint64 // of their abilities
	lookers int      // how many have a definition that looks around
}

// member is the part of a character that a tick does not change.
type member struct {
	def  *definition // nil once it is removed
	id   ID
	word int32 // where its memory starts

	birth, edits uint32 // for a server, and no part of the state; see mirror.Hidden
}

func (m *member) memoryIn(all []uint64) []uint64 { return all[m.word:][:m.def.words] }

// cache is what a character keeps between ticks to be quick. No result depends on it, or on whose it was.
type cache struct {
	groundSlot int32       // among the movers; it may be wrong
	near       space.Watch // just before the triangles, so that it is prefetched with them
	triangles  motor.Cache
}

// parts is &c.triangles and &c.near without Go's check for nil, which would wait for memory that is not yet fetched.
func (c *cache) parts() (*motor.Cache, *space.Watch) {
	at := unsafe.Pointer(c)
	return (*motor.Cache)(unsafe.Add(at, unsafe.Offsetof(c.triangles))), (*space.Watch)(unsafe.Add(at, unsafe.Offsetof(c.near)))
}

// index returns where a character is in the lists, or where it would go.
func (r *roster) index(id ID) (int, bool) {
	if len(r.members) > 0 { // IDs mostly follow each other
		if guess := id - r.members[0].id; uint64(guess) < uint64(len(r.members)) && r.members[guess].id == id {
			return int(guess), r.members[guess].def != nil
		}
	}
	return r.search(id)
}

func (r *roster) search(id ID) (int, bool) {
	i := sort.Search(len(r.members), func(i int) bool { return r.members[i].id >= id })
	return i, i < len(r.members) && r.members[i].id == id && r.members[i].def != nil
}

// define gives character i a definition, or nil, and zeroed memory for it.
func (r *roster) define(i int, d *definition) (leftGap bool) {
	m := &r.members[i]
	old := m.def
	if old != nil && old.looksAround() {
		r.lookers--
	}
	if m.def = d; d == nil {
		return true
	}
	if d.looksAround() {
		r.lookers++
	}
	if old == nil || old.words != d.words {
		m.word, r.memory = int32(len(r.memory)), resized(r.memory, len(r.memory)+d.words)
	}
	clear(m.memoryIn(r.memory))
	return old != nil && old.words != d.words
}

// redefine is how a world changes a character's definition, or with nil removes it.
func (w *World) redefine(i int, d *definition) {
	if w.define(i, d) {
		w.untidy = true
	}
	w.crowd.note(w, i)
}

// insert lists a new character, with its memory zeroed, and returns its index.
func (w *World) insert(d *definition, state *State) int {
	i, _ := w.index(state.ID)
	if i == len(w.members) || w.members[i].id != state.ID {
		w.births++
		w.members, w.states = inserted(w.members, i, member{id: state.ID, birth: w.births}), inserted(w.states, i, State{})
		w.inputs = inserted(w.inputs, i, inputSlot{})
		w.crowd.insert(w, i)
		w.provide()
	}
	w.states[i], w.inputs[i].given = *state, false
	w.redefine(i, d)
	return i
}

// provide gives every character a cache, and makes room ahead for a tick on which each lands and sends an event.
func (w *World) provide() {
	for len(w.caches) < len(w.states) {
		w.caches = append(w.caches, new(cache))
	}
	w.clearances = resized(w.clearances, max(len(w.clearances), len(w.states)))
	const spare = 16
	if len(w.states) > cap(w.inputEvents) {
		n, k := len(w.states)*5/4+spare, w.threads.workers[0]
		w.inputEvents, w.threads.batches = make([]locomotion.Event, 0, n), make([]reports, 0, n/batchSize+1)
		w.events, k.events = append(make([]Event, 0, n), w.events...), make([]Event, 0, n)
		w.outcomes, k.outcomes = append(make([]Outcome, 0, n), w.outcomes...), make([]Outcome, 0, n)
		w.pending = append(make([]Event, 0, n), w.pending...)
	}
}

// tidy closes the gaps that removals and new definitions have left in the lists. It waits
// for something that goes through all characters anyway, so that each change costs little.
func (w *World) tidy() {
	if w.untidy {
		w.closeGaps()
	}
}

func (w *World) closeGaps() {
	kept, memory := 0, w.spareMemory[:0]
	for i, m := range w.members {
		if m.def == nil {
			continue
		}
		w.members[kept] = m
		w.members[kept].word = int32(len(memory))
		memory = append(memory, m.memoryIn(w.memory)...)
		if kept != i {
			w.states[kept], w.inputs[kept] = w.states[i], w.inputs[i]
			w.caches[kept], w.caches[i] = w.caches[i], w.caches[kept]
			w.crowd.renumber(w, i, kept)
		}
		kept++
	}
	clear(w.members[kept:])
	w.members, w.states, w.inputs = w.members[:kept], w.states[:kept], w.inputs[:kept]
	w.memory, w.spareMemory, w.untidy = memory, w.memory, false
	w.crowd.reset(w)
}
