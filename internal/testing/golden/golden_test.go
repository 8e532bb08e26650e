package golden

import (
	"embed"
	"flag"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/ambletest"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/testing/expect"
)

var update = flag.Bool("update", false, "store this run's hashes, if this simulation version has none")

// The hashes are embedded, so that the test binary needs no file system.
//
//go:embed testdata
var stored embed.FS

var goldenFile = fmt.Sprintf("testdata/hashes-v%d.txt", amble.SimulationVersion)

const checkpointEvery = 200 // ticks

// play returns a line for each checkpoint of the run.
func play(threadsAt func(amble.Tick) int) (lines []string, seen map[string]int) {
	r, witness := newRun(), newWitness()
	w := r.world
	lines = []string{fmt.Sprintf("simulation version %d", amble.SimulationVersion), fmt.Sprintf("level %016x", w.Level().Hash())}
	var snapshot amble.Snapshot
	for w.Tick() < runTicks {
		w.SetThreads(threadsAt(w.Tick()))
		for range checkpointEvery {
			r.step()
			witness.watch(r)
		}
		w.Save(&snapshot)
		file := wire.Hash(0, expect.Must(snapshot.MarshalBinary()))
		lines = append(lines, fmt.Sprintf("tick %4d  state %016x  snapshot file %016x  events and queries %016x", w.Tick(), w.Hash(), file, witness.outputs))
	}
	return append(lines, navigate(witness.seen)), witness.seen
}

func compare(t *testing.T, got []string) {
	t.Helper()
	file, err := stored.ReadFile(goldenFile)
	if err != nil {
		t.Fatalf("%v; a new simulation version needs: make golden", err)
	}
	want := strings.FieldsFunc(string(file), func(r rune) bool { return r == '\n' || r == '\r' })
	for i, line := range got {
		if i >= len(want) || line != want[i] {
			t.Fatalf("line %d of %s differs on %s/%s. This run gave:\n%s\n"+
				"If the simulation was meant to change, raise amble.SimulationVersion and run: make golden",
				i+1, goldenFile, runtime.GOOS, runtime.GOARCH, strings.Join(got, "\n"))
		}
	}
}

func store(t *testing.T, lines []string) {
	t.Helper()
	if _, err := os.Stat(goldenFile); err == nil {
		t.Fatalf("%s is not overwritten. Raise amble.SimulationVersion, or delete the file if that version is unreleased", goldenFile)
	}
	if !t.Failed() {
		check(os.WriteFile(goldenFile, []byte(strings.Join(lines, "\n")+"\n"), 0o644))
	}
}

func TestGoldenHashes(t *testing.T) {
	got, seen := play(func(tick amble.Tick) int { return 1 + int(tick/checkpointEvery%3) })
	for _, what := range mustHappen {
		if seen[what] == 0 {
			t.Errorf("the run no longer includes %q", what)
		}
	}
	if *update {
		store(t, got)
		return
	}
	compare(t, got)
	t.Logf("%s/%s: %s", runtime.GOOS, runtime.GOARCH, got[len(got)-1])
}

func TestOtherThreadCountsGiveTheGoldenHashes(t *testing.T) {
	got, _ := play(func(tick amble.Tick) int { return 1 + int((tick/checkpointEvery+1)%3) })
	compare(t, got)
}

func TestTheRunSurvivesRewinding(t *testing.T) {
	const ticks, depth = 500, 2
	r := newRun()
	rewinder := expect.Must(ambletest.NewRewinder(r.world, depth))
	for range ticks {
		r.step()
		if err := rewinder.Check(); err != nil {
			t.Fatal(err)
		}
	}
}
