package replay_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/replay"
)

// recordTour has a hero walk for 20 ticks in each of three worlds, and returns the hash after each Step of a player.
func recordTour() (file []byte, hashes []uint64) {
	var out bytes.Buffer
	var recorder *replay.Recorder
	for i, name := range []string{"first", "second", "third"} {
		w := expect.Must(amble.NewWorld(slab(50, float64(i)), amble.DefaultSettings()))
		hero := expect.Must(w.Spawn(amble.DefaultCharacter(), geom.Vec3{Y: 3}))
		if recorder == nil {
			recorder = expect.Must(replay.NewRecorder(&out, w))
			recorder.Label(0, "room", "tour")
		} else {
			check(recorder.ChangeWorld(w))
			hashes = append(hashes, w.Hash())
		}
		recorder.Label(hero, "name", name)
		for range 20 {
			check(w.SetInput(hero, amble.Input{Move: geom.Vec2{Y: 1}}))
			w.Step()
			check(recorder.Record())
			hashes = append(hashes, w.Hash())
		}
	}
	check(recorder.Close())
	return out.Bytes(), hashes
}

func playAll(p *replay.Player) (hashes []uint64, ending error) {
	for ending = p.Step(); ending == nil; ending = p.Step() {
		hashes = append(hashes, p.World().Hash())
	}
	return hashes, ending
}

func TestARecordingPlaysAcrossWorlds(t *testing.T) {
	file, want := recordTour()
	p := expect.Must(replay.Open(bytes.NewReader(file), int64(len(file))))
	if got, ending := playAll(p); !slices.Equal(got, want) || !errors.Is(ending, io.EOF) || len(p.Divergences()) > 0 {
		t.Errorf("%d of %d steps, then %v, with %v", len(got), len(want), ending, p.Divergences())
	}
	expect.OK(t, p.SeekWorld(1))
	expect.OK(t, p.Seek(20))
	if index, count := p.Worlds(); index != 1 || count != 3 || p.World().Hash() != want[40] || p.Label(1, "name") != "second" || p.Label(0, "room") != "tour" {
		t.Errorf("in world %d of %d, at tick %d, with %q", index, count, p.World().Tick(), p.Label(1, "name"))
	}
	expect.Error(t, p.SeekWorld(3), "worlds 0 to 2")
}

func TestATourThatIsCutAnywherePlaysUpToTheCut(t *testing.T) {
	file, want := recordTour()
	for size := len(file) / 3; size < len(file); size += 211 {
		p := expect.Must(replay.Open(bytes.NewReader(file), int64(size)))
		if got, ending := playAll(p); !slices.Equal(got, want[:len(got)]) || !errors.Is(ending, replay.ErrCutShort) {
			t.Fatalf("cut at %d: %d steps, then %v", size, len(got), ending)
		}
	}
}
