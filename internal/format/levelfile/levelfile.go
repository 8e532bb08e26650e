// Package levelfile reads and writes the envelope of a stored level: named sections
// under a checksum. docs/levels.md describes it.
//
//amble:simulation
package levelfile

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strconv"

	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/pace"
)

const (
	magic        = "AMBLELVL"
	version      = 2
	headerSize   = len(magic) + 4
	lengthSize   = 8
	checksumSize = 4
)

// The names of the sections.
const (
	Mesh        = "mesh"
	Heightfield = "heightfield"
	Mark        = "mark"
)

// ErrDamaged is the error of a section whose content does not fit its length.
var ErrDamaged = errors.New("level: the data is damaged: its counts do not match its length")

var le = binary.LittleEndian

// Is reports whether data starts as a stored level does.
func Is(data []byte) bool { return len(data) >= len(magic) && string(data[:len(magic)]) == magic }

// A Writer appends a stored level to some bytes.
type Writer struct {
	data  []byte
	start int
}

// Begin starts a level at the end of dst.
func Begin(dst []byte) *Writer {
	return &Writer{le.AppendUint32(append(dst, magic...), version), len(dst)}
}

// Resume takes over what [Writer.End] returned for a level on its own, to add more sections.
func Resume(stored []byte) *Writer { return &Writer{data: stored[:len(stored)-checksumSize]} }

// Add appends a section, whose body write appends.
func (w *Writer) Add(name string, write func([]byte) []byte) {
	w.data = le.AppendUint64(wire.AppendBytes(w.data, name), 0)
	body := len(w.data)
	w.data = write(w.data)
	le.PutUint64(w.data[body-lengthSize:], uint64(len(w.data)-body))
}

// End returns the bytes with the level complete.
func (w *Writer) End() []byte { return le.AppendUint32(w.data, crc32.ChecksumIEEE(w.data[w.start:])) }

// Read calls read for each section in turn, which must take all of its body.
func Read(data []byte, p *pace.Pace, read func(name string, body *wire.Reader)) error {
	if !Is(data) {
		return errors.New("level: the data is not an amble level")
	}
	if len(data) < headerSize+checksumSize {
		return errors.New("level: the data is cut short")
	}
	stored, end := le.Uint32(data[len(magic):]), len(data)-checksumSize
	if stored < 1 || stored > version {
		return errors.New("level: the data has format version " + strconv.FormatUint(uint64(stored), 10) +
			", and this release reads up to version " + strconv.Itoa(version))
	}
	if checksum(data[:end], p) != le.Uint32(data[end:]) {
		return errors.New("level: the data is damaged or cut short: its checksum is wrong")
	}
	r := wire.Reader{Data: data[headerSize:end]}
	for first := true; first || len(r.Data) > 0; first = false {
		name, length := Mesh, uint64(len(r.Data)) // which is all of version 1
		if stored > 1 {
			name, length = r.Text(), r.Fixed(lengthSize)
		}
		if r.Err != nil || length > uint64(len(r.Data)) || first != (name == Mesh) {
			return ErrDamaged
		}
		body := wire.Reader{Data: r.Take(int(length))}
		if read(name, &body); errors.Is(body.Err, wire.ErrShort) || body.Err == nil && len(body.Data) > 0 {
			return ErrDamaged
		}
		if body.Err != nil {
			return body.Err
		}
	}
	return nil
}

func checksum(data []byte, p *pace.Pace) (sum uint32) {
	for len(data) > 0 {
		part := data[:min(len(data), 64<<10)]
		sum, data = crc32.Update(sum, crc32.IEEETable, part), data[len(part):]
		p.Spend(len(part) / 16)
	}
	return sum
}
