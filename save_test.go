package amble_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/locomotion"
)

// busyStage gives a world one command of every kind, with steps between.
func busyStage(s *stage) *stage {
	def := withProbes(amble.Values{"count": true, "start": "manual"})
	def.Solid, def.Presets = true, []amble.Preset{{Name: "slow", Set: amble.Values{"walk_speed": 2}}}
	lift := s.addPlatform(deck, func(d *amble.PlatformDef) { d.Swing.Y, d.Spin = 1, 20 })
	door := s.addPlatform(box(7, 0, 0, 8, 2, 1), func(*amble.PlatformDef) {})
	expect.Must(s.AddTrigger(amble.Trigger{Name: "door", Volume: doors["box"]}))
	expect.Must(s.AddGravityField(amble.GravityField{Volume: amble.Volume{Center: vec(30, 0, 0), Radius: 9}, Strength: 4}))
	gone, other := expect.Must(s.Spawn(def, vec(2, 0, 0))), expect.Must(s.Spawn(nimble(), vec(25, 0, 0), amble.WithHeading(40), amble.WithTrackedHead(vec(1, 1.5, 0))))
	s.spawn(def, vec(1, 0, 0)).run(20, moving(1, 0.2))
	expect.Must(s.StartAbility(s.hero, "probe"))
	expect.Must(s.StopAbility(other, "run"))
	expect.OK(s.t, errors.Join(
		s.Remove(gone), s.Reconfigure(other, def), s.Teleport(other, vec(5.5, 0, 0)), s.Impulse(s.hero, vec(0, 3, 0)),
		s.ForceLook(s.hero, 20, 5), s.SetLookSource(s.hero, amble.FixedLook(3)), s.SetTarget(s.hero, amble.TargetCharacter(other)),
		s.SetPreset(s.hero, "slow", true), s.EnablePlatform(lift, true), s.EnablePlatform(door, false),
		s.MovePlatform(door, geom.Pose{Position: vec(0, 1, 0), Rotation: geom.Euler(1, 2, 3)}),
	))
	s.run(10, headAt(0.1, 1.6, 0, s.turnBy(5), locomotion.MoveAt(vec(0, 0, 1))))
	expect.OK(s.t, s.Teleport(other, vec(9, 0, 0))) // leaves an event waiting for the next step
	return s
}

func (s *stage) twin() *stage {
	return &stage{World: expect.Must(amble.NewWorld(s.Level(), s.Settings())), t: s.t, hero: s.hero, tilt: s.tilt}
}

func (s *stage) save() *amble.Snapshot {
	var snapshot amble.Snapshot
	s.Save(&snapshot)
	return &snapshot
}

// future plays on, and returns every hash.
func (s *stage) future() (hashes []uint64) {
	s.events = nil
	for range 60 {
		s.run(1, amble.Input{Move: geom.Vec2{X: 1}, Held: amble.ButtonJump})
		hashes = append(hashes, s.Hash())
	}
	return hashes
}

func TestARestoredWorldHasTheSameFuture(t *testing.T) {
	s := busyStage(emptyStage(t, farBelow))
	snapshot := s.save()
	var stored amble.Snapshot
	expect.OK(t, stored.UnmarshalBinary(expect.Must(snapshot.MarshalBinary())))
	want, events := s.future(), s.events

	expect.Must(s.Spawn(nimble(), geom.Vec3{}))
	for id := amble.ID(1); id <= s.hero; id++ {
		_ = s.Remove(id)
	}
	for name, c := range map[string]struct {
		world    *stage
		snapshot *amble.Snapshot
	}{"the same world": {s, snapshot}, "a fresh world": {s.twin(), snapshot}, "through bytes": {s.twin(), &stored}} {
		expect.OK(t, c.world.Restore(c.snapshot))
		if !slices.Equal(c.world.future(), want) {
			t.Errorf("%s has other hashes", name)
		}
		for i := range c.world.events {
			e := &c.world.events[i]
			if e.Replayed != (c.world == s) {
				t.Fatalf("%s: %+v", name, e)
			}
			e.Replayed = false
		}
		if !reflect.DeepEqual(c.world.events, events) {
			t.Errorf("%s has other events", name)
		}
	}
	if s.idle(1); len(s.Events()) == 0 || s.Events()[0].Replayed {
		t.Errorf("want new events past the furthest tick, got %+v", s.Events())
	}
}

func TestAJournalRepeatsEverything(t *testing.T) {
	s := emptyStage(t, farBelow)
	journal := s.NewJournal()
	snapshot := busyStage(s).save()
	saved := expect.Must(s.SaveCharacter(nil, s.hero))
	s.future()
	expect.OK(t, s.Restore(snapshot))
	s.idle(3)
	expect.Must(s.RestoreCharacter(saved))
	s.idle(3)

	copied := s.twin()
	expect.OK(t, copied.Play(journal.Take(nil)))
	if d, differs := s.save().Diff(copied.save()); differs || copied.Hash() != s.Hash() {
		t.Errorf("the copy differs: %v", d)
	}
	journal.Close()
	if s.idle(1); !bytes.Equal(journal.Take(nil), s.NewJournal().Take(nil)) {
		t.Error("a closed journal still grows")
	}
}

func TestOneCharacterIsSavedAlone(t *testing.T) {
	s := busyStage(emptyStage(t, farBelow))
	saved, hash := expect.Must(s.SaveCharacter(nil, s.hero)), s.HashCharacter(s.hero)
	if s.future(); s.HashCharacter(s.hero) == hash {
		t.Fatal("the hash does not follow the state")
	}
	client := s.twin()
	if _, err := client.RestoreCharacter(saved); !errors.Is(err, amble.ErrUndefined) {
		t.Errorf("without the definition: %v", err)
	}
	if expect.Must(client.Define(expect.Must(s.CopyDef(s.hero)))) != s.Fingerprint(s.hero) {
		t.Error("equal definitions have different fingerprints")
	}
	for _, w := range []*stage{s, client} {
		if id := expect.Must(w.RestoreCharacter(saved)); id != s.hero || w.HashCharacter(id) != hash {
			t.Errorf("restored %d with another hash", id)
		}
	}
}

func TestASavedFrameHeadingMustBeInRange(t *testing.T) {
	s := newStage(t, amble.DefaultCharacter())
	expect.OK(t, s.SetInput(s.hero, amble.Input{Events: []locomotion.Event{{Rotation: locomotion.RotationRelative, Pose: geom.Pose{Rotation: geom.Euler(0, 33, 0)}}}}))
	s.Step()
	bitsOf := func(x float64) []byte { return binary.LittleEndian.AppendUint64(nil, math.Float64bits(x)) }
	for _, heading := range []float64{-1, 360} {
		edited := bytes.ReplaceAll(bodyOf(s.save()), bitsOf(s.state().FrameYaw), bitsOf(heading))
		expect.Error(t, new(amble.Snapshot).UnmarshalBinary(resealed(edited)), "frame_yaw")
	}
}

func TestStateIsSmall(t *testing.T) {
	const builtInMemory = 4 * 8 // three abilities' timers and the jump's own
	if size := unsafe.Sizeof(amble.State{}) + builtInMemory; size > 448 {
		t.Errorf("a character's state is %d bytes", size)
	}
}

func TestDiffNamesCharacterAndField(t *testing.T) {
	for want, change := range map[string]func(*stage){
		"ID 2: velocity.x is 0 in one and 1.5 in the other": func(s *stage) { _ = s.Impulse(2, vec(1.5, 0, 0)) },
		"ID 2: probe.timers.changed is 0 in one and 1 in the other": func(s *stage) {
			expect.Must(s.StartAbility(2, "probe"))
			expect.Must(s.StopAbility(2, "probe"))
		},
		"the number of characters is 2 in one and 1 in the other": func(s *stage) { _ = s.Remove(1) },
	} {
		s := newStage(t, nimble()).spawn(withProbes(amble.Values{}), vec(2, 0, 0))
		before, hash := s.save(), s.Hash()
		if d, differs := before.Diff(s.save()); differs {
			t.Errorf("equal snapshots differ: %v", d)
		}
		change(s)
		if d, _ := before.Diff(s.save()); d.String() != want || s.Hash() == hash {
			t.Errorf("got %q, want %q and another hash", d, want)
		}
	}
}

func TestRestoreRefusesAnotherWorld(t *testing.T) {
	s := newStage(t, nimble())
	expect.Error(t, emptyStage(t, deck).Restore(s.save()), "another level")
	expect.Error(t, expect.Must(amble.NewWorld(s.Level(), amble.DefaultSettings())).Restore(s.save()), "rate or gravity")
	expect.Error(t, s.Restore(&amble.Snapshot{}), "empty")
}

func TestDamageIsAlwaysNoticed(t *testing.T) {
	s := busyStage(emptyStage(t, farBelow))
	snapshot, hash := s.save(), s.Hash()
	for _, c := range []struct {
		data []byte
		read func([]byte) error
	}{
		{expect.Must(snapshot.MarshalBinary()), snapshot.UnmarshalBinary},
		{expect.Must(s.SaveCharacter(nil, s.hero)), func(data []byte) error { _, err := s.RestoreCharacter(data); return err }},
	} {
		for i := range c.data {
			flipped := slices.Clone(c.data)
			flipped[i] ^= 1 << (i % 8)
			if c.read(c.data[:i]) == nil || c.read(flipped) == nil {
				t.Fatalf("a cut or a flipped bit at byte %d went unnoticed", i)
			}
		}
	}
	if d, differs := snapshot.Diff(s.save()); differs || s.Hash() != hash {
		t.Errorf("something changed: %v", d)
	}
}

// resealed gives a snapshot's body a right checksum, so that what is in it gets read.
func resealed(body []byte) []byte {
	return wire.Format{Magic: "AMBS", Version: 2}.Seal(nil, func(dst []byte) []byte { return append(dst, body...) })
}

func bodyOf(s *amble.Snapshot) []byte {
	data := expect.Must(s.MarshalBinary())
	return data[5 : len(data)-8]
}

func FuzzSnapshot(f *testing.F) {
	s := busyStage(emptyStage(f, farBelow))
	f.Add(bodyOf(s.save()))
	f.Add(bodyOf(s.twin().spawn(nimble(), geom.Vec3{}).save()))
	for seed := range uint64(8) {
		busy := s.twin()
		m := meddler{World: busy.World, Rand: rand.New(rand.NewPCG(seed, 3)), defs: []amble.CharacterDef{nimble()}}
		for range 30 {
			m.playTick(f)
		}
		f.Add(bodyOf(busy.save()))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		var snapshot amble.Snapshot
		w := s.twin()
		if snapshot.UnmarshalBinary(resealed(body)) != nil || w.Restore(&snapshot) != nil {
			return
		}
		w.Step()
		w.Step()
		for _, state := range w.States() {
			if !state.Position.IsFinite() {
				t.Errorf("stepped to %+v", state)
			}
		}
	})
}

func FuzzJournal(f *testing.F) {
	s := emptyStage(f, farBelow)
	journal := s.NewJournal()
	busyStage(s)
	add := func(fresh bool) {
		data := journal.Take(nil)
		f.Add(fresh, data[5:len(data)-8])
	}
	add(true)
	snapshot := s.save()
	s.run(2, headAt(0.1, 1.6, 0, locomotion.MoveAt(vec(0, 0, 1))))
	add(false)
	for seed := range uint64(40) {
		expect.OK(f, s.Restore(snapshot))
		journal.Take(nil)
		m := meddler{World: s.World, Rand: rand.New(rand.NewPCG(seed, 2)), defs: []amble.CharacterDef{nimble()}, newest: s.hero}
		for range 3 {
			m.playTick(f)
		}
		add(false)
	}
	f.Fuzz(func(t *testing.T, fresh bool, body []byte) {
		w := s.twin()
		if !fresh {
			expect.OK(t, w.Restore(snapshot))
		}
		_ = w.Play(body) // as version 1, which has no envelope
		_ = w.Play(wire.Format{Magic: "AMBJ", Version: 2}.Seal(nil, func(dst []byte) []byte { return append(dst, body...) }))
		w.Step()
		var stored amble.Snapshot
		expect.OK(t, stored.UnmarshalBinary(expect.Must(w.save().MarshalBinary())))
	})
}

func TestEventsAfterALoadAreNew(t *testing.T) {
	s := newStage(t, nimble())
	saved := s.save()
	for name, back := range map[string]func(*amble.Snapshot) error{"restore": s.Restore, "load": s.Load} {
		s.idle(100)
		expect.OK(t, back(saved))
		s.send(locomotion.Act(locomotion.ActionJump))
		expect.Equal(t, "replayed after a "+name, s.Events()[0].Replayed, name == "restore")
	}
}
