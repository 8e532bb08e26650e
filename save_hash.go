package amble

import (
	"encoding/binary"

	"github.com/amble/amble/internal/format/wire"
)

// Hash returns a hash of everything that can affect a later tick. It is the same
// on every platform, for any number of threads, within one [SimulationVersion].
func (w *World) Hash() uint64 {
	w.tidy()
	data := binary.LittleEndian.AppendUint32(w.buffer[:0], uint32(w.tick))
	data = binary.LittleEndian.AppendUint32(data, uint32(w.lastID))
	data = w.scenery.appendDriven(data)
	hash := wire.Hash(w.setupHash+w.scenery.hash, data)
	for i := range w.states {
		data = w.appendCharacter(data[:0], i)
		hash = wire.Hash(hash, data)
	}
	w.buffer = data
	return hash
}
