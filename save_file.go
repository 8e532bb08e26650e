package amble

import (
	"encoding/binary"
	"errors"
	"slices"
	"unsafe"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

var snapshotFormat = wire.Format{Name: "snapshot", Magic: "AMBS", Version: 1}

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
		for _, n := range []uint64{uint64(s.version), s.levelHash, uint64(s.tick), uint64(s.lastID)} {
			dst = binary.AppendUvarint(dst, n)
		}
		dst = s.appendCharacters(s.appendPlatforms(s.scenery.appendVolumes(fields.AppendStruct(dst, s.settings))))
		dst = wire.AppendCount(dst, len(s.pending))
		for _, e := range s.pending {
			dst = fields.AppendStruct(dst, e)
		}
		return dst
	})
}

// UnmarshalBinary replaces s, or after an error leaves it alone. A field that
// the data lacks takes its default. The abilities in it must be registered.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	r := snapshotFormat.Open(data)
	read := Snapshot{version: max(int(uint16(r.Uvarint())), 1)}
	read.levelHash, read.tick, read.lastID = r.Uvarint(), Tick(r.Uvarint()), ID(r.Uvarint())
	read.settings = DefaultSettings()
	fields.ReadStruct(r, &read.settings)
	read.scenery.readVersion1(r)
	read.readCharacters(r)
	read.pending = wire.List(r, func() Event { return readSettings[Event](r) })
	r.Fail(read.checkIDs())
	if err := r.Finish(); err != nil {
		return err
	}
	*s = read
	return nil
}

func readSettings[T any](r *wire.Reader) (settings T) {
	fields.ReadStruct(r, &settings)
	return settings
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

func (k *roster) appendCharacters(dst []byte) []byte {
	firsts, defs := distinct(len(k.members), func(i int) uint64 { return k.members[i].def.fingerprint })
	dst = wire.AppendCount(dst, len(firsts))
	for _, i := range firsts {
		d := k.members[i].def
		dst = wire.AppendCount(wire.AppendBytes(dst, d.encoded), len(d.regions))
		for _, r := range d.regions {
			dst = r.layout.AppendNames(wire.AppendBytes(dst, r.name))
		}
	}
	dst = wire.AppendCount(stateLayout.AppendNames(dst), len(k.members))
	for i := range k.members {
		dst = k.appendState(wire.AppendCount(dst, defs[i]), i)
	}
	return dst
}

// storedDefinition is a definition with the layouts that its memory had when it was stored.
type storedDefinition struct {
	def     *definition
	regions []region
}

func readDefinition(r *wire.Reader) storedDefinition {
	d, err := compile(r.Bytes())
	if r.Fail(err); r.Err != nil {
		return storedDefinition{}
	}
	return storedDefinition{d, wire.List(r, func() (stored region) {
		name := r.Text()
		if i := slices.IndexFunc(d.regions, func(now region) bool { return now.name == name }); i >= 0 {
			stored = d.regions[i]
		}
		stored.layout = stored.layout.ReadNames(r)
		return stored
	})}
}

func (k *roster) readCharacters(r *wire.Reader) {
	defs := wire.List(r, func() storedDefinition { return readDefinition(r) })
	layout := stateLayout.ReadNames(r)
	k.states = wire.List(r, func() (state State) {
		stored := pick(r, defs)
		if r.Err != nil {
			return state
		}
		i := len(k.members)
		k.members = append(k.members, member{})
		k.define(i, stored.def)
		readState(r, layout, stored.regions, stored.def, &state, k.members[i].memoryIn(k.memory))
		k.members[i].id = state.ID
		return state
	})
}

var errIDs = errors.New("the snapshot's IDs are out of order or used twice")

func (s *Snapshot) checkIDs() (err error) {
	last := ID(0)
	for _, m := range s.members {
		if m.id <= last || m.id > s.lastID || s.scenery.find(m.id) != nil {
			return errIDs
		}
		last = m.id
	}
	s.scenery.props.Each(func(p *prop) {
		if p.id == 0 || p.id > s.lastID {
			err = errIDs
		}
	})
	return err
}

// keep prepares a thing that has just been read, and stores it.
func (s *sceneryState) keep(r *wire.Reader, id ID, kind sceneryKind, t thing) {
	if r.Err == nil {
		r.Fail(t.prepare())
	}
	if r.Err == nil && s.store(id, newProp(id, kind, t)) != nil {
		r.Fail(errIDs)
	}
}

func (s *sceneryState) ofKind(kind sceneryKind) (props []*prop) {
	s.props.Each(func(p *prop) {
		if p.kind == kind {
			props = append(props, p)
		}
	})
	return props
}

func (s *sceneryState) appendVolumes(dst []byte) []byte {
	for _, kind := range [...]sceneryKind{triggerKind, gravityFieldKind} {
		props := s.ofKind(kind)
		dst = wire.AppendCount(dst, len(props))
		for _, p := range props {
			dst = fields.AppendStruct(binary.AppendUvarint(dst, uint64(p.id)), p.thing)
		}
	}
	return dst
}

func (s *Snapshot) appendPlatforms(dst []byte) []byte {
	var posed scenery
	posed.init(new(space.Space), s.settings.Rate)
	posed.restore(&s.scenery, s.tick)
	platforms := posed.listPlatforms()
	defOf := func(i int) PlatformDef { return s.scenery.find(platforms[i].ID).thing.(*platform).PlatformDef }
	firsts, shapes := distinct(len(platforms), func(i int) *level.Level { return defOf(i).Shape })
	dst = wire.AppendCount(dst, len(firsts))
	for _, i := range firsts {
		dst = appendShape(dst, defOf(i).Shape)
	}
	dst = wire.AppendCount(platformLayout.AppendNames(dst), len(platforms))
	for i := range platforms {
		dst = fields.AppendStruct(wire.AppendCount(dst, shapes[i]), defOf(i))
		dst = platformLayout.Append(dst, unsafe.Pointer(&platforms[i]))
	}
	return dst
}
