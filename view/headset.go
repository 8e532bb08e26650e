package view

import "github.com/amble/amble/geom"

// headset is the tracked poses in a play space that never jumps. When the
// device recentres, the correction takes up the jump on that very frame, so
// neither the frames before the next tick nor a lost packet can show it.
type headset struct {
	tracked    bool
	correction geom.Pose // from the device's play space to the simulation's
	head       geom.Pose
	hands      [2]geom.Pose
}

func (h *headset) update(s *Sample, eyeLevel bool) {
	if !s.Tracked {
		*h = headset{}
		return
	}
	head := unit(s.Head)
	switch {
	case !h.tracked:
		h.tracked, h.correction = true, geom.Pose{Rotation: geom.Identity()}
	case s.Recentered:
		h.recenter(head, eyeLevel)
	}
	h.head = h.correction.Mul(head)
	for i, hand := range s.Hands {
		h.hands[i] = h.correction.Mul(unit(hand))
	}
}

// recenter finds the level turn and the shift that put a new head where the last one was.
func (h *headset) recenter(head geom.Pose, eyeLevel bool) {
	turn := geom.Euler(0, h.head.Rotation.Mul(head.Rotation.Inverse()).Yaw(geom.Vec3{Y: 1}), 0)
	shift := h.head.Position.Sub(turn.Rotate(head.Position))
	if !eyeLevel {
		shift.Y = 0 // the floor is still the floor
	}
	h.correction = geom.Pose{Position: shift, Rotation: turn}
}

// unit also gives an untracked hand, which is left at zero, a rotation.
func unit(pose geom.Pose) geom.Pose {
	pose.Rotation = pose.Rotation.Unit()
	return pose
}
