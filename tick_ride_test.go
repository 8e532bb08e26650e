package amble_test

import (
	"math"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
)

// aboard spawns the hero on a deck of boxes that moves at a velocity.
func aboard(t *testing.T, def amble.CharacterDef, velocity geom.Vec3, boxes ...geom.Box) *stage {
	s, _ := onDeck(t, def, geom.Vec3{}, func(d *amble.PlatformDef) { d.Shape, d.Velocity = levelOf(boxes...), velocity })
	return s
}

func (s *stage) onBoard() geom.Vec3 { return s.Platforms()[0].Pose.ToLocal(s.state().Position) }

func (s *stage) worldVelocity() geom.Vec3 { return s.state().Velocity.Add(s.state().Carried) }

func TestAJumpOffADeckMeetsEachBodyAtItsOwnVelocity(t *testing.T) {
	def := with(amble.Values{"air_acceleration": 0})
	s := emptyStage(t, farBelow, box(3, 0.5, -9, 4, 9, 9))
	s.addPlatform(box(-2, -0.2, -2, 2, 0, 2), func(d *amble.PlatformDef) { d.Velocity = vec(8, 1, 3) })
	s.spawn(def, geom.Vec3{}).run(30, holding(amble.ButtonJump))
	expect.NearVec(t, "the velocity along a still wall", s.worldVelocity(), vec(0, 1, 3), 1e-6)
	expect.NearVec(t, "the frame's velocity", s.state().Carried, vec(8, 1, 3), 1e-6)

	s = newStage(t, def)
	s.addPlatform(box(1, 0, -9, 2, 9, 9), func(d *amble.PlatformDef) { d.Velocity = vec(2, 0, 5) })
	expect.OK(t, s.Impulse(s.hero, vec(9, 5, 0)))
	s.idle(30)
	expect.NearVec(t, "the velocity behind a wall that moves away", s.worldVelocity(), vec(2, 0, 0), 1e-6)
}

func TestAWalkerFollowsAWallThatMovesAway(t *testing.T) {
	s := newStage(t, with(amble.Values{"acceleration": 20}))
	s.addPlatform(box(0.5, 0, -9, 2, 9, 9), func(d *amble.PlatformDef) { d.Velocity.X = 2 })
	s.run(60, moving(1, 0))
	for range 20 {
		expect.Near(t, "the speed", s.speed(moving(1, 0)), 2, 1e-6)
	}
}

func TestADeckThatPitchesAndRollsTurnsNobody(t *testing.T) {
	anyUp(t, nimble(), nil, func(t *testing.T, s *stage) {
		def := amble.DefaultPlatform(levelOf(box(-9, -1, -9, 9, 0, 9)))
		def.Pose = geom.Pose{Position: s.at(0, 9, 0), Rotation: s.tilt}
		id := expect.Must(s.AddPlatform(def))
		expect.OK(t, s.Teleport(s.hero, def.Pose.Position))
		for tick := 1.0; tick <= 600; tick++ {
			swell := 15 * min(1, tick/30, (600-tick)/30)
			sin, cos := math.Sincos(tick / 20)
			expect.OK(t, s.MovePlatform(id, geom.Pose{Position: def.Pose.Position, Rotation: s.tilt.Mul(geom.Euler(swell*sin, tick/20, swell*cos))}))
			s.idle(1)
		}
		nearAngle(t, "the heading, which is the deck's", s.state().LookYaw(), 30)
	})
}

func TestATeleportsTargetGoesWithThePlatformItWasPickedOn(t *testing.T) {
	for _, velocity := range []geom.Vec3{{Y: -3}, {X: 40, Y: 30}} {
		for _, values := range []amble.Values{{}, {"untrusted": true, "limits": amble.Values{"teleport_range": 9}}} {
			s := aboard(t, with(values), velocity, box(-9, -1, -9, 9, 0, 9))
			s.idle(5)
			s.send(locomotion.MoveFeetTo(s.Platforms()[0].Pose.ToWorld(vec(0, 0, 3))))
			expect.NearVec(t, "the place on the deck", s.onBoard(), vec(0, 0, 3), 0.005)
			expect.OK(t, s.Teleport(s.hero, s.Platforms()[0].Pose.ToWorld(vec(2, 0.2, 0))))
			s.idle(30)
			expect.NearVec(t, "the place after a short drop", s.onBoard(), vec(2, 0, 0), 0.005)
		}
	}
}

func TestNothingFromBeforeATeleportActsAfterIt(t *testing.T) {
	s := newStage(t, with(amble.Values{"air_jumps": 1}))
	for range 3 { // the last press finds no air jump left, and is buffered
		s.idle(5)
		s.run(1, holding(amble.ButtonJump))
	}
	expect.OK(t, s.Teleport(s.hero, vec(9, 0, 0)))
	expect.OK(t, s.Impulse(s.hero, vec(0, 10, 0)))
	s.idle(60)
	s.run(1, holding(amble.ButtonJump))
	s.wantEvent("jump", 6, 12, 79)
}

func TestAJumpsCutTakesNothingFromAPad(t *testing.T) {
	height := func(launchedOn, pressedOn, releasedOn int) (highest float64) {
		s := newStage(t, with(amble.Values{"air_jumps": 1}))
		for tick := range 150 {
			if tick == launchedOn {
				expect.OK(t, s.Impulse(s.hero, vec(0, 8, 0)))
			}
			var in amble.Input
			if pressedOn <= tick && tick < releasedOn {
				in.Held = amble.ButtonJump
			}
			highest = max(highest, peak(s.run(1, in)))
		}
		return highest
	}
	for _, releasedOn := range []int{10, 30, 50} {
		expect.Near(t, "the peak of a jump into a pad", height(5, 0, releasedOn), height(5, 0, 150), 1e-9)
		expect.Near(t, "the peak of a jump off one", height(0, 5, releasedOn), height(0, 5, 150), 1e-9)
	}
}

func TestATapUphillIsCutShort(t *testing.T) {
	clearance := func(ticks int) (most float64) {
		s := emptyStage(t)
		hill := amble.DefaultPlatform(levelOf(floor))
		hill.Pose.Rotation = geom.AxisAngle(vec(0, 0, 1), 25)
		expect.Must(s.AddPlatform(hill))
		s.spawn(nimble(), geom.Vec3{}).run(5, amble.Input{Move: geom.Vec2{X: 1}, Held: amble.ButtonRun})
		for tick := range 60 {
			in := amble.Input{Move: geom.Vec2{X: 1}, Held: amble.ButtonRun}
			if tick < ticks {
				in.Held |= amble.ButtonJump
			}
			s.run(1, in)
			most = max(most, s.onBoard().Y)
		}
		return most
	}
	if tapped, held := clearance(3), clearance(60); tapped > held*0.6 {
		t.Errorf("a tap clears the slope by %v m, and a held jump by %v", tapped, held)
	}
}

func TestAGateThatHasClosedOnACharacterLetsItWalkOut(t *testing.T) {
	for _, half := range []float64{0.2, 2} {
		s := newStage(t, nimble())
		gate := s.addPlatform(box(-half, 3, -9, half, 6, 9), func(*amble.PlatformDef) {})
		for tick := 1.0; tick <= 90; tick++ {
			expect.OK(t, s.MovePlatform(gate, geom.Pose{Position: vec(0, -tick/30, 0), Rotation: geom.Identity()}))
			s.idle(1)
		}
		s.run(60, moving(1, 0))
		s.run(90, moving(-1, 0))
		expect.Near(t, "x after walking out and back", s.feet().X, half+0.3, skin)
		expect.Equal(t, "crushes", len(s.ticksWith("crush")), 1)
	}
}

func TestAGravityFlipEndsOnTheCeilingOfAnyCorridor(t *testing.T) {
	for _, half := range []float64{0.31, 0.75} {
		for _, heading := range []float64{0, 30, 90} {
			s := newStage(t, nimble(), box(-20, 3, -20, 20, 4, 20), box(half, 0, -20, 2, 3, 20), box(-2, 0, -20, -half, 3, 20))
			expect.OK(t, s.ForceLook(s.hero, heading, 0))
			expect.Must(s.AddGravityField(amble.GravityField{Volume: amble.Volume{Radius: 50}, Strength: 10, Direction: vec(0, 1, 0)}))
			if end := s.idle(120)[119]; !end.Grounded || end.Up.Y > -0.999 || end.Position.Y < 3-skin {
				t.Errorf("%v m wide at a heading of %v: ended at %v with an up of %v", 2*half, heading, end.Position, end.Up)
			}
		}
	}
}
