package samples

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/replay"
	"github.com/amble/amble/scenario"
)

func read(path string) []byte { return expect.Must(os.ReadFile(path)) }

func openLevel(path string, f facts) error {
	l, err := level.Decode(read(path))
	if err == nil {
		f.addLevel("level", l)
	}
	return err
}

func openDefinition(path string, f facts) error {
	var def amble.CharacterDef
	if err := def.UnmarshalBinary(read(path)); err != nil {
		return err
	}
	f.add("definition", expect.Must(def.Values()))
	return nil
}

func openSnapshot(path string, f facts) error {
	var s amble.Snapshot
	if err := s.UnmarshalBinary(read(path)); err != nil {
		return err
	}
	w, err := restoreInItsLevel(&s)
	if err != nil {
		return err
	}
	f.add("snapshot", amble.Values{"simulation_version": s.SimulationVersion()})
	f.addWorld(w)
	f.addDefinitions(w)
	w.Step()
	for i, e := range w.Events()[:min(len(w.Events()), pendingEvents)] {
		f.add(fmt.Sprint("pending event ", i), e)
	}
	f.addTriggers(w)
	return nil
}

func restoreInItsLevel(s *amble.Snapshot) (_ *amble.World, refusals error) {
	for _, path := range expect.Must(filepath.Glob("testdata/level-v*.bin")) {
		w := expect.Must(amble.NewWorld(expect.Must(level.Decode(read(path))), s.Settings()))
		err := w.Restore(s)
		if err == nil {
			return w, nil
		}
		refusals = errors.Join(refusals, err)
	}
	return nil, refusals
}

func openJournal(path string, f facts) error {
	w := sampleWorld()
	if err := w.Play(read(path)); err != nil {
		return err
	}
	f.addWorld(w)
	f.addDefinitions(w)
	f.addTriggers(w)
	f.dropMotorDetails()
	return nil
}

func openRecording(path string, f facts) error {
	file := read(path)
	p, err := replay.Open(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return err
	}
	for err = p.Step(); err == nil; err = p.Step() {
		f.addEvents(p.World())
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	first, last := p.Ticks()
	f.add("recording", amble.Values{
		"first": first, "last": last, "ends_at": p.World().Tick(), "characters_at_end": len(p.World().States()),
		"simulation_version": p.SimulationVersion(), "name": p.Label(1, "name"), "map": p.Label(0, "map"),
	})
	if err := p.Seek(snapshotEvery - 1); err != nil {
		return err
	}
	f.addLevel("level", p.World().Level())
	f.addWorld(p.World())
	f.addDefinitions(p.World())
	f.addTriggers(p.World())
	f.dropMotorDetails()
	return nil
}

func openScenario(path string, f facts) error {
	s, err := scenario.Load(path)
	if err != nil {
		return err
	}
	run := expect.Must(s.Start())
	w, full := run.World(), run.Characters()[0].ID
	f.addLevel("level", w.Level())
	f.addDefinition(w, full)
	for range s.Ticks() {
		if err := run.Step(); err != nil {
			return err
		}
		f.addEvents(w)
	}
	for _, c := range run.Characters() {
		f.add(fmt.Sprint("character ", c.ID, " entry"), c)
	}
	f.addWorld(w)
	f.addTriggers(w)
	f.dropMotorDetails()
	// The first character is there for its settings, which together make no sense to play.
	for thing := range f {
		if isAbout(thing, full) {
			delete(f, thing)
		}
	}
	return nil
}

func isAbout(thing string, id amble.ID) bool {
	var of amble.ID
	var aspect string
	n, _ := fmt.Sscanf(thing, "character %d %s", &of, &aspect)
	return n > 0 && of == id && aspect != "definition" && aspect != "entry"
}
