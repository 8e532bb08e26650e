package replay_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sort"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/replay"
)

func TestARecordingPlaysAsItWasMade(t *testing.T) {
	g := recordGame()
	p := expect.Must(open(g.file))
	if first, last := p.Ticks(); first != 0 || last != gameTicks || p.Label(heroID, "name") != "hero" {
		t.Errorf("ticks %d to %d, and a hero named %q", first, last, p.Label(heroID, "name"))
	}
	for tick := 1; tick <= gameTicks; tick++ {
		if err := p.Step(); err != nil || p.World().Hash() != g.hashes[tick] {
			t.Fatalf("tick %d differs, with error %v", tick, err)
		}
	}
	if err := p.Step(); !errors.Is(err, io.EOF) || len(p.Divergences()) > 0 {
		t.Errorf("ended with %v and %v", err, p.Divergences())
	}
}

func TestSeekReachesEveryTickFromAnywhere(t *testing.T) {
	g := recordGame()
	p := playWhole(t, g.file)
	for i := range gameTicks + 1 {
		tick := i * 37 % (gameTicks + 1)
		if err := p.Seek(amble.Tick(tick)); err != nil || p.World().Hash() != g.hashes[tick] || len(p.World().Events()) != g.events[tick] {
			t.Fatalf("a seek to tick %d gave tick %d, events %v and error %v", tick, p.World().Tick(), p.World().Events(), err)
		}
	}
	if err := p.Seek(gameTicks + 1); err == nil || !strings.Contains(err.Error(), "0 to 100") {
		t.Errorf("a seek past the end gave %v", err)
	}
}

func TestAWorldThatIsJoinedLateAndRestoredCanBeRecorded(t *testing.T) {
	w := recordGame().world
	var checkpoint amble.Snapshot
	w.Save(&checkpoint)
	var file bytes.Buffer
	recorder := expect.Must(replay.NewRecorder(&file, w))
	recorder.SnapshotEvery = 4
	for i := range 25 {
		if i == 10 {
			check(w.Restore(&checkpoint))
		}
		check(w.Impulse(heroID, geom.Vec3{Z: float64(i)}))
		w.Step()
		check(recorder.Record())
	}
	check(recorder.Close())
	p := playWhole(t, file.Bytes())
	if first, last := p.Ticks(); first != gameTicks || last != gameTicks+15 || len(p.Divergences()) > 0 {
		t.Errorf("ticks %d to %d, with %v", first, last, p.Divergences())
	}
	if err := p.Seek(gameTicks + 15); err != nil || p.World().Hash() != w.Hash() {
		t.Errorf("the last tick differs, with error %v", err)
	}
}

// wantPrefix checks that a faulty file plays truly for as long as it is whole, and then fails.
func wantPrefix(t *testing.T, g game, file []byte, faultAt int, want error) {
	t.Helper()
	p, err := open(file)
	if faultAt < g.sizes[0] {
		if err == nil {
			t.Fatalf("a fault at byte %d, in the start, gave no error", faultAt)
		}
		return
	}
	err = playOut(expect.Must(p, err))
	// A tick's frame can be whole when the snapshot that was written with it is not.
	whole, tick := sort.SearchInts(g.sizes, faultAt+1)-1, int(p.World().Tick())
	if !errors.Is(err, want) || tick != whole && (tick != whole+1 || tick%snapshotEvery != 0) || p.World().Hash() != g.hashes[tick] {
		t.Fatalf("a fault at byte %d ended on tick %d with %v; want tick %d and %v", faultAt, tick, err, whole, want)
	}
}

const faultStride = 29 // bytes; shorter than a frame

func TestOneThatIsCutPlaysUpToTheCut(t *testing.T) {
	g := recordGame()
	for size := len(g.file) - 1; size >= 0; size -= faultStride {
		wantPrefix(t, g, g.file[:size], size, replay.ErrCutShort)
	}
}

func TestDamageNeverReachesTheWorld(t *testing.T) {
	g := recordGame()
	for at := 0; at < len(g.file); at += faultStride {
		file := slices.Clone(g.file)
		file[at] ^= 1 << (at % 8)
		wantPrefix(t, g, file, at, replay.ErrDamaged)
	}
	wantPrefix(t, g, slices.Concat(g.file[:g.sizes[5]], g.file[g.sizes[6]:]), g.sizes[5], replay.ErrDamaged)
	wantPrefix(t, g, slices.Concat(g.file, g.file), len(g.file), replay.ErrDamaged)
}

func TestOtherFilesAreNamed(t *testing.T) {
	for file, want := range map[string]string{"": "not an amble recording", "ticks = 5": "not an amble recording", "AMBLEREC\x09": "format version 9"} {
		if _, err := open([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", file, err, want)
		}
	}
}

// patched stands for code that has changed since a recording was made.
type patched struct{ amble.Lifecycle }

var (
	patchedTick amble.Tick
	_           = amble.Register("patched", func() *patched { return &patched{amble.DefaultLifecycle()} })
)

func (*patched) AdjustMotion(c *amble.Character, m *amble.Motion) {
	if c.Tick() == patchedTick {
		m.Speed = 0
	}
}

func TestADivergenceIsPlacedAndPlayingGoesOnFromTheNextSnapshot(t *testing.T) {
	g := recordGame(&patched{amble.DefaultLifecycle()})
	defer func() { patchedTick = 0 }()
	for tick, snapshot := range map[amble.Tick]amble.Tick{40: 60, 95: gameTicks} {
		patchedTick = tick
		for _, file := range [][]byte{g.file, fromOtherVersion(g.file)} {
			p := playWhole(t, file)
			d := p.Divergences()
			if len(d) != 1 || d[0].Tick != tick || d[0].Snapshot != snapshot || d[0].Difference.ID != heroID || d[0].Difference.Field != "position.x" {
				t.Errorf("version %d: got %+v; want one from tick %d to %d", p.SimulationVersion(), d, tick, snapshot)
			}
			if p.World().Hash() != g.hashes[gameTicks] {
				t.Errorf("version %d did not end as recorded", p.SimulationVersion())
			}
		}
	}
}

func TestAnotherVersionIsJudgedByPositionsAlone(t *testing.T) {
	p := playWhole(t, fromOtherVersion(recordGame().file))
	if p.SimulationVersion() != amble.SimulationVersion+1 || len(p.Divergences()) > 0 {
		t.Errorf("version %d, with %v", p.SimulationVersion(), p.Divergences())
	}
}

func TestAnUnknownCommandIsPassedOnlyInAnotherVersion(t *testing.T) {
	g := recordGame()
	file := withUnknownCommand(g.file, 45)
	if err := playOut(expect.Must(open(file))); err == nil || !strings.Contains(err.Error(), "tick 45") {
		t.Errorf("this version ended with %v", err)
	}
	p := playWhole(t, fromOtherVersion(file))
	if d := p.Divergences(); len(d) != 1 || d[0].Tick != 45 || d[0].Snapshot != 60 || p.World().Hash() != g.hashes[gameTicks] {
		t.Errorf("another version gave %+v", d)
	}
}

// fullDisk takes so many writes.
type fullDisk int

var errFull = errors.New("the disk is full")

func (d *fullDisk) Write(data []byte) (int, error) {
	if *d--; *d < 0 {
		return 0, errFull
	}
	return len(data), nil
}

func TestAFailedWriteStopsTheRecorderAndNotTheWorld(t *testing.T) {
	w := recordGame().world
	recorder := expect.Must(replay.NewRecorder(new(fullDisk(3)), w))
	for i := range 5 {
		w.Step()
		if err := recorder.Record(); errors.Is(err, errFull) != (i >= 2) {
			t.Errorf("record %d gave %v", i, err)
		}
	}
	if err := recorder.Close(); !errors.Is(err, errFull) {
		t.Errorf("closing gave %v", err)
	}
}

func BenchmarkRecord(b *testing.B) {
	w := flatWorld()
	for i := range 100 {
		expect.Must(w.Spawn(amble.DefaultCharacter(), geom.Vec3{X: float64(i) / 4}))
	}
	recorder := expect.Must(replay.NewRecorder(io.Discard, w))
	for b.Loop() {
		w.Step()
		check(recorder.Record())
	}
}
