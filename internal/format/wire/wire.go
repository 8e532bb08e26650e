// Package wire reads and writes the little-endian pieces that amble's binary forms are made of.
//
//amble:simulation
package wire

import (
	"encoding/binary"
	"errors"
	"math"
)

// ErrShort is the error of a [Reader] whose data ends early or holds an impossible length.
var ErrShort = errors.New("data is cut short or damaged")

// AppendFloat appends the eight bytes of x.
func AppendFloat(dst []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint64(dst, math.Float64bits(x))
}

// AppendCount appends a length or an index.
func AppendCount(dst []byte, n int) []byte { return binary.AppendUvarint(dst, uint64(n)) }

// AppendBytes appends data after its length.
func AppendBytes[T ~string | ~[]byte](dst []byte, data T) []byte {
	return append(AppendCount(dst, len(data)), data...)
}

// AppendBool appends one byte.
func AppendBool(dst []byte, b bool) []byte {
	if b {
		return append(dst, 1)
	}
	return append(dst, 0)
}

// Reader takes values off the front of Data. After its first failure every read
// gives zero, so a caller checks Err once, at the end.
type Reader struct {
	Data    []byte // what is left
	Err     error
	Version byte // of the format, if [Format.Open] made the reader
}

// Fail stops the reader, unless err is nil or it has stopped already.
func (r *Reader) Fail(err error) {
	if r.Err == nil && err != nil {
		r.Data, r.Err = nil, err
	}
}

// Finish returns the reader's error, or one for data that is left over.
func (r *Reader) Finish() error {
	if len(r.Data) > 0 {
		r.Fail(errors.New("data goes on past its end"))
	}
	return r.Err
}

// Take returns the next n bytes without copying them, or nil if there are fewer.
func (r *Reader) Take(n int) []byte {
	if n > len(r.Data) {
		r.Fail(ErrShort)
		return nil
	}
	taken := r.Data[:n:n]
	r.Data = r.Data[n:]
	return taken
}

// Fixed reads an integer of up to eight bytes.
func (r *Reader) Fixed(size int) uint64 {
	var padded [8]byte
	copy(padded[:], r.Take(size))
	return binary.LittleEndian.Uint64(padded[:])
}

// Byte reads one byte.
func (r *Reader) Byte() byte { return byte(r.Fixed(1)) }

// Bool reads what [AppendBool] wrote.
func (r *Reader) Bool() bool { return r.Byte() != 0 }

// Float reads what [AppendFloat] wrote.
func (r *Reader) Float() float64 { return math.Float64frombits(r.Fixed(8)) }

// Uvarint reads what [binary.AppendUvarint] wrote.
func (r *Reader) Uvarint() uint64 {
	x, n := binary.Uvarint(r.Data)
	if n <= 0 {
		r.Fail(ErrShort)
		return 0
	}
	r.Data = r.Data[n:]
	return x
}

// Varint reads what [binary.AppendVarint] wrote.
func (r *Reader) Varint() int64 {
	zigzag := r.Uvarint()
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

// Count reads the length of a list whose items take a byte or more each. It
// refuses one that the remaining data cannot hold.
func (r *Reader) Count() int {
	n := r.Uvarint()
	if n > uint64(len(r.Data)) {
		r.Fail(ErrShort)
		return 0
	}
	return int(n)
}

// Bytes reads what [AppendBytes] wrote, without copying it.
func (r *Reader) Bytes() []byte { return r.Take(r.Count()) }

// Text reads a string that [AppendBytes] wrote.
func (r *Reader) Text() string { return string(r.Bytes()) }

// List reads a count and then that many items, stopping at the first failure.
func List[T any](r *Reader, item func() T) []T {
	var items []T
	for n := r.Count(); n > 0 && r.Err == nil; n-- {
		items = append(items, item())
	}
	return items
}
