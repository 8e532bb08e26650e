package inputs

import (
	"encoding/binary"

	"github.com/amble/amble/internal/format/wire"
)

// Append appends a checked input for a journal: a mask of the numbers that are not 0, those, and the events.
func (in *Input[B]) Append(dst []byte) []byte {
	n, mask := in.numbers(), uint64(0)
	for i := range n {
		if n[i] != 0 {
			mask |= 1 << i
		}
	}
	dst = binary.AppendUvarint(dst, mask)
	for _, x := range n {
		if x != 0 {
			dst = binary.AppendVarint(dst, x)
		}
	}
	for _, event := range in.Events {
		e := numbersOf(event)
		dst = append(dst, byte(e[wireTranslation]|e[wireRotation]<<4), byte(e[wireAction]))
		for _, x := range e.used() {
			dst = binary.AppendVarint(dst, x)
		}
	}
	return dst
}

// Read replaces in with what [Input.Append] wrote.
func (in *Input[B]) Read(r *wire.Reader) {
	var n inputNumbers
	mask := r.Uvarint()
	if mask>>wireNumbers != 0 {
		r.Fail(wire.ErrShort)
	}
	for i := range n {
		if mask&(1<<i) != 0 {
			n[i] = r.Varint()
		}
	}
	r.Fail(in.setNumbers(&n, func() eventNumbers {
		kinds := int64(r.Byte())
		e := eventNumbers{kinds & 0xf, kinds >> 4, int64(r.Byte())}
		for i := range e.used() {
			e.used()[i] = r.Varint()
		}
		return e
	}))
}
