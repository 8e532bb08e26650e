package amble_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

func TestAProbeGoesWhereACharacterWould(t *testing.T) {
	mesh := surfaced("belt", box(4, 0, -9, 9, 0.2, 9))
	mesh.Append(meshOf(floor, box(2, 0, -9, 4, 0.25, 9), box(12, 0, -9, 13, 9, 9)))
	def, belt := amble.DefaultCharacter(), amble.DefaultSurface("belt")
	s := tiltedStage(t, vec(1, 2, 3).Unit(), mesh)
	belt.Velocity, belt.Traction, belt.Speed = s.at(0, 0, 1), 0.2, 1.5
	expect.Must(s.AddSurface(belt))
	s.spawn(def, geom.Vec3{})
	p := expect.Must(s.NewProbe(def))
	expect.Equal(t, "free", p.Place(geom.Vec3{}), true)
	for tick := range 240 {
		in, hash := moving(1, 0), s.Hash()
		if tick == 80 {
			p.Jump()
		}
		if tick >= 80 {
			in.Held = amble.ButtonJump
		}
		p.Step(s.at(def.WalkSpeed, 0, 0))
		expect.Equal(t, "the world's hash", s.Hash(), hash)
		if got := s.run(1, in)[0]; got.Position.Distance(p.Position) > 1e-6 || got.Support != p.Support {
			t.Fatalf("on tick %d the probe is at %v on %v, and the character at %v on %v", tick, p.Position, p.Support, got.Position, got.Support)
		}
	}
}

func TestAProbeWalksFliesAndSlides(t *testing.T) {
	s := emptyStage(t, floor, box(2, 0, -9, 9, 0.25, 9), box(5, 0, -9, 5.1, 9, 9), box(5.5, 0, -9, 5.6, 9, 9))
	p := expect.Must(s.NewProbe(nimble()))
	p.Place(vec(0, 3, 0))
	p.Move(vec(0, -9, 0))
	landed := p.State
	p.Push(vec(9, 0, 0))
	expect.NearVec(t, "pushed against the step", p.Position.Across(vec(0, 1, 0)), vec(4.7, 0, 0), skin)
	p.State = landed
	p.Move(vec(9, 0, 1))
	expect.NearVec(t, "walked to the wall", p.Position, vec(4.7, 0.25, 1), skin)
	expect.Equal(t, "grounded and fitting", p.Grounded && p.Fits(), true)
	expect.Equal(t, "free between the walls", p.Place(vec(5.3, 0.25, 0)), false)

	_, err := s.NewProbe(amble.CharacterDef{})
	expect.Error(t, err, "height")
}
