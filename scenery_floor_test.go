package amble_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

func TestOutOfBoundsIsBelowEveryPlatform(t *testing.T) {
	for name, boxes := range map[string][]geom.Box{"with a level": {box(50, 0, 50, 51, 1, 51)}, "platforms alone": nil} {
		for _, up := range []geom.Vec3{vec(0, 1, 0), vec(1, 2, 3).Unit()} {
			s := tiltedStage(t, up, meshOf(boxes...))
			deckAt := func(y float64) amble.ID {
				def := amble.DefaultPlatform(levelOf(box(-5, -1, -5, 5, 0, 5)))
				def.Pose = geom.Pose{Position: s.at(0, y, 0), Rotation: s.tilt}
				return expect.Must(s.AddPlatform(def))
			}
			deckAt(-30)
			expect.OK(t, s.Remove(deckAt(-500)))
			s.spawn(nimble(), vec(0, -30, 0)).idle(5)
			s.wantEvent("out_of_bounds")

			s.spawn(nimble(), vec(9, -30, 0))
			for range 300 {
				if s.idle(1); len(s.Events()) > 0 {
					expect.Near(t, name+": the height of the report", s.feet().Y, -51.2, 0.2)
				}
			}
			expect.Equal(t, name+": reports", len(s.ticksWith("out_of_bounds")), 1)
		}
	}
}

func TestARiderOfADeepLiftIsInBounds(t *testing.T) {
	for _, driven := range []bool{false, true} {
		s := emptyStage(t, box(50, 0, 50, 51, 1, 51))
		def := amble.DefaultPlatform(levelOf(box(-5, -1, -5, 5, 0, 5)))
		if !driven {
			def.Velocity.Y = -12
		}
		lift := expect.Must(s.AddPlatform(def))
		s.spawn(nimble(), geom.Vec3{})
		for tick := range 300 {
			if driven {
				expect.OK(t, s.MovePlatform(lift, geom.Pose{Position: vec(0, -0.2*float64(tick+1), 0), Rotation: geom.Identity()}))
			}
			s.idle(1)
		}
		expect.Near(t, "depth", s.feet().Y, -60, skin)
		s.wantEvent("out_of_bounds")
	}
}
