package netplay

import (
	"github.com/amble/amble"
	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/level"
	"github.com/amble/amble/view"
)

// Avatar is a character as a client is to draw it on one frame, in world axes.
// The player's own is exact. Others come in steps of 5 mm and 0.1°, or 0.7° for their hands.
type Avatar struct {
	ID amble.ID
	view.Figure
	Hands  [2]geom.Pose // left and right; untracked, they are at the eyes
	Radius float64      // of the capsule

	Motion          anim.Body     // for [anim.Tracker.Update]
	Surface         level.Surface // underfoot
	Sliding, Seated bool          // as in [amble.State]
	Teleports       uint16        // likewise

	Def *amble.CharacterDef // without presets applied; do not change it

	kind      *kind
	abilities uint32
	layer     level.Layer
}

// AbilityActive reports whether the character has an active ability of that name.
func (a *Avatar) AbilityActive(name string) bool {
	if a.kind == nil {
		return false
	}
	for i, known := range a.kind.abilities {
		if known.Name == name {
			return a.abilities>>i&1 != 0
		}
	}
	return false
}

func (a *Avatar) capsule() motor.Capsule {
	return motor.Capsule{Shape: level.Capsule(a.Body.Position, a.Motion.Up, a.Radius, a.Height), Up: a.Motion.Up, ID: a.ID, Layer: a.layer}
}

// takeState fills what does not blend, or need not.
func (a *Avatar) takeState(s *amble.State) {
	a.ID, a.Surface, a.Sliding, a.Seated, a.Teleports = s.ID, s.Ground.Surface, s.Sliding, s.Seated, s.Teleports
	a.Hands = [2]geom.Pose{a.Eyes, a.Eyes}
	a.Motion = anim.Body{
		Rotation: a.Body.Rotation, Up: a.Frame.Rotation.Up(), Move: s.Move, Velocity: s.Velocity,
		Grounded: s.Grounded, Yaw: s.Yaw, FrameYaw: s.FrameYaw,
	}
}

// moment is a time between two updates. A client draws it, and its server rebuilds it to judge a shot.
type moment struct {
	world    *amble.World
	from, to *update
	share    float64
}

func newMoment(world *amble.World, from, to *update, tick float64) moment {
	m := moment{world: world, from: from, to: to}
	if to != from {
		m.share = geom.Clamp((tick-float64(from.tick))/float64(to.tick-from.tick), 0, 1)
	}
	return m
}

// avatar blends one of the earlier update's summaries with the later's, which is nil if the character has gone.
func (m *moment) avatar(from, to *summary, poseOf func(amble.ID) (geom.Pose, bool)) Avatar {
	start := m.from.stateAt(m.world, from, poseOf)
	end, t := start, m.share
	if to != nil && to.n[partTeleports] == from.n[partTeleports] {
		end = m.to.stateAt(m.world, to, poseOf)
	} else {
		to = from
	}
	a := Avatar{
		Figure: view.Between(&start, &end, t), Radius: float64(from.n[partRadius]) / placeSteps,
		abilities: uint32(from.n[partAbilities]), layer: level.Layer(from.n[partLayer]),
	}
	a.takeState(&start)
	body := &a.Motion
	body.Move, body.Velocity = start.Move.Lerp(end.Move, t), start.Velocity.Lerp(end.Velocity, t)
	body.Yaw, body.FrameYaw = lerpHeading(start.Yaw, end.Yaw, t), lerpHeading(start.FrameYaw, end.FrameYaw, t)
	if start.Tracked && end.Tracked {
		head := geom.Pose{Position: a.Eyes.Position, Rotation: a.Frame.Rotation}
		for i := range a.Hands {
			a.Hands[i] = head.Mul(from.hand(i).Lerp(to.hand(i), t))
		}
	}
	return a
}

func lerpHeading(from, to, t float64) float64 {
	return geom.WrapHeading(from + t*geom.AngleDelta(from, to))
}
