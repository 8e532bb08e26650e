package locomotion

import (
	"errors"

	"github.com/amble/amble/geom"
)

// Handler takes events, to apply them in order at a fixed point of its own.
type Handler interface {
	// Handle queues an event, or says why it cannot: [ErrFull] if it would take
	// the event on a later tick.
	Handle(Event) error
}

// ErrFull says that there is no room for another event before the next tick.
var ErrFull = errors.New("locomotion: too many events are waiting")

// MaxQueued is how many events a broadcaster, a [Connection] or a [Rig] keeps waiting.
const MaxQueued = 64

// Outcome is what an event did.
type Outcome struct {
	Event   Event
	Moved   geom.Vec3 // how far the head went
	Turned  geom.Quat
	Refusal Refusal
}

// Refusal is the reason why a move was not made.
type Refusal uint8

// The reasons.
const (
	Accepted        Refusal = iota
	RefusedNoGround         // nothing to stand on
	RefusedSlope            // too steep
	RefusedHeadRoom         // the body would not fit
	RefusedRange            // too far
	RefusedLayer            // not a layer to land on
	RefusedBlocked          // something is in the way
	RefusedCooldown         // too soon after the last
	RefusedDisabled         // the game does not allow it
)

// enqueue adds a valid event to a queue that has room.
func enqueue(queue *[]Event, e Event) error {
	if err := e.Validate(); err != nil {
		return err
	}
	if len(*queue) == MaxQueued {
		return ErrFull
	}
	*queue = append(*queue, e)
	return nil
}

// drain moves a queue to the end of events.
func drain(events []Event, queue *[]Event) []Event {
	events = append(events, *queue...)
	*queue = (*queue)[:0]
	return events
}
