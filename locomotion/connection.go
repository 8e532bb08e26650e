package locomotion

import (
	"cmp"
	"errors"
)

// Broadcaster is a way for a player to ask for moves.
type Broadcaster interface {
	// Broadcast is called once a tick. It appends to events what was asked for
	// since the last call, and a velocity event for whatever is still held.
	Broadcast(events []Event, player Player) []Event
}

// Connection links any number of broadcasters to one handler.
type Connection struct {
	Handler      Handler
	Broadcasters []Broadcaster // polled in order; may change between ticks

	waiting []Event
}

var errNoHandler = errors.New("locomotion: connection has no Handler")

// Tick passes one tick's events to the handler. Call it once before each tick.
//
// When the handler answers [ErrFull], the remaining events wait, in order, for
// the next tick; their velocities do not, since that tick brings its own. Tick
// returns an error when it drops an event for any other reason: the handler's
// first, or ErrFull if more than [MaxQueued] would wait.
func (c *Connection) Tick(player Player) error {
	if c.Handler == nil {
		return errNoHandler
	}
	if err := player.checkUp(); err != nil {
		return err
	}
	events := c.waiting
	for _, broadcaster := range c.Broadcasters {
		events = broadcaster.Broadcast(events, player)
	}
	c.waiting = events[:0]

	var failure error
	for i, event := range events {
		err := c.Handler.Handle(event)
		if errors.Is(err, ErrFull) {
			return cmp.Or(failure, c.postpone(events[i:]))
		}
		failure = cmp.Or(failure, err)
	}
	return failure
}

func (c *Connection) postpone(events []Event) error {
	var failure error
	for _, event := range events {
		if event.Translation == TranslationVelocity {
			event.Translation = TranslationNone
		}
		if event.Rotation == RotationVelocity {
			event.Rotation = RotationNone
		}
		if event.Translation != TranslationNone || event.Rotation != RotationNone || event.Action != ActionNone {
			failure = cmp.Or(failure, enqueue(&c.waiting, event))
		}
	}
	return failure
}
