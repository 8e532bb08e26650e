package meshopt

import (
	"encoding/binary"
	"fmt"
)

const (
	trianglesHeader = 0xe1
	indicesHeader   = 0xd1
	indicesTailSize = 4
	pairTableSize   = 16
)

// decodeIndices reads a sequence in which each index is a step from one of two running values.
func decodeIndices(packed []byte, count, stride int) ([]byte, error) {
	if packed[0] != indicesHeader {
		return nil, badHeader(packed[0])
	}
	if len(packed)-1-indicesTailSize < count {
		return nil, errTruncated
	}
	body := cursor{data: packed[1 : len(packed)-indicesTailSize]}
	out := make([]byte, 0, count*stride)
	var running [2]uint32
	for range count {
		code := body.varint()
		running[code&1] += unzigzag(code >> 1)
		out = appendIndex(out, running[code&1], stride)
	}
	return out, body.finish()
}

func appendIndex(out []byte, index uint32, stride int) []byte {
	if stride == 2 {
		return binary.LittleEndian.AppendUint16(out, uint16(index))
	}
	return binary.LittleEndian.AppendUint32(out, index)
}

// decodeTriangles reads a code byte for each triangle, then the bytes that the
// codes ask for, then a table of common pairs of vertex codes.
func decodeTriangles(packed []byte, count, stride int) ([]byte, error) {
	if packed[0] != trianglesHeader {
		return nil, badHeader(packed[0])
	}
	if count%3 != 0 {
		return nil, fmt.Errorf("count is %d, not a multiple of 3", count)
	}
	tableAt := len(packed) - pairTableSize
	if tableAt-1 < count/3 {
		return nil, errTruncated
	}
	d := triangleDecoder{body: cursor{data: packed[1+count/3 : tableAt]}, pairs: packed[tableAt:]}
	out := make([]byte, 0, count*stride)
	for _, code := range packed[1 : 1+count/3] {
		for _, index := range d.triangle(code>>4, code&15) {
			out = appendIndex(out, index, stride)
		}
	}
	return out, d.body.finish()
}

// recent holds the last 16 values pushed.
type recent[T any] struct {
	values [16]T
	newest uint8
}

func (r *recent[T]) push(v T)      { r.newest++; r.values[r.newest%16] = v }
func (r *recent[T]) at(age byte) T { return r.values[(r.newest-age)%16] }

// Four-bit codes. Those not named pick a recent edge or vertex by age.
const (
	codeUnseen   = 0  // the lowest vertex not yet used
	codeBefore   = 13 // the vertex before the last one spelt out
	codeAfter    = 14 // the vertex after it
	codeSpeltOut = 15 // a step from it, in the body

	codeNoEdge   = 15 // in the high half: the triangle shares no recent edge
	tabledPairs  = 14 // then a low half below this picks from the table
	pairRestarts = 0  // a pair in the body that numbers unseen vertices from 0 again
)

type triangleDecoder struct {
	body     cursor
	pairs    []byte
	edges    recent[[2]uint32]
	vertices recent[uint32]
	unseen   uint32
	spelt    uint32
}

func (d *triangleDecoder) triangle(high, low byte) [3]uint32 {
	var t [3]uint32
	if high == codeNoEdge {
		t = d.looseTriangle(low)
		d.edges.push([2]uint32{t[1], t[0]})
	} else {
		edge := d.edges.at(high)
		t = [3]uint32{edge[0], edge[1], d.thirdVertex(low)}
	}
	d.edges.push([2]uint32{t[2], t[1]})
	d.edges.push([2]uint32{t[0], t[2]})
	return t
}

func (d *triangleDecoder) thirdVertex(code byte) uint32 {
	var vertex uint32
	switch code {
	case codeUnseen, codeSpeltOut:
		vertex = d.newVertex(code)
	case codeBefore:
		d.spelt--
		vertex = d.spelt
	case codeAfter:
		d.spelt++
		vertex = d.spelt
	default:
		return d.vertices.at(code)
	}
	d.vertices.push(vertex)
	return vertex
}

func (d *triangleDecoder) looseTriangle(code byte) (t [3]uint32) {
	first, pair := byte(codeUnseen), d.pairs[code]
	if code >= tabledPairs {
		if pair = d.body.byte(); pair == pairRestarts {
			d.unseen = 0
		}
		if code == codeSpeltOut {
			first = codeSpeltOut
		}
	}
	// Ages count from before this triangle.
	before := d.vertices
	for i, code := range [3]byte{first, pair >> 4, pair & 15} {
		if code == codeUnseen || code == codeSpeltOut {
			t[i] = d.newVertex(code)
			d.vertices.push(t[i])
		} else {
			t[i] = before.at(code - 1)
		}
	}
	return t
}

func (d *triangleDecoder) newVertex(code byte) uint32 {
	if code == codeSpeltOut {
		d.spelt += unzigzag(d.body.varint())
		return d.spelt
	}
	d.unseen++
	return d.unseen - 1
}
