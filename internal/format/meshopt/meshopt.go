// Package meshopt decodes buffer views packed with the glTF extensions
// EXT_meshopt_compression and KHR_meshopt_compression.
//
//amble:simulation
package meshopt

import (
	"errors"
	"fmt"
)

// Layout describes a packed stream, with the fields of the extension's JSON object.
type Layout struct {
	Mode   string // ATTRIBUTES, TRIANGLES or INDICES
	Filter string // empty, NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL or COLOR
	Count  int    // of elements
	Stride int    // bytes in an element
}

var (
	errTruncated = errors.New("the stream ends early")
	errTrailing  = errors.New("the stream is longer than its elements need")
)

// Decode unpacks a stream to Count*Stride bytes. The caller must bound that product.
func Decode(packed []byte, layout Layout) ([]byte, error) {
	if len(packed) == 0 {
		return nil, errTruncated
	}
	switch layout.Mode {
	case "ATTRIBUTES":
		out, err := decodeAttributes(packed, layout.Count, layout.Stride)
		if err != nil {
			return nil, err
		}
		return out, unfilter(out, layout.Filter, layout.Stride)
	case "TRIANGLES", "INDICES":
		if layout.Stride != 2 && layout.Stride != 4 {
			return nil, fmt.Errorf("byteStride is %d, but indices have 2 or 4 bytes", layout.Stride)
		}
		if layout.Filter != "" && layout.Filter != "NONE" {
			return nil, fmt.Errorf("filter %q does not apply to indices", layout.Filter)
		}
		if layout.Mode == "INDICES" {
			return decodeIndices(packed, layout.Count, layout.Stride)
		}
		return decodeTriangles(packed, layout.Count, layout.Stride)
	}
	return nil, fmt.Errorf("unknown mode %q", layout.Mode)
}

func badHeader(header byte) error { return fmt.Errorf("unknown stream header %#02x", header) }

// A cursor yields zeros past the end of its data and remembers having done so,
// which keeps error checks out of the inner loops.
type cursor struct {
	data    []byte
	overrun bool
}

func (c *cursor) byte() byte {
	if len(c.data) == 0 {
		c.overrun = true
		return 0
	}
	b := c.data[0]
	c.data = c.data[1:]
	return b
}

func (c *cursor) fill(out []byte) {
	n := copy(out, c.data)
	c.data = c.data[n:]
	c.overrun = c.overrun || n < len(out)
}

// varint reads up to five groups of seven bits, lowest first.
func (c *cursor) varint() uint32 {
	var value uint32
	for shift := 0; shift < 32; shift += 7 {
		b := c.byte()
		value |= uint32(b&0x7f) << shift
		if b < 0x80 {
			break
		}
	}
	return value
}

// finish checks that the data was used up exactly.
func (c *cursor) finish() error {
	switch {
	case c.overrun:
		return errTruncated
	case len(c.data) > 0:
		return errTrailing
	}
	return nil
}

// unzigzag maps 0, 1, 2, 3... to 0, -1, 1, -2... in two's complement.
func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
