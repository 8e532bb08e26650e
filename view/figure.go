package view

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// Figure is a character as it is to be drawn on one frame, in world axes.
type Figure struct {
	Body    geom.Pose // the feet, and the body's rotation
	Eyes    geom.Pose // with the look that the simulation has; for the player's own, see [Controls.Eyes]
	Frame   geom.Pose // what the look is relative to: at the feet, or in VR the play space
	Height  float64   // of the capsule
	Tracked bool

	// How fast the view is carried along, in metres and degrees per second.
	// Teleports, steps, snap turns and the player's own head do not count. Only a [Scene] sets them.
	Speed, TurnRate float64
}

// Between returns the figure a share t of the way between two states of one
// character, such as two that a server sent. It does not smear a teleport or a
// forced look. A [Scene] sees every tick, and so can do more.
func Between(from, to *amble.State, t float64) Figure {
	s, next := span{to: keyOf(from)}, keyOf(to)
	if s.to.jumpsTo(&next) {
		s.to = next
	}
	s.extend(next)
	return s.at(t)
}

// key is what drawing needs of a state.
type key struct {
	feet, head        geom.Vec3
	body, look, frame geom.Quat
	height            float64
	ground            geom.Vec3 // its normal; zero unless standing

	// The play space is drawn from the head, which turns pivot on, and not from its own origin.
	inRoom geom.Vec3 // the head in the play space
	pivot  geom.Vec3 // where the newer key's inRoom is in this key's play space

	teleports, lookVersion uint16
	tracked                bool
}

func keyOf(s *amble.State) key {
	k := key{
		feet: s.Position, head: s.Head(), body: s.Rotation(), frame: s.Frame(), height: s.Height,
		teleports: s.Teleports, lookVersion: s.LookVersion, tracked: s.Tracked,
	}
	k.look, k.pivot = k.frame.Mul(s.Look.Quat()), k.head
	if s.Grounded {
		k.ground = s.Ground.Normal
	}
	if s.Tracked {
		k.inRoom = k.frame.Inverse().Rotate(k.head.Sub(s.Origin()))
	}
	return k
}

// jumpsTo reports whether nothing is to be drawn between two keys.
func (k *key) jumpsTo(next *key) bool {
	return next.teleports != k.teleports || next.tracked != k.tracked
}

// stance returns how high the eyes are held above the feet.
func (k *key) stance() float64 { return k.pivot.Sub(k.feet).Dot(k.frame.Up()) }

// span is the smooth part of what a character did between two keys. What it did
// at a stroke is applied to from as well, and so shows whole on the first frame.
type span struct{ from, to key }

// extend makes the span run from its old end to a new one.
func (s *span) extend(next key) {
	s.from = s.to
	s.from.pivot = s.from.head.Add(s.from.frame.Rotate(next.inRoom.Sub(s.from.inRoom)))
	s.amend(next)
}

// amend replaces the span's end.
func (s *span) amend(next key) {
	if next.lookVersion != s.to.lookVersion {
		s.from.body, s.from.look = next.body, next.look
		if next.tracked {
			s.from.frame = next.frame
		}
	}
	s.to = next
}

// snap takes a turn out of the span.
func (s *span) snap(turn geom.Quat) {
	s.from.frame, s.from.look, s.from.body = turn.Mul(s.from.frame), turn.Mul(s.from.look), s.to.body
}

// skip takes a move out of the span.
func (s *span) skip(move geom.Vec3) {
	s.from.feet, s.from.head, s.from.pivot = s.from.feet.Add(move), s.from.head.Add(move), s.from.pivot.Add(move)
}

// stair returns how far the feet rose beyond what a platform and the slope at either end account for.
func (s *span) stair(up, carried geom.Vec3) float64 {
	before, after := s.from.ground, s.to.ground
	if before.Dot(up) <= 0 || after.Dot(up) <= 0 {
		return 0
	}
	moved := s.to.feet.Sub(s.from.feet).Sub(carried)
	a, b := moved.Dot(before)/before.Dot(up), moved.Dot(after)/after.Dot(up)
	return geom.Clamp(0, geom.Min(a, b), geom.Max(a, b))
}

func (s *span) at(t float64) Figure {
	t = share(t)
	from, to := &s.from, &s.to
	f := Figure{
		Body:    geom.Pose{Position: from.feet.Lerp(to.feet, t), Rotation: slerp(from.body, to.body, t)},
		Eyes:    geom.Pose{Position: from.head.Lerp(to.head, t), Rotation: slerp(from.look, to.look, t)},
		Height:  geom.Lerp(from.height, to.height, t),
		Tracked: to.tracked,
	}
	f.Frame = geom.Pose{Position: f.Body.Position, Rotation: slerp(from.frame, to.frame, t)}
	if to.tracked {
		f.Frame.Position = from.pivot.Lerp(to.pivot, t).Sub(f.Frame.Rotation.Rotate(to.inRoom))
	}
	return f
}

// share holds t between 0 and 1.
func share(t float64) float64 { return geom.Min(positive(t), 1) }

// slerp is quick for a rotation that did not change, as most do not.
func slerp(from, to geom.Quat, t float64) geom.Quat {
	if from == to {
		return to
	}
	return from.Slerp(to, t)
}

// angle returns the degrees between two rotations.
func angle(from, to geom.Quat) float64 {
	if from == to {
		return 0
	}
	return to.Mul(from.Inverse()).Angle()
}
