package anim

import (
	"errors"

	"github.com/amble/amble/geom"
)

// SquashStretch is a ready-made rig for a soft character. It stretches when it
// moves the way it faces, squashes when told to go backward, and twists toward
// a turn. An additive layer keeps it alive on top of that.
type SquashStretch struct{ animator *Animator }

// gestureFade is the seconds between idling and interacting.
const gestureFade = 0.15

// NewSquashStretch builds the rig from clips with these names, in which case,
// spaces, dots, dashes and underscores do not count.
//
//	rest         the pose at dots (0, 0), and the reference for the last two
//	stretch      at (0, 1)
//	squash       at (0, -1)
//	twist_left   at (-1, 0)
//	twist_right  at (1, 0)
//	idle         optional; loops
//	interact     optional; plays once
func NewSquashStretch(clips []*Clip) (*SquashStretch, error) {
	space, err := NewBlendSpace(BlendCartesian, []geom.Vec2{{}, {Y: 1}, {Y: -1}, {X: -1}, {X: 1}})
	if err != nil {
		return nil, err
	}
	var motions [7]Motion
	const required = 5
	for i, name := range [...]string{"rest", "stretch", "squash", "twist_left", "twist_right", "idle", "interact"} {
		if motions[i].Clip, err = findClip(clips, name); err != nil {
			return nil, err
		}
		if motions[i].Clip == nil && i < required {
			return nil, errors.New(errUnknown("clip", name).Error() + ": the rig needs rest, stretch, squash, twist_left and twist_right")
		}
	}
	shape, idle, interact := Motion{Space: space, Input: "dots", Children: motions[:required]}, motions[required], motions[required+1]
	var rest Pose
	shape.Children[0].Clip.Sample(0, &rest)
	animator, err := NewAnimator(rest.skeleton,
		Layer{Name: "shape", States: []State{{Motion: shape}}},
		Layer{Name: "gesture", Additive: true, Reference: &rest, States: []State{
			{Name: "idle", Motion: idle},
			{Name: "interact", Motion: interact, Once: true, Then: "idle", ThenFade: gestureFade},
		}})
	if err != nil {
		return nil, err
	}
	return &SquashStretch{animator}, nil
}

// Update plays dt seconds and fills a pose for the given [Dots]. Damped ones,
// from a [Tracker], look softer.
func (s *SquashStretch) Update(dots geom.Vec2, dt float64, pose *Pose) {
	s.animator.inputs[0].value = dots
	s.animator.Advance(dt)
	s.animator.Evaluate(pose)
}

// Interact plays the interact clip once, unless it is playing already.
func (s *SquashStretch) Interact() {
	gesture := &s.animator.layers[1]
	gesture.play(&gesture.states[1], gestureFade)
}
