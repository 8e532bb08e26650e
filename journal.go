package amble

import (
	"encoding/binary"
	"errors"
	"slices"
	"strconv"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
)

// Journal notes everything that is done to a world: its commands, and its steps
// with their inputs. Played on a world in the same state, it gives the same hashes.
type Journal struct {
	world   *World
	entries []byte
}

const journalVersion = 1

// NewJournal starts a journal, which grows until it is taken from or closed.
func (w *World) NewJournal() *Journal {
	j := &Journal{world: w}
	w.journals = append(w.journals, j)
	return j
}

// Take appends what has been noted since the last Take, in the form that [World.Play] reads.
func (j *Journal) Take(dst []byte) []byte {
	dst = append(append(dst, journalVersion), j.entries...)
	j.entries = j.entries[:0]
	return dst
}

// Close stops the journal.
func (j *Journal) Close() {
	j.world.journals = slices.DeleteFunc(j.world.journals, func(other *Journal) bool { return other == j })
}

// op is the kind of a journal entry. The numbers are stored, so new ones go at the end.
type op byte

const (
	opStep op = iota
	opSpawn
	opRemove
	opReconfigure
	opTeleport
	opImpulse
	opForceLook
	opSetLookSource
	opSetTarget
	opSetPreset
	opStartAbility
	opStopAbility
	opAddPlatform
	opMovePlatform
	opEnablePlatform
	opAddTrigger
	opAddGravityField
	opRestore
	opRestoreCharacter
)

// command is any command's arguments. Each op uses a few.
type command struct {
	op        op
	id, other ID
	kind      uint8
	flag      bool
	number    float64
	vec       geom.Vec3
	quat      geom.Quat
	name      string
	data      []byte

	// Encoded as data, and only if a journal is kept.
	settings any
	shape    *level.Level
}

func (c *command) floats() [8]*float64 {
	return [8]*float64{&c.number, &c.vec.X, &c.vec.Y, &c.vec.Z, &c.quat.X, &c.quat.Y, &c.quat.Z, &c.quat.W}
}

func (w *World) log(c command) {
	if len(w.journals) == 0 {
		return
	}
	if c.settings != nil {
		c.data = fields.AppendStruct(nil, c.settings)
	}
	if c.shape != nil {
		c.data = appendShape(c.data, c.shape)
	}
	entry := wire.AppendBool(append(w.scratch[:0], byte(c.op), c.kind), c.flag)
	entry = binary.AppendUvarint(binary.AppendUvarint(entry, uint64(c.id)), uint64(c.other))
	for _, x := range c.floats() {
		entry = wire.AppendFloat(entry, *x)
	}
	w.note(wire.AppendBytes(wire.AppendBytes(entry, c.name), c.data))
}

func readCommand(r *wire.Reader, kind op) command {
	c := command{op: kind, kind: r.Byte(), flag: r.Bool(), id: ID(r.Uvarint()), other: ID(r.Uvarint())}
	for _, x := range c.floats() {
		*x = r.Float()
	}
	c.name, c.data = r.Text(), r.Bytes()
	return c
}

// logStep notes each input that was given, after the gap to its ID; a gap of 0 ends the list.
func (w *World) logStep() {
	if len(w.journals) == 0 {
		return
	}
	entry, last := append(w.scratch[:0], byte(opStep)), ID(0)
	for i := range w.inputs {
		if slot, id := &w.inputs[i], w.members[i].id; slot.given {
			entry, last = appendInput(binary.AppendUvarint(entry, uint64(id-last)), &slot.Input), id
		}
	}
	w.note(append(entry, 0))
}

func (w *World) note(entry []byte) {
	w.scratch = entry
	for _, j := range w.journals {
		j.entries = append(j.entries, entry...)
	}
}

// Play does to the world what one [Journal.Take] says was done to another. At
// an error it stops, with the entries before that one applied.
func (w *World) Play(journal []byte) error {
	r := &wire.Reader{Data: journal}
	if version := r.Byte(); r.Err == nil && version != journalVersion {
		return errors.New("the journal has format version " + strconv.Itoa(int(version)) + ", which this amble cannot read")
	}
	for len(r.Data) > 0 {
		if kind := op(r.Byte()); kind == opStep {
			w.playStep(r)
		} else if c := readCommand(r, kind); r.Err == nil {
			r.Fail(w.playCommand(&c))
		}
	}
	return fields.Under("journal", r.Err)
}

func (w *World) playStep(r *wire.Reader) {
	w.dropInputs()
	var id ID
	var input Input
	for gap := r.Uvarint(); gap != 0; gap = r.Uvarint() {
		id += ID(gap)
		i, ok := w.index(id)
		if !ok {
			r.Fail(noSuch("character", id))
			break
		}
		if readInput(r, &input); r.Err == nil {
			w.give(i, &input)
		}
	}
	if r.Err != nil {
		w.dropInputs()
		return
	}
	w.Step()
}

func (w *World) playCommand(c *command) (err error) {
	switch c.op {
	case opSpawn, opReconfigure:
		err = w.playDefinition(c)
	case opRemove:
		err = w.Remove(c.id)
	case opTeleport:
		err = w.Teleport(c.id, c.vec)
	case opImpulse:
		err = w.Impulse(c.id, c.vec)
	case opForceLook:
		err = w.ForceLook(c.id, c.vec.Y, c.vec.X)
	case opSetLookSource:
		err = w.SetLookSource(c.id, LookSource{c.kind, uint32(c.other)})
	case opSetTarget:
		err = w.SetTarget(c.id, Target{c.vec, c.other})
	case opSetPreset:
		err = w.SetPreset(c.id, c.name, c.flag)
	case opStartAbility:
		_, err = w.StartAbility(c.id, c.name)
	case opStopAbility:
		_, err = w.StopAbility(c.id, c.name)
	case opMovePlatform:
		err = w.MovePlatform(c.id, geom.Pose{Position: c.vec, Rotation: c.quat})
	case opEnablePlatform:
		err = w.EnablePlatform(c.id, c.flag)
	case opAddPlatform:
		err = playAddition(c, readPlatformDef, w.AddPlatform)
	case opAddTrigger:
		err = playAddition(c, readSettings[Trigger], w.AddTrigger)
	case opAddGravityField:
		err = playAddition(c, readSettings[GravityField], w.AddGravityField)
	case opRestore, opRestoreCharacter:
		err = w.playRestore(c)
	default:
		err = errors.New("command " + strconv.Itoa(int(c.op)) + " is unknown; a later amble may have written it")
	}
	return err
}

func (w *World) playDefinition(c *command) error {
	d, err := w.library.internEncoded(c.data)
	switch {
	case err != nil:
	case c.op == opSpawn:
		_, err = w.spawn(d, c.vec, spawnOptions{c.number, c.flag, geom.Vec3{X: c.quat.X, Y: c.quat.Y, Z: c.quat.Z}})
	default:
		err = w.reconfigure(c.id, d)
	}
	return err
}

func playAddition[T any](c *command, read func(*wire.Reader) T, add func(T) (ID, error)) error {
	r := &wire.Reader{Data: c.data}
	def := read(r)
	if err := r.Finish(); err != nil {
		return err
	}
	_, err := add(def)
	return err
}

func (w *World) playRestore(c *command) error {
	var s Snapshot
	if err := s.UnmarshalBinary(c.data); err != nil {
		return err
	}
	if c.op == opRestore {
		return w.Restore(&s)
	}
	for i := range s.members {
		w.putCharacter(s.members[i].def, &s.states[i], s.members[i].memoryIn(s.memory))
	}
	return nil
}
