package amble_test

import (
	"maps"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/internal/testing/expect"
)

// booster has an effect that doubles its speed for a second.
func booster() amble.CharacterDef {
	def, boost := nimble(), ability.DefaultEffect()
	boost.Name, boost.Preset, boost.Duration = "boost", "fast", 1
	def.Abilities, def.Presets = []amble.Ability{boost}, []amble.Preset{{Name: "fast", Set: amble.Values{"walk_speed": 10}}}
	return def
}

func ball(x float64) amble.Volume { return amble.Volume{Center: vec(x, 1, 0), Radius: 0.2} }

func TestOfManyWhoReachAPickupExactlyOneGetsIt(t *testing.T) {
	var hashes []uint64
	for _, threads := range []int{1, 4} {
		s := newStage(t, booster())
		s.SetThreads(threads)
		for range 300 {
			expect.Must(s.Spawn(booster(), vec(0, 0, 0)))
		}
		id := expect.Must(s.AddPickup(amble.Pickup{Name: "boost", Volume: ball(0), Respawn: 0.5, Ability: "boost"}))
		s.replayed(func() { s.idle(40) })
		s.wantEvent("claim:boost", 1, 31)
		s.wantEvent("start:boost", 1)
		if p, _ := s.Pickup(id); p.Ready || p.ClaimedBy != s.hero || p.ClaimedAt != 31 || maps.Collect(amble.Scenery[amble.Pickup](s.World))[id] != p.Pickup {
			t.Errorf("got %+v", p)
		}
		expect.OK(t, s.Remove(id))
		s.idle(60)
		s.wantEvent("stop:boost", 91) // a second after it was renewed
		hashes = append(hashes, s.Hash())
	}
	if hashes[0] != hashes[1] {
		t.Error("threads change the result")
	}
}

func TestAPickupIsClaimedAtAnySpeedButNotByATeleportPastIt(t *testing.T) {
	def := nimble()
	def.WalkSpeed = 600
	s := newStage(t, def)
	expect.Must(s.AddPickup(amble.Pickup{Name: "coin", Volume: ball(5)}))
	expect.OK(t, s.Teleport(s.hero, vec(10, 0, 0)))
	s.idle(1)
	s.run(1, moving(-1, 0))
	s.run(1, moving(1, 0))
	s.wantEvent("claim:coin", 2)
}

func TestAPadLaunchesEachWhoComesOnToIt(t *testing.T) {
	s := newStage(t, nimble())
	other := expect.Must(s.Spawn(nimble(), vec(0, 0, 0)))
	expect.Must(s.AddPickup(amble.Pickup{Name: "pad", Volume: amble.Volume{Box: box(1, 0, -1, 3, 0.1, 1)}, Shared: true, Launch: vec(0, 10, 0)}))
	for range 10 {
		expect.OK(t, s.SetInput(other, moving(1, 0)))
		s.run(1, moving(1, 0))
	}
	expect.Near(t, "the height", peak(s.idle(90)), 5, 0.15)
	s.wantEvent("claim:pad", 10, 10)
}

func TestAPadTakesOneWhoIsPutOnIt(t *testing.T) {
	s := newStage(t, nimble())
	expect.Must(s.AddPickup(amble.Pickup{Name: "pad", Volume: ball(50), Shared: true}))
	s.replayed(func() {
		expect.OK(t, s.Teleport(s.hero, vec(50, 0, 0)))
		s.idle(3)
		expect.OK(t, s.Impulse(s.hero, vec(0.1, 0, 0)))
		expect.Must(s.Spawn(nimble(), vec(50, 0, 0)))
		s.idle(3)
	})
	s.wantEvent("claim:pad", 1, 4)
}

// grabber claims coins while a button is down.
type grabber struct{ amble.Lifecycle }

var _ = amble.Register("grabber", func() *grabber { return &grabber{amble.DefaultLifecycle()} })

func (*grabber) Update(c *amble.Character) {
	if c.Input().Held&amble.ButtonCrouch != 0 && c.Claim("coin") {
		c.Emit("grab", 0)
	}
}

func TestButtonsAndAbilitiesClaim(t *testing.T) {
	def := nimble()
	def.Abilities = []amble.Ability{&grabber{amble.DefaultLifecycle()}}
	s := newStage(t, def)
	expect.Must(s.AddPickup(amble.Pickup{Name: "lever", Volume: ball(0), Button: amble.ButtonGame, Respawn: 0.01}))
	expect.Must(s.AddPickup(amble.Pickup{Name: "coin", Volume: ball(0), Manual: true}))
	s.idle(2)
	s.run(5, holding(amble.ButtonGame))
	s.run(5, holding(amble.ButtonCrouch))
	s.wantEvent("claim:lever", 3)
	s.wantEvent("claim:coin", 8)
	s.wantEvent("grab", 8)
}

func TestRenewingAnAbilityGivesItItsWholeTime(t *testing.T) {
	s := newStage(t, booster())
	s.replayed(func() {
		for range 2 {
			if !expect.Must(s.RenewAbility(s.hero, "boost")) {
				t.Error("it is not active")
			}
			s.idle(40)
		}
		s.idle(40)
	})
	s.wantEvent("start:boost", 1)
	s.wantEvent("stop:boost", 101)
	expect.Error(t, second(s.RenewAbility(s.hero, "bost")), "bost")
}

func TestABadPickupIsNamed(t *testing.T) {
	s := newStage(t, nimble())
	for want, def := range map[string]amble.Pickup{
		"neither a box": {}, "respawn": {Volume: ball(0), Respawn: -1},
		"never used up": {Volume: ball(0), Shared: true, Respawn: 1}, "no platform": {Volume: ball(0), Platform: 9},
	} {
		expect.Error(t, second(s.AddPickup(def)), want)
	}
}
