package amble_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
)

func TestAnUntrustedCharacterGetsNothingThatIsNotGranted(t *testing.T) {
	s := newStage(t, with(amble.Values{"untrusted": true}))
	for _, event := range []locomotion.Event{
		locomotion.MoveBy(vec(0.5, 0, 0)), locomotion.MoveAt(vec(3, 0, 0)), locomotion.TurnBy(geom.Euler(0, 45, 0)),
		locomotion.MoveFeetTo(vec(1, 0, 0)), locomotion.MoveHeadTo(vec(1, 1, 0)),
	} {
		state := s.run(1, headAt(float64(s.Tick()), 0.3, 0, event))[0]
		expect.Equal(t, "the refusal", s.refusal(), locomotion.RefusedDisabled)
		if state.Tracked || state.Height != 1.8 || state.LookYaw() != 0 || state.Head().Distance(vec(0, 1.65, 0)) > skin {
			t.Errorf("%+v gave %+v", event, state)
		}
	}
	s.send(locomotion.Act(locomotion.ActionJump))
	s.wantEvent("jump", s.Tick())
}

func TestALowCapsuleIsACrouch(t *testing.T) {
	for name, c := range map[string]struct {
		crouch              bool
		eyes, height, speed float64
	}{
		"ducking":                      {true, 0.3, 1, 2},
		"ducking half way":             {true, 1.15, 1.3, 2},
		"a short player":               {true, 1.4, 1.8, 8},
		"ducking with crouch disabled": {false, 0.3, 1.8, 8},
	} {
		def := untrusted(amble.Values{})
		def.Crouch.Enabled = c.crouch
		in := headAt(0, c.eyes, 0)
		in.Move.Y, in.Held = 1, amble.ButtonRun
		s := newStage(t, def)
		expect.Near(t, name+": height", s.run(10, in)[9].Height, c.height, 1e-3)
		expect.Near(t, name+": speed", s.speed(in), c.speed, 1e-3)
	}
}

func TestStandingUpUnderABeamGainsNoSpeed(t *testing.T) {
	for name, in := range map[string]amble.Input{"tracked": headAt(0, 1.7, 0), "headset off": {}} {
		s := newStage(t, untrusted(amble.Values{}), box(-9, 1.2, -50, 9, 3, -1))
		ducked := headAt(0, 0.5, 0)
		ducked.Move.Y, in.Move.Y, in.Held = 1, 1, amble.ButtonRun
		s.run(60, ducked)
		s.run(5, in)
		expect.Near(t, name+": speed", s.speed(in), 2, 1e-3)
	}
}

func extraMoves(tick int, way float64) map[string]amble.Input {
	both := moving(way, 0)
	both.Events = []locomotion.Event{locomotion.MoveBy(vec(0.5*way, 0, 0))}
	return map[string]amble.Input{
		"steps":           {Events: both.Events},
		"slides":          {Events: []locomotion.Event{locomotion.MoveAt(vec(7*way, 0, 0))}},
		"the room":        headAt(way*float64(tick)/12, 1.7, 0),
		"steps and stick": both,
	}
}

func TestExtraMovesObeyAccelerationAndASpeedOfZero(t *testing.T) {
	ice, frozen := untrusted(amble.Values{}), untrusted(amble.Values{})
	ice.Acceleration, frozen.WalkSpeed = 3, 0
	for name := range extraMoves(0, 1) {
		skating, still := newStage(t, ice), newStage(t, frozen)
		for tick := range 60 {
			skating.run(1, extraMoves(tick, 1)[name])
			still.run(1, extraMoves(tick, 1)[name])
		}
		expect.Near(t, name+" for a second on ice", skating.feet().X, 1.55, 0.15) // the stick makes 1.53
		expect.Near(t, name+" with no speed", still.feet().X, 0, 0)
	}
}

func TestStepsCannotTurnRoundOnIce(t *testing.T) {
	ice := untrusted(amble.Values{})
	ice.Acceleration = 3
	s := newStage(t, ice)
	s.run(60, extraMoves(0, 1)["steps"])
	turned := s.feet().X
	s.run(50, extraMoves(0, -1)["steps"])
	expect.Near(t, "the way back, while a skater would still be braking", s.feet().X, turned, 0.3)
}

func TestHonestStepsAndSlidesPassAtTheDefaultAcceleration(t *testing.T) {
	def := untrusted(amble.Values{})
	def.Acceleration = amble.DefaultCharacter().Acceleration
	s := newStage(t, def)
	for tick := range 200 {
		if tick < 100 {
			s.send(locomotion.MoveAt(vec(0, 0, 3)))
		} else if tick%20 == 0 && tick > 100 {
			s.send(locomotion.MoveBy(vec(0.5, 0, 0)))
		} else {
			s.idle(1)
		}
	}
	expect.NearVec(t, "feet", s.feet(), vec(2, 0, 5), skin)
}

func TestEyesStayOnTheBodysSide(t *testing.T) {
	for name, head := range map[string]geom.Vec3{"wall": vec(0, 1.7, -1.5), "ceiling": vec(0, 3, 0), "floor": vec(0, -1, 0), "free": vec(0.2, 1.7, 0)} {
		s := newStage(t, untrusted(amble.Values{}), box(-9, 0, -0.6, 9, 3, -0.5), box(-9, 2, -9, 9, 2.1, 9))
		for tick := range 60 {
			at := vec(0, 1.7, 0).Lerp(head, float64(tick)/59)
			s.run(1, headAt(at.X, at.Y, at.Z))
		}
		eyes := s.Eyes(s.hero)
		if !box(-9, 0, -0.5, 9, 2, 9).Grow(-1e-4).Contains(eyes) || s.HeadDepth(s.hero) == 0 && eyes != s.state().Head() {
			t.Errorf("%s: eyes at %v, and the head at %v", name, eyes, s.state().Head())
		}
	}
}

// reacher reports how far the right hand is from the head.
type reacher struct{ amble.Lifecycle }

var _ = amble.Register("reacher", func() *reacher { return &reacher{amble.DefaultLifecycle()} })

func (*reacher) Update(c *amble.Character) {
	c.Emit("reach", c.Input().Hands[1].Position.Distance(c.Input().Head))
}

func TestAnUntrustedHandStaysWithinReach(t *testing.T) {
	def := untrusted(amble.Values{})
	def.Abilities = []amble.Ability{&reacher{amble.DefaultLifecycle()}}
	for claimed, want := range map[float64]float64{0.7: 0.7, 900: 1.8} {
		s, in := newStage(t, def), headAt(0, 1.7, 0)
		in.Hands[1].Position = vec(claimed, 1.7, 0)
		s.run(2, in)
		expect.Near(t, "the reach", s.Events()[0].Value, want, 1e-9)
	}
}
