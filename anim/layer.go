package anim

import (
	"errors"
	"math"
	"slices"

	"github.com/amble/amble/geom"
)

// Layer is a set of states, of which one plays, or several during a cross-fade.
// It changes only what its clips have channels for; the rest shows through.
type Layer struct {
	Name   string
	States []State // the first plays at the start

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
}

type layer struct {
	name     string
	states   []state
	mask     []float64
	additive bool
	weight   float64

	current  *state
	fadeLeft float64 // seconds until current has all the weight
}

type state struct {
	name     string
	tree     tree
	once     bool
	then     *state
	thenFade float64

	weight, phase float64
}

func (a *Animator) newLayer(def *Layer) (layer, error) {
	if err := def.check(a.skeleton); err != nil {
		return layer{}, err
	}
	l := layer{name: def.Name, mask: slices.Clone(def.Mask), additive: def.Additive, weight: 1}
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
	s.tree, err = a.newTree(def.Motion)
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

func (l *layer) play(s *state, fade float64) {
	if s == l.current {
		return
	}
	// A loop that is still fading out carries on, so that nothing jumps.
	if s.weight == 0 || s.once {
		s.phase = 0
	}
	l.current, l.fadeLeft = s, elapsed(fade)
	l.fade(0)
}

// fade moves weight to the current state at an even rate. The others keep their
// proportions, so a fade may interrupt another.
func (l *layer) fade(dt float64) {
	keep := 0.0
	if dt < l.fadeLeft {
		keep = 1 - dt/l.fadeLeft
	}
	l.fadeLeft = geom.Max(0, l.fadeLeft-dt)
	for i := range l.states {
		l.states[i].weight = float64(l.states[i].weight * keep)
	}
	l.current.weight += 1 - keep
}

func (l *layer) advance(dt float64) {
	spare := l.step(dt)
	if ended := l.current; ended.phase == 1 && ended.then != nil {
		l.play(ended.then, ended.thenFade)
		l.step(spare)
	}
}

// step returns the seconds by which the current state overran its end.
func (l *layer) step(dt float64) (spare float64) {
	l.fade(dt)
	for i := range l.states {
		if s := &l.states[i]; s == l.current {
			spare = s.advance(dt)
		} else if s.weight > 0 {
			s.advance(dt)
		}
	}
	return spare
}

func (s *state) advance(dt float64) (spare float64) {
	s.tree.weigh()
	duration := s.tree.duration()
	if left := float64((1 - s.phase) * duration); s.once && dt >= left {
		s.phase = 1
		return dt - left
	}
	if duration > 0 {
		s.phase += math.Mod(dt, duration) / duration
		if s.phase >= 1 && !s.once {
			s.phase--
		}
	}
	return 0
}

// apply lays the layer over a pose. total and term are scratch space.
func (l *layer) apply(pose, total, term *Pose) {
	l.blend(pose, total, term)
	if !l.additive && l.weight == 1 && l.mask == nil {
		pose.Set(total)
		return
	}
	for joint := range pose.joints {
		share := l.weight
		if l.mask != nil {
			share = float64(share * l.mask[joint])
		}
		switch {
		case share == 0:
		case l.additive:
			pose.add(total, joint, share)
		default:
			pose.override(total, joint, share)
		}
	}
}

// blend sums every clip that has weight into total.
func (l *layer) blend(beneath, total, term *Pose) {
	terms := 0
	for i := range l.states {
		s := &l.states[i]
		if s.weight == 0 {
			continue
		}
		s.tree.weigh()
		for j := range s.tree {
			n := &s.tree[j]
			weight := float64(s.weight * n.weight)
			if weight == 0 || n.space != nil {
				continue
			}
			if terms++; terms > 1 {
				n.sample(s.phase, beneath, term)
				total.accumulate(term, weight)
			} else if n.sample(s.phase, beneath, total); weight != 1 {
				total.scale(weight)
			}
		}
	}
	if terms > 1 {
		total.normalize()
	}
}

// sample fills out with a leaf's pose or, in an additive layer, its difference.
func (n *node) sample(phase float64, beneath, out *Pose) {
	if n.reference != nil {
		beneath = n.reference
	}
	out.Set(beneath)
	if n.clip != nil {
		n.clip.apply(float64(phase*n.clip.duration), out)
	}
	if n.reference != nil {
		out.subtract(n.reference)
	}
}
