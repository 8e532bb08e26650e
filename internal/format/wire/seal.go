package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strconv"
)

// Hash mixes data into a running hash. It finds accidents, not forgeries.
func Hash(hash uint64, data []byte) uint64 {
	hash = mix(hash + uint64(len(data)) + 1)
	for ; len(data) >= 8; data = data[8:] {
		hash = mix(hash ^ binary.LittleEndian.Uint64(data))
	}
	var tail [8]byte
	copy(tail[:], data)
	return mix(mix(hash ^ binary.LittleEndian.Uint64(tail[:])))
}

// mix is one to one, so a change to a single word always changes the hash.
func mix(x uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * golden
	return (x ^ x>>29) * golden
}

// Format is a kind of stored data: a magic word, a version, a body and a checksum.
type Format struct {
	Name    string // as errors call it
	Magic   string
	Version byte // the newest, which Seal writes
}

const checksumSize = 8

// Seal appends the body that write appends, in its envelope.
func (f Format) Seal(dst []byte, write func([]byte) []byte) []byte {
	start := len(dst)
	dst = write(append(append(dst, f.Magic...), f.Version))
	return binary.LittleEndian.AppendUint64(dst, Hash(0, dst[start:]))
}

// Open checks the envelope and returns a reader of the body, which has failed if the check did.
func (f Format) Open(data []byte) *Reader {
	body, version, err := f.body(data) // apart, so that Open inlines and its reader stays on the stack
	return &Reader{body, err, version}
}

func (f Format) body(data []byte) (_ []byte, version byte, _ error) {
	header, end := len(f.Magic)+1, len(data)-checksumSize
	var problem string
	switch {
	case !bytes.HasPrefix(data, []byte(f.Magic)):
		problem = "not an amble " + f.Name
	case end < header:
		problem = "the " + f.Name + " is cut short"
	case data[header-1] == 0 || data[header-1] > f.Version:
		problem = "the " + f.Name + " has format version " + strconv.Itoa(int(data[header-1])) +
			", and this amble reads up to " + strconv.Itoa(int(f.Version))
	case Hash(0, data[:end]) != binary.LittleEndian.Uint64(data[end:]):
		problem = "the " + f.Name + " is cut short or damaged: its checksum is wrong"
	default:
		return data[header:end], data[header-1], nil
	}
	return nil, 0, errors.New(problem)
}
