// Package replay records what is done to a world, and plays it back.
//
// A recording holds the level, every command and input, a hash for each tick
// and a snapshot every few seconds. It is written as a stream, so one that a
// crash cut short plays up to the cut. docs/recordings.md has the format.
//
//   - Record: [NewRecorder], then [Recorder.Record] after each step.
//   - Play, verify and seek: [Open], [Player.Step], [Player.Divergences], [Player.Seek].
package replay

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
)

const (
	magic         = "AMBLEREC"
	formatVersion = 1
	preambleSize  = len(magic) + 1

	// A chunk is its kind, its body's length and a checksum of those two, then the body and a checksum of that.
	checksumSize = 4
	headSize     = 1 + 4 + checksumSize
	maxBody      = math.MaxInt32 - headSize - checksumSize
)

// kind says what a chunk holds. A player skips the kinds that it does not know.
type kind byte

const (
	kindLevel    kind = 'L'
	kindSnapshot kind = 'S'
	kindFrame    kind = 'F'
	kindLabel    kind = 'N'
	kindEnd      kind = 'E'
)

// The two ways in which a recording can end early. Test for them with [errors.Is].
var (
	ErrCutShort = errors.New("the recording is cut short")
	ErrDamaged  = errors.New("the recording is damaged")
)

var le = binary.LittleEndian

// checksum starts from the chunk's place in the stream, so one that is moved, repeated or follows a gap fails too.
func checksum(offset int64, data []byte) uint32 {
	return crc32.Update(uint32(offset), crc32.IEEETable, data)
}

func appendChunk(dst []byte, offset int64, k kind, body []byte) []byte {
	start := len(dst)
	dst = le.AppendUint32(append(dst, byte(k)), uint32(len(body)))
	dst = le.AppendUint32(dst, checksum(offset, dst[start:]))
	return le.AppendUint32(append(dst, body...), checksum(offset, body))
}

// chunks reads a recording's chunks, from any one on.
type chunks struct {
	source       io.ReaderAt
	size, offset int64
	in           bufio.Reader
	buffer       []byte
}

func (c *chunks) seek(offset int64) {
	c.offset = offset
	c.in.Reset(io.NewSectionReader(c.source, offset, c.size-offset))
}

func (c *chunks) readPreamble() error {
	c.seek(0)
	got, err := c.take(min(int64(preambleSize), c.size))
	switch n := min(len(got), len(magic)); {
	case err != nil:
		return err
	case n == 0 || string(got[:n]) != magic[:n]:
		return errors.New("not an amble recording")
	case len(got) < preambleSize:
		return ErrCutShort
	case got[n] != formatVersion:
		return errors.New("the recording has format version " + decimal(got[n]) + ", and this amble reads version " + decimal(formatVersion))
	}
	return nil
}

// next returns a chunk whose body is good until the next call. After an error it stays where it was.
func (c *chunks) next() (k kind, body []byte, err error) {
	start := c.offset
	head, err := c.takeChecked(start, headSize-checksumSize)
	if err == nil {
		k = kind(head[0])
		body, err = c.takeChecked(start, int64(le.Uint32(head[1:])))
	}
	if err != nil {
		c.seek(start)
		return 0, nil, explained{"", err, " at byte " + decimal(start)}
	}
	return k, body, nil
}

func (c *chunks) takeChecked(chunkOffset, n int64) ([]byte, error) {
	if n > maxBody {
		return nil, ErrDamaged
	}
	data, err := c.take(n + checksumSize)
	if err != nil {
		return nil, err
	}
	if checksum(chunkOffset, data[:n]) != le.Uint32(data[n:]) {
		return nil, ErrDamaged
	}
	return data[:n], nil
}

func (c *chunks) take(n int64) ([]byte, error) {
	if n > c.size-c.offset {
		return nil, ErrCutShort
	}
	if int64(cap(c.buffer)) < n {
		c.buffer = make([]byte, n)
	}
	c.offset += n
	_, err := io.ReadFull(&c.in, c.buffer[:n])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = ErrCutShort
	}
	return c.buffer[:n], err
}

// frame is one tick: what was done to the world, and how to tell that it came out the same.
type frame struct {
	tick    amble.Tick
	hash    uint64
	places  uint32
	journal []byte
}

// appendFrameHead appends all of a frame but its journal, which takes the rest of the chunk.
func appendFrameHead(dst []byte, f frame) []byte {
	return le.AppendUint32(le.AppendUint64(le.AppendUint32(dst, uint32(f.tick)), f.hash), f.places)
}

func readFrame(body []byte) (frame, error) {
	r := wire.Reader{Data: body}
	f := frame{tick: amble.Tick(r.Fixed(4)), hash: r.Fixed(8), places: uint32(r.Fixed(4))}
	f.journal = r.Data
	if r.Err != nil {
		return f, ErrDamaged
	}
	return f, nil
}

// hashPlaces covers where the characters are, and nothing else. Unlike a world's
// hash it means the same to every version of the simulation, so it must never change.
func hashPlaces(w *amble.World, scratch *[]byte) uint32 {
	data, states := (*scratch)[:0], w.States()
	for i := range states {
		s := &states[i]
		data = le.AppendUint32(data, uint32(s.ID))
		data = wire.AppendFloat(wire.AppendFloat(wire.AppendFloat(data, s.Position.X), s.Position.Y), s.Position.Z)
	}
	*scratch = data
	return crc32.ChecksumIEEE(data)
}
