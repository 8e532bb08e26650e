package ability_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

func TestASlideGoesByTheSlopeAndTheSurface(t *testing.T) {
	// From 8 to 2 m/s at a steady braking takes 30 metres by that braking.
	for name, c := range map[string]struct{ downhill, traction, speed, metres float64 }{
		"level":    {0, 1, 1, 6},
		"downhill": {15, 1, 1, 13.86},
		"uphill":   {-15, 1, 1, 4.19},
		"ice":      {0, 0.5, 1, 12},
		"mud":      {0, 1, 0.75, 2.4}, // from 6 m/s
	} {
		t.Run(name, func(t *testing.T) {
			ground := named("ground", floorWith())
			for i, v := range ground.Vertices {
				ground.Vertices[i] = geom.AxisAngle(vec(0, 0, -1), c.downhill).Rotate(v)
			}
			s, surface := newStage(t, nimble(ability.DefaultSlide()), ground), amble.DefaultSurface("ground")
			surface.Traction, surface.Speed = c.traction, c.speed
			expect.Must(s.AddSurface(surface))
			s.run(10, amble.Input{Move: east.Move, Held: amble.ButtonRun})
			from, crouch := s.feet().X, amble.Input{Move: east.Move, Held: amble.ButtonRun | amble.ButtonCrouch}
			for s.count("stop:slide") == 0 && s.Tick() < 600 {
				s.run(1, crouch)
			}
			expect.Near(t, "the distance", s.feet().X-from, c.metres, 0.1)
			s.run(30, crouch)
			s.wantEvent("start:slide", 11)
		})
	}
}

func TestAWalkerDoesNotSlideAndASliderCanStandUp(t *testing.T) {
	s := newStage(t, nimble(ability.DefaultSlide()), floorWith())
	for _, held := range []amble.Buttons{0, amble.ButtonCrouch, amble.ButtonRun, amble.ButtonRun | amble.ButtonCrouch, amble.ButtonRun} {
		s.run(10, amble.Input{Move: east.Move, Held: held})
	}
	s.wantEvent("start:slide", 31)
	s.wantEvent("stop:slide", 41)
}
