package amble

import (
	"encoding/binary"
	"errors"
	"slices"
	"unsafe"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

// ErrUndefined is the error of [World.RestoreCharacter] for a definition that the world has not met.
var ErrUndefined = errors.New("the character's definition is unknown here; pass it to Define first")

// The compact form has no field names, so its version is the simulation's.
var characterFormat = wire.Format{Name: "saved character", Magic: "C", Version: SimulationVersion}

// SaveCharacter appends one character's whole state to dst, in about 400 bytes.
// The form is for rollback and the network: only the same [SimulationVersion]
// reads it. To store characters, use a [Snapshot].
func (w *World) SaveCharacter(dst []byte, id ID) ([]byte, error) {
	i, ok := w.index(id)
	if !ok {
		return dst, noSuch("character", id)
	}
	w.library.keep(w.members[i].def)
	return characterFormat.Seal(dst, func(dst []byte) []byte { return w.appendCharacter(dst, i) }), nil
}

// HashCharacter returns a hash of one character's whole state, or 0 if there is no such character.
func (w *World) HashCharacter(id ID) uint64 {
	i, ok := w.index(id)
	if !ok {
		return 0
	}
	w.buffer = w.appendCharacter(w.buffer[:0], i)
	return wire.Hash(0, w.buffer)
}

func (k *roster) appendCharacter(dst []byte, i int) []byte {
	return k.appendState(binary.LittleEndian.AppendUint64(dst, k.members[i].def.fingerprint), i)
}

func (k *roster) appendState(dst []byte, i int) []byte {
	m := &k.members[i]
	dst = stateLayout.Append(dst, unsafe.Pointer(&k.states[i]))
	for j := range m.def.regions {
		r := &m.def.regions[j]
		dst = r.layout.Append(dst, r.in(m.memoryIn(k.memory)))
	}
	return dst
}

// RestoreCharacter puts back what [World.SaveCharacter] wrote, and adds the
// character if it is not there. Another world than the one that saved it must
// know the definition, from [World.Define] or a character that has it.
func (w *World) RestoreCharacter(data []byte) (ID, error) {
	r := characterFormat.Open(data)
	if r.Err == nil && data[len(characterFormat.Magic)] != SimulationVersion {
		return 0, errors.New("the character was saved by an earlier version of the simulation")
	}
	d := w.definitionWith(r.Fixed(8))
	if d == nil {
		r.Fail(ErrUndefined)
		return 0, r.Err
	}
	var state State
	w.spareMemory = resized(w.spareMemory, d.words)
	memory := w.spareMemory
	clear(memory)
	readState(r, stateLayout, d.regions, d, &state, memory)
	if err := r.Finish(); err != nil {
		return 0, err
	}
	if err := do(w, restoreCharacter{packedCharacter{d, state, memory}}); err != nil {
		return 0, err
	}
	return state.ID, nil
}

// readState reads one character with the layouts that it was written with.
func readState(r *wire.Reader, layout fields.Layout, regions []region, d *definition, state *State, memory []uint64) {
	layout.Read(r, unsafe.Pointer(state))
	for i := range regions {
		regions[i].layout.Read(r, regions[i].in(memory))
	}
	if state.findSupport(); r.Err == nil {
		r.Fail(state.check(d))
	}
}

func (w *World) definitionWith(fingerprint uint64) *definition {
	if d := w.library.find(fingerprint); d != nil {
		return d
	}
	for _, m := range w.members {
		if m.def != nil && m.def.fingerprint == fingerprint {
			return m.def
		}
	}
	return nil
}

type restoreCharacter struct {
	Character packedCharacter `key:"character"`
}

var _ = defineCommand("restore_character", restoreCharacter{})

func (cmd restoreCharacter) apply(w *World) error {
	c := &cmd.Character
	i, known := w.index(c.state.ID)
	switch {
	case c.def == nil:
		return fields.Fault("character", "is missing")
	case known:
		w.redefine(i, c.def)
	case w.scenery.find(c.state.ID) != nil:
		return fields.Fault("id", "belongs to a platform, a trigger or other scenery here")
	default:
		i = w.insert(c.def, &c.state)
	}
	w.states[i], w.lastID = c.state, max(w.lastID, c.state.ID)
	copy(w.members[i].memoryIn(w.memory), c.memory)
	return nil
}

// packedCharacter is a character as a field of a command. It is stored as a snapshot of it alone, which has the names.
type packedCharacter struct {
	def    *definition
	state  State
	memory []uint64 // nil for all zero
}

func (c packedCharacter) PackField() []byte {
	alone := Snapshot{version: SimulationVersion, contents: contents{settings: DefaultSettings(), lastID: c.state.ID}}
	alone.members, alone.states = []member{{id: c.state.ID}}, []State{c.state}
	alone.define(0, c.def)
	copy(alone.memory, c.memory)
	return alone.appendBinary(nil)
}

func (c *packedCharacter) UnpackField(data []byte) error {
	var alone Snapshot
	sections := slices.Clone(snapshotSections)
	for i := range sections {
		if sections[i].tag == "scenery" { // which could hold this command for later, to any depth
			sections[i].read = func(_ *Snapshot, r *wire.Reader) { r.Take(len(r.Data)) }
		}
	}
	if err := alone.unmarshal(data, sections); err != nil {
		return err
	}
	if len(alone.states) != 1 {
		return wire.ErrShort
	}
	*c = packedCharacter{alone.members[0].def, alone.states[0], alone.memory}
	return nil
}
