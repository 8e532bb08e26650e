package amble

import (
	"cmp"
	"strconv"
	"unsafe"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

// Difference is the first place where two snapshots differ.
type Difference struct {
	ID    ID     // of the character or scenery; 0 for the world as a whole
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
	s.scenery.since(&other.scenery, func(was, is *prop) {
		if p := cmp.Or(is, was); !differs && (was == nil || is == nil || was.hash != is.hash) {
			d, differs = diffProps(p.id, is, was), true
		}
	})
	x, y := s.scenery.driven, other.scenery.driven
	note(0, "the number of driven platforms", uint64(len(x)), uint64(len(y)))
	for i := 0; i < len(x) && !differs; i++ {
		compare(x[i].ID, "", drivenLayout, unsafe.Pointer(&x[i]), unsafe.Pointer(&y[i]))
	}
	note(0, "the last ID", uint64(a.lastID), uint64(b.lastID))
	note(0, "the level's hash", a.levelHash, b.levelHash)
	note(0, "the hash of the settings", hashOf(a.settings), hashOf(b.settings))
	return d, differs
}

// diffProps names the first setting in which two props differ. Either may be nil.
func diffProps(id ID, a, b *prop) Difference {
	kind := func(p *prop) string {
		if p == nil {
			return "none"
		}
		return sceneryKinds[p.kind].name
	}
	if kind(a) != kind(b) {
		return Difference{id, "the kind", kind(a), kind(b)}
	}
	x, y := a.table(), b.table()
	for _, key := range fields.Keys(x) {
		if hashOf(Values{key: x[key]}) != hashOf(Values{key: y[key]}) {
			return Difference{id, key, fields.Text(x[key]), fields.Text(y[key])}
		}
	}
	return Difference{id, "the hash with its shape", hex(a.hash), hex(b.hash)}
}

func hashOf(settings any) uint64 { return wire.Hash(0, fields.AppendStruct(nil, settings)) }

func (r *region) in(memory []uint64) unsafe.Pointer { return unsafe.Pointer(&memory[r.word]) }
