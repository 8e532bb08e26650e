package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"

	"github.com/amble/amble/geom"
)

// unfilter undoes, in place, the encoding that made elements pack better.
func unfilter(data []byte, filter string, stride int) error {
	var undo func(quad)
	switch narrow := stride == 4; {
	case filter == "" || filter == "NONE":
		return nil
	case filter == "EXPONENTIAL":
		undo, stride = undoExponential, 4
	case filter == "OCTAHEDRAL" && (narrow || stride == 8):
		undo = undoOctahedral
	case filter == "COLOR" && (narrow || stride == 8):
		undo = undoColor
	case filter == "QUATERNION" && stride == 8:
		undo = undoQuaternion
	default:
		return fmt.Errorf("there is no filter %q for a byteStride of %d", filter, stride)
	}
	for ; len(data) > 0; data = data[stride:] {
		undo(data[:stride])
	}
	return nil
}

// A quad is an element of four 8-bit or four 16-bit integers.
type quad []byte

func (q quad) bits() int { return 2 * len(q) }

func (q quad) unsigned(i int) uint16 {
	if len(q) == 4 {
		return uint16(q[i])
	}
	return binary.LittleEndian.Uint16(q[2*i:])
}

func (q quad) signed(i int) float64 {
	spare := 16 - q.bits()
	return float64(int16(q.unsigned(i)<<spare) >> spare)
}

// set stores the integer nearest to value, which must be finite.
func (q quad) set(i int, value float64) {
	rounded := int64(math.Round(value))
	if len(q) == 4 {
		q[i] = byte(rounded)
		return
	}
	binary.LittleEndian.PutUint16(q[2*i:], uint16(rounded))
}

// undoExponential turns a 24-bit mantissa and an 8-bit exponent into a float32.
func undoExponential(q quad) {
	word := int32(binary.LittleEndian.Uint32(q))
	value := math.Ldexp(float64(word<<8>>8), int(word>>24))
	binary.LittleEndian.PutUint32(q, math.Float32bits(float32(value)))
}

// undoOctahedral unfolds a unit vector from a square whose half side is the third component.
func undoOctahedral(q quad) {
	v := geom.Vec3{X: q.signed(0), Y: q.signed(1)}
	v.Z = q.signed(2) - math.Abs(v.X) - math.Abs(v.Y)
	if v.Z < 0 {
		v.X -= math.Copysign(v.Z, v.X)
		v.Y -= math.Copysign(v.Z, v.Y)
	}
	v = v.Unit().Scale(float64(int(1)<<(q.bits()-1) - 1))
	q.set(0, v.X)
	q.set(1, v.Y)
	q.set(2, v.Z)
}

// undoQuaternion restores the largest component. The last integer holds its
// index in two bits, and the range of the other three above them.
func undoQuaternion(q quad) {
	last := int(q.signed(3))
	v := geom.Vec3{X: q.signed(0), Y: q.signed(1), Z: q.signed(2)}.Scale(1 / math.Sqrt2 / float64(last|3))
	largest := math.Sqrt(geom.Max(0, 1-v.Dot(v)))
	for i, component := range [4]float64{largest, v.X, v.Y, v.Z} {
		q.set((last+i)&3, float64(component*math.MaxInt16))
	}
}

// undoColor turns luma and two chroma values into red, green and blue. The top
// set bit of alpha marks how many bits they all have.
func undoColor(q quad) {
	luma, orange, green := float64(q.unsigned(0)), q.signed(1), q.signed(2)
	alpha := uint32(q.unsigned(3))
	full := uint32(1)<<bits.Len32(alpha|1) - 1
	alpha = alpha<<1&full | alpha&1
	scale := float64(int(1)<<q.bits()-1) / float64(full)
	for i, component := range [4]float64{luma + orange - green, luma + green, luma - orange - green, float64(alpha)} {
		q.set(i, float64(component*scale))
	}
}
