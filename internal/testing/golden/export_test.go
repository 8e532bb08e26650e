package golden

import (
	"encoding/binary"
	"flag"
	"os"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/testing/expect"
)

var export = flag.String("export", "", "write the run to this file, for other languages to play")

// TestExport writes the level, a snapshot of the start, and a journal up to each checkpoint, each after its length.
func TestExport(t *testing.T) {
	if *export == "" {
		t.Skip("it is for package bindings")
	}
	var file []byte
	add := func(part []byte) { file = append(binary.LittleEndian.AppendUint32(file, uint32(len(part))), part...) }
	r := newRun()
	var start amble.Snapshot
	r.world.Save(&start)
	add(expect.Must(r.world.Level().AppendBinary(nil)))
	add(expect.Must(start.MarshalBinary()))
	for journal := r.world.NewJournal(); r.world.Tick() < runTicks; add(journal.Take(nil)) {
		for range checkpointEvery {
			r.step()
		}
	}
	check(os.WriteFile(*export, file, 0o644))
}
