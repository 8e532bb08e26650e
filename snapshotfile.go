package amble

import (
	"encoding/binary"
	"errors"
	"slices"
	"unsafe"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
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
		dst = s.appendCharacters(s.appendPlatforms(s.appendVolumes(fields.AppendStruct(dst, s.settings))))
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
	read.readVolumes(r)
	read.readPlatforms(r)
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

func (k *contents) appendVolumes(dst []byte) []byte {
	dst = wire.AppendCount(dst, len(k.triggers))
	for _, t := range k.triggers {
		dst = fields.AppendStruct(binary.AppendUvarint(dst, uint64(t.id)), t.Trigger)
	}
	dst = wire.AppendCount(dst, len(k.fields))
	for _, f := range k.fields {
		dst = fields.AppendStruct(binary.AppendUvarint(dst, uint64(f.id)), f.GravityField)
	}
	return dst
}

func (k *contents) readVolumes(r *wire.Reader) {
	k.triggers = readNumbered(r, newTrigger)
	k.fields = readNumbered(r, newGravityField)
}

func readNumbered[Def, T any](r *wire.Reader, build func(ID, Def) (T, error)) []T {
	return wire.List(r, func() T {
		item, err := build(ID(r.Uvarint()), readSettings[Def](r))
		r.Fail(err)
		return item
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

func (k *contents) appendPlatforms(dst []byte) []byte {
	firsts, shapes := distinct(len(k.platforms), func(i int) *level.Level { return k.platformDefs[i].Shape })
	dst = wire.AppendCount(dst, len(firsts))
	for _, i := range firsts {
		dst = appendShape(dst, k.platformDefs[i].Shape)
	}
	dst = wire.AppendCount(platformLayout.AppendNames(dst), len(k.platforms))
	for i, def := range k.platformDefs {
		dst = fields.AppendStruct(wire.AppendCount(dst, shapes[i]), def)
		dst = platformLayout.Append(dst, unsafe.Pointer(&k.platforms[i]))
	}
	return dst
}

func (k *contents) readPlatforms(r *wire.Reader) {
	shapes := wire.List(r, func() *level.Level { return readShape(r) })
	layout := platformLayout.ReadNames(r)
	k.platforms = wire.List(r, func() (p Platform) {
		def := DefaultPlatform(pick(r, shapes))
		fields.ReadStruct(r, &def)
		layout.Read(r, unsafe.Pointer(&p))
		r.Fail(errors.Join(def.check(), p.check()))
		k.platformDefs = append(k.platformDefs, &def)
		return p
	})
}

func (p *Platform) check() error {
	poses := []geom.Pose{p.Pose, p.Previous}
	if p.Driven {
		poses = append(poses, p.goal)
	}
	for _, pose := range poses {
		if err := checkPose(geom.Pose{Rotation: pose.Rotation}); err != nil {
			return err
		}
	}
	return platformLayout.CheckFloats(unsafe.Pointer(p), maxMagnitude)
}

func appendShape(dst []byte, shape *level.Level) []byte {
	encoded, _ := shape.AppendBinary(nil)
	return wire.AppendBytes(dst, encoded)
}

func readShape(r *wire.Reader) *level.Level {
	shape, err := level.Decode(r.Bytes())
	r.Fail(err)
	return shape
}

func readPlatformDef(r *wire.Reader) PlatformDef {
	def := DefaultPlatform(nil)
	fields.ReadStruct(r, &def)
	def.Shape = readShape(r)
	return def
}

func (k *contents) appendCharacters(dst []byte) []byte {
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

func (k *contents) readCharacters(r *wire.Reader) {
	defs := wire.List(r, func() storedDefinition { return readDefinition(r) })
	layout := stateLayout.ReadNames(r)
	k.states = wire.List(r, func() (state State) {
		stored := pick(r, defs)
		if r.Err != nil {
			return state
		}
		m := member{def: stored.def, word: int32(len(k.memory))}
		k.memory = append(k.memory, make([]uint64, m.def.words)...)
		readState(r, layout, stored.regions, m.def, &state, m.memoryIn(k.memory))
		m.id = state.ID
		k.members, k.social = append(k.members, m), k.social+m.def.censusNeed()
		return state
	})
}

func (k *contents) checkIDs() error {
	var ids []ID
	for _, m := range k.members {
		ids = append(ids, m.id)
	}
	ordered := slices.IsSorted(ids)
	for _, p := range k.platforms {
		ids = append(ids, p.ID)
	}
	for _, t := range k.triggers {
		ids = append(ids, t.id)
	}
	for _, f := range k.fields {
		ids = append(ids, f.id)
	}
	slices.Sort(ids)
	if n := len(ids); !ordered || n > 0 && (ids[0] == 0 || ids[n-1] > k.lastID || len(slices.Compact(ids)) < n) {
		return errors.New("the snapshot's IDs are out of order or used twice")
	}
	return nil
}
