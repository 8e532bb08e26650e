package amble

import (
	"errors"
	"strconv"
)

// Snapshot is a world at one moment, without its level and without input that
// has yet to be stepped. The zero value is ready for [World.Save], and one that
// is saved into again does not allocate.
type Snapshot struct {
	contents
	scenery sceneryState
	version int    // of the simulation that made it
	lineage uint32 // of the world that did
}

// Save copies the world into s.
func (w *World) Save(s *Snapshot) {
	w.tidy()
	s.copyFrom(&w.contents)
	s.scenery.copyFrom(&w.scenery.sceneryState)
	s.version, s.lineage = SimulationVersion, w.lineage
}

// Restore rewinds: it puts the world back as it was saved, from this world or
// another with the same level and settings. After an error the world is untouched.
// It also mends a world that a panic in an ability has left in the middle of a step.
func (w *World) Restore(s *Snapshot) error { return do(w, restore{Snapshot: packedSnapshot{s}}) }

// Load is [World.Restore] for a saved game or a new round. What follows has not
// happened before, so its events are not marked as [Event.Replayed].
func (w *World) Load(s *Snapshot) error {
	return do(w, restore{Snapshot: packedSnapshot{s}, Anew: true})
}

type restore struct {
	Snapshot packedSnapshot `key:"snapshot"`
	Anew     bool           `key:"anew"`
}

var _ = defineCommand("restore", restore{})

func (cmd restore) apply(w *World) error {
	s := cmd.Snapshot.saved
	switch {
	case s == nil || s.version == 0:
		return errEmptySnapshot
	case s.levelHash != w.levelHash:
		return errors.New("the snapshot is of another level: its hash is " + hex(s.levelHash) + ", and this level's is " + hex(w.levelHash))
	case s.settings != w.settings:
		return errors.New("the snapshot is of a world with another rate or gravity")
	}
	w.copyFrom(&s.contents)
	w.adoptBirths(s.lineage)
	w.scenery.restore(&s.scenery, s.tick)
	w.inputs, w.untidy = resized(w.inputs, len(w.states)), false
	w.crowd.reset(w)
	w.provide()
	if cmd.Anew {
		w.furthest = s.tick
	}

	// Drop the next step's input, and whatever is left of one that did not end.
	w.stepping = false
	w.clearReports()
	w.dropInputs()
	w.threads.dropReports()
	for _, k := range w.threads.workers {
		k.claims = k.claims[:0]
	}
	return nil
}

// packedSnapshot is a snapshot as a field of a command.
type packedSnapshot struct{ saved *Snapshot }

func (p packedSnapshot) PackField() []byte { return p.saved.appendBinary(nil) }

func (p *packedSnapshot) UnpackField(data []byte) error {
	p.saved = new(Snapshot)
	return p.saved.UnmarshalBinary(data)
}

func (k *contents) copyFrom(from *contents) {
	own := *k
	*k = *from
	k.members, k.states = append(own.members[:0], from.members...), append(own.states[:0], from.states...)
	k.memory, k.pending = append(own.memory[:0], from.memory...), append(own.pending[:0], from.pending...)
}

func hex(hash uint64) string { return strconv.FormatUint(hash, 16) }

// Tick returns the tick that the world was at.
func (s *Snapshot) Tick() Tick { return s.tick }

// Settings returns those of the world that was saved, which a world to restore it into needs.
func (s *Snapshot) Settings() Settings { return s.settings }

// SimulationVersion returns that of the amble which saved the snapshot.
func (s *Snapshot) SimulationVersion() int { return s.version }
