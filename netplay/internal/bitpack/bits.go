// Package bitpack packs numbers into fewer bits than bytes allow.
package bitpack

import (
	"encoding/binary"
	"math/bits"
)

// Writer appends bits to Data, filling each byte from its lowest bit.
type Writer struct {
	Data    []byte
	waiting uint64
	count   uint // of the bits waiting; below 32 between calls
}

// Bits writes a value that fits in n bits, for n up to 64.
func (w *Writer) Bits(value uint64, n uint) {
	if n > 32 {
		w.Bits(uint64(uint32(value)), 32)
		value, n = value>>32, n-32
	}
	w.waiting |= value << w.count
	if w.count += n; w.count >= 32 {
		w.Data = binary.LittleEndian.AppendUint32(w.Data, uint32(w.waiting))
		w.waiting, w.count = w.waiting>>32, w.count-32
	}
}

// Flag writes one bit, and returns it.
func (w *Writer) Flag(set bool) bool {
	var bit uint64
	if set {
		bit = 1
	}
	w.Bits(bit, 1)
	return set
}

// Golomb writes a value below 2^32 in typical+1 bits if it fits in typical, and in two more for each doubling.
func (w *Writer) Golomb(value uint64, typical uint) {
	value += 1 << typical
	width := uint(bits.Len64(value)) - 1
	w.Bits(1<<(width-typical), width-typical+1)
	w.Bits(value&^(1<<width), width)
}

// Finish fills the last byte with zeros and returns Data.
func (w *Writer) Finish() []byte {
	for ; w.count > 0; w.count -= min(w.count, 8) {
		w.Data, w.waiting = append(w.Data, byte(w.waiting)), w.waiting>>8
	}
	return w.Data
}

// Reader reads what a [Writer] wrote. Past the end it reads zeros, and Finish says so.
type Reader struct {
	Data []byte
	at   uint // in bits
}

// peekable is how many bits one load gives, wherever in a byte it starts.
const peekable = 56

func (r *Reader) peek() uint64 {
	rest := r.Data[min(int(r.at/8), len(r.Data)):]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	return binary.LittleEndian.Uint64(rest) >> (r.at % 8)
}

// Bits reads n bits, for n up to 64.
func (r *Reader) Bits(n uint) uint64 {
	if n > peekable {
		low := r.Bits(32)
		return low | r.Bits(n-32)<<32
	}
	value := r.peek() & (1<<n - 1)
	r.at += n
	return value
}

// Flag reads one bit.
func (r *Reader) Flag() bool { return r.Bits(1) != 0 }

// Golomb reads what [Writer.Golomb] wrote.
func (r *Reader) Golomb(typical uint) uint64 {
	const mostDoublings = 33
	doublings := uint(bits.TrailingZeros64(r.peek() | 1<<mostDoublings))
	r.at += doublings + 1
	width := doublings + typical
	return (r.Bits(width) | 1<<width) - 1<<typical
}

// Finish returns the bytes after the last that was read from, and whether the data was long enough.
func (r *Reader) Finish() (rest []byte, ok bool) {
	used := int((r.at + 7) / 8)
	return r.Data[min(used, len(r.Data)):], used <= len(r.Data)
}

// Zigzag maps small numbers of either sign to small unsigned ones.
func Zigzag(x int64) uint64 { return uint64(x<<1) ^ uint64(x>>63) }

// Unzigzag undoes [Zigzag].
func Unzigzag(u uint64) int64 { return int64(u>>1) ^ -int64(u&1) }
