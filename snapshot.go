package amble

import (
	"encoding/binary"
	"errors"
	"strconv"
	"unsafe"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

// Snapshot is a world at one moment, without its level and without input that
// has yet to be stepped. The zero value is ready for [World.Save], and one that
// is saved into again does not allocate.
type Snapshot struct {
	contents
	version int // of the simulation that made it
}

// Save copies the world into s.
func (w *World) Save(s *Snapshot) {
	s.copyFrom(&w.contents)
	s.version, w.shared = SimulationVersion, true
}

// SceneryChanges counts how often a platform, trigger or gravity field has been
// added, removed, switched or restored. While it stands still, a renderer's or a
// server's copy of the scenery stays good.
func (w *World) SceneryChanges() uint64 { return w.sceneryChanges }

// Restore puts the world back as it was saved, from this world or another with
// the same level and settings. After an error the world is untouched. It also
// mends a world that a panic in an ability has left in the middle of a step.
func (w *World) Restore(s *Snapshot) error {
	switch {
	case s.version == 0:
		return errEmptySnapshot
	case s.levelHash != w.levelHash:
		return errors.New("the snapshot is of another level: its hash is " + hex(s.levelHash) + ", and this level's is " + hex(w.levelHash))
	case s.settings != w.settings:
		return errors.New("the snapshot is of a world with another rate or gravity")
	}
	if len(w.journals) > 0 {
		w.log(command{op: opRestore, data: s.appendBinary(nil)})
	}
	w.copyFrom(&s.contents)
	w.shared, w.crowd.fresh = true, false
	w.inputs = resized(w.inputs, len(w.states))
	w.provideCaches()
	w.events, w.outcomes = w.events[:0], w.outcomes[:0]
	w.abandonStep()
	w.listMovers()
	w.sceneryChanges++
	return nil
}

// abandonStep drops the next step's input, and whatever is left of one that did not end.
func (w *World) abandonStep() {
	w.dropInputs()
	w.stepping = false
	w.crew.dropReports()
}

func (k *contents) copyFrom(from *contents) {
	own := *k
	*k = *from
	k.states, k.memory = append(own.states[:0], from.states...), append(own.memory[:0], from.memory...)
	k.platforms, k.pending = append(own.platforms[:0], from.platforms...), append(own.pending[:0], from.pending...)
}

func hex(hash uint64) string { return strconv.FormatUint(hash, 16) }

// Tick returns the tick that the world was at.
func (s *Snapshot) Tick() Tick { return s.tick }

// Settings returns those of the world that was saved, which a world to restore it into needs.
func (s *Snapshot) Settings() Settings { return s.settings }

// SimulationVersion returns that of the amble which saved the snapshot.
func (s *Snapshot) SimulationVersion() int { return s.version }

// Hash returns a hash of everything that can affect a later tick. It is the same
// on every platform, for any number of threads, within one [SimulationVersion].
func (w *World) Hash() uint64 {
	data := binary.LittleEndian.AppendUint32(w.scratch[:0], uint32(w.tick))
	data = binary.LittleEndian.AppendUint32(data, uint32(w.lastID))
	for i := range w.platforms {
		data = platformLayout.Append(data, unsafe.Pointer(&w.platforms[i]))
	}
	hash := wire.Hash(w.levelHash^w.sceneryHash(), data)
	for i := range w.states {
		data = w.appendCharacter(data[:0], i)
		hash = wire.Hash(hash, data)
	}
	w.scratch = data
	return hash
}

// sceneryHash covers the settings and the scenery's definitions, which seldom change.
func (w *World) sceneryHash() uint64 {
	if cached := &w.hashedScenery; cached.hash == 0 || cached.changes != w.sceneryChanges {
		cached.changes, cached.hash = w.sceneryChanges, wire.Hash(0, w.describeScenery())
	}
	return w.hashedScenery.hash
}

func (k *contents) describeScenery() []byte {
	data := k.appendVolumes(fields.AppendStruct(nil, k.settings))
	for _, def := range k.platformDefs {
		data = binary.LittleEndian.AppendUint64(fields.AppendStruct(data, def), def.Shape.Hash())
	}
	return data
}

// Difference is the first place where two snapshots differ.
type Difference struct {
	ID    ID     // of the character or platform; 0 for the world as a whole
	Field string // such as "position.x", or "dash.direction.x" in an ability's memory
	A, B  string // the two values
}

// String describes the difference.
func (d Difference) String() string {
	text := d.Field + " is " + d.A + " in one and " + d.B + " in the other"
	if d.ID == 0 {
		return text
	}
	return "ID " + strconv.FormatUint(uint64(d.ID), 10) + ": " + text
}

// Diff finds the first character and field that differ between s and other, or failing that anything else.
func (s *Snapshot) Diff(other *Snapshot) (d Difference, differs bool) {
	a, b := &s.contents, &other.contents
	note := func(id ID, field string, x, y uint64) {
		if !differs && x != y {
			d, differs = Difference{id, field, strconv.FormatUint(x, 10), strconv.FormatUint(y, 10)}, true
		}
	}
	compare := func(id ID, prefix string, layout fields.Layout, x, y unsafe.Pointer) {
		if f := layout.Diff(x, y); !differs && f != nil {
			d, differs = Difference{id, prefix + f.Name, f.Format(x), f.Format(y)}, true
		}
	}
	note(0, "tick", uint64(a.tick), uint64(b.tick))
	note(0, "the number of characters", uint64(len(a.states)), uint64(len(b.states)))
	for i := 0; i < len(a.states) && !differs; i++ {
		x, y := &a.members[i], &b.members[i]
		note(x.id, "the definition's fingerprint", x.def.fingerprint, y.def.fingerprint)
		compare(x.id, "", stateLayout, unsafe.Pointer(&a.states[i]), unsafe.Pointer(&b.states[i]))
		for j := 0; j < len(x.def.regions) && !differs; j++ {
			r := &x.def.regions[j]
			compare(x.id, r.name+".", r.layout, r.in(x.memoryIn(a.memory)), r.in(y.memoryIn(b.memory)))
		}
	}
	note(0, "the number of platforms", uint64(len(a.platforms)), uint64(len(b.platforms)))
	for i := 0; i < len(a.platforms) && !differs; i++ {
		compare(a.platforms[i].ID, "", platformLayout, unsafe.Pointer(&a.platforms[i]), unsafe.Pointer(&b.platforms[i]))
	}
	note(0, "the last ID", uint64(a.lastID), uint64(b.lastID))
	note(0, "the level's hash", a.levelHash, b.levelHash)
	note(0, "the hash of settings and scenery", wire.Hash(0, a.describeScenery()), wire.Hash(0, b.describeScenery()))
	return d, differs
}

func (r *region) in(memory []uint64) unsafe.Pointer { return unsafe.Pointer(&memory[r.word]) }
