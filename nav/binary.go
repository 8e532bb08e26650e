package nav

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav/internal/bake"
)

// A stored mesh is the magic, the format's version, a header with all that it takes to build
// the mesh again, the tiles, and a CRC-32. Numbers are little-endian, and a list starts with its length.
const (
	magic         = "AMBLENAV"
	formatVersion = 1

	// method rises with any change to what the tiles hold, or to how they are found or stored.
	method = 1
)

type header struct {
	Level              uint64 // its hash
	Simulation, Method uint32
	Definition         uint64 // its fingerprint
	Origin             geom.Vec3
	Cell, MaxDrop      float64
	Bounds             geom.Box
}

type storedLink struct {
	From, To             geom.Vec2
	FromHeight, ToHeight float64
	Cost, RunUp          float64
	Move                 Move
	Run                  bool
}

// storedTile is a tile, and a hash of all that it was made from.
type storedTile struct {
	source uint64
	baked  *bake.Tile
	links  []storedLink
}

func put(data []byte, values ...any) []byte {
	for _, value := range values {
		data, _ = binary.Append(data, binary.LittleEndian, value) // all are of a fixed size
	}
	return data
}

func putList[T any](data []byte, list []T) []byte { return put(data, uint32(len(list)), list) }

// AppendBinary appends the mesh's binary form to data, for [Decode]. The error is always nil.
func (m *Mesh) AppendBinary(data []byte) ([]byte, error) {
	start, o := len(data), &m.options
	data = append(append(data, magic...), formatVersion)
	data = put(data, header{m.pieces[0].hash, amble.SimulationVersion, method, m.fingerprint, m.origin, o.Cell, o.MaxDrop, o.Bounds}, uint32(len(o.Costs)))
	for _, name := range slices.Sorted(maps.Keys(o.Costs)) {
		data = put(putList(data, []byte(name)), o.Costs[name])
	}
	data = put(data, uint32(len(m.tiles)))
	for _, t := range m.allTiles() {
		data = put(data, t.x, t.z, m.sourceOf(t), uint32(len(t.baked.Polygons)))
		for _, p := range t.baked.Polygons {
			data = putList(put(data, p.Area), p.Corners)
		}
		for _, gates := range t.baked.Gates {
			data = putList(data, gates)
		}
		data = put(putList(putList(data, t.baked.Patches), t.baked.Brinks), uint32(len(t.links)))
		for _, l := range t.links {
			data = put(data, storedLink{l.from.at, l.to.at, l.from.height, l.to.height, l.cost, l.runUp, l.move, l.run})
		}
	}
	return put(data, crc32.ChecksumIEEE(data[start:])), nil
}

func (m *Mesh) sourceOf(t *tile) uint64 {
	data := put(nil, m.settings.Rate, m.settings.Gravity)
	for _, g := range m.ground {
		data = put(append(data, g.Name...), g.cost, g.Traction, g.Speed, g.Velocity, g.MaxSlope, g.OneWay)
	}
	for _, f := range m.fields {
		data = put(data, f.Volume, f.Strength, f.Direction, f.Priority)
	}
	for _, s := range t.shares {
		data = put(data, s.piece.hash, s.piece.pose)
	}
	return hashOf(data)
}

var errDamaged = errors.New("the stored mesh is damaged or cut short")

// Decode returns the mesh that [Mesh.AppendBinary] stored, for a world with the same level. It makes again
// the tiles whose scenery differs, and all of them if they were proved for another definition or simulation version.
func Decode(data []byte, w *amble.World, def amble.CharacterDef) (*Mesh, error) {
	r, err := open(data)
	if err != nil {
		return nil, err
	}
	h := get[header](r)
	options := Options{Cell: h.Cell, MaxDrop: h.MaxDrop, Bounds: h.Bounds, Costs: map[string]float64{}}
	for range r.count(1) {
		name := string(getList[byte](r))
		options.Costs[name] = get[float64](r)
	}
	switch {
	case r.damaged || !h.Origin.IsFinite():
		return nil, errDamaged
	case h.Level != w.Level().Hash():
		return nil, errors.New("the stored mesh is of another level")
	}
	m, err := newMesh(w, def, options)
	if err != nil {
		return nil, err
	}
	if h.Simulation != amble.SimulationVersion || h.Method != method || h.Definition != m.fingerprint {
		return Build(w, def, options)
	}
	m.origin = h.Origin
	if _, err := m.takeScenery(w); err != nil {
		return nil, err
	}
	return m.takeTiles(r)
}

func (m *Mesh) takeTiles(r *reader) (*Mesh, error) {
	count := r.count(1)
	for range count {
		key, stored := tileKey{get[int32](r), get[int32](r)}, r.tile()
		if r.damaged || count > MaxTiles || !stored.baked.IsSound() {
			return nil, errDamaged
		}
		if t := m.tileAt(key); stored.source == m.sourceOf(t) && !m.takeTile(t, stored) {
			return nil, errDamaged
		}
	}
	if len(r.data) > 0 {
		return nil, errDamaged
	}
	all := m.allTiles()
	m.remake(slices.DeleteFunc(slices.Clone(all), func(t *tile) bool { return t.baked != nil }))
	m.wireAll(all)
	return m, nil
}

func (m *Mesh) takeTile(t *tile, stored storedTile) bool {
	if t.baked != nil || slices.ContainsFunc(stored.baked.Polygons, func(p bake.Polygon) bool { return int(p.Area) >= len(m.ground) }) {
		return false
	}
	m.fill(t, stored.baked)
	for _, l := range stored.links {
		if !(l.Cost >= 0 && l.RunUp >= 0) || l.Move == Walk || l.Move >= Swim || l.Move == Climb && m.ability.climb == nil {
			return false
		}
		t.links = append(t.links, &link{spot{l.From, l.FromHeight}, spot{l.To, l.ToHeight}, l.Move, l.Run, l.RunUp, l.Cost, t})
	}
	return true
}

// reader gives zeros once it has met damage.
type reader struct {
	data    []byte
	damaged bool
}

func open(data []byte) (*reader, error) {
	end := len(data) - crc32.Size
	switch {
	case len(data) <= len(magic) || string(data[:len(magic)]) != magic:
		return nil, errors.New("the data is not a stored mesh")
	case data[len(magic)] != formatVersion:
		return nil, errors.New("the stored mesh has format version " + strconv.Itoa(int(data[len(magic)])) + "; a later amble may have written it")
	case end <= len(magic) || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, errDamaged
	}
	return &reader{data: data[len(magic)+1 : end]}, nil
}

func (r *reader) read(into any) {
	n, err := binary.Decode(r.data, binary.LittleEndian, into)
	if r.data = r.data[n:]; err != nil {
		r.data, r.damaged = nil, true
	}
}

func get[T any](r *reader) (value T) {
	r.read(&value)
	return value
}

// count reads the length of a list whose items have at least a size.
func (r *reader) count(size int) int {
	n := get[uint32](r)
	if uint64(n)*uint64(size) > uint64(len(r.data)) {
		r.data, r.damaged = nil, true
		return 0
	}
	return int(n)
}

func getList[T any](r *reader) []T {
	list := make([]T, r.count(binary.Size(new(T))))
	r.read(list)
	return list
}

func (r *reader) tile() storedTile {
	t := storedTile{source: get[uint64](r), baked: &bake.Tile{}}
	for range r.count(1 + 4) {
		area := get[uint8](r)
		t.baked.Polygons = append(t.baked.Polygons, bake.Polygon{Area: area, Corners: getList[bake.Corner](r)})
	}
	for side := range t.baked.Gates {
		t.baked.Gates[side] = getList[bake.Gate](r)
	}
	t.baked.Patches, t.baked.Brinks, t.links = getList[bake.Patch](r), getList[bake.Brink](r), getList[storedLink](r)
	return t
}
