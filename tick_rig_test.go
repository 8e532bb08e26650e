package amble_test

import (
	"math"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

func headAt(x, y, z float64, events ...locomotion.Event) amble.Input {
	return amble.Input{Tracked: true, Head: vec(x, y, z), Events: events}
}

func (s *stage) head() geom.Vec3   { return s.from(s.state().Head()) }
func (s *stage) origin() geom.Vec3 { return s.from(s.state().Origin()) }

func (s *stage) turnBy(yaw float64) locomotion.Event {
	return locomotion.TurnBy(geom.AxisAngle(s.state().Up, -yaw))
}

func (s *stage) refusal() locomotion.Refusal { return s.Outcomes()[0].Refusal }

func TestATeleportLandsTheFeetNotTheOrigin(t *testing.T) {
	anyUp(t, nimble(), nil, func(t *testing.T, s *stage) {
		s.run(1, headAt(1.5, 1.7, -1))
		s.run(1, headAt(1.5, 1.7, -1, locomotion.MoveFeetTo(s.at(10, 0, 10))))
		expect.NearVec(t, "head", s.head(), vec(10, 1.7, 10), skin)
		expect.NearVec(t, "origin", s.origin(), vec(8.5, 0, 11), skin)
		expect.NearVec(t, "the reported move", s.from(s.Outcomes()[0].Moved), vec(10, 0, 10), 1e-3)
		s.wantEvent("teleport", 2)
	})
}

func TestAHeadTeleportSeatsThePlayerUntilTheyMove(t *testing.T) {
	chair := box(3.5, 0, 3.5, 4.5, 0.5, 4.5)
	for _, eyes := range []float64{1.1, 1.9} {
		anyUp(t, nimble(), []geom.Box{chair}, func(t *testing.T, s *stage) {
			s.run(1, headAt(0.5, eyes, 0, locomotion.MoveHeadTo(s.at(4, 1.2, 4))))
			s.run(60, headAt(0.5, eyes, 0))
			expect.NearVec(t, "head", s.head(), vec(4, 1.2, 4), 1e-3)
			s.run(1, headAt(0.6, eyes-0.1, 0))
			expect.NearVec(t, "head after a nod", s.head(), vec(4.1, 1.1, 4), 1e-3)

			in := headAt(0.5, eyes, 0)
			in.Move.X = 0.1
			if state := s.run(1, in)[0]; state.Seated || !state.Grounded {
				t.Errorf("after a move: %+v", state)
			}
			expect.Near(t, "feet", s.feet().Y, 0.5, skin)
		})
	}
}

func TestASeatOnAPlatformGoesWithIt(t *testing.T) {
	s, _ := onDeck(t, nimble(), geom.Vec3{}, func(d *amble.PlatformDef) { d.Velocity.X = 1 })
	s.run(1, headAt(0, 1.7, 0, locomotion.MoveHeadTo(vec(0, 1, 2))))
	expect.NearVec(t, "head", s.run(60, headAt(0, 1.7, 0))[59].Head(), vec(61.0/60, 1, 2), 1e-3)
}

func TestTurnsPivotOnTheHead(t *testing.T) {
	anyUp(t, nimble(), []geom.Box{box(0.5, 0, -2, 2, 0.8, 2)}, func(t *testing.T, s *stage) {
		s.run(1, headAt(0.4, 1.7, 0))
		s.run(5, headAt(1, 1.7, 0)) // over the table, so the head is not above the feet
		head, feet, origin := s.head(), s.feet(), s.origin()
		for i := 1; i <= 8; i++ {
			s.run(1, headAt(1, 1.7, 0, s.turnBy(45)))
			expect.NearVec(t, "head", s.head(), head, 1e-6)
			expect.NearVec(t, "feet", s.feet(), feet, 1e-6)
			nearAngle(t, "look", s.state().LookYaw(), 45*float64(i))
			expect.Near(t, "the reported turn", s.Outcomes()[0].Turned.Yaw(s.state().Up), 45, 1e-3)
			if i == 2 {
				expect.NearVec(t, "origin", s.origin(), vec(0.6, 0, -1), skin)
			}
		}
		expect.NearVec(t, "origin after a whole turn", s.origin(), origin, 1e-4)

		expect.OK(t, s.ForceLook(s.hero, 120, 40))
		state := s.run(1, headAt(1, 1.7, 0))[0]
		expect.NearVec(t, "head after a forced look", s.head(), head, 1e-6)
		nearAngle(t, "forced look", state.LookYaw(), 120)
		if state.Look != (rotator.Rotator{}) {
			t.Errorf("the look is %v, not the headset's", state.Look)
		}
	})
}

func TestAbsoluteAndContinuousTurns(t *testing.T) {
	anyUp(t, nimble(), nil, func(t *testing.T, s *stage) {
		in := looking(30, 0)
		in.Events = []locomotion.Event{locomotion.TurnTo(s.tilt.Mul(geom.Euler(25, 200, 10)))}
		nearAngle(t, "look", s.run(1, in)[0].LookYaw(), 200)
		in.Events[0] = locomotion.TurnAt(s.at(0, 500, 0))
		nearAngle(t, "look after a second at -500", s.run(60, in)[59].LookYaw(), -300)
		expect.NearVec(t, "up", s.from(s.state().Rotation().Up()), vec(0, 1, 0), 1e-9)
	})
}

func TestStepsAndSlidesCollideInOrder(t *testing.T) {
	anyUp(t, nimble(), []geom.Box{box(1.5, 0, -20, 2, 4, 20)}, func(t *testing.T, s *stage) {
		s.send(locomotion.MoveBy(s.at(0.5, 0, 0)))
		expect.Near(t, "x after a step", s.feet().X, 0.5, 1e-3)
		s.send(locomotion.MoveBy(s.at(5, 0, 0)))
		expect.Near(t, "how far a step into the wall went", s.from(s.Outcomes()[0].Moved).X, 0.7, skin)
		s.run(60, amble.Input{Events: []locomotion.Event{locomotion.MoveAt(s.at(2, 0, 1))}})
		expect.NearVec(t, "position after a slide", s.feet(), vec(1.2, 0, 1), skin)

		jump, step := locomotion.MoveFeetTo(s.at(10, 0, 0)), locomotion.MoveBy(s.at(1, 0, 0))
		s.send(jump, step)
		expect.Near(t, "x after a teleport and a step", s.feet().X, 11, 1e-3)
		s.send(step, jump)
		expect.Near(t, "x after a step and a teleport", s.feet().X, 10, 1e-3)
		s.send(locomotion.MoveBy(s.at(0, 2, 0)))
		expect.Near(t, "y after a step up", s.feet().Y, 2, skin)
	})
}

func TestTheBodyFollowsButNeverPushesTheView(t *testing.T) {
	for name, c := range map[string]struct {
		boxes             []geom.Box
		eyes, feet, depth float64
	}{
		"walking":      {nil, 1.7, 1.15, 0},
		"over a table": {[]geom.Box{box(1, 0, -2, 2, 0.75, 2)}, 1.4, 0.7, 0},
		"into a wall":  {[]geom.Box{box(1, 0, -2, 2, 3, 2)}, 1.7, 0.7, 0.15},
	} {
		anyUp(t, nimble(), c.boxes, func(t *testing.T, s *stage) {
			s.run(1, headAt(0, 1.7, 0))
			origin := s.origin()
			for i := 1.0; i <= 60; i++ {
				s.run(1, headAt(1.15*i/60, geom.Lerp(1.7, c.eyes, i/60), 0))
				expect.NearVec(t, name+": origin", s.origin(), origin, 1e-6)
			}
			expect.Near(t, name+": x", s.feet().X, c.feet, skin)
			expect.Near(t, name+": height", s.state().Height, c.eyes+0.15, 1e-3)
			expect.Near(t, name+": head depth", s.HeadDepth(s.hero), c.depth, 1e-3)
		})
	}
}

func TestACrouchLowersATrackedView(t *testing.T) {
	s := newStage(t, nimble())
	state := s.run(1, headAt(0, 1.7, 0, locomotion.Act(locomotion.ActionCrouch)))[0]
	expect.Near(t, "eyes", state.Head().Y, 0.9, skin)
	expect.Near(t, "height", state.Height, 1.05, 1e-9)
}

func TestRecentringIsNotAMove(t *testing.T) {
	for eyeLevel, y := range map[bool][2]float64{false: {1.55, 1.55}, true: {-0.1, 0}} {
		anyUp(t, with(amble.Values{"look": amble.Values{"eye_level": eyeLevel}}), nil, func(t *testing.T, s *stage) {
			in := headAt(1, y[0], 2)
			in.Look = rotator.FromDegrees(0, 70, 0)
			s.run(2, in)
			expect.NearVec(t, "head", s.head(), vec(0, 1.55, 0), skin)
			before := s.head()
			in = headAt(0, y[1], 0)
			in.Recentered = true
			nearAngle(t, "look", s.run(1, in)[0].LookYaw(), 70)
			expect.NearVec(t, "head after recentring", s.head(), before, 1e-9)
			s.run(1, headAt(0, y[1], -0.1))
			expect.NearVec(t, "head after a step ahead", s.head(), before.AddScaled(geom.Euler(0, 70, 0).Forward(), 0.1), 1e-4)
		})
	}
}

func untrusted(limits amble.Values) amble.CharacterDef {
	limits["tracking"], limits["locomotion"] = true, true
	return with(amble.Values{"untrusted": true, "limits": limits})
}

func TestUntrustedTeleports(t *testing.T) {
	boxes := []geom.Box{
		box(2, 0, -30, 2.1, 4, -0.005), // a wall to the right, with a crack
		box(2, 0, 0.005, 2.1, 4, 30),
		box(-2.1, 0, -30, -2, 2, 30),   // a lower one to the left
		box(-1, 1.2, 3, 1, 1.3, 7),     // a low roof
		box(-1.5, 0, -7, 1.5, 0.8, -4), // a stage
	}
	for name, c := range map[string]struct {
		limits amble.Values
		head   bool
		to     geom.Vec3
		want   locomotion.Refusal
	}{
		"off by default":   {amble.Values{}, false, vec(1, 0, 0), locomotion.RefusedDisabled},
		"in the open":      {nil, false, vec(1, 0, -2), locomotion.Accepted},
		"beside a wall":    {nil, false, vec(1.9, 0, 0), locomotion.Accepted},
		"up on a stage":    {nil, false, vec(0, 0.8, -6), locomotion.Accepted},
		"over a low wall":  {nil, false, vec(-5, 0, 0), locomotion.Accepted},
		"through a wall":   {nil, false, vec(4, 0, 0), locomotion.RefusedBlocked},
		"out of range":     {nil, false, vec(0, 0, -11), locomotion.RefusedRange},
		"into the air":     {nil, false, vec(0, 2, -1), locomotion.RefusedNoGround},
		"under a roof":     {nil, false, vec(0, 0, 5), locomotion.RefusedHeadRoom},
		"a seat":           {nil, true, vec(1, 1, 0), locomotion.RefusedDisabled},
		"a seat, allowed":  {amble.Values{"teleport_range": 10, "seats": true}, true, vec(1, 1, 0), locomotion.Accepted},
		"a seat on high":   {amble.Values{"teleport_range": 10, "seats": true}, true, vec(1, 3, 0), locomotion.RefusedNoGround},
		"a seat next door": {amble.Values{"teleport_range": 10, "seats": true}, true, vec(3, 1, 0), locomotion.RefusedBlocked},
	} {
		if c.limits == nil {
			c.limits = amble.Values{"teleport_range": 10}
		}
		c.limits["teleport_rise"] = 1.5
		anyUp(t, untrusted(c.limits), boxes, func(t *testing.T, s *stage) {
			event := locomotion.MoveFeetTo(s.tilt.Rotate(c.to))
			if c.head {
				event = locomotion.MoveHeadTo(s.tilt.Rotate(c.to))
			}
			event.Rotation, event.Pose.Rotation = locomotion.RotationAbsolute, s.tilt.Mul(geom.Euler(0, 90, 0))
			s.send(event)
			moved, turned := s.feet().Len() > skin, s.state().LookYaw() > 1
			if accepted := c.want == locomotion.Accepted; s.refusal() != c.want || moved != accepted || turned != accepted ||
				accepted == (len(s.ticksWith("invalid_target")) == 1) {
				t.Errorf("%s: got %v, moved %v, turned %v, events %v", name, s.refusal(), moved, turned, s.events)
			}
		})
	}
}

func TestUntrustedTeleportsCoolDown(t *testing.T) {
	s := newStage(t, untrusted(amble.Values{"teleport_range": 10}))
	for range 70 {
		s.send(locomotion.MoveFeetTo(s.feet().Add(vec(5, 0, 0))), locomotion.MoveFeetTo(s.feet().Add(vec(10, 0, 0))))
	}
	s.wantEvent("teleport", 1, 31, 61)
}

func TestAnUntrustedCharacterCannotOutrunItsSpeed(t *testing.T) {
	far := vec(1000, 1000, 0)
	for name, cheat := range map[string]func(tick float64) amble.Input{
		"stacked steps": func(float64) amble.Input {
			return amble.Input{Events: slices.Repeat([]locomotion.Event{locomotion.MoveBy(far)}, amble.MaxInputEvents)}
		},
		"stacked slides": func(float64) amble.Input {
			return amble.Input{Events: slices.Repeat([]locomotion.Event{locomotion.MoveAt(far)}, amble.MaxInputEvents)}
		},
		"a flung head": func(tick float64) amble.Input { return headAt(5*tick, 900, 0) },
		"a head flung and recentred": func(tick float64) amble.Input {
			in := headAt(50*math.Mod(tick, 2), 1.7, 0)
			in.Recentered = in.Head.X == 0
			return in
		},
		"all at once": func(tick float64) amble.Input {
			return headAt(tick, 1.7, 0, locomotion.MoveBy(far), locomotion.MoveAt(far))
		},
	} {
		for _, stick := range []float64{0, 1} {
			s := newStage(t, untrusted(amble.Values{}))
			for tick := range 180 {
				in := cheat(float64(tick))
				in.Move.X = stick
				s.run(1, in)
			}
			// Three seconds at 5 m/s, and one step in hand.
			if feet, head := s.feet(), s.head(); feet.X > 15.51 || feet.Y > skin || head.X-feet.X > 1.001 || head.Y > 2.2+skin {
				t.Errorf("%s with the stick at %v: feet at %v and head at %v", name, stick, feet, head)
			}
		}
	}
}

func TestAnHonestPlayerMeetsNoLimit(t *testing.T) {
	trusted, limited := newStage(t, nimble()), newStage(t, untrusted(amble.Values{}))
	for tick := range 300 {
		in := headAt(math.Sin(float64(tick)/40), 1.7, 0)
		switch {
		case tick < 100:
			in.Events = append(in.Events, locomotion.MoveAt(vec(0, 0, 3)))
		case tick%20 == 0:
			in.Events = append(in.Events, locomotion.MoveBy(vec(0.5, 0, 0)))
		}
		trusted.run(1, in)
		limited.run(1, in)
		expect.NearVec(t, "head", limited.head(), trusted.head(), 1e-4)
	}
}

func TestTheStickGivesWayToAnHonestHead(t *testing.T) {
	s := newStage(t, untrusted(amble.Values{}))
	for tick := range 120 {
		in := headAt(float64(tick)/60, 1.7, 0)
		in.Move.Y = 1
		s.run(1, in)
	}
	expect.NearVec(t, "head", s.head().Mul(vec(1, 1, 0)), vec(119.0/60, 1.7, 0), skin)
	expect.Near(t, "feet", s.feet().X, 119.0/60, skin)
}

func TestCoastingAndDuckingGainNothing(t *testing.T) {
	s := newStage(t, with(amble.Values{"untrusted": true, "air_acceleration": 0, "limits": amble.Values{"tracking": true, "locomotion": true}}))
	for range 300 {
		in := amble.Input{Events: []locomotion.Event{locomotion.Act(locomotion.ActionJump), locomotion.MoveAt(vec(99, 0, 0))}}
		if s.state().Grounded {
			in.Move.X = 1
		}
		if s.Tick() == 0 { // a run-up, or it would never gain any speed
			in.Events = nil
		}
		s.run(1, in)
	}
	expect.Near(t, "distance in five seconds", s.feet().X, 25, 0.51)
	expect.Near(t, "height", s.run(1, headAt(0, 0.2, 0, locomotion.Act(locomotion.ActionCrouch)))[0].Height, 1, 0)
}

func TestARigSpawnsAtThePlayersHeight(t *testing.T) {
	s := emptyStage(t, floor, box(-9, 1.4, -9, 9, 1.5, 9))
	s.hero = expect.Must(s.Spawn(nimble(), geom.Vec3{}, amble.WithTrackedHead(vec(1, 1, 0))))
	expect.NearVec(t, "head", s.head(), vec(0, 1, 0), skin)
	expect.NearVec(t, "origin", s.origin(), vec(-1, 0, 0), skin)
}
