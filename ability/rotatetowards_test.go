package ability_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/internal/testing/expect"
)

func TestRotateTowardsFacesATargetWhileThereIsOne(t *testing.T) {
	turner := ability.DefaultRotateTowards()
	turner.TurnSpeed = 90
	anyUp(t, nimble(turner), floorWith(), func(t *testing.T, s *stage) {
		s.idle(1)
		s.wantActive("rotate_towards", false)

		foe := expect.Must(s.Spawn(nimble(), s.place.ToWorld(vec(5, 0, 0))))
		expect.OK(t, s.SetTarget(s.hero, amble.TargetCharacter(foe)))
		s.idle(30)
		s.faces(45)
		s.idle(40)
		s.faces(90)
		expect.NearAngle(t, "the look", s.state().LookYaw(), 0, 0)

		expect.OK(t, s.Remove(foe))
		s.idle(1)
		s.faces(0)
		s.wantEvent("start:rotate_towards", 2)
		s.wantEvent("stop:rotate_towards", 72)
	})
}

func TestATargetOverheadHoldsTheBodyStill(t *testing.T) {
	anyUp(t, nimble(ability.DefaultRotateTowards()), floorWith(), func(t *testing.T, s *stage) {
		s.run(1, looking(70, 0))
		expect.OK(t, s.SetTarget(s.hero, amble.TargetPoint(s.place.ToWorld(vec(0, 9, 0)))))
		s.run(2, looking(10, 0))
		s.faces(70)
	})
}
