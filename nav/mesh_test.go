package nav_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/nav"
)

func addPiece(w *amble.World, mesh level.Mesh) amble.ID {
	return expect.Must(w.AddPlatform(amble.DefaultPlatform(expect.Must(level.New(mesh)))))
}

func wantSame(t *testing.T, got, want *nav.Mesh) {
	t.Helper()
	if !bytes.Equal(expect.Must(got.AppendBinary(nil)), expect.Must(want.AppendBinary(nil))) || !reflect.DeepEqual(got.Survey(), want.Survey()) {
		t.Error("the mesh differs from a fresh one")
	}
}

func TestADoorIsFollowed(t *testing.T) {
	w := worldOf(doorway(1.2))
	door := addPiece(w, box(0, 0, -0.6, 0.3, 3, 0.6))
	mesh := meshOf(w)
	finder := mesh.NewFinder()
	want := func(open bool) {
		t.Helper()
		expect.Must(mesh.Update(w))
		_, found := finder.Path(nil, at(-4, 0, 0), at(4, 0, 0))
		expect.Equal(t, "open", found, open)
	}
	want(false)
	expect.OK(t, w.EnablePlatform(door, false))
	want(true)
	expect.OK(t, w.EnablePlatform(door, true))
	want(false)
	expect.OK(t, w.MovePlatform(door, geom.Pose{Position: at(0, 2.5, 0), Rotation: geom.Identity()}))
	w.Step()
	w.Step()
	want(true)
	expect.Equal(t, "allocations with no change", testing.AllocsPerRun(3, func() { expect.Must(mesh.Update(w)) }), 0)
}

func TestAnUpdateIsLocalAndGivesWhatABuildDoes(t *testing.T) {
	w := worldOf(rubble(rand.New(rand.NewPCG(1, 2)), 14), box(14, -1, -4, 90, 0, 4))
	mesh := meshOf(w)
	stored := expect.Must(mesh.AppendBinary(nil))
	crate, island := addPiece(w, box(3, 0, 3, 6, 0.8, 7)), addPiece(w, box(92, -1, 0, 130, 0, 3))
	for _, change := range []func() error{
		func() error { return nil },
		func() error { return w.Remove(island) },
		func() error { return w.Remove(crate) },
		func() error { addPiece(w, box(-9, 2.2, -9, -2, 2.4, 9)); return nil },
	} {
		expect.OK(t, change())
		if tiles := expect.Must(mesh.Update(w)); tiles < 1 || tiles > 10 {
			t.Errorf("%d tiles were made again", tiles)
		}
		fresh := meshOf(w)
		wantSame(t, mesh, fresh)
		wantSame(t, expect.Must(nav.Decode(stored, w, amble.DefaultCharacter())), fresh)
		stored = expect.Must(mesh.AppendBinary(nil))
	}
}

func TestBuildingLeavesTheWorldAlone(t *testing.T) {
	w := worldOf(banks(2, 0))
	expect.Must(w.Spawn(amble.DefaultCharacter(), at(-1, 0, 0)))
	journal, hash := w.NewJournal(), w.Hash()
	empty := len(journal.Take(nil))
	meshOf(w)
	expect.Equal(t, "the hash", w.Hash(), hash)
	expect.Equal(t, "the journal's size", len(journal.Take(nil)), empty)
}

func TestBadRequestsAreRefused(t *testing.T) {
	w, def := worldOf(floor(5)), amble.DefaultCharacter()
	for want, options := range map[string]nav.Options{
		"cell":     {Cell: 1e-9},
		"max_drop": {MaxDrop: math.NaN()},
		`"mud"`:    {Costs: map[string]float64{"mud": 0.5}},
		"bounds":   {Bounds: geom.Box{Min: at(1, 0, 0)}},
	} {
		_, err := nav.Build(w, def, options)
		expect.Error(t, err, want)
	}
	_, err := nav.Build(w, amble.CharacterDef{}, nav.Options{})
	expect.Error(t, err, "crouch_height")
	_, err = nav.Build(expect.Must(amble.NewWorld(w.Level(), amble.Settings{Rate: 60})), def, nav.Options{})
	expect.Error(t, err, "gravity")
	_, err = meshOf(w).Update(worldOf(floor(6)))
	expect.Error(t, err, "another level")
}

func TestAHugeLevelIsRefusedUnlessBounded(t *testing.T) {
	w := worldOf(floor(1e6))
	_, err := nav.Build(w, amble.DefaultCharacter(), nav.Options{})
	expect.Error(t, err, "too large")
	mesh := expect.Must(nav.Build(w, amble.DefaultCharacter(), nav.Options{Bounds: geom.Box{Min: at(-9, 0, -9), Max: at(9, 0, 9)}}))
	expect.Equal(t, "clear within", mesh.Clear(at(-8, 0, -8), at(8, 0, 8)), true)
	expect.Equal(t, "clear beyond", mesh.Clear(at(-8, 0, -8), at(80, 0, 8)), false)
}

func resealed(file []byte) []byte {
	body := slices.Clone(file[:max(len(file)-crc32.Size, 0)])
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

func TestAStoredMeshIsTakenMadeAgainOrRefused(t *testing.T) {
	w, def := worldOf(named("mud", banks(2, 0))), amble.DefaultCharacter()
	mesh := expect.Must(nav.Build(w, def, nav.Options{Cell: 0.2, MaxDrop: 3, Costs: map[string]float64{"mud": 2}}))
	file := expect.Must(mesh.AppendBinary(nil))
	changed := func(index int) []byte {
		other := slices.Clone(file)
		other[index]++
		return other
	}
	const version, simulation = 8, 17 // where they are in the file
	wantSame(t, expect.Must(nav.Decode(file, w, def)), mesh)
	wantSame(t, expect.Must(nav.Decode(resealed(changed(simulation)), w, def)), mesh)
	for want, data := range map[string][]byte{"not a stored mesh": changed(0), "version 2": changed(version), "damaged": changed(200), "cut short": file[:99]} {
		_, err := nav.Decode(data, w, def)
		expect.Error(t, err, want)
	}
	_, err := nav.Decode(file, worldOf(floor(3)), def)
	expect.Error(t, err, "another level")
	earthbound := expect.Must(nav.Decode(file, w, tuned(amble.Values{"jump_speed": 0})))
	expect.Equal(t, "the links for another definition", len(earthbound.Survey().Links), 0)
}

func FuzzDecode(f *testing.F) {
	w, def := worldOf(box(0, -1, 0, 2, 0, 2), box(3, -1, 0, 5, 0, 2)), amble.DefaultCharacter()
	f.Add(expect.Must(meshOf(w).AppendBinary(nil)))
	f.Fuzz(func(_ *testing.T, file []byte) {
		if mesh, err := nav.Decode(resealed(file), w, def); err == nil {
			mesh.NewFinder().Path(nil, at(1, 0, 1), at(4, 0, 1))
			mesh.Clear(at(1, 0, 1), at(4, 0, 1))
			mesh.Survey(at(1, 0, 1))
		}
	})
}
