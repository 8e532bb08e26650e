package amble

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

var snapshotFormat = wire.Format{Name: "snapshot", Magic: "AMBS", Version: 2}

// snapshotSection is one tagged part of a stored snapshot. One that the data lacks stays empty.
type snapshotSection struct {
	tag   string
	write func(s *Snapshot, dst []byte) []byte
	read  func(s *Snapshot, r *wire.Reader)
}

var snapshotSections = []snapshotSection{
	{"world", (*Snapshot).appendWorld, (*Snapshot).readWorld},
	{"scenery", (*Snapshot).appendScenery, (*Snapshot).readScenery},
	{"characters", (*Snapshot).appendCharacters, (*Snapshot).readCharacters},
	{"events", (*Snapshot).appendEvents, (*Snapshot).readEvents},
	{"births", (*Snapshot).appendBirths, (*Snapshot).readBirths},
}

// MarshalBinary returns the snapshot in a versioned, checksummed form that has
// its definitions, its platforms' shapes and the names of its fields, so that
// later versions can read it. Of the level it has only the hash.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	if s.version == 0 {
		return nil, errEmptySnapshot
	}
	return s.appendBinary(nil), nil
}

func (s *Snapshot) appendBinary(dst []byte) []byte {
	return snapshotFormat.Seal(dst, func(dst []byte) []byte {
		for _, section := range snapshotSections {
			dst = wire.AppendSection(dst, section.tag, section.write(s, nil))
		}
		return dst
	})
}

// UnmarshalBinary replaces s, or after an error leaves it alone. A field that
// the data lacks takes its default. The abilities in it must be registered.
func (s *Snapshot) UnmarshalBinary(data []byte) error { return s.unmarshal(data, snapshotSections) }

func (s *Snapshot) unmarshal(data []byte, sections []snapshotSection) error {
	var read Snapshot
	r := snapshotFormat.Open(data)
	if r.Version == 1 {
		read.readVersion1(r)
	} else {
		read.readSections(r, sections)
	}
	r.Fail(read.checkIDs())
	if err := r.Finish(); err != nil {
		return err
	}
	if read.lineage == 0 {
		read.inventBirths(data)
	}
	*s = read
	return nil
}

func (s *Snapshot) readSections(r *wire.Reader, left []snapshotSection) {
	r.Sections(func(tag string, body *wire.Reader) bool {
		i := slices.IndexFunc(left, func(section snapshotSection) bool { return section.tag == tag })
		if i >= 0 {
			left[i].read(s, body)
			left = left[i+1:] // they come in order, so none can come twice
		}
		return i >= 0
	})
	if s.version == 0 {
		r.Fail(errEmptySnapshot)
	}
}

func (s *Snapshot) appendWorld(dst []byte) []byte {
	for _, n := range []uint64{uint64(s.version), s.levelHash, uint64(s.tick), uint64(s.lastID)} {
		dst = binary.AppendUvarint(dst, n)
	}
	return fields.AppendStruct(dst, s.settings)
}

func (s *Snapshot) readWorld(r *wire.Reader) {
	s.version, s.levelHash = max(int(uint16(r.Uvarint())), 1), r.Uvarint()
	s.tick, s.lastID, s.settings = Tick(r.Uvarint()), ID(r.Uvarint()), DefaultSettings()
	fields.ReadStruct(r, &s.settings)
}

func (s *Snapshot) appendEvents(dst []byte) []byte {
	dst = wire.AppendCount(dst, len(s.pending))
	for _, e := range s.pending {
		dst = fields.AppendStruct(dst, e)
	}
	return dst
}

func (s *Snapshot) readEvents(r *wire.Reader) {
	s.pending = wire.List(r, func() (e Event) {
		fields.ReadStruct(r, &e)
		return e
	})
}

// distinct returns the different keys among n items, and each item's index among those.
func distinct[K comparable](n int, key func(int) K) (firsts, indices []int) {
	seen := map[K]int{}
	for i := range n {
		index, ok := seen[key(i)]
		if !ok {
			index, firsts = len(firsts), append(firsts, i)
			seen[key(i)] = index
		}
		indices = append(indices, index)
	}
	return firsts, indices
}

// pick reads an index into a table.
func pick[T any](r *wire.Reader, table []T) (item T) {
	if i := r.Uvarint(); i < uint64(len(table)) {
		return table[i]
	}
	r.Fail(wire.ErrShort)
	return item
}

var errIDs = errors.New("the snapshot's IDs are out of order or used twice")

func (s *Snapshot) checkIDs() error {
	last := ID(0)
	for _, m := range s.members {
		if m.id <= last || m.id > s.lastID || s.scenery.find(m.id) != nil {
			return errIDs
		}
		last = m.id
	}
	return s.scenery.checkIDs(s.lastID)
}
