package amble_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

// meddler gives a world commands of every kind at random. Many name what is not there, and are refused.
type meddler struct {
	*amble.World
	*rand.Rand
	defs      []amble.CharacterDef
	newest    amble.ID
	character []byte
}

var plank = levelOf(box(-1, -0.2, -1, 1, 0, 1))

func (m *meddler) spot() geom.Vec3 { return vec(6*m.Float64()-3, m.Float64(), 6*m.Float64()-3) }

// anyone is mostly a character, and anything mostly a platform. Otherwise each is what was made lately, or is yet to be.
func (m *meddler) anyone() amble.ID {
	if all := m.States(); len(all) > 0 && m.IntN(4) > 0 {
		return all[m.IntN(len(all))].ID
	}
	return m.newest - amble.ID(m.IntN(4))
}

func (m *meddler) anything() amble.ID {
	if all := m.Platforms(); len(all) > 0 && m.IntN(3) > 0 {
		return all[m.IntN(len(all))].ID
	}
	return m.newest - amble.ID(m.IntN(12))
}

func (m *meddler) made(id amble.ID, err error) error {
	if err == nil {
		m.newest = id
	}
	return err
}

func onlyError(_ any, err error) error { return err }

func (m *meddler) give() error {
	at, who, what, def, heads := m.spot(), m.anyone(), m.anything(), m.defs[m.IntN(len(m.defs))], m.IntN(2) == 0
	ball, platform, carrier := amble.Volume{Center: at, Radius: 2}, amble.DefaultPlatform(plank), what*amble.ID(m.IntN(2))
	platform.Velocity.X, platform.Spin = float64(m.IntN(2)), float64(30*m.IntN(2))
	commands := []func() error{
		func() error { return m.made(m.Spawn(def, at)) },
		func() error { return m.made(m.AddPlatform(platform)) },
		func() error { return m.made(m.AddTrigger(amble.Trigger{Name: "in", Volume: ball})) },
		func() error { return m.made(m.AddGravityField(amble.GravityField{Volume: ball, Strength: 4})) },
		func() error { return m.made(m.AddWater(amble.Water{Volume: ball, Platform: carrier})) },
		func() error {
			return m.made(m.AddPickup(amble.Pickup{Volume: ball, Shared: heads, Respawn: 0.1, Launch: at, Platform: carrier}))
		},
		func() error { return m.Remove(who) },
		func() error { return m.Remove(what) },
		func() error { return m.Remove(amble.ID(m.Uint32N(uint32(m.newest) + 1))) },
		func() error { return m.Reconfigure(who, def) },
		func() error { return m.Teleport(who, at) },
		func() error { return m.Respawn(who, at, 10) },
		func() error { return m.Impulse(who, at) },
		func() error { return m.Emit(who, "hello", 1) },
		func() error { return m.SetPreset(who, "slow", heads) },
		func() error { return m.SetTarget(who, amble.TargetCharacter(m.anyone())) },
		func() error { return onlyError(m.StartAbility(who, "probe")) },
		func() error { return m.EnablePlatform(what, heads) },
		func() error { return m.MovePlatform(what, geom.Pose{Position: at, Rotation: geom.Identity()}) },
		func() error {
			return m.SetPath(what, amble.Waypoint{Time: 0.1, Wait: heads}, amble.Waypoint{Offset: at, Time: 0.2, Wait: at.X > 0})
		},
		func() error { return onlyError(m.StartPath(what)) },
		func() error { return standings.Set(m.World, who*amble.ID(m.IntN(2)), standing{Points: m.Int32N(3)}) },
		func() error { return standings.Clear(m.World, who) },
		func() (err error) { m.character, err = m.SaveCharacter(nil, who); return err },
		func() error { return onlyError(m.RestoreCharacter(m.character)) },
	}
	return commands[m.IntN(len(commands))]()
}

func (m *meddler) playTick(t testing.TB) {
	giveInputs := func() {
		for _, s := range m.States() {
			if m.IntN(2) == 0 {
				expect.OK(t, m.SetInput(s.ID, amble.Input{Move: geom.Vec2{X: -s.Position.X, Y: m.Float64()}, Held: amble.Buttons(m.IntN(8))}))
			}
		}
	}
	giveInputs()
	for range m.IntN(3) {
		if m.IntN(2) == 0 {
			_ = m.give()
		} else {
			_, _ = m.At(m.Tick()+amble.Tick(1+m.IntN(9)), func() error { return errors.Join(m.give(), onlyError(m.give(), nil)) })
		}
	}
	giveInputs()
	m.Step()
}

func TestAnyGamePlaysTheSameFromAFileAndAfterARewind(t *testing.T) {
	solid := withProbes(amble.Values{"count": true, "start": "manual"})
	solid.Solid, solid.Presets = true, []amble.Preset{{Name: "slow", Set: amble.Values{"walk_speed": 2}}}
	carrier := nimble()
	carrier.Solid, carrier.Carries = true, true
	for seed := range uint64(5) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := emptyStage(t, floor)
			m := meddler{Rand: rand.New(rand.NewPCG(seed, 1)), World: s.World, defs: []amble.CharacterDef{nimble(), solid, carrier}}
			for range 20 {
				m.playTwice(s, 1+m.IntN(20))
			}
		})
	}
}

// playTwice plays some ticks, and then their journal on a world from a file and on its own rewound.
func (m *meddler) playTwice(s *stage, count int) {
	type tick struct {
		journal []byte
		after   *amble.Snapshot
		hash    uint64
		events  []amble.Event
	}
	start, fromFile, journal, ticks := s.save(), &stage{World: reloaded(s.t, s.World)}, s.NewJournal(), make([]tick, count)
	for i := range ticks {
		m.playTick(s.t)
		ticks[i] = tick{journal.Take(nil), s.save(), s.Hash(), slices.Clone(s.Events())}
	}
	journal.Close()
	expect.OK(s.t, s.Load(start))
	for i, again := range []*stage{fromFile, s} {
		for _, want := range ticks {
			if expect.OK(s.t, again.Play(want.journal)); again.Hash() != want.hash || !slices.Equal(again.Events(), want.events) {
				difference, _ := again.save().Diff(want.after)
				s.t.Fatalf("tick %d, %s: %v, with events %v; want %v", again.Tick(), []string{"from a file", "rewound"}[i], difference, again.Events(), want.events)
			}
		}
	}
}
