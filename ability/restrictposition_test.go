package ability_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

// lane allows only z = 0.
func lane() *ability.RestrictPosition {
	r := ability.DefaultRestrictPosition()
	r.Min.Z, r.Max.Z = 0, 0
	return r
}

func TestALaneHoldsTheCharacter(t *testing.T) {
	r := lane()
	r.Max.X = 2
	anyUp(t, nimble(r), floorWith(), func(t *testing.T, s *stage) {
		pitch, yaw, roll := exactEuler(s.place.Rotation)
		s.set(amble.Values{"restrict_position": amble.Values{"origin": s.place.Position, "euler": vec(pitch, yaw, roll)}})
		for tick := range 90 {
			s.run(1, moving(0.6, -0.8))
			expect.Near(t, "x", s.feet().X, math.Min(0.05*float64(tick+1), 2), 0.001)
			if feet := s.feet(); math.Abs(feet.Z) > 1e-6 || feet.X > 2+1e-6 || !s.state().Grounded {
				t.Fatalf("on tick %d the hero is at %v, off the lane", s.Tick(), feet)
			}
		}
	})
}

func exactEuler(q geom.Quat) (pitch, yaw, roll float64) {
	forward := q.Forward()
	if math.Abs(forward.Y) > 1-1e-12 {
		return rotator.FromQuat(q).Degrees()
	}
	const degrees = 180 / math.Pi
	return math.Asin(forward.Y) * degrees, math.Atan2(forward.X, -forward.Z) * degrees, math.Atan2(-q.Right().Y, q.Up().Y) * degrees
}

func TestADiagonalLaneHoldsAgainstAnyInput(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		r := lane()
		r.Euler.Y = rapid.Float64Range(-180, 180).Draw(rt, "yaw")
		across := geom.Euler(0, r.Euler.Y, 0).Forward()
		s := newStage(t, nimble(r, ability.DefaultDash()), floorWith(box(1, 0, -4, 2, 0.2, 4), box(-3, 0, -4, -2, 3, 4)))
		for range 4 {
			in := looking(rapid.Float64Range(0, 360).Draw(rt, "look"), 0)
			in.Move.Y, in.Held = 1, rapid.SampledFrom([]amble.Buttons{0, amble.ButtonJump, amble.ButtonGame}).Draw(rt, "held")
			for range 15 {
				if s.run(1, in); math.Abs(s.feet().Dot(across)) > 1e-6 {
					rt.Fatalf("on tick %d the hero is %v m off the lane", s.Tick(), s.feet().Dot(across))
				}
			}
		}
	})
}

func TestABoxStopsWalksJumpsAndEvents(t *testing.T) {
	r := ability.DefaultRestrictPosition()
	r.Min, r.Max = vec(-1, -1, -1), vec(1, 0.5, 1)
	s := newStage(t, nimble(r), floorWith())
	s.run(40, moving(1, 1))
	expect.NearVec(t, "the corner", s.feet(), vec(1, 0, -1), skin)

	peak := 0.0
	for range 40 {
		s.run(1, amble.Input{Held: amble.ButtonJump})
		peak = max(peak, s.feet().Y)
	}
	expect.Near(t, "the top of the jump", peak, 0.5, 1e-6)

	for _, event := range []locomotion.Event{locomotion.MoveBy(vec(-9, 0, 0)), locomotion.MoveFeetTo(vec(-9, 0, -1))} {
		s.run(1, amble.Input{Events: []locomotion.Event{event}})
		expect.NearVec(t, "the position", s.feet(), vec(-1, 0, -1), skin)
	}
}

func TestALaneNeverPullsACharacterIntoAWall(t *testing.T) {
	s := newStage(t, nimble(lane()), floorWith(box(-1, 0, 1, 1, 3, 1.01)))
	expect.OK(t, s.Teleport(s.hero, vec(0, 0, 3)))
	s.idle(5)
	expect.Near(t, "z behind the wall", s.feet().Z, 1.31, skin)
	s.run(30, moving(1, 0))
	expect.Near(t, "z past the wall", s.feet().Z, 0, 1e-6)
}

func TestABoxWithNoRoomIsRefused(t *testing.T) {
	r := lane()
	r.Min.Z = 1
	refused(t, r, "min is above max along z")
	r = lane()
	r.Min.X = math.Inf(1)
	refused(t, r, "along x")
	r.Min.X = math.NaN()
	refused(t, r, "min")
}
