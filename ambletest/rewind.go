// Package ambletest checks that a game's abilities can be rolled back.
//
// Prediction, replays and saved games all rest on one rule: whatever can affect
// a later tick is in the world's state. An ability that keeps a counter in its
// own struct, in a global or in a closure breaks it, and nothing shows until a
// server corrects a client. A [Rewinder] shows it in a unit test.
package ambletest

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/amble/amble"
)

// MaxDepth is the most ticks that a [Rewinder] goes back.
const MaxDepth = 1000

// Rewinder simulates a world's latest ticks a second time and compares.
type Rewinder struct {
	world   *amble.World
	journal *amble.Journal
	depth   int
	past    []*moment // oldest first
	again   amble.Snapshot
}

// moment is the world as one check found it, and how it got there from the check before.
type moment struct {
	state   amble.Snapshot
	hash    uint64
	events  []amble.Event
	journal []byte
}

// NewRewinder starts to watch a world. Each check will go back depth ticks, from 1 to [MaxDepth].
func NewRewinder(world *amble.World, depth int) (*Rewinder, error) {
	if depth < 1 || depth > MaxDepth {
		return nil, fmt.Errorf("cannot rewind by %d ticks; want 1 to %d", depth, MaxDepth)
	}
	r := &Rewinder{world: world, journal: world.NewJournal(), depth: depth}
	r.remember()
	return r, nil
}

// Check is to be called after every step. It restores the state of depth ticks
// before, or the oldest so far, into a fresh world, gives that the same commands
// and inputs, and compares state and events on each tick. A difference is a [*Mismatch].
func (r *Rewinder) Check() error {
	if r.journal == nil {
		return errors.New("the rewinder is closed")
	}
	r.remember()
	fresh, err := amble.NewWorld(r.world.Level(), r.world.Settings())
	if err != nil {
		return err
	}
	start := &r.past[0].state
	if err := fresh.Restore(start); err != nil {
		return err
	}
	for _, m := range r.past[1:] {
		before := fresh.Tick()
		if err := fresh.Play(m.journal); err != nil {
			return err
		}
		d, differs := r.compareState(m, fresh)
		if !differs && fresh.Tick() != before {
			d, differs = compareEvents(m.events, fresh.Events())
		}
		if differs {
			return &Mismatch{Tick: m.state.Tick(), From: start.Tick(), Difference: d}
		}
	}
	return nil
}

// Close stops watching. It matters only if the world goes on.
func (r *Rewinder) Close() {
	if r.journal != nil {
		r.journal.Close()
		r.journal = nil
	}
}

func (r *Rewinder) remember() {
	m := new(moment)
	if len(r.past) > r.depth {
		m, r.past = r.past[0], r.past[1:]
	}
	r.world.Save(&m.state)
	m.hash, m.events, m.journal = r.world.Hash(), append(m.events[:0], r.world.Events()...), r.journal.Take(m.journal[:0])
	r.past = append(r.past, m)
}

func (r *Rewinder) compareState(first *moment, fresh *amble.World) (amble.Difference, bool) {
	hash := fresh.Hash()
	if hash == first.hash {
		return amble.Difference{}, false
	}
	fresh.Save(&r.again)
	if d, differs := first.state.Diff(&r.again); differs {
		return d, true
	}
	return amble.Difference{Field: "hash", A: strconv.FormatUint(first.hash, 16), B: strconv.FormatUint(hash, 16)}, true
}

func compareEvents(first, again []amble.Event) (amble.Difference, bool) {
	for i := range max(len(first), len(again)) {
		a, idA := describe(first, i)
		b, idB := describe(again, i)
		if a != b || idA != idB {
			// Events are in order of character, so the lower ID has the extra one.
			return amble.Difference{ID: min(idA-1, idB-1) + 1, Field: "event", A: a, B: b}, true
		}
	}
	return amble.Difference{}, false
}

// describe returns one of a tick's events, or beyond the last, "none" and an ID of 0.
func describe(events []amble.Event, i int) (string, amble.ID) {
	if i >= len(events) {
		return "none", 0
	}
	e := events[i]
	return fmt.Sprintf("%q (value %v, other %d)", e, e.Value, e.Other), e.Character
}

// Mismatch is the first place where a tick came out differently the second time.
type Mismatch struct {
	Tick       amble.Tick       // on which the difference appeared
	From       amble.Tick       // that was restored
	Difference amble.Difference // A is the first value and B the second
}

// Error names the tick, the ID and the field.
func (m *Mismatch) Error() string {
	return fmt.Sprintf("tick %d came out differently after a rewind to tick %d: %v", m.Tick, m.From, m.Difference)
}
