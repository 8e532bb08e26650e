package calls

import (
	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
)

// BlendSpaceNew makes a blend space from its "type" and "points".
func BlendSpaceNew(settings amble.Values) (*anim.BlendSpace, error) {
	var space struct {
		Type   anim.BlendKind
		Points []geom.Vec2
	}
	if err := fields.Assign(&space, settings); err != nil {
		return nil, err
	}
	return anim.NewBlendSpace(space.Type, space.Points)
}

// BlendSpaceWeights gives a weight for each point. None is negative, and they sum to one.
func BlendSpaceWeights(space *anim.BlendSpace, input geom.Vec2, into []float64) []float64 {
	return space.Weights(input, into)
}

// Tracker follows one character.
type Tracker struct{ tracker anim.Tracker }

func (t *Tracker) configure(settings amble.Values) error { return change(&t.tracker, settings) }

// TrackerNew makes a tracker, which works out for one character what its clips are blended and chosen by.
func TrackerNew(settings amble.Values) (Tunable, error) {
	return tuned(&Tracker{anim.DefaultTracker()}, settings)
}

// Troupe is a world, a loop or a network client: whatever knows how characters are moving.
type Troupe interface {
	body(amble.ID) (anim.Body, error)
}

func (p *Player) body(id amble.ID) (anim.Body, error) {
	a, ok := p.avatar(id)
	if !ok {
		return anim.Body{}, noSuch("character", id)
	}
	return a.Motion, nil
}

func (w *World) body(id amble.ID) (anim.Body, error) {
	if err := w.checkJoined(); err != nil {
		return anim.Body{}, err
	}
	s, err := stateOf(w.World, id)
	if err != nil {
		return anim.Body{}, err
	}
	return s.Body(), nil
}

// BlendParameters is what clips are blended and chosen by.
type BlendParameters struct {
	Dots      geom.Vec2 // the move input, to the body's right and forward
	Velocity  geom.Vec2 // m/s across up, to the body's right and forward, relative to the ground
	RiseSpeed float64   // m/s along up
	TurnRate  float64   // degrees a second to the right
	Gait      anim.Gait
}

// TrackerUpdate takes a character as a world, a loop or a client has it some seconds after the last call.
func TrackerUpdate(tracker *Tracker, subject Troupe, id amble.ID, seconds float64) (BlendParameters, error) {
	body, err := subject.body(id)
	if err != nil {
		return BlendParameters{}, err
	}
	p := tracker.tracker.Update(body, seconds)
	return BlendParameters{p.Dots, p.Velocity, p.RiseSpeed, p.TurnRate, p.Gait}, nil
}
