package netplay_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ability"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/netplay"
)

type tally struct {
	Name   string
	Points [100]int32
}

var (
	public  = amble.RegisterData[tally]("public", amble.Everyone)
	private = amble.RegisterData[tally]("private", amble.OwnerOnly)
	secret  = amble.RegisterData[tally]("secret", amble.ServerOnly)
)

func (s *seat) wantData(t *testing.T, d *amble.Data[tally], owners ...amble.ID) {
	t.Helper()
	if got := slices.Sorted(maps.Keys(maps.Collect(d.All(s.World())))); !slices.Equal(got, owners) {
		t.Errorf("the client of %d has the data of %v; want %v", s.Character(), got, owners)
	}
}

func TestDataReachesItsAudienceAlone(t *testing.T) {
	r := newRoom(t, yard(500))
	first, second := r.join(lossy), r.join(steady)
	a, b, far := first.Character(), second.Character(), expect.Must(r.world.Spawn(r.def, vec(400, 0, 0)))
	for _, owner := range []amble.ID{0, a, b, far} {
		for _, d := range []*amble.Data[tally]{public, private, secret} {
			expect.OK(t, d.Set(r.world, owner, tally{Name: "now"}))
			expect.Must(r.world.At(r.world.Tick()+9999, func() error { return d.Set(r.world, owner, tally{Name: "later"}) }))
		}
	}
	late := r.join(steady)
	late.wantData(t, public, 0, a, b, far) // from its first frame
	r.run(1)
	first.wantData(t, private, a)
	second.wantData(t, private, b)
	first.wantData(t, secret)
	var saved amble.Snapshot
	late.World().Save(&saved)
	if stored := string(expect.Must(saved.MarshalBinary())); strings.Contains(stored, "secret") || strings.Contains(stored, "private") {
		t.Error("a client holds what is not for it")
	}

	expect.OK(t, first.conn.Player().Control(b))
	expect.OK(t, r.world.Remove(far))
	r.run(1)
	first.wantData(t, private, b)
	second.wantData(t, private)
	second.wantData(t, public, 0, a, b)
	if len(late.corrections) > 0 {
		t.Errorf("corrections %+v", late.corrections)
	}
}

func TestAChangeOfDataIsSentAsADifference(t *testing.T) {
	r := newRoom(t, yard(10))
	s, value := r.join(steady), tally{Name: strings.Repeat("x", 1000)}
	expect.OK(t, public.Set(r.world, 0, value))
	r.run(1)
	_, idle := bandwidth(r, 5)
	r.afterStep = func() {
		value.Points[7] = int32(r.world.Tick() % 50)
		expect.OK(t, public.Set(r.world, 0, value))
	}
	_, busy := bandwidth(r, 5)
	r.afterStep = nil
	r.run(0.5)
	if got, _ := public.Get(s.World(), 0); got != value || (busy-idle)/20 > 60 {
		t.Errorf("%.0f bytes for each change; the client has %v", (busy-idle)/20, got.Points[7])
	}
}

func TestDataGoesWithItsPlayersToAnotherWorld(t *testing.T) {
	r := newRoom(t, yard(10))
	s := r.join(steady)
	expect.OK(t, errors.Join(public.Set(r.world, 0, tally{Name: "cup"}), private.Set(r.world, s.Character(), tally{Name: "Ada"})))
	r.world = expect.Must(amble.NewWorld(yard(11), amble.DefaultSettings()))
	expect.OK(t, r.server.ChangeWorld(r.world, nil))
	r.until(2, s.conn.Player().Loaded)
	expect.OK(t, s.conn.Player().Control(expect.Must(r.world.Spawn(r.def, vec(0, 0, 0)))))
	r.run(1)
	cup, _ := public.Get(s.World(), 0)
	if own, _ := private.Get(s.World(), s.Character()); cup.Name != "cup" || own.Name != "Ada" {
		t.Errorf("the client has %q and %q", cup.Name, own.Name)
	}
}

func TestLaterCommandsArePredicted(t *testing.T) {
	r := fairground(t)
	r.def.Presets = []amble.Preset{{Name: "countdown", Set: amble.Values{"frozen": true}}}
	s := r.join(jittery)
	s.play = roam(s, 1, false)
	id, fast, deck := s.Character(), r.def, slab(0, 0, 9)
	fast.WalkSpeed, deck.Pose.Position.Y, deck.Swing.Y = 6, -0.3, 1
	for _, give := range []func() error{
		func() error { return r.world.SetPreset(id, "countdown", true) },
		func() error { return r.world.SetPreset(id, "countdown", false) },
		func() error {
			return errors.Join(r.world.Teleport(id, vec(-5, 2, -5)), r.world.Impulse(id, vec(3, 3, 0)))
		},
		func() error { return r.world.Reconfigure(id, fast) },
		func() error { return errors.Join(r.world.Remove(1), r.world.EnablePlatform(2, false)) },
		func() error { _, err := r.world.AddPlatform(deck); return err },
	} {
		expect.Must(r.world.At(r.world.Tick()+30, give))
		r.run(1.5)
	}
	due := r.world.Tick() + 30
	expect.Must(r.world.At(due, func() error { return public.Set(r.world, 0, tally{Name: "go"}) }))
	s.onFrame = func() {
		if _, ok := public.Get(s.World(), 0); ok != (s.World().Tick() >= due) {
			t.Fatalf("at tick %d the data of tick %d is there: %v", s.World().Tick(), due, ok)
		}
	}
	r.run(1)
	if r.wantAgreement(s); len(s.corrections) > 0 {
		t.Errorf("corrections %+v", s.corrections)
	}
}

// boostRoom has a boost 6 m ahead of each player.
func boostRoom(t *testing.T) (*room, amble.ID) {
	r, boost := newRoom(t, yard(50)), ability.DefaultEffect()
	boost.Name, boost.Preset, boost.Duration = "boost", "fast", 1
	r.def.Abilities, r.def.Presets = []amble.Ability{boost}, []amble.Preset{{Name: "fast", Set: amble.Values{"walk_speed": 9}}}
	r.spawn = func(n int) geom.Vec3 { return vec(float64(n)*10, 0, 0) }
	volume := amble.Volume{Box: geom.Box{Min: vec(-1, 0, -7), Max: vec(20, 1, -6)}}
	return r, expect.Must(r.world.AddPickup(amble.Pickup{Name: "boost", Volume: volume, Ability: "boost"}))
}

func TestAPickupIsPredicted(t *testing.T) {
	r, pickup := boostRoom(t)
	s := r.join(steady)
	s.hold(amble.Input{Move: geom.Vec2{Y: 1}})
	r.run(4)
	if seen, _ := s.World().Pickup(pickup); len(s.corrections) > 0 || count(s.events, "claim:boost") != 1 || seen.ClaimedBy != s.Character() {
		t.Errorf("corrections %+v; events %v; %+v", s.corrections, s.events, seen)
	}
}

func TestTheLoserOfAContestedPickupTakesItBack(t *testing.T) {
	for lead := range 8 {
		r, _ := boostRoom(t)
		loser, winner := r.join(steady), r.join(steady)
		var lost []amble.Event
		loser.onFrame = func() { lost = append(lost, loser.LostClaims()...) }
		r.run(1)
		winner.hold(amble.Input{Move: geom.Vec2{Y: 1}})
		r.run(float64(lead+1) * dt)
		loser.hold(amble.Input{Move: geom.Vec2{Y: 1}})
		r.run(4)
		r.wantAgreement(loser)
		if len(winner.corrections) > 0 || len(loser.corrections) != 1 || loser.corrections[0].Cause != netplay.CauseClaim || len(lost) != 1 {
			t.Errorf("lead %d: corrections %+v and %+v; lost %v", lead, winner.corrections, loser.corrections, lost)
		}
		if count(loser.events, "start:boost") != 1 || count(loser.events, "stop:boost") != 1 {
			t.Errorf("lead %d: events %v", lead, loser.events)
		}
	}
}

func TestALiftThatAClaimStartsIsPredictedAndDrawnExactly(t *testing.T) {
	r := newRoom(t, yard(50))
	lift := expect.Must(r.world.AddPlatform(slab(0, -6, 2)))
	expect.OK(t, r.world.SetPath(lift, amble.Waypoint{Time: 1, Wait: true}, amble.Waypoint{Offset: vec(0, 3, 0), Time: 1, Wait: true}))
	expect.Must(r.world.AddPickup(amble.Pickup{Volume: amble.Volume{Center: vec(0, 1, -6), Radius: 0.5}, Platform: lift}))
	rider, watcher := r.join(steady), r.join(steady)
	rider.play = func(int) (in amble.Input) {
		if rider.state().Position.Z > -6 {
			in.Move.Y = 1
		}
		return in
	}
	var drawn geom.Pose
	watcher.onFrame = func() {
		last := drawn.Position.Y
		if drawn, _ = watcher.Platform(lift); drawn.Position.Y > 3 || drawn.Position.Y < last || drawn.Position.Y > last+0.15 {
			t.Fatalf("drawn at %v after %v", drawn.Position.Y, last)
		}
	}
	r.run(4)
	if len(rider.corrections) > 0 || drawn.Position.Y != 3 || rider.state().Position.Y < 3 {
		t.Errorf("corrections %+v; the lift is at %v, and its rider at %v", rider.corrections, drawn.Position, rider.state().Position)
	}
}

func TestLaterDataOfAnotherIsPredicted(t *testing.T) {
	r := newRoom(t, yard(500))
	s, far := r.join(steady), expect.Must(r.world.Spawn(r.def, vec(400, 0, 0)))
	due := r.world.Tick() + 30
	expect.Must(r.world.At(due, func() error { return public.Set(r.world, far, tally{Name: "go"}) }))
	s.onFrame = func() {
		if _, ok := public.Get(s.World(), far); ok != (s.World().Tick() >= due) {
			t.Fatalf("at tick %d the data of tick %d is there: %v", s.World().Tick(), due, ok)
		}
	}
	r.run(1)
}

func TestAFailedCommandIsNotToldBeyondItsAudience(t *testing.T) {
	r := newRoom(t, yard(10))
	s, npc := r.join(steady), expect.Must(r.world.Spawn(r.def, vec(3, 0, 0)))
	var seen []amble.Event
	s.onFrame = func() { seen = append(seen, s.OthersEvents()...) }
	r.run(1)
	expect.Must(r.world.At(r.world.Tick()+2, func() error { return secret.Set(r.world, npc, tally{}) }))
	expect.OK(t, r.world.Remove(npc))
	r.run(1)
	for _, e := range seen {
		if e.Kind == amble.EventFailed {
			t.Error(e)
		}
	}
}

func TestLaterDataKeepsToAnAudienceThatHasNarrowed(t *testing.T) {
	r, name := newRoom(t, yard(10)), "narrowed"+strconv.Itoa(rand.Int()) // a name is registered once
	expect.Must(r.world.At(9999, func() error {
		return r.world.Mirror().Apply(mirror.Datum{Name: name, Audience: uint8(amble.Everyone), Values: amble.Values{"name": "x"}})
	}))
	amble.RegisterData[tally](name, amble.ServerOnly)
	var saved amble.Snapshot
	if r.join(steady).World().Save(&saved); strings.Contains(string(expect.Must(saved.MarshalBinary())), name) {
		t.Error("a client holds it")
	}
}
