package anim

import (
	"errors"
	"slices"
)

// Layer is a set of states, of which one plays, or several during a cross-fade.
// It changes only what its clips have channels for; the rest shows through.
type Layer struct {
	Name   string
	States []State // the first plays at the start

	// Transitions are tried in order at the start of each [Animator.Advance], and the first that applies decides.
	Transitions []Transition

	// Mask scales the layer's weight for each joint and its morphs, from 0 to 1.
	// Without one the layer covers all. See [Skeleton.Mask].
	Mask []float64

	// Additive adds the difference between the layer's clips and Reference to
	// the layers beneath, instead of overriding them. Without a Reference each
	// clip's first frame serves or, for a still pose, the rest pose.
	Additive  bool
	Reference *Pose
}

// State is something that a layer can play.
type State struct {
	Name   string
	Motion Motion

	// Once stops at the end, instead of looping. The last frame is held or, if
	// Then names a state, fades to that over ThenFade seconds.
	Once     bool
	Then     string
	ThenFade float64

	// Sync names marks, in the order in which they recur. The state's looping
	// clips that have them are stretched so that they pass each one together.
	Sync []string

	// Pace names an input whose X is the speed over the ground in m/s, negative
	// for backward. The state plays at the rate at which its feet keep up. Its clips
	// come from [Humanoid.MeasureWalk], and are synchronised on their footfalls.
	Pace string
}

// Transition is a rule by which a layer changes its own state.
type Transition struct {
	From  string      // a state, or empty for any
	To    string      // if that is playing already, it goes on
	When  func() bool // nil for always
	After float64     // the phase that the playing state must have reached, from 0 to 1
	Fade  float64     // seconds
}

type transition struct {
	Transition
	from, to *state
}

type layer struct {
	name        string
	states      []state
	transitions []transition
	mask        []float64
	additive    bool

	weight, rate float64
	current      *state
	fadeLeft     float64 // seconds until current has all the weight
}

func (a *Animator) newLayer(def *Layer) (layer, error) {
	if err := def.check(a.skeleton); err != nil {
		return layer{}, err
	}
	l := layer{name: def.Name, mask: slices.Clone(def.Mask), additive: def.Additive, weight: 1, rate: 1}
	for _, s := range def.States {
		if _, err := l.find(s.Name); err == nil {
			return layer{}, within("state", s.Name, errors.New("the name is used twice"))
		}
		l.states = append(l.states, state{name: s.Name, once: s.Once, thenFade: s.ThenFade})
	}
	for i := range l.states {
		if err := a.fillState(&l, &l.states[i], &def.States[i]); err != nil {
			return layer{}, within("state", l.states[i].name, err)
		}
		if def.Additive {
			l.states[i].tree.setReferences(a.skeleton, def.Reference)
		}
	}
	for i, t := range def.Transitions {
		if err := l.addTransition(t); err != nil {
			return layer{}, errors.New(indexed("transitions", i) + ": " + err.Error())
		}
	}
	l.current = &l.states[0]
	l.current.weight = 1
	return l, nil
}

func (def *Layer) check(skeleton *Skeleton) error {
	switch {
	case len(def.States) == 0:
		return errors.New("it has no states")
	case def.Mask != nil && len(def.Mask) != skeleton.Len():
		return errCount("mask", len(def.Mask), skeleton.Len())
	case slices.ContainsFunc(def.Mask, func(share float64) bool { return bounded(share, 0, 1) != share }):
		return errors.New("mask has an entry outside 0 to 1")
	case def.Reference != nil && !def.Additive:
		return errors.New("it has a reference pose, but is not additive")
	case def.Reference != nil && def.Reference.skeleton != skeleton:
		return errors.New("the reference pose is empty, or for another skeleton")
	}
	return nil
}

func (a *Animator) fillState(l *layer, s *state, def *State) (err error) {
	if def.Then != "" {
		if !def.Once || def.Then == def.Name {
			return errors.New("only a state that plays once can go on to another")
		}
		if s.then, err = l.find(def.Then); err != nil {
			return err
		}
	}
	if s.tree, err = a.newTree(def.Motion); err != nil {
		return err
	}
	if def.Pace == "" {
		return s.synchronise(def.Sync)
	}
	if def.Sync != nil || !slices.ContainsFunc(s.tree, func(n node) bool { return n.clip != nil && n.clip.walk != nil }) {
		return errors.New("a pace needs a clip from MeasureWalk, and no sync marks of its own")
	}
	s.pace = a.input(def.Pace)
	return s.synchronise(footfalls[:])
}

func (l *layer) addTransition(def Transition) (err error) {
	t := transition{Transition: def}
	if bounded(def.After, 0, 1) != def.After || elapsed(def.Fade) != def.Fade {
		return errors.New("after must be from 0 to 1, and fade a number of seconds")
	}
	if t.to, err = l.find(def.To); err == nil && def.From != "" {
		t.from, err = l.find(def.From)
	}
	l.transitions = append(l.transitions, t)
	return err
}

func (t tree) setReferences(skeleton *Skeleton, given *Pose) {
	for i := range t {
		n := &t[i]
		if n.space != nil {
			continue
		}
		n.reference = skeleton.RestPose()
		if given != nil {
			n.reference.Set(given)
		} else if n.clip != nil && n.clip.duration > 0 {
			n.clip.apply(0, n.reference)
		}
	}
}

func (l *layer) find(name string) (*state, error) {
	for i := range l.states {
		if l.states[i].name == name {
			return &l.states[i], nil
		}
	}
	return nil, errUnknown("state", name)
}
