package amble

import (
	"encoding/binary"
	"unsafe"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

// Hash returns a hash of everything that can affect a later tick. It is the same
// on every platform, for any number of threads, within one [SimulationVersion].
func (w *World) Hash() uint64 {
	w.tidy()
	data := binary.LittleEndian.AppendUint32(w.buffer[:0], uint32(w.tick))
	data = binary.LittleEndian.AppendUint32(data, uint32(w.lastID))
	platforms := w.Platforms()
	for i := range platforms {
		data = platformLayout.Append(data, unsafe.Pointer(&platforms[i]))
	}
	if cached := &w.hashedScenery; cached.hash == 0 || cached.changes != w.scenery.changes {
		cached.changes, cached.hash = w.scenery.changes, wire.Hash(0, w.scenery.describeAll(w.settings))
	}
	hash := wire.Hash(w.levelHash^w.hashedScenery.hash, data)
	for i := range w.states {
		data = w.appendCharacter(data[:0], i)
		hash = wire.Hash(hash, data)
	}
	w.buffer = data
	return hash
}

func (s *sceneryState) describeAll(settings Settings) []byte {
	data := s.appendVolumes(fields.AppendStruct(nil, settings))
	for _, p := range s.ofKind(platformKind) {
		def := p.thing.(*platform).PlatformDef
		data = appendShapeHash(fields.AppendStruct(data, def), def.Shape)
	}
	return data
}
