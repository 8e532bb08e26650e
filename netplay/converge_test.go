package netplay_test

import (
	"bytes"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/netsim"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/replay"
)

// meddler gives a world commands at random. Many name what is not there, and are refused.
type meddler struct {
	*amble.World
	random *rand.Rand
	saved  amble.Snapshot
}

func (m *meddler) spot() geom.Vec3 {
	return vec(16*m.random.Float64()-8, m.random.Float64(), 16*m.random.Float64()-8)
}

func (m *meddler) platform() amble.ID {
	if all := m.Platforms(); len(all) > 0 {
		return all[m.random.IntN(len(all))].ID
	}
	return 0
}

func (m *meddler) give(character amble.ID) (err error) {
	at := m.spot()
	switch m.random.IntN(11) {
	case 0, 1:
		_, err = m.AddPlatform(slab(at.X, at.Z, 1+at.Y))
	case 2:
		err = m.Remove(m.platform())
	case 3:
		err = m.EnablePlatform(m.platform(), at.X > 0)
	case 4:
		err = m.MovePlatform(m.platform(), geom.Pose{Position: at.Scale(0.1), Rotation: geom.Identity()})
	case 5:
		err = m.SetPath(m.platform(), amble.Waypoint{Time: 0.3, Wait: at.X > 0}, amble.Waypoint{Offset: at.Scale(0.1), Time: 0.4, Wait: at.Z > 0})
	case 6:
		_, err = m.AddPickup(amble.Pickup{Volume: amble.Volume{Center: at, Radius: 3}, Respawn: 1, Platform: m.platform()})
	case 7:
		_, err = m.AddWater(amble.Water{Volume: amble.Volume{Center: at, Radius: 2}, Platform: m.platform()})
	case 8:
		err = public.Set(m.World, character*amble.ID(m.random.IntN(2)), tally{Points: [100]int32{m.random.Int32()}})
	case 9:
		err = public.Clear(m.World, character)
	case 10:
		err = m.Teleport(character, at.Add(vec(0, 2, 0)))
	}
	return err
}

func (m *meddler) meddle(character amble.ID) {
	switch m.random.IntN(20) {
	case 0:
		m.Save(&m.saved)
	case 1:
		_ = m.Restore(&m.saved)
	case 2, 3, 4, 5, 6, 7:
		_, _ = m.At(m.Tick()+amble.Tick(1+m.random.IntN(40)), func() error { return m.give(character) })
	default:
		_ = m.give(character)
	}
}

func TestAClientsWorldConvergesWhateverTheGameDoes(t *testing.T) {
	for seed := range uint64(6) {
		r := newRoom(t, yard(10), func(c *netplay.ServerConfig) {
			if seed%2 == 1 {
				c.SceneryRadius = 100
			}
		})
		r.seed = 100 * seed
		s, m := r.join(lossy), meddler{World: r.world, random: rand.New(rand.NewPCG(seed, 5))}
		s.play = roam(s, seed, false)
		for round := range 4 {
			s.up.Conditions, s.down.Conditions = lossy, []netsim.Conditions{lossy, awful}[round%2]
			for range 60 {
				m.meddle(s.conn.Player().Character())
				r.run(0.1 * m.random.Float64())
			}
			s.up.Conditions, s.down.Conditions = steady, steady
			r.run(4)
			r.wantAgreement(s)
			seen := s.World()
			tick, platforms, data := seen.Tick(), slices.Clone(seen.Platforms()), maps.Collect(public.All(seen))
			r.until(1, func() bool { return r.world.Tick() == tick })
			alike := func(a, b amble.Platform) bool { return a.ID == b.ID && a.Pose == b.Pose && a.Enabled == b.Enabled }
			if !slices.EqualFunc(platforms, r.world.Platforms(), alike) || !maps.Equal(data, maps.Collect(public.All(r.world))) {
				t.Fatalf("seed %d, round %d: the client has %+v; want %+v", seed, round, platforms, r.world.Platforms())
			}
		}
	}
}

func TestPlayersKeepTheirDataAndARecordingItsHashesAcrossAnyChangesOfWorld(t *testing.T) {
	for seed := range uint64(4) {
		r := newRoom(t, yard(10), func(c *netplay.ServerConfig) { c.SceneryRadius = []float64{math.Inf(1), 6}[seed%2] })
		r.seed = 100 * seed
		random, worlds := rand.New(rand.NewPCG(seed, 6)), []*amble.World{r.world}
		for _, half := range []float64{11, 12} {
			worlds = append(worlds, expect.Must(amble.NewWorld(yard(half), amble.DefaultSettings())))
		}
		var file bytes.Buffer
		seats, recorder := []*seat{r.join(lossy), r.join(lossy)}, expect.Must(replay.NewRecorder(&file, r.world))
		r.afterStep = func() { expect.OK(t, recorder.Record()) }
		players, wallets := slices.Clone(r.server.Players()), make([]tally, len(seats))
		for i, s := range seats {
			s.play = roam(s, seed+uint64(i), false)
		}
		for range 150 {
			i, next := random.IntN(len(seats)), worlds[random.IntN(len(worlds))]
			switch choice := random.IntN(20); {
			case choice < 2 && next != r.world:
				r.world = next
				expect.OK(t, r.server.ChangeWorld(next, func(*netplay.Player) (amble.ID, error) { return next.Spawn(r.def, vec(0, 3, 0)) }))
				expect.OK(t, recorder.ChangeWorld(next))
			case choice == 2:
				seats[i].conn.Close()
				seats[i].Reconnect()
				r.wire(seats[i], lossy)
			case choice < 6:
				wallets[i].Points[0]++
				expect.OK(t, private.Set(r.world, players[i].Character(), wallets[i]))
			default:
				m := meddler{World: r.world, random: random}
				if give := func() error { return m.give(players[i].Character()) }; choice < 12 {
					_, _ = m.At(m.Tick()+amble.Tick(1+random.IntN(40)), give)
				} else {
					_ = give()
				}
			}
			r.run(0.2 * random.Float64())
		}
		for i, s := range seats {
			s.up.Conditions, s.down.Conditions = steady, steady
			s.hold(amble.Input{})
			r.run(4)
			own, _ := private.Get(s.World(), s.Character())
			if own != wallets[i] || len(maps.Collect(private.All(s.World()))) > 1 || !maps.Equal(maps.Collect(public.All(s.World())), maps.Collect(public.All(r.world))) {
				t.Fatalf("seed %d: client %d has %d points of %d, or others' data", seed, i, own.Points[0], wallets[i].Points[0])
			}
			r.wantAgreement(s)
		}
		expect.Equal(t, "the count of characters", len(r.world.States()), len(seats))
		expect.OK(t, recorder.Close())
		player := expect.Must(replay.Open(bytes.NewReader(file.Bytes()), int64(file.Len())))
		for player.Step() == nil {
		}
		if player.World().Hash() != r.world.Hash() || len(player.Divergences()) > 0 {
			t.Fatalf("seed %d: the recording diverges: %v", seed, player.Divergences())
		}
	}
}
