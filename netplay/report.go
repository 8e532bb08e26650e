package netplay

import (
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
)

// Correction says that the server had the client's character otherwise than it had predicted.
type Correction struct {
	Tick     amble.Tick // at which the client went back to the server's world
	Distance float64    // metres by which the prediction moved; for a rider, on its platform
	Cause    Cause
}

// Cause is the reason for a [Correction]. Later versions may add causes.
type Cause uint8

// The causes.
const (
	CauseGame      Cause = iota // a command by game code on the server
	CauseLateInput              // an input did not reach the server in time
	CausePlatform               // one that game code moves, or that has been changed or set off
	CauseCharacter              // another, that blocks or pushes
	CauseClaim                  // a pickup went to another than was predicted
)

// String returns the cause in snake_case, such as "late_input".
func (c Cause) String() string {
	return fields.Enum[Cause]{"game", "late_input", "platform", "character", "claim"}.Name(c)
}

// reporter is what a client has to tell the game in one frame, and what it has told before.
type reporter struct {
	events, othersEvents, lostClaims []amble.Event
	corrections                      []Correction

	contestedAt int64 // the last tick on which a claim went otherwise than predicted

	told    []toldEvent   // lately, of the predicted character
	begun   []amble.Event // each enter and start that the game has yet to hear the end of
	latest  amble.Tick    // of the last event told
	left    bool          // the world in which those began
	heard   int64         // the tick up to which the server's events have come
	waiting []timedEvent  // the others', until they are drawn
}

type toldEvent struct {
	timedEvent
	open      bool // its tick has been undone, so if it happens again that is not news
	confirmed bool // the server has had it too
}

// eventDrift is the seconds by which a correction can shift an event and leave it the same one.
const eventDrift = 0.2

func (r *reporter) startFrame() {
	r.events, r.othersEvents, r.lostClaims, r.corrections = r.events[:0], r.othersEvents[:0], r.lostClaims[:0], r.corrections[:0]
	if r.left {
		r.left = false
		r.settle(nil, r.latest)
	}
}

// forget is for a world that the client has left.
func (r *reporter) forget() {
	r.told, r.waiting, r.heard, r.contestedAt, r.left = r.told[:0], r.waiting[:0], 0, 0, true
}

// reopen hears that the ticks after one are to be predicted again.
func (r *reporter) reopen(since int64) {
	for i := range r.told {
		r.told[i].open = r.told[i].open || r.told[i].tick > since
	}
}

// predicted tells of an event of the predicted character, unless an earlier prediction has.
func (r *reporter) predicted(e timedEvent, again bool, t *timing) {
	for i := range r.told {
		if old := &r.told[i]; old.open && old.matches(&e, t) {
			old.open, old.tick = false, e.tick
			if !again && (isBeginning(e.Kind) || isEnd(e.Kind)) { // the correction that put it off has taken it back
				r.pair(e.Event)
			}
			return
		}
	}
	if again && e.Kind == amble.EventClaim {
		r.contestedAt = e.tick
	}
	if !again && e.Kind == amble.EventStart { // one that starts over, as a jump does in the air
		r.drop(e.Event)
	}
	r.tell(toldEvent{timedEvent: e}, t)
}

// hear takes an update's events, of which it may have had some.
func (r *reporter) hear(events []timedEvent, upTo int64) {
	const most = 4 * maxUpdateEvents // for a client that gets no frames
	for _, e := range events {
		if e.tick > r.heard && len(r.waiting) < most {
			r.waiting = append(r.waiting, e)
		}
	}
	r.heard = upTo
}

// confirm tells of what the server saw happen to the predicted character, and the client did not.
// Beginnings and ends count only along with the state that they led to.
func (r *reporter) confirm(own amble.ID, withState bool, offset amble.Tick, t *timing) {
	r.waiting = slices.DeleteFunc(r.waiting, func(e timedEvent) bool {
		if e.Character != own {
			return false
		}
		for i := range r.told {
			if old := &r.told[i]; !old.confirmed && old.matches(&e, t) {
				old.confirmed = true
				return true
			}
		}
		if e.Tick = amble.Tick(e.tick) + offset; e.Kind == amble.EventClaim {
			r.contestedAt = e.tick
		}
		if withState || !isBeginning(e.Kind) && !isEnd(e.Kind) {
			r.tell(toldEvent{timedEvent: e, confirmed: true}, t)
		}
		return true
	})
}

// draw tells of the others' events that a frame at some time is the first to show.
func (r *reporter) draw(view float64, own amble.ID, offset amble.Tick) {
	r.waiting = slices.DeleteFunc(r.waiting, func(e timedEvent) bool {
		due := e.Character != own && float64(e.tick) <= view
		if e.Tick = amble.Tick(e.tick) + offset; due {
			r.othersEvents = append(r.othersEvents, e.Event)
		}
		return due
	})
}

func (old *toldEvent) matches(e *timedEvent, t *timing) bool {
	same := old.Kind == e.Kind && old.Name == e.Name && old.Other == e.Other && (e.Kind != amble.EventAction || old.Value == e.Value)
	return same && max(old.tick-e.tick, e.tick-old.tick) <= t.ticks(eventDrift)
}

func (r *reporter) tell(e toldEvent, t *timing) {
	r.told = append(slices.DeleteFunc(r.told, func(old toldEvent) bool { return old.tick < e.tick-2*t.history }), e)
	r.pair(e.Event)
}

func isBeginning(kind amble.EventKind) bool {
	return kind == amble.EventEnter || kind == amble.EventStart
}
func isEnd(kind amble.EventKind) bool { return kind == amble.EventExit || kind == amble.EventStop }

func endOf(begun amble.Event) amble.Event {
	if begun.Kind == amble.EventEnter {
		begun.Kind = amble.EventExit
	} else {
		begun.Kind = amble.EventStop
	}
	return begun
}

func indexOfPair(list []amble.Event, e amble.Event) int {
	if isBeginning(e.Kind) {
		e = endOf(e)
	}
	return slices.IndexFunc(list, func(begun amble.Event) bool {
		return endOf(begun).Kind == e.Kind && begun.Character == e.Character && begun.Other == e.Other && begun.Name == e.Name
	})
}

// pair passes an event on, except for an end of what has not begun, or a second beginning.
func (r *reporter) pair(e amble.Event) {
	e.Replayed = false
	switch {
	case isBeginning(e.Kind) && indexOfPair(r.begun, e) >= 0 || isEnd(e.Kind) && !r.drop(e):
		return
	case isBeginning(e.Kind):
		r.begun = append(r.begun, e)
	}
	r.events, r.latest = append(r.events, e), e.Tick
}

// drop forgets that something has begun, and reports whether it had.
func (r *reporter) drop(e amble.Event) bool {
	i := indexOfPair(r.begun, e)
	if i >= 0 {
		r.begun = slices.Delete(r.begun, i, i+1)
	}
	return i >= 0
}

// settle ends and begins what it takes for the game to know what the character is in and is doing at a tick.
func (r *reporter) settle(truth []amble.Event, tick amble.Tick) {
	for i := len(r.begun) - 1; i >= 0; i-- {
		if end := endOf(r.begun[i]); indexOfPair(truth, end) < 0 {
			end.Tick = tick
			r.pair(end)
		}
	}
	for _, begun := range truth {
		r.pair(begun)
	}
}
