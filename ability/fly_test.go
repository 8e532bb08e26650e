package ability_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

func TestFlightFollowsTheLookHoversAndCollides(t *testing.T) {
	anyUp(t, nimble(ability.DefaultFly()), floorWith(box(-90, 8, -90, 90, 9, 90)), func(t *testing.T, s *stage) {
		climb := looking(90, 30)
		climb.Move.Y = 1
		s.run(30, climb)
		expect.NearVec(t, "the velocity", s.local(s.state().Velocity), vec(6.928, 4, 0), 0.01)
		s.idle(20)
		expect.Near(t, "the speed in a hover", s.speed(amble.Input{}), 0, 1e-9)
		s.run(120, climb)
		expect.Near(t, "the height under the roof", s.feet().Y, 6.2, skin)
		s.run(90, amble.Input{Held: amble.ButtonCrouch})
		expect.Near(t, "the height on the floor", s.feet().Y, 0, skin)
		s.wantEvent("land")
		s.set(amble.Values{"fly": amble.Values{"enabled": false}})
		s.idle(1)
		s.standsAt(0)
	})
}

func TestAGhostPassesThroughAllAndComesOutFree(t *testing.T) {
	ghost := ability.DefaultFly()
	ghost.Collide = false
	s := newStage(t, nimble(ghost), floorWith(box(2, 0, -9, 3, 9, 9), box(7, 0, -9, 7.2, 9, 9)))
	mesh := s.mesh
	s.mesh = level.Mesh{}
	press := amble.DefaultPlatform(expect.Must(level.New(box(-9, 2, -9, 9, 3, 9))))
	press.Velocity.Y = -9
	expect.Must(s.AddPlatform(press))
	for s.feet().X < 6.9 && s.Tick() < 100 {
		s.run(1, east)
	}
	expect.NearVec(t, "the ghost", s.feet(), vec(7, 0, 0), 0.1)
	s.mesh = mesh
	s.set(amble.Values{"fly": amble.Values{"enabled": false}})
	s.run(30, amble.Input{Move: geom.Vec2{Y: 1}})
	s.standsAt(0)
	s.wantEvent("crush")
}
