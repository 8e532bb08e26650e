package ability_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// busyStage has every ability at work on one character.
func busyStage(t testing.TB) *stage {
	walk, fence := curve(), ability.DefaultRestrictPosition()
	walk.Start, walk.Cooldown = amble.CueAutomatic, 0.3
	fence.Min.X, fence.Max.X, fence.Euler.Y = -3, 3, 10
	def := nimble(ability.DefaultDash(), ability.DefaultRotateTowards(), walk, grid(45, 0), fence, ability.DefaultAlignToGround())
	s := newStage(t, def, loop(5, 32))
	expect.OK(t, s.SetTarget(s.hero, amble.TargetPoint(vec(1, 5, 0))))
	return s
}

func busyInput(tick amble.Tick) amble.Input {
	in := moving(0.2, 1)
	if tick%100 == 50 {
		in.Pressed = amble.ButtonGame
	}
	return in
}

func TestEveryAbilitySurvivesASavedFile(t *testing.T) {
	s := busyStage(t)
	for range 30 {
		var saved, loaded amble.Snapshot
		s.Save(&saved)
		expect.OK(t, loaded.UnmarshalBinary(expect.Must(saved.MarshalBinary())))
		other := expect.Must(amble.NewWorld(s.Level(), s.Settings()))
		expect.OK(t, other.Restore(&loaded))
		for range 7 {
			expect.OK(t, other.SetInput(s.hero, busyInput(other.Tick())))
			other.Step()
			s.run(1, busyInput(s.Tick()))
		}
		if other.Hash() != s.Hash() {
			t.Fatalf("the worlds differ on tick %d", s.Tick())
		}
	}
	s.wantEvent("start:dash", 51, 151)
}

func TestAbilitiesDoNotAllocate(t *testing.T) {
	s := busyStage(t)
	ticks := func() {
		for range 100 {
			_ = s.SetInput(s.hero, busyInput(s.Tick()))
			s.Step()
		}
	}
	if n := testing.AllocsPerRun(30, ticks); n != 0 {
		t.Errorf("100 ticks allocate %v times", n)
	}
}

func BenchmarkTick(b *testing.B) {
	walk := curve()
	walk.Start, walk.Track.Loop = amble.CueAutomatic, true
	for _, c := range []struct {
		name      string
		abilities []amble.Ability
	}{
		{"none", nil},
		{"restrict_rotation", []amble.Ability{grid(45, 0)}},
		{"restrict_position", []amble.Ability{lane()}},
		{"align_to_ground", []amble.Ability{ability.DefaultAlignToGround()}},
		{"root_motion", []amble.Ability{walk}},
	} {
		b.Run(c.name, func(b *testing.B) {
			world := expect.Must(amble.NewWorld(expect.Must(level.New(floorWith())), amble.DefaultSettings()))
			hero := expect.Must(world.Spawn(nimble(c.abilities...), vec(0, 0, 0)))
			for b.Loop() {
				in := looking(float64(world.Tick()%360), 0)
				in.Move.Y = 1
				_ = world.SetInput(hero, in)
				world.Step()
			}
		})
	}
}
