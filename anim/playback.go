package anim

import (
	"errors"
	"math"

	"github.com/amble/amble/geom"
)

// Playback is all that changes in an [Animator], as plain data for a saved game
// or a rewind. It goes by names, so it outlasts new layers and states.
type Playback struct {
	Inputs []InputPlayback
	Layers []LayerPlayback
}

// InputPlayback is an input's part of a [Playback].
type InputPlayback struct {
	Name  string
	Value geom.Vec2
}

// LayerPlayback is a layer's part of a [Playback].
type LayerPlayback struct {
	Name         string
	Weight, Rate float64
	FadeLeft     float64         // seconds
	States       []StatePlayback // the one that is playing, and then any that are fading out
}

// StatePlayback is a state's part of a [Playback].
type StatePlayback struct {
	Name                  string
	Weight, Phase, Passes float64
}

// Save returns where the animator is.
func (a *Animator) Save() Playback {
	var saved Playback
	for _, in := range a.inputs {
		value := geom.Vec2{X: bounded(in.value.X, -maxInput, maxInput), Y: bounded(in.value.Y, -maxInput, maxInput)}
		saved.Inputs = append(saved.Inputs, InputPlayback{in.name, value})
	}
	for i := range a.layers {
		l := &a.layers[i]
		states := []StatePlayback{l.current.save()}
		for j := range l.states {
			if s := &l.states[j]; s != l.current && s.weight > 0 {
				states = append(states, s.save())
			}
		}
		saved.Layers = append(saved.Layers, LayerPlayback{l.name, l.weight, l.rate, l.fadeLeft, states})
	}
	return saved
}

func (s *state) save() StatePlayback { return StatePlayback{s.name, s.weight, s.phase, s.passes} }

// Restore puts the animator where one with the same layers was saved. It changes nothing if it fails.
func (a *Animator) Restore(saved Playback) error {
	for _, layer := range saved.Layers {
		if err := a.checkLayer(&layer); err != nil {
			return within("layer", layer.Name, err)
		}
	}
	for _, in := range saved.Inputs {
		if a.findInput(in.Name) == nil {
			return errUnknown("input", in.Name)
		}
	}
	for _, in := range saved.Inputs {
		a.findInput(in.Name).value = in.Value
	}
	for _, layer := range saved.Layers {
		l, _ := a.find(layer.Name)
		l.restore(&layer)
	}
	a.events = a.events[:0]
	return nil
}

func (a *Animator) checkLayer(saved *LayerPlayback) error {
	const maxPasses, rounding = 1 << 50, 1e-6
	l, err := a.find(saved.Name)
	if err != nil {
		return err
	}
	inRange := isShare(saved.Weight) && math.Abs(saved.Rate) <= maxRate && elapsed(saved.FadeLeft) == saved.FadeLeft
	total, seen := 0.0, map[string]bool{}
	for _, s := range saved.States {
		if _, err := l.find(s.Name); err != nil {
			return err
		}
		inRange = inRange && !seen[s.Name] && s.Weight >= 0 && isShare(s.Phase) && math.Abs(s.Passes) < maxPasses && fraction(s.Passes) == 0
		total, seen[s.Name] = total+s.Weight, true
	}
	if !inRange || math.Abs(total-1) > rounding {
		return errors.New("a number is out of range, or the weights of its states do not sum to 1")
	}
	return nil
}

func isShare(x float64) bool { return x >= 0 && x <= 1 }

func (l *layer) restore(saved *LayerPlayback) {
	l.weight, l.rate, l.fadeLeft = saved.Weight, saved.Rate, saved.FadeLeft
	for i := range l.states {
		l.states[i].weight = 0
	}
	for _, state := range saved.States {
		s, _ := l.find(state.Name)
		s.seek(state.Phase)
		s.weight, s.passes = state.Weight, state.Passes
	}
	l.current, _ = l.find(saved.States[0].Name)
}
