package amble_test

import (
	"errors"
	"runtime"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/rotator"
)

// Each case sets something up that the next 30 steps carry out, and leaves the world fit for another round.
func TestNoStepAllocates(t *testing.T) {
	def := nimble()
	def.Untrusted, def.Abilities = true, []amble.Ability{ability.DefaultDash()}
	def.Presets = []amble.Preset{{Name: "slow", Set: amble.Values{"walk_speed": 1}}}
	here, slab := amble.Volume{Radius: 3}, amble.DefaultPlatform(levelOf(box(-2, -1, -2, 2, 0.1, 2)))
	door := []amble.Waypoint{{Time: 0.1, Wait: true}, {Offset: vec(0, 1, 0), Time: 0.1, Wait: true}}
	later := func(s *stage, ticks amble.Tick, give func() error) { expect.Must(s.At(s.Tick()+ticks, give)) }
	passing := func(s *stage, add func() (amble.ID, error)) {
		var id amble.ID
		later(s, 3, func() (err error) { id, err = add(); return err })
		later(s, 20, func() error { return s.Remove(id) })
	}
	for name, c := range map[string]struct {
		round func(s *stage, platform amble.ID)
		event string
	}{
		"claims": {func(s *stage, platform amble.ID) {
			expect.OK(t, s.SetPath(platform, door...))
			expect.OK(t, s.Teleport(s.hero, geom.Vec3{}))
			expect.Must(s.AddPickup(amble.Pickup{Name: "coin", Volume: here, Ability: "dash", Launch: vec(0, 1, 0), Platform: platform}))
		}, "claim:coin"},
		"a claim for a door that has gone": {func(s *stage, _ amble.ID) {
			gone := expect.Must(s.AddPlatform(slab))
			expect.Must(s.AddPickup(amble.Pickup{Name: "button", Volume: here, Platform: gone, Ability: "none"}))
			expect.OK(t, s.Remove(gone))
		}, "claim:button"},
		"a teleport to a pad": {func(s *stage, _ amble.ID) {
			passing(s, func() (amble.ID, error) {
				return s.AddPickup(amble.Pickup{Name: "pad", Volume: amble.Volume{Center: vec(50, 0, 0), Radius: 1}, Shared: true})
			})
			later(s, 5, func() error { return s.Teleport(s.hero, vec(50, 0, 0)) })
			later(s, 9, func() error { return s.Respawn(s.hero, geom.Vec3{}, 90) })
		}, "claim:pad"},
		"commands on a character": {func(s *stage, _ amble.ID) {
			later(s, 2, func() error {
				return errors.Join(s.Impulse(s.hero, vec(0, 1, 0)), s.ForceLook(s.hero, 10, 10), s.SetRotation(s.hero, rotator.Rotator{}),
					s.SetPreset(s.hero, "slow", true), second(s.StartAbility(s.hero, "dash")), second(s.RenewAbility(s.hero, "dash")),
					second(s.StopAbility(s.hero, "dash")), s.SetTarget(s.hero, amble.Target{}), s.SetLookSource(s.hero, amble.LookSource{}), s.Emit(s.hero, "hello", 1))
			})
		}, "start:dash"},
		"new definitions": {func(s *stage, _ amble.ID) {
			other := nimble()
			other.WalkSpeed = float64(s.Tick())
			later(s, 2, func() error { return s.Reconfigure(s.hero, other) })
			later(s, 9, func() error { return s.Reconfigure(s.hero, def) })
		}, ""},
		"a character with data": {func(s *stage, _ amble.ID) {
			passing(s, func() (amble.ID, error) {
				id, err := s.Spawn(def, vec(1, 0, 0), amble.WithTrackedHead(vec(0, 1.6, 0)))
				return id, errors.Join(err, standings.Set(s.World, id, standing{Name: "late"}))
			})
			later(s, 4, func() error { return standings.Set(s.World, 0, standing{Points: int32(s.Tick())}) })
			later(s, 8, func() error { return standings.Clear(s.World, 0) })
		}, ""},
		"a saved character": {func(s *stage, _ amble.ID) {
			later(s, 2, func() error { return second(s.RestoreCharacter(expect.Must(s.SaveCharacter(nil, s.hero)))) })
		}, ""},
		"scenery": {func(s *stage, platform amble.ID) {
			ice := amble.DefaultSurface("ice")
			ice.OneWay = true
			passing(s, func() (amble.ID, error) { return s.AddPlatform(slab) })
			passing(s, func() (amble.ID, error) { return s.AddSurface(ice) })
			passing(s, func() (amble.ID, error) { return s.AddWater(amble.Water{Volume: here, Platform: platform}) })
			passing(s, func() (amble.ID, error) {
				return s.AddGravityField(amble.GravityField{Volume: here, Direction: vec(0, -1, 0), Strength: 5})
			})
			passing(s, func() (amble.ID, error) { return s.AddTrigger(amble.Trigger{Name: "zone", Volume: here}) })
		}, "exit:zone"},
		"commands on a platform": {func(s *stage, platform amble.ID) {
			later(s, 2, func() error { return errors.Join(s.SetPath(platform, door...), second(s.StartPath(platform))) })
			later(s, 20, func() error { return s.EnablePlatform(platform, false) })
			later(s, 22, func() error { return s.EnablePlatform(platform, true) })
		}, ""},
		"a town is parked": {func(s *stage, platform amble.ID) {
			for s.Tick() == 0 && len(s.Platforms()) < 300 {
				expect.Must(s.AddPlatform(slab))
			}
			for _, p := range s.Platforms() {
				expect.OK(t, s.MovePlatform(p.ID, geom.Pose{Position: vec(float64(p.ID)*5, float64(s.Tick()), 0), Rotation: geom.Identity()}))
			}
			later(s, 20, func() error { return s.MovePlatform(platform, slab.Pose) })
		}, ""},
		"commands that fail": {func(s *stage, _ amble.ID) {
			gone, changed, driven := expect.Must(s.Spawn(def, vec(9, 0, 0))), expect.Must(s.Spawn(def, vec(9, 0, 9))), expect.Must(s.AddPlatform(slab))
			later(s, 2, func() error {
				return errors.Join(s.Impulse(gone, vec(0, 1, 0)), standings.Set(s.World, gone, standing{}), s.Remove(gone), s.SetPreset(changed, "slow", true),
					second(s.StartAbility(changed, "dash")), s.SetPath(driven, door...), second(s.StartPath(driven)))
			})
			later(s, 9, func() error { return errors.Join(s.Remove(changed), s.Remove(driven)) })
			expect.OK(t, errors.Join(s.Remove(gone), s.Reconfigure(changed, nimble()), s.MovePlatform(driven, slab.Pose)))
		}, "failed:start_path"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, def)
			platform, journal := expect.Must(s.AddPlatform(slab)), s.NewJournal()
			var before amble.Snapshot
			fewest := ^uint64(0) // the runtime allocates now and then too, and so does a list that grows
			for range 5 {
				c.round(s, platform)
				journal.Take(nil)
				var allocations uint64
				for range 30 {
					s.Save(&before)
					allocations += allocationsOf(s.Step)
					s.events = append(s.events, s.Events()...)
					hash := s.Hash()
					expect.OK(t, s.Restore(&before))
					if allocations += allocationsOf(s.Step); s.Hash() != hash {
						t.Fatalf("tick %d went otherwise after a restore", s.Tick())
					}
				}
				fewest = min(fewest, allocations)
			}
			expect.Equal(t, "the count of allocations", fewest, 0)
			expect.Equal(t, "the hash from a file", reloaded(t, s.World).Hash(), s.Hash())
			if c.event != "" && len(s.ticksWith(c.event)) < 5 {
				t.Errorf("%s came on ticks %v", c.event, s.ticksWith(c.event))
			}
		})
	}
}

func allocationsOf(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}
