package replay_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
)

// The layout, as docs/recordings.md has it.
const (
	preambleSize  = 9
	chunkHeadSize = 9
	frameHashAt   = 4
	journalAt     = 16
)

var le = binary.LittleEndian

// forge passes each chunk's body through edit, and makes the checksums right.
func forge(file []byte, edit func(kind byte, body []byte) []byte) []byte {
	n := min(preambleSize, len(file))
	forged, rest := slices.Clone(file[:n]), file[n:]
	for len(rest) >= chunkHeadSize {
		kind, size := rest[0], min(uint64(le.Uint32(rest[1:])), uint64(len(rest)-chunkHeadSize))
		body := edit(kind, slices.Clone(rest[chunkHeadSize:][:size]))
		rest = rest[min(chunkHeadSize+int(size)+4, len(rest)):]

		offset := len(forged)
		forged = le.AppendUint32(append(forged, kind), uint32(len(body)))
		forged = le.AppendUint32(forged, crc32.Update(uint32(offset), crc32.IEEETable, forged[offset:]))
		forged = le.AppendUint32(append(forged, body...), crc32.Update(uint32(offset), crc32.IEEETable, body))
	}
	return forged
}

// resealed gives a snapshot or a journal that has been changed its right checksum.
func resealed(snapshot []byte) []byte {
	if end := len(snapshot) - 8; end > 0 {
		le.PutUint64(snapshot[end:], wire.Hash(0, snapshot[:end]))
	}
	return snapshot
}

// fromOtherVersion makes a recording say that the next version made it, whose hashes would all be different.
func fromOtherVersion(file []byte) []byte {
	return forge(file, func(kind byte, body []byte) []byte {
		switch kind {
		case 'S':
			body[bytes.Index(body, []byte("world"))+len("world")+1] = amble.SimulationVersion + 1
			return resealed(body)
		case 'F':
			body[frameHashAt]++
		}
		return body
	})
}

func withUnknownCommand(file []byte, tick uint32) []byte {
	return forge(file, func(kind byte, body []byte) []byte {
		if kind == 'F' && le.Uint32(body) == tick {
			copy(body[bytes.Index(body, []byte("step")):], "warp")
			resealed(body[journalAt:])
		}
		return body
	})
}

// FuzzPlay mends the checksums, or nearly every change would be caught by one.
func FuzzPlay(f *testing.F) {
	g := recordGame()
	f.Add(g.file[:g.sizes[3]])
	f.Add(g.file[:g.sizes[snapshotEvery+1]])
	f.Add(fromOtherVersion(g.file[:g.sizes[snapshotEvery+1]]))
	f.Fuzz(func(t *testing.T, file []byte) {
		mended := forge(file, func(kind byte, body []byte) []byte {
			if kind == 'S' {
				return resealed(body)
			}
			return body
		})
		for _, file := range [][]byte{file, mended} {
			p, err := open(file)
			if err != nil {
				continue
			}
			_ = playOut(p)
			_, last := p.Ticks()
			if err := p.Seek(last); err == nil && p.World().Tick() < last {
				t.Errorf("a seek to tick %d stopped at %d", last, p.World().Tick())
			}
		}
	})
}
