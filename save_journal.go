package amble

import (
	"encoding/binary"
	"slices"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

// Journal notes everything that is done to a world: its commands, and its steps
// with their inputs. Played on a world in the same state, it gives the same hashes.
type Journal struct {
	world   *World
	entries []byte
}

// A journal's sections are its entries: a step, or a command under its name.
var journalFormat = wire.Format{Name: "journal", Magic: "AMBJ", Version: 2}

const stepSection = "step"

// NewJournal starts a journal, which grows until it is taken from or closed.
func (w *World) NewJournal() *Journal {
	j := &Journal{world: w}
	w.journals = append(w.journals, j)
	return j
}

// Take appends what has been noted since the last Take, in the form that [World.Play] reads.
func (j *Journal) Take(dst []byte) []byte {
	dst = journalFormat.Seal(dst, func(dst []byte) []byte { return append(dst, j.entries...) })
	j.entries = j.entries[:0]
	return dst
}

// Close stops the journal.
func (j *Journal) Close() {
	j.world.journals = slices.DeleteFunc(j.world.journals, func(other *Journal) bool { return other == j })
}

func (w *World) log(tag string, body []byte) {
	for _, j := range w.journals {
		j.entries = wire.AppendSection(j.entries, tag, body)
	}
}

// logStep notes each input that was given, after the gap to its ID; a gap of 0 ends the list.
func (w *World) logStep() {
	if len(w.journals) == 0 {
		return
	}
	body, last := w.buffer[:0], ID(0)
	for i := range w.inputs {
		if slot, id := &w.inputs[i], w.members[i].id; slot.given {
			body, last = slot.codec().Append(binary.AppendUvarint(body, uint64(id-last))), id
		}
	}
	w.buffer = append(body, 0)
	w.log(stepSection, w.buffer)
}

// Play does to the world what one [Journal.Take] says was done to another. One that is cut short or
// damaged changes nothing. At an entry that does not apply to this world it stops, with those before applied.
func (w *World) Play(journal []byte) error {
	if len(journal) > 0 && journal[0] == 1 {
		return fields.Under("journal", w.playVersion1(&wire.Reader{Data: journal[1:]}))
	}
	r := journalFormat.Open(journal)
	if r.Err != nil {
		return r.Err
	}
	r.Sections(func(tag string, body *wire.Reader) bool {
		if tag == stepSection {
			w.playStep(body)
			return true
		}
		cmd := readCommand(tag, body)
		if cmd != nil && body.Finish() == nil {
			body.Fail(do(w, cmd))
		}
		return cmd != nil
	})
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
		if input.codec().Read(r); r.Err == nil {
			w.give(i, &input)
		}
	}
	if r.Err != nil {
		w.dropInputs()
		return
	}
	w.Step()
}
