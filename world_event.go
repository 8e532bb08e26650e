package amble

import (
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/locomotion"
)

// Event is something that happened to a character.
type Event struct {
	Kind      EventKind `key:"kind"`
	Tick      Tick      `key:"tick"`
	Character ID        `key:"character"`
	Other     ID        `key:"other"`                  // the trigger or pickup, or the platform landed on or crushed by
	Name      string    `key:"name"`                   // of the ability, trigger or pickup, or the one given to [Character.Emit]
	Value     float64   `key:"value" range:"-inf inf"` // see the kinds

	// Replayed marks an event of a tick that this world has simulated before,
	// and has been restored to since. Skip these, and a sound plays once.
	// To load a saved game instead, use [World.Load].
	Replayed bool `key:"-"`
}

// EventKind says what happened. Later versions may add kinds.
type EventKind uint8

// The kinds of event.
const (
	EventJump          EventKind = iota
	EventLand                    // Value is the speed of the fall
	EventTeleport                // by an absolute translation or [World.Teleport]
	EventSelect                  // the action of that name
	EventInvalidTarget           // the action of that name, or a refused teleport; Value is then the [locomotion.Refusal]
	EventAction                  // one of the game's own actions; Value is the [locomotion.Action]
	EventOutOfBounds             // fell 20 m below the level and all platforms; reported once, and the game decides what follows
	EventEnter                   // a trigger
	EventExit                    // a trigger
	EventStart                   // an ability
	EventStop                    // an ability
	EventCrush                   // a platform began to press the character against something
	EventStuck                   // placed inside geometry or made too wide for its place, with no way out
	EventCustom                  // from [Character.Emit]
	EventClaim                   // got a [Pickup]
	EventFailed                  // a command of [World.At] could not be applied; Other is its ID, Name its kind, and Character may be 0
)

var eventNames = fields.Enum[EventKind]{
	"jump", "land", "teleport", "select", "invalid_target", "action", "out_of_bounds",
	"enter", "exit", "start", "stop", "crush", "stuck", "custom", "claim", "failed",
}

// String returns the name used in traces.
func (k EventKind) String() string { return eventNames.Name(k) }

// String returns the event as a trace has it, such as "land" or "enter:door".
func (e Event) String() string {
	switch e.Kind {
	case EventCustom:
		return e.Name
	case EventEnter, EventExit, EventStart, EventStop, EventClaim, EventFailed:
		return e.Kind.String() + ":" + e.Name
	case EventAction:
		return e.Kind.String() + ":" + fields.Number(e.Value)
	}
	return e.Kind.String()
}

// Outcome is what one of a character's locomotion events did.
type Outcome struct {
	Character ID
	locomotion.Outcome
}

// reports are what comes out of a step.
type reports struct {
	events   []Event
	outcomes []Outcome
	contacts []Contact
}

func (r *reports) clearReports() {
	r.events, r.outcomes, r.contacts = r.events[:0], r.outcomes[:0], r.contacts[:0]
}

func (r *reports) addReports(more *reports) {
	r.events, r.outcomes = append(r.events, more.events...), append(r.outcomes, more.outcomes...)
	r.contacts = append(r.contacts, more.contacts...)
}

// Events returns what happened in the last step: first what the commands before
// it caused, then the rest in order of character. The next step reuses the slice.
func (w *World) Events() []Event { return w.events }

// Outcomes returns an outcome for each locomotion event of the last step, in
// order. The next step reuses the slice.
func (w *World) Outcomes() []Outcome { return w.outcomes }
