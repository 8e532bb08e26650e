package replay_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

var update = flag.Bool("update", false, "write the samples of the current format versions")

// TestSamples opens a stored file of every version of every format. They are all
// of [recordGame], as an earlier amble played it, so they are judged only roughly.
func TestSamples(t *testing.T) {
	g := recordGame()
	var end amble.Snapshot
	g.world.Save(&end)
	for _, format := range []struct {
		name    string
		current []byte
		magic   string // which the version follows
		open    func(*testing.T, []byte)
	}{
		{"recording", g.file, "AMBLEREC", openRecording},
		{"snapshot", expect.Must(end.MarshalBinary()), "AMBS", openSnapshot},
		{"level", expect.Must(g.world.Level().AppendBinary(nil)), "AMBLELVL", openLevel},
	} {
		for version, newest := byte(1), format.current[len(format.magic)]; version <= newest; version++ {
			name := fmt.Sprintf("%s-v%d.bin", format.name, version)
			t.Run(name, func(t *testing.T) {
				path := filepath.Join("testdata", name)
				if *update && version == newest {
					check(os.WriteFile(path, format.current, 0o644))
				}
				file, err := os.ReadFile(path)
				if err != nil {
					t.Fatalf("%v; a new format version needs: make samples", err)
				}
				format.open(t, file)
			})
		}
	}
}

func wantHeroAtTick(t *testing.T, w *amble.World, tick amble.Tick) {
	t.Helper()
	want := geom.Vec3{X: 4 * float64(tick) / 60}
	if got := w.State(heroID).Position; w.Tick() != tick || got.Distance(want) > 0.3 || len(w.States()) != 2 || len(w.Platforms()) != 1 {
		t.Errorf("tick %d has the hero at %v, of %d characters; want tick %d and %v", w.Tick(), got, len(w.States()), tick, want)
	}
}

func openRecording(t *testing.T, file []byte) {
	p := playWhole(t, file)
	wantHeroAtTick(t, p.World(), gameTicks)
	// Just before the second snapshot, all that has happened came from the frames.
	if err := p.Seek(snapshotEvery - 1); err != nil {
		t.Fatal(err)
	}
	wantHeroAtTick(t, p.World(), snapshotEvery-1)
}

func openSnapshot(t *testing.T, file []byte) {
	var s amble.Snapshot
	w := flatWorld()
	check(s.UnmarshalBinary(file))
	check(w.Restore(&s))
	wantHeroAtTick(t, w, gameTicks)
}

func openLevel(t *testing.T, file []byte) {
	if got, want := expect.Must(level.Decode(file)).Hash(), flatWorld().Level().Hash(); got != want {
		t.Errorf("its hash is %x, want %x", got, want)
	}
}
