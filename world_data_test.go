package amble_test

import (
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/internal/testing/expect"
)

type standing struct {
	Name   string
	Points int32
	Laps   [3]float64
}

var standings = amble.RegisterData[standing]("standing", amble.Everyone)

// reloaded returns another world, from the stored bytes of one.
func reloaded(t testing.TB, w *amble.World) *amble.World {
	var saved, read amble.Snapshot
	w.Save(&saved)
	expect.OK(t, read.UnmarshalBinary(expect.Must(saved.MarshalBinary())))
	other := expect.Must(amble.NewWorld(w.Level(), w.Settings()))
	expect.OK(t, other.Restore(&read))
	return other
}

// replayed runs play, and checks that its journal does the same to a copy of the world.
func (s *stage) replayed(play func()) {
	s.t.Helper()
	other, journal := reloaded(s.t, s.World), s.NewJournal()
	play()
	expect.OK(s.t, other.Play(journal.Take(nil)))
	if journal.Close(); other.Hash() != s.Hash() || reloaded(s.t, s.World).Hash() != s.Hash() {
		s.t.Error("the journal or a snapshot gives another world")
	}
}

func TestDataIsSavedHashedAndJournaled(t *testing.T) {
	s := newStage(t, nimble())
	var before amble.Snapshot
	s.Save(&before)
	hashes, changes := map[uint64]bool{s.Hash(): true}, s.SceneryChanges()
	want := map[amble.ID]standing{0: {Name: "record"}, s.hero: {"Zoë", 3, [3]float64{61.5}}}
	s.replayed(func() {
		for _, set := range []struct {
			owner amble.ID
			value standing
		}{{s.hero, standing{Points: 1}}, {0, want[0]}, {s.hero, want[s.hero]}} {
			expect.OK(t, standings.Set(s.World, set.owner, set.value))
			hashes[s.Hash()] = true
		}
	})
	if got := maps.Collect(standings.All(reloaded(t, s.World))); !maps.Equal(got, want) || len(hashes) != 4 || s.SceneryChanges() != changes {
		t.Errorf("got %v, %d hashes and %d changes of scenery", got, len(hashes), s.SceneryChanges()-changes)
	}
	if name := s.Mirror().Data(nil, mirror.DataSelection{Owner: &s.hero, Values: true})[0].Values["name"]; name != "Zoë" {
		t.Errorf("without the type, the name is %v", name)
	}
	s.replayed(func() {
		expect.OK(t, s.Remove(s.hero))
		expect.OK(t, standings.Clear(s.World, 0))
	})
	if owners := maps.Collect(standings.All(s.World)); len(owners) > 0 {
		t.Errorf("%v still have it", owners)
	}
	expect.OK(t, standings.Set(s.World, 0, want[0]))
	expect.OK(t, s.Restore(&before))
	if got, ok := standings.Get(s.World, 0); ok {
		t.Errorf("a restored world has %v", got)
	}
}

func TestBadDataIsNamed(t *testing.T) {
	s := newStage(t, nimble())
	hash := s.Hash()
	for want, err := range map[string]error{
		"audience: is not given": amble.RegisterData[standing]("unaddressed", 0).Set(s.World, 0, standing{}),
		"registered already":     amble.RegisterData[standing]("standing", amble.ServerOnly).Set(s.World, 0, standing{}),
		"must be a struct":       amble.RegisterData[int32]("bare", amble.Everyone).Set(s.World, 0, 1),
		"Items: is of kind slice": amble.RegisterData[struct{ Items []int32 }]("bag", amble.Everyone).
			Set(s.World, 0, struct{ Items []int32 }{}),
		"would be lost":       amble.RegisterData[struct{ hidden bool }]("shy", amble.Everyone).Set(s.World, 0, struct{ hidden bool }{true}),
		"no character":        standings.Set(s.World, 99, standing{}),
		"laps[1]":             standings.Set(s.World, 0, standing{Laps: [3]float64{1: math.NaN()}}),
		"the limit is 65536":  standings.Set(s.World, 0, standing{Name: strings.Repeat("x", 70_000)}),
		"did you mean points": s.Mirror().Apply(mirror.Datum{Name: "standing", Audience: uint8(amble.Everyone), Values: amble.Values{"point": 1}}),
	} {
		expect.Error(t, err, want)
	}
	if s.Hash() != hash {
		t.Error("the world has changed")
	}
}

func TestDataFollowsRenamedAndDroppedFields(t *testing.T) {
	type lap struct {
		Seconds float64 `renamed:"time=seconds"`
	}
	type result struct {
		Points int32 `renamed:"score=points best=laps_of.best.seconds" dropped:"streak"`
		LapsOf struct{ Best lap }
		Laps   [1]lap
	}
	s := newStage(t, nimble())
	expect.OK(t, s.Mirror().Apply(mirror.Datum{Name: "result", Audience: uint8(amble.Everyone), Values: amble.Values{"score": 3, "streak": 2, "best": 9.5, "laps": []any{amble.Values{"time": 11}}}}))
	expect.OK(t, s.Mirror().Apply(mirror.Datum{Owner: s.hero, Name: "result", Audience: uint8(amble.Everyone), Values: amble.Values{"medal": "gold"}}))
	results, want := amble.RegisterData[result]("result", amble.Everyone), result{3, struct{ Best lap }{lap{9.5}}, [1]lap{{11}}}
	expect.Error(t, results.Check(s.World, s.hero), "medal")
	expect.Error(t, results.Set(s.World, s.hero, want), "medal")
	expect.OK(t, results.Clear(s.World, s.hero))
	for _, w := range []*amble.World{s.World, reloaded(t, s.World)} {
		if got, _ := results.Get(w, 0); got != want {
			t.Errorf("got %+v", got)
		}
	}
}

// Handicap is an ability that tells of its character's points.
type Handicap struct{ amble.Lifecycle }

var _ = amble.Register("handicap", func() *Handicap { return &Handicap{amble.DefaultLifecycle()} })

func (*Handicap) Update(c *amble.Character) {
	if own, ok := standings.Read(c, c.ID); ok {
		c.Emit("points", float64(own.Points))
	}
}

func TestAnAbilityReadsDataFromTheTickThatItIsSetFor(t *testing.T) {
	def := nimble()
	def.Abilities = []amble.Ability{&Handicap{amble.DefaultLifecycle()}}
	s := newStage(t, def)
	expect.Must(s.StartAbility(s.hero, "handicap"))
	expect.Must(s.At(3, func() error { return standings.Set(s.World, s.hero, standing{Points: 7}) }))
	s.idle(4)
	s.wantEvent("points", 3, 4)
	expect.Equal(t, "the points", s.Events()[0].Value, 7)
}
