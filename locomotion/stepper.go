package locomotion

import "github.com/amble/amble/geom"

// Stepper broadcasts one step across the player's up for each selection. Its
// settings may change at any time.
type Stepper struct {
	Aim    Aim
	Length float64 // metres, on diagonals too

	stepped bool        // in this selection
	pending []geom.Vec2 // unit directions
}

// DefaultStepper returns a stepper that goes half a metre, relative to the head.
func DefaultStepper() *Stepper { return &Stepper{Length: 0.5} }

// Update takes one frame's state and a direction, X right and Y forward. The
// step is taken as soon as a selection has a direction, unless [MaxQueued]
// steps are already waiting for a tick.
func (s *Stepper) Update(state State, direction geom.Vec2) {
	if state != StateSelect {
		s.stepped = false
		return
	}
	direction = direction.Unit()
	if !s.stepped && direction != (geom.Vec2{}) && direction.IsFinite() && len(s.pending) < MaxQueued {
		s.pending = append(s.pending, direction)
		s.stepped = true
	}
}

// Broadcast implements [Broadcaster].
func (s *Stepper) Broadcast(events []Event, player Player) []Event {
	for _, direction := range s.pending {
		events = append(events, MoveBy(steer(direction.Scale(s.Length), player.pose(s.Aim).Rotation, player.Up)))
	}
	s.pending = s.pending[:0]
	return events
}
