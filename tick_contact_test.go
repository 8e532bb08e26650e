package amble_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

func TestContactsCarryTheMomentumThatIsLost(t *testing.T) {
	anyUp(t, with(amble.Values{"mass": 80, "air_acceleration": 0}), nil, func(t *testing.T, s *stage) {
		def := amble.DefaultPlatform(levelOf(box(1, 0, -9, 2, 9, 9)))
		def.Pose.Rotation, def.Velocity = s.tilt, s.at(1, 0, 0)
		crate := expect.Must(s.AddPlatform(def))
		expect.OK(t, s.Impulse(s.hero, s.at(6, 5, 0)))
		var onCrate, onFloor geom.Vec3
		for range 90 {
			s.idle(1)
			for _, contact := range s.Contacts() {
				point := s.from(contact.Point).Sub(s.feet())
				if contact.Other == crate {
					onCrate = onCrate.Add(s.from(contact.Impulse))
					expect.Near(t, "x of the point on the crate", point.X, 0.3, skin)
				} else {
					onFloor = onFloor.Add(s.from(contact.Impulse))
					expect.Equal(t, "ground", contact.Ground, true)
					expect.NearVec(t, "the point on the floor", point, geom.Vec3{}, skin)
				}
			}
		}
		expect.NearVec(t, "the impulse on the crate", onCrate, vec(80*(6-1), 0, 0), 1e-3)
		// The floor takes the landing, and the weight of 31 ticks.
		expect.NearVec(t, "the impulse on the floor", onFloor, vec(0, -80*(5+10*31.0/60), 0), 1e-3)
	})
}

func TestContactsAreTheSameOnAnyNumberOfThreadsAndDoNotAllocate(t *testing.T) {
	s := emptyStage(t, floor)
	for i := range 200 {
		s.spawn(with(amble.Values{"mass": 50}), vec(float64(i), 0, 0))
	}
	for _, threads := range []int{3, 1} {
		s.SetThreads(threads)
		s.Step()
		expect.Equal(t, "contacts", len(s.Contacts()), 200)
		for i, contact := range s.Contacts() {
			expect.Equal(t, "the character", contact.Character, s.States()[i].ID)
		}
	}
	expect.Equal(t, "allocations", testing.AllocsPerRun(10, s.Step), 0)
}

func TestASolidCharacterIsAContact(t *testing.T) {
	s := newStage(t, with(amble.Values{"solid": true}))
	other := s.hero
	s.spawn(with(amble.Values{"solid": true, "mass": 80}), vec(-1, 0, 0)).run(60, moving(1, 0))
	contact := s.Contacts()[0]
	expect.Equal(t, "the other", contact.Other, other)
	expect.NearVec(t, "the point", contact.Point, vec(-0.3, 0.3, 0), skin)
	expect.NearVec(t, "the impulse", contact.Impulse, vec(400, 0, 0), 1e-6)
}
