package anim

import (
	"errors"

	"github.com/amble/amble/geom"
)

// Animator plays layers of states for one character. Each frame, set its inputs
// and states, call Advance, and then Evaluate if the character is to be drawn.
// It is not safe for concurrent use.
type Animator struct {
	skeleton    *Skeleton
	layers      []layer
	inputs      []*input
	events      []Event
	total, term Pose
}

// NewAnimator checks layers, lowest first. Each starts in its first state, with
// weight and rate 1, and every input starts at zero.
func NewAnimator(skeleton *Skeleton, layers ...Layer) (*Animator, error) {
	if skeleton == nil {
		return nil, errors.New("an animator needs a skeleton")
	}
	a := &Animator{skeleton: skeleton}
	a.total.Set(&skeleton.rest)
	a.term.Set(&skeleton.rest)
	for i := range layers {
		l, err := a.newLayer(&layers[i])
		if _, unknown := a.find(layers[i].Name); unknown == nil {
			err = errors.New("the name is used twice")
		}
		if err != nil {
			return nil, within("layer", layers[i].Name, err)
		}
		a.layers = append(a.layers, l)
	}
	return a, nil
}

func (a *Animator) find(name string) (*layer, error) {
	for i := range a.layers {
		if a.layers[i].name == name {
			return &a.layers[i], nil
		}
	}
	return nil, errUnknown("layer", name)
}

// SetInput feeds every blend space whose [Motion.Input] is name, and every such [State.Pace]. A [Blend1D] reads only X.
func (a *Animator) SetInput(name string, value geom.Vec2) error {
	in := a.findInput(name)
	if in == nil {
		return errUnknown("input", name)
	}
	in.value = value
	return nil
}

func (a *Animator) findInput(name string) *input {
	for _, in := range a.inputs {
		if in.name == name {
			return in
		}
	}
	return nil
}

// SetWeight sets how much of a layer shows, clamped from 0 to 1.
func (a *Animator) SetWeight(layer string, weight float64) error {
	l, err := a.find(layer)
	if err == nil {
		l.weight = bounded(weight, 0, 1)
	}
	return err
}

// SetRate sets how many times faster than usual a layer's states play: 0 to
// pause, and below that backward. Fades keep their length. NaN counts as 0.
func (a *Animator) SetRate(layer string, rate float64) error {
	l, err := a.find(layer)
	if err == nil {
		l.rate = bounded(rate, -maxRate, maxRate)
	}
	return err
}

// Play cross-fades a layer to a state over fade seconds. It does nothing if that
// is already the layer's state, so it may be called every frame.
func (a *Animator) Play(layer, state string, fade float64) error {
	l, err := a.find(layer)
	if err != nil {
		return err
	}
	s, err := l.find(state)
	if err != nil {
		return within("layer", layer, err)
	}
	l.play(s, fade)
	return nil
}

// Playing returns a layer's state and its phase: the share of a pass that it has played.
func (a *Animator) Playing(layer string) (state string, phase float64, err error) {
	l, err := a.find(layer)
	if err != nil {
		return "", 0, err
	}
	return l.current.name, l.current.phase, nil
}

// SetPhase moves a layer's state to a phase, clamped from 0 to 1: to restart it,
// or to keep it in step with root motion.
func (a *Animator) SetPhase(layer string, phase float64) error {
	l, err := a.find(layer)
	if err == nil {
		l.current.seek(bounded(phase, 0, 1))
	}
	return err
}

// Advance plays dt seconds of every layer.
func (a *Animator) Advance(dt float64) {
	a.events = a.events[:0]
	for i := range a.layers {
		a.events = a.layers[i].advance(elapsed(dt), a.events)
	}
}

// Event is a [Mark] that playback has passed.
type Event struct{ Layer, State, Mark string }

// Events returns the marks that the last [Animator.Advance] passed, in a slice that the next reuses.
// Of each layer that shows, only the heaviest clip of the playing state is heard, so a blend reports a footfall once.
func (a *Animator) Events() []Event { return a.events }

// Evaluate fills a pose with the layers as they are now.
func (a *Animator) Evaluate(pose *Pose) {
	pose.Set(&a.skeleton.rest)
	for i := range a.layers {
		if l := &a.layers[i]; l.weight > 0 {
			l.apply(pose, &a.total, &a.term)
		}
	}
}
