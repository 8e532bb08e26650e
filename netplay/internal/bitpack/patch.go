package bitpack

import "slices"

const (
	patchGroup    = 8 // bytes that share a flag, which is the size of a float
	typicalLength = 6 // bits
)

// AppendPatch appends the bytes in which data differs from base. Past its end, base counts as zeros.
func AppendPatch(dst, data, base []byte) []byte {
	w := Writer{Data: dst}
	w.Golomb(uint64(len(data)), typicalLength)
	for start := 0; start < len(data); start += patchGroup {
		group, differing := data[start:min(start+patchGroup, len(data))], uint64(0)
		for i, b := range group {
			if b != byteAt(base, start+i) {
				differing |= 1 << i
			}
		}
		if !w.Flag(differing != 0) {
			continue
		}
		w.Bits(differing, patchGroup)
		for i, b := range group {
			if differing>>i&1 != 0 {
				w.Bits(uint64(b), 8)
			}
		}
	}
	return w.Finish()
}

func byteAt(data []byte, i int) byte {
	if i < len(data) {
		return data[i]
	}
	return 0
}

// ReadPatch rebuilds the data that [AppendPatch] was given, in the room of dst.
func ReadPatch(dst, patch, base []byte) (data, rest []byte, ok bool) {
	r := Reader{Data: patch}
	length := r.Golomb(typicalLength)
	if length > uint64(len(patch))*8*patchGroup {
		return dst[:0], nil, false
	}
	data = slices.Grow(dst[:0], int(length))[:length]
	clear(data[copy(data, base):])
	for start := 0; start < len(data); start += patchGroup {
		if !r.Flag() {
			continue
		}
		differing := r.Bits(patchGroup)
		for i := range min(patchGroup, len(data)-start) {
			if differing>>i&1 != 0 {
				data[start+i] = byte(r.Bits(8))
			}
		}
	}
	rest, ok = r.Finish()
	return data, rest, ok
}
