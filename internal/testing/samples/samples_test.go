package samples

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/testing/expect"
)

var update = flag.Bool("update", false, "write the samples that the current format versions lack")

// Numbers that are read must be exact. Those that are simulated again may be this far off.
const exact, simulated = 0, 0.1

var formats = []struct {
	name      string
	current   func() []byte // nil for a format that people write
	open      func(path string, f facts) error
	tolerance float64
}{
	{"level", func() []byte { return expect.Must(withTerrain(sampleLevel()).AppendBinary(nil)) }, openLevel, exact},
	{"definition", func() []byte { return expect.Must(fullDefinition().MarshalBinary()) }, openDefinition, exact},
	{"snapshot", func() []byte { return save(gallery()) }, openSnapshot, exact},
	{"journal", func() []byte { journal, _ := playGame(); return journal }, openJournal, simulated},
	{"recording", func() []byte { _, recording := playGame(); return recording }, openRecording, simulated},
	{"mesh", sampleMesh, openMesh, simulated},
	{"scenario", nil, openScenario, simulated},
}

func save(w *amble.World) []byte {
	var s amble.Snapshot
	w.Save(&s)
	return expect.Must(s.MarshalBinary())
}

// versionOf reads the byte after a file's magic, which is in capitals.
func versionOf(file []byte) byte { return bytes.TrimLeft(file, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")[0] }

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func TestEveryFormatVersionHasASample(t *testing.T) {
	written := 0
	for _, format := range formats {
		if format.current == nil {
			continue
		}
		file := format.current()
		for version := byte(1); version <= versionOf(file); version++ {
			switch path := fmt.Sprintf("testdata/%s-v%d.bin", format.name, version); {
			case exists(path):
			case *update && version == versionOf(file):
				expect.OK(t, os.WriteFile(path, file, 0o644))
				written++
			default:
				t.Errorf("%s is missing; a new format version needs: make samples", path)
			}
		}
	}
	if *update && written == 0 {
		t.Error("every format has a sample of its current version, and none is overwritten; raise the format's version first")
	}
}

func TestSamplesOpenWhole(t *testing.T) {
	for _, format := range formats {
		for _, path := range expect.Must(filepath.Glob("testdata/" + format.name + "-v*")) {
			kind := filepath.Ext(path)
			if kind != ".bin" && kind != ".toml" {
				continue
			}
			t.Run(filepath.Base(path), func(t *testing.T) {
				got, printed := facts{}, strings.TrimSuffix(path, kind)+".txt"
				expect.OK(t, format.open(path, got))
				if *update && !exists(printed) {
					expect.OK(t, os.WriteFile(printed, []byte(got.String()), 0o644))
				}
				const shown = 30
				if faults := parseFacts(string(read(printed))).missingFrom(got, format.tolerance); len(faults) > 0 {
					t.Errorf("%d values differ from %s:\n%s", len(faults), printed, strings.Join(faults[:min(len(faults), shown)], "\n"))
				}
			})
		}
	}
}

// The printed values come from reading a sample, so this shows that reading gives what was there to be written.
func TestTheGallerySurvivesSaving(t *testing.T) {
	w, path := gallery(), filepath.Join(t.TempDir(), "snapshot")
	expect.OK(t, os.WriteFile(path, save(w), 0o644))
	want, got := facts{}, facts{}
	want.addWorld(w)
	want.addDefinitions(w)
	expect.OK(t, openSnapshot(path, got))
	for _, fault := range want.missingFrom(got, exact) {
		t.Error(fault)
	}
}

func TestALostOrChangedValueIsFound(t *testing.T) {
	type before struct{ AirTicks, spent, Kept float64 }
	type after struct {
		TicksInAir float64
		used       float64 `key:"spent"`
		Kept, New  float64
	}
	want, got := facts{}, facts{}
	want.add("hero", before{1, 2, 3})
	got.add("hero", after{1, 2, 3.5, 4})
	faults := parseFacts(want.String()).missingFrom(got, simulated)
	expect.Equal(t, "faults", strings.Join(faults, "\n"), "hero: air_ticks is gone; it was 1\nhero: kept is 3.5; it was 3")
}
