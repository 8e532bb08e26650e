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
	w.scratch = w.appendCharacter(w.scratch[:0], i)
	return wire.Hash(0, w.scratch)
}

func (k *contents) appendCharacter(dst []byte, i int) []byte {
	return k.appendState(binary.LittleEndian.AppendUint64(dst, k.members[i].def.fingerprint), i)
}

func (k *contents) appendState(dst []byte, i int) []byte {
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
	w.scratchMemory = resized(w.scratchMemory, d.words)
	memory := w.scratchMemory
	clear(memory)
	readState(r, stateLayout, d.regions, d, &state, memory)
	if _, known := w.index(state.ID); !known && w.isScenery(state.ID) {
		r.Fail(fields.Fault("id", "belongs to a platform, trigger or gravity field here"))
	}
	if err := r.Finish(); err != nil {
		return 0, err
	}
	w.putCharacter(d, &state, memory)
	return state.ID, nil
}

func (w *World) definitionWith(fingerprint uint64) *definition {
	if i := slices.IndexFunc(w.members, func(m member) bool { return m.def.fingerprint == fingerprint }); i >= 0 {
		return w.members[i].def
	}
	return w.library.find(fingerprint)
}

func (k *contents) isScenery(id ID) bool {
	return slices.ContainsFunc(k.platforms, func(p Platform) bool { return p.ID == id }) ||
		slices.ContainsFunc(k.triggers, func(t trigger) bool { return t.id == id }) ||
		slices.ContainsFunc(k.fields, func(f gravityField) bool { return f.id == id })
}

// readState reads one character with the layouts that it was written with.
func readState(r *wire.Reader, layout fields.Layout, regions []region, d *definition, state *State, memory []uint64) {
	layout.Read(r, unsafe.Pointer(state))
	for i := range regions {
		regions[i].layout.Read(r, regions[i].in(memory))
	}
	if r.Err == nil {
		r.Fail(state.check(d))
	}
}

func (w *World) putCharacter(d *definition, state *State, memory []uint64) {
	if len(w.journals) > 0 {
		alone := Snapshot{version: SimulationVersion, contents: contents{
			settings: w.settings, lastID: state.ID,
			members: []member{{def: d, id: state.ID}}, states: []State{*state}, memory: memory,
		}}
		w.log(command{op: opRestoreCharacter, data: alone.appendBinary(nil)})
	}
	i, known := w.index(state.ID)
	if !known {
		w.insert(i, d, state)
	} else if old := w.members[i].def; old != d {
		w.unshare()
		w.replaceMemory(i, old, d)
	}
	w.states[i], w.lastID, w.crowd.fresh = *state, max(w.lastID, state.ID), false
	copy(w.members[i].memoryIn(w.memory), memory)
}
