package main

import (
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ambletest"
	"github.com/amble/amble/geom"
)

// kicks plays two seconds in a shaft, rewinding as it goes, and returns the ticks of the wall jumps.
func kicks(t *testing.T, width float64, player func(amble.State) amble.Input) (ticks []amble.Tick) {
	t.Helper()
	world, hero, err := newShaft(width)
	if err != nil {
		t.Fatal(err)
	}
	rewinder, err := ambletest.NewRewinder(world, 6)
	if err != nil {
		t.Fatal(err)
	}
	for range 120 {
		if err := world.SetInput(hero, player(world.State(hero))); err != nil {
			t.Fatal(err)
		}
		world.Step()
		if err := rewinder.Check(); err != nil {
			t.Fatal(err)
		}
		for _, event := range world.Events() {
			if event.String() == "start:wall_jump" {
				ticks = append(ticks, event.Tick)
			}
		}
	}
	return ticks
}

func TestTheCooldownSpacesKicks(t *testing.T) {
	// A wall is always in reach. The first tick's press is the jump off the ground.
	if got, want := kicks(t, 0.7, climb), []amble.Tick{2, 26, 50, 74, 98}; !slices.Equal(got, want) {
		t.Errorf("kicked on ticks %v, want %v", got, want)
	}
}

func TestAKickNeedsAWallAndAPress(t *testing.T) {
	if got := kicks(t, 40, climb); got != nil {
		t.Errorf("kicked off thin air on ticks %v", got)
	}
	holding := func(amble.State) amble.Input { return amble.Input{Move: geom.Vec2{X: 1}, Held: amble.ButtonJump} }
	if got := kicks(t, 0.7, holding); got != nil {
		t.Errorf("kicked without a new press on ticks %v", got)
	}
}

func Example() {
	main()
	// Output:
	// tick  20: kicked off at 1.0 m
	// tick  44: kicked off at 2.4 m
	// tick  68: kicked off at 3.9 m
	// tick  92: kicked off at 5.3 m
	// tick 116: kicked off at 6.7 m
	// tick 140: kicked off at 8.1 m
	// tick 164: kicked off at 9.5 m
}
