package netplay_test

import (
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
)

// barge is a room whose players sail on a turning deck, with a conveyor, a cabin with a ladder, and a pool.
func barge(t testing.TB) *room {
	r := newRoom(t, boxes(vec(0, -90, 0), vec(1, -89, 1)), func(c *netplay.ServerConfig) { c.SceneryRadius = 30 })
	mesh := yard(7).Mesh()
	mesh.Append(boxes(vec(3, 0, -7), vec(7, 2.4, 0), vec(2, 0, 3), vec(7, 1.5, 7)).Mesh())
	belt := boxes(vec(-7, 0, -7), vec(3, 0.1, -4)).Mesh()
	belt.Surfaces, belt.SurfaceNames = slices.Repeat([]level.Surface{1}, len(belt.Triangles)), []string{"", "belt"}
	mesh.Append(belt)
	hull, surface := amble.DefaultPlatform(expect.Must(level.New(mesh))), amble.DefaultSurface("belt")
	hull.Velocity, hull.Spin, surface.Velocity = vec(2, 0, 0), 5, vec(2, 0, 0)
	deck := expect.Must(r.world.AddPlatform(hull))
	expect.Must(r.world.AddSurface(surface))
	expect.Must(r.world.AddLadder(amble.Ladder{Bottom: vec(3, 0, -4), Top: vec(3, 2.4, -4), Yaw: 90, Width: 4, Platform: deck}))
	expect.Must(r.world.AddWater(amble.Water{Volume: amble.Volume{Center: vec(-5, 0, 5), Radius: 4}, Flow: vec(0, 0, -0.5), Platform: deck}))

	flight := ability.DefaultFly()
	flight.Start, flight.Button, flight.Duration, flight.Cooldown = amble.CueButtonDown, amble.ButtonGame, 0.5, 5
	r.def.Abilities = []amble.Ability{ability.DefaultClimb(), ability.DefaultMantle(), ability.DefaultSwim(), ability.DefaultSlide(), flight}
	return r
}

func TestEveryWayOfMovingIsPredictedExactly(t *testing.T) {
	r := barge(t)
	s := r.join(jittery)
	r.run(0.5)
	roaming := roam(s, 1, false)
	s.corrections, s.play = nil, func(tick int) amble.Input {
		in := roaming(tick)
		if tick%100 < 30 {
			in.Held |= amble.ButtonCrouch
		}
		return in
	}
	r.run(240)
	expect.OK(t, s.Err())
	expect.Equal(t, "corrections", len(s.corrections), 0)
	for _, event := range []string{"start:climb", "start:mantle", "start:swim", "start:slide", "start:fly"} {
		if count(s.events, event) == 0 {
			t.Errorf("too tame: no %s", event)
		}
	}
	r.wantAgreement(s)
}
