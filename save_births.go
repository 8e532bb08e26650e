package amble

import (
	"encoding/binary"

	"github.com/amble/amble/internal/format/wire"
)

// A restored world can have another character under a player's ID. So each has a birth, which its world
// counts and never takes back, and a world that is served has a lineage, which tells its births from another's.
// Neither is part of the state.

func (s *Snapshot) appendBirths(dst []byte) []byte {
	if s.lineage == 0 {
		return dst
	}
	dst = binary.LittleEndian.AppendUint32(dst, s.lineage)
	for _, m := range s.members {
		dst = binary.LittleEndian.AppendUint32(dst, m.birth)
	}
	return dst
}

func (s *Snapshot) readBirths(r *wire.Reader) {
	if len(r.Data) == 0 {
		return
	}
	s.lineage = uint32(r.Fixed(4))
	for i := range s.members {
		s.members[i].birth = uint32(r.Fixed(4))
	}
}

// inventBirths is for stored data that has none. The same data gives the same.
func (s *Snapshot) inventBirths(data []byte) {
	s.lineage = uint32(wire.Hash(0, data)) | 1
	for i := range s.members {
		s.members[i].birth = uint32(i)
	}
}

// adoptBirths is for characters that have just been restored from a lineage.
func (w *World) adoptBirths(lineage uint32) {
	for i := 0; lineage != w.lineage && i < len(w.members); i++ {
		w.members[i].birth += lineage
	}
}
