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
	s := span{to: keyOf(from)}
	s.extend(keyOf(to))
	return s.at(t)
}

// key is what drawing needs of a state.
type key struct {
	feet, head        geom.Vec3
	body, look, frame geom.Quat
	height            float64

	// The play space is drawn from the head, which turns pivot on, and not from its own origin.
	inRoom geom.Vec3 // the head in the play space
	pivot  geom.Vec3 // where the newer key's inRoom is in this key's play space

	teleports, lookVersion uint16
	tracked, grounded      bool
}

func keyOf(s *amble.State) key {
	k := key{
		feet: s.Position, head: s.Head(), body: s.Rotation(), frame: s.Frame(), height: s.Height,
		teleports: s.Teleports, lookVersion: s.LookVersion, tracked: s.Tracked, grounded: s.Grounded,
	}
	k.look, k.pivot = k.frame.Mul(s.Look.Quat()), k.head
	if s.Tracked {
		k.inRoom = k.frame.Inverse().Rotate(k.head.Sub(s.Origin()))
	}
	return k
}

// stance returns how high the eyes are held above the feet.
func (k *key) stance() float64 { return k.pivot.Sub(k.feet).Dot(k.frame.Up()) }

// span is the smooth part of what a character did between two keys. What it did
// at a stroke is applied to from as well, and so shows whole on the first frame.
type span struct{ from, to key }

// extend makes the span run from its old end to a new one. It reports whether that was a jump.
func (s *span) extend(next key) (jumped bool) {
	s.from = s.to
	s.from.pivot = s.from.head.Add(s.from.frame.Rotate(next.inRoom.Sub(s.from.inRoom)))
	return s.amend(next)
}

// amend replaces the span's end. It reports whether that was a jump.
func (s *span) amend(next key) (jumped bool) {
	jumped = next.teleports != s.to.teleports || next.tracked != s.to.tracked
	switch {
	case jumped:
		s.from = next
	case next.lookVersion != s.to.lookVersion:
		s.from.body, s.from.look = next.body, next.look
		if next.tracked {
			s.from.frame = next.frame
		}
	}
	s.to = next
	return jumped
}

// snap takes a turn out of the span.
func (s *span) snap(turn geom.Quat) {
	s.from.frame, s.from.look, s.from.body = turn.Mul(s.from.frame), turn.Mul(s.from.look), s.to.body
}

// skip takes a move out of the span.
func (s *span) skip(move geom.Vec3) {
	s.from.feet, s.from.head, s.from.pivot = s.from.feet.Add(move), s.from.head.Add(move), s.from.pivot.Add(move)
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
