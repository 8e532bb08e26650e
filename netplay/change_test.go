package netplay_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/view"
)

// change moves the room to a new world in a level.
func (r *room) change(lvl *level.Level, settings amble.Settings) {
	r.world = expect.Must(amble.NewWorld(lvl, settings))
	expect.OK(r, r.server.ChangeWorld(r.world, func(p *netplay.Player) (amble.ID, error) {
		if p.Data == "banned" {
			return 0, errors.New("not on this map")
		}
		return r.world.Spawn(r.def, r.spawn(len(r.world.States())))
	}))
}

func TestAServerChangesWorldAndKeepsItsPlayers(t *testing.T) {
	r, next, moon := fairground(t), rubble(1000), amble.DefaultSettings()
	moon.Gravity.Y = -1.6
	slow, ready := r.join(lossy), r.connect(steady, netplay.ClientConfig{Level: r.world.Level(), Levels: []*level.Level{next}})
	banned := r.join(steady)
	slow.play, ready.play, banned.conn.Player().Data = roam(slow, 1, false), roam(ready, 2, false), "banned"
	r.run(2)
	players := slices.Clone(r.server.Players()[:2])
	r.server.Broadcast([]byte("before"))
	r.change(next, moon)
	r.server.Broadcast([]byte("after"))
	if players[0].Loaded() || players[1].Loaded() {
		t.Error("loaded at once")
	}
	r.until(0.5, players[1].Loaded)
	if players[0].Loaded() {
		t.Error("loaded without the level")
	}
	r.until(10, players[0].Loaded)
	r.run(1)
	wantError(t, banned.Err(), netplay.ErrRefused, "not on this map")
	for _, s := range []*seat{slow, ready} {
		r.wantAgreement(s)
		if w := s.World(); w.Level().Hash() != next.Hash() || w.Settings() != moon || len(w.Platforms()) > 0 || len(s.Others()) != 1 {
			t.Errorf("the client has %+v, %d platforms and %d others", w.Settings(), len(w.Platforms()), len(s.Others()))
		}
		if !slices.Equal(s.messages, []string{"before", "after"}) || len(s.corrections) > 0 {
			t.Errorf("messages %q; corrections %+v", s.messages, s.corrections)
		}
	}
	if !slices.Equal(r.server.Players(), players) {
		t.Error("the players are others")
	}
}

func TestAPlayerWhoIsAwayFollowsTwoChanges(t *testing.T) {
	r := newRoom(t, yard(10))
	s := r.connect(steady, netplay.ClientConfig{Level: r.world.Level()})
	r.run(2)
	s.conn.Close()
	for _, half := range []float64{11, 12} {
		r.change(yard(half), amble.DefaultSettings())
		r.run(0.5)
	}
	s.Reconnect()
	r.wire(s, steady)
	r.until(3, r.server.Players()[0].Loaded)
	if r.wantAgreement(s); s.World().Level().Hash() != yard(12).Hash() || len(r.left) > 0 {
		t.Errorf("left %v", r.left)
	}
}

func TestAWorldOfAnotherRateIsRefused(t *testing.T) {
	r, settings := newRoom(t, yard(10)), amble.DefaultSettings()
	settings.Rate = 30
	expect.Error(t, r.server.ChangeWorld(expect.Must(amble.NewWorld(yard(10), settings)), nil), "30 ticks a second")
	expect.Error(t, r.server.ChangeWorld(r.world, nil), "another world")
}

func TestALevelWithOtherSurfaceNamesIsDownloaded(t *testing.T) {
	named := func(name string) *level.Level {
		mesh := yard(10).Mesh()
		mesh.SurfaceNames = []string{name}
		return expect.Must(level.New(mesh))
	}
	r := newRoom(t, named("ice"))
	s := r.connect(steady, netplay.ClientConfig{Level: named("lava")})
	if r.run(2); s.World().SurfaceName(0, 0) != "ice" {
		t.Error("the client keeps its own names")
	}
}

func TestControlsAdoptTheHeadingOfANewWorld(t *testing.T) {
	r := newRoom(t, yard(10))
	s, controls := r.join(steady), view.Controls{}
	s.play = func(int) amble.Input {
		controls.World, controls.Character = s.World(), s.Character()
		return expect.Must(controls.Next())
	}
	r.run(1)
	r.world = expect.Must(amble.NewWorld(yard(11), amble.DefaultSettings()))
	expect.OK(t, r.server.ChangeWorld(r.world, func(*netplay.Player) (amble.ID, error) {
		return r.world.Spawn(r.def, vec(0, 0, 0), amble.WithHeading(90))
	}))
	r.run(2)
	expect.Near(t, "the heading", r.world.State(s.Character()).LookYaw(), 90, 0.01)
}

func TestAPlayerTakesItsOwnDataFromAWorldThatIsUsedAgain(t *testing.T) {
	r := newRoom(t, yard(10))
	var empty amble.Snapshot
	old := r.world
	old.Save(&empty)
	s := r.join(steady)
	expect.OK(t, private.Set(old, s.Character(), tally{Name: "own"}))
	r.world = expect.Must(amble.NewWorld(yard(11), amble.DefaultSettings()))
	expect.OK(t, r.server.ChangeWorld(r.world, nil))
	expect.OK(t, old.Restore(&empty))
	expect.OK(t, private.Set(old, expect.Must(old.Spawn(r.def, vec(0, 0, 0))), tally{Name: "a stranger's"}))
	expect.OK(t, s.conn.Player().Control(expect.Must(r.world.Spawn(r.def, vec(0, 0, 0)))))
	r.run(2)
	if got, _ := private.Get(s.World(), s.Character()); got.Name != "own" {
		t.Errorf("the client has %q", got.Name)
	}
}

func TestLeaveFindsTheDataOfOneWhoGoesAsTheWorldChanges(t *testing.T) {
	next := expect.Must(amble.NewWorld(yard(11), amble.DefaultSettings()))
	expect.Must(next.AddPickup(amble.Pickup{Volume: amble.Volume{Radius: 5}, Shared: true}))
	for name, change := range map[string]func(*room){
		"with a character": func(r *room) { r.change(yard(11), amble.DefaultSettings()) },
		"with none yet": func(r *room) {
			r.world = next
			expect.OK(t, r.server.ChangeWorld(next, nil))
		},
	} {
		var saved tally
		r := newRoom(t, yard(10), func(c *netplay.ServerConfig) {
			c.Leave = func(p *netplay.Player, _ error) { saved, _ = private.Get(p.Server().World(), p.Character()) }
		})
		s := r.join(steady)
		expect.OK(t, private.Set(r.world, s.Character(), tally{Name: "own"}))
		s.conn.Player().Kick("bye")
		change(r)
		if r.tick(); saved.Name != "own" || len(r.world.States()) > 0 || len(r.world.Events()) > 0 {
			t.Errorf("%s: saved %q, with %d characters left and the events %v", name, saved.Name, len(r.world.States()), r.world.Events())
		}
	}
}

func TestAChangeOfWorldInLeaveCostsNobodyTheirCharacter(t *testing.T) {
	var r *room
	r = newRoom(t, yard(10), func(c *netplay.ServerConfig) {
		c.Leave = func(*netplay.Player, error) { r.change(yard(11), amble.DefaultSettings()) }
	})
	leaver, stayer := r.join(steady), r.join(steady)
	leaver.Close()
	if r.run(2); stayer.Character() == 0 || len(r.world.States()) != 1 {
		t.Errorf("it has %d, of %d characters", stayer.Character(), len(r.world.States()))
	}
}

func TestAWorldThatIsUsedAgainGetsTheCurrentData(t *testing.T) {
	world := func(name string) *amble.World {
		w := expect.Must(amble.NewWorld(yard(10), amble.DefaultSettings()))
		expect.OK(t, secret.Set(w, 0, tally{Name: name}))
		return w
	}
	for _, reuse := range []bool{false, true} {
		hub, arena := world("hub"), world("arena")
		expect.OK(t, public.Set(hub, 0, tally{Name: "round 1"}))
		r := newRoomIn(t, hub)
		s, quitter := r.join(steady), r.join(steady)
		first := s.Character()
		visit := func(w *amble.World) {
			r.world = w
			expect.OK(t, r.server.ChangeWorld(w, func(*netplay.Player) (amble.ID, error) {
				if reuse && w == hub {
					return first, nil
				}
				return w.Spawn(r.def, vec(0, 0, 0))
			}))
			r.run(2)
		}
		want := func(data *amble.Data[tally], owner amble.ID, name string) {
			t.Helper()
			got, _ := data.Get(r.world, owner)
			expect.Equal(t, "the value", got.Name, name)
		}
		expect.OK(t, errors.Join(private.Set(hub, 0, tally{Name: "key"}), public.Set(hub, first, tally{Name: "poor"}), private.Set(hub, first, tally{Name: "potion"})))

		visit(arena)
		want(secret, 0, "arena")
		quitter.Close()
		expect.OK(t, errors.Join(public.Set(arena, 0, tally{Name: "round 2"}), private.Clear(arena, 0)))
		expect.OK(t, errors.Join(public.Set(arena, s.Character(), tally{Name: "rich"}), private.Clear(arena, s.Character())))
		r.run(1)
		visit(world("detour"))

		visit(hub)
		want(secret, 0, "hub")
		want(public, 0, "round 2")
		want(private, 0, "")
		want(public, s.Character(), "rich")
		want(private, s.Character(), "")
		expect.Equal(t, "the count of characters", len(hub.States()), 1)

		expect.OK(t, public.Set(hub, 0, tally{Name: "round 3"}))
		expect.OK(t, public.Set(arena, 0, tally{Name: "round 2"})) // as it was left, but on purpose
		visit(arena)
		want(public, 0, "round 2")
		want(secret, 0, "arena")
	}
}
