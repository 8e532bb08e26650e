package netplay

import (
	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/inputs"
	"github.com/amble/amble/locomotion"
)

// A payload of inputs ends with a table that has a row for each tick, oldest first.
const (
	columnSkipped = iota // 1 if the client gave the tick no input
	columnLag            // from the time at which the others were drawn to the tick, in viewSteps
	columnInput          // and the rest: the input's own numbers

	maxColumns = columnInput + inputs.MaxNumbers
	hashSize   = 3 // bytes of a prediction's hash; a difference that one misses, the next finds
	hashMask   = 1<<(8*hashSize) - 1
	ackBits    = 8 // updates that each payload acknowledges, from the newest back
)

func codecOf(in *amble.Input) *inputs.Input[amble.Buttons] { return (*inputs.Input[amble.Buttons])(in) }

// fallback is the input of a tick that has none: the last one goes on for a while,
// without its one-off parts. Both ends use it, so a client that misses a tick and knows so is not corrected.
type fallback struct {
	input amble.Input
	until int64
}

// follow takes a tick's real input.
func (s *fallback) follow(in *amble.Input, until int64) {
	events := s.input.Events[:0]
	for _, e := range in.Events {
		if isSteady(e) {
			events = append(events, e)
		}
	}
	s.input, s.until = *in, until
	s.input.Events, s.input.Pressed, s.input.Recentered = events, 0, false
}

// at returns the input for a tick, or nil once it has run out.
func (s *fallback) at(tick int64) *amble.Input {
	if tick > s.until {
		return nil
	}
	return &s.input
}

// isSteady reports whether an event is one that comes on every tick of a slide or a smooth turn.
func isSteady(e locomotion.Event) bool {
	slides, spins := e.Translation == locomotion.TranslationVelocity, e.Rotation == locomotion.RotationVelocity
	return (slides || spins) && (slides || e.Translation == locomotion.TranslationNone) && (spins || e.Rotation == locomotion.RotationNone)
}

// isUrgent reports whether an input differs from the fallback by more than a steady hand does in a tick.
func (s *fallback) isUrgent(in *amble.Input, tick int64) bool {
	const flick = 0.25 // of the stick's reach
	last := s.at(tick)
	if last == nil || in.Pressed != 0 || in.Recentered || len(in.Events) != len(last.Events) {
		return true
	}
	return in.Held != last.Held || in.Tracked != last.Tracked || in.Move.Sub(last.Move).Len() > flick
}

// copyInput reuses the room in to.Events.
func copyInput(to, from *amble.Input) {
	events := append(to.Events[:0], from.Events...)
	*to = *from
	to.Events = events
}
