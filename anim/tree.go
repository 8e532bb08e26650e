package anim

import (
	"cmp"
	"errors"

	"github.com/amble/amble/geom"
)

// Motion is a clip, or a blend of other motions. With neither it changes nothing.
//
// All clips in a tree are at the same share of their length, or of the way
// between two marks of [State.Sync], so a walk and a run keep in step. A pass
// takes the weighted mean of their durations, still poses aside.
type Motion struct {
	Clip *Clip

	Space    *BlendSpace
	Input    string   // the name under which [Animator.SetInput] feeds Space
	Children []Motion // one for each point of Space

	Speed float64 // how many times faster than authored; 0 means 1
}

// maxTreeNodes also ends a tree that contains itself.
const maxTreeNodes = 4096

// A tree is a [Motion] laid out flat, with parents before their children.
type tree []node

type node struct {
	weight float64 // of the whole tree's

	clip      *Clip
	duration  float64   // of a pass through the clip, at its speed
	reference *Pose     // in an additive layer
	beats     []float64 // in a synchronised state; see [Clip.beats]
	heard     float64   // the time up to which its marks have been reported

	space      *BlendSpace
	input      *input
	firstChild int
	shares     []float64 // of the children
}

type input struct {
	name  string
	value geom.Vec2
}

func (a *Animator) newTree(root Motion) (tree, error) {
	var t tree
	root.Speed = cmp.Or(root.Speed, 1)
	for motions := []Motion{root}; len(t) < len(motions); {
		m := motions[len(t)]
		if err := m.check(a.skeleton); err != nil {
			return nil, err
		}
		n := node{clip: m.Clip, space: m.Space, firstChild: len(motions)}
		if m.Clip != nil {
			n.duration = m.Clip.duration / m.Speed
		}
		if m.Space != nil {
			n.input, n.shares = a.input(m.Input), make([]float64, len(m.Children))
		}
		for _, child := range m.Children {
			child.Speed = cmp.Or(child.Speed, 1) * m.Speed
			motions = append(motions, child)
		}
		if t = append(t, n); len(motions) > maxTreeNodes {
			return nil, errors.New("the tree has more than the limit of 4096 motions")
		}
	}
	return t, nil
}

func (m *Motion) check(skeleton *Skeleton) error {
	switch {
	case m.Speed <= 0 || !geom.IsFinite(m.Speed):
		return errors.New("a speed is not a positive number")
	case m.Clip != nil && m.Space != nil:
		return errors.New("a motion has both a clip and a blend space")
	case m.Clip != nil && m.Clip.skeleton != skeleton:
		return within("clip", m.Clip.name, errors.New("it is for another skeleton"))
	case m.Space == nil && (len(m.Children) > 0 || m.Input != ""):
		return errors.New("a motion has children or an input, but no blend space")
	case m.Space != nil && len(m.Children) != m.Space.Len():
		return within("blend", m.Input, errCount("children", len(m.Children), m.Space.Len()))
	}
	return nil
}

// input returns the input with a name, adding it if it is new.
func (a *Animator) input(name string) *input {
	if in := a.findInput(name); in != nil {
		return in
	}
	a.inputs = append(a.inputs, &input{name: name})
	return a.inputs[len(a.inputs)-1]
}

// weigh hands weight down from the root, by the inputs as they are now.
func (t tree) weigh() {
	t[0].weight = 1
	for i := range t {
		n := &t[i]
		if n.space != nil && n.weight > 0 {
			n.space.Weights(n.input.value, n.shares)
		}
		for j, share := range n.shares {
			t[n.firstChild+j].weight = float64(n.weight * share)
		}
	}
}

// duration returns the seconds in a pass, or 0 if only still poses have weight.
func (t tree) duration() float64 {
	var seconds, weight float64
	for i := range t {
		if n := &t[i]; n.duration > 0 {
			seconds, weight = seconds+float64(n.duration*n.weight), weight+n.weight
		}
	}
	if weight == 0 {
		return 0
	}
	return seconds / weight
}
