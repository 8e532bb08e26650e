package draco

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

var errShort = errors.New("the data is cut short")

// A reader keeps its first error, and gives zeros from then on.
type reader struct {
	data  []byte
	spend func(bytes int64) error
	err   error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.data, r.err = nil, err
	}
}

// check fails with a cause unless ok, and reports whether all is well.
func (r *reader) check(ok bool, cause string) bool {
	if !ok {
		r.fail(errors.New("the data is damaged: " + cause))
	}
	return r.err == nil
}

func (r *reader) unknown(what string, number int) {
	r.fail(fmt.Errorf("the data uses %s %d, which amble does not read", what, number))
}

// afford pays for count things of a size in bytes, and reports whether all is well.
func (r *reader) afford(count, size int) bool {
	if r.err != nil {
		return false
	}
	bytes := int64(count) * int64(size)
	if err := r.spend(bytes); err != nil {
		r.fail(err)
	}
	return r.check(bytes <= math.MaxInt32, "a count is too large") // so that ints of 32 bits will do
}

func (r *reader) take(n int) []byte {
	if n > len(r.data) {
		r.fail(errShort)
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) byte() int { return int(r.number(1)) }

// number reads a little-endian integer of up to eight bytes.
func (r *reader) number(size int) (n uint64) {
	for i, b := range r.take(size) {
		n |= uint64(b) << (8 * i)
	}
	return n
}

func (r *reader) float() float32 { return math.Float32frombits(uint32(r.number(4))) }

// count reads an integer of seven bits a byte.
func (r *reader) count() int {
	n, size := binary.Uvarint(r.data)
	if size == 0 {
		r.fail(errShort)
	}
	if !r.check(size > 0 && n <= math.MaxInt32, "a count is too large") {
		return 0
	}
	r.take(size)
	return int(n)
}

// bits reads a string of bits from the lowest of each byte up. Past its end they are zero.
type bits struct {
	data []byte
	at   int64
}

func (b *bits) read(n int) (value uint32) {
	var window [8]byte
	copy(window[:], b.data[min(b.at/8, int64(len(b.data))):])
	value = uint32(binary.LittleEndian.Uint64(window[:]) >> (b.at % 8) & (1<<n - 1))
	b.at += int64(n)
	return value
}

// bytesUsed counts the last one even if only some of it has been read.
func (b *bits) bytesUsed() int { return int(min((b.at+7)/8, math.MaxInt32)) }
