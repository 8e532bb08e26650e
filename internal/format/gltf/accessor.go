package gltf

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/amble/amble/geom"
)

const float64Size = 8

type component struct {
	size int
	full float64 // the integer that stands for 1 when normalized
	read func([]byte) float64
}

var components = map[Whole]component{
	Int8:    {1, math.MaxInt8, func(b []byte) float64 { return float64(int8(b[0])) }},
	Uint8:   {1, math.MaxUint8, func(b []byte) float64 { return float64(b[0]) }},
	Int16:   {2, math.MaxInt16, func(b []byte) float64 { return float64(int16(binary.LittleEndian.Uint16(b))) }},
	Uint16:  {2, math.MaxUint16, func(b []byte) float64 { return float64(binary.LittleEndian.Uint16(b)) }},
	Uint32:  {4, math.MaxUint32, func(b []byte) float64 { return float64(binary.LittleEndian.Uint32(b)) }},
	Float32: {4, 1, func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }},
}

// numbers returns all components of an accessor, which must have the given
// type. They are finite. The slice is shared between calls.
func (f *File) numbers(index Whole, kind string) ([]float64, error) {
	if int(index) < len(f.Accessors) && f.Accessors[index].Type != kind {
		return nil, fmt.Errorf("accessors[%d]: type is %.20q, want %s", index, f.Accessors[index].Type, kind)
	}
	return cached(f.accessors, f.Accessors, "accessors", index, f.readAccessor)
}

func (f *File) readAccessor(a *Accessor) ([]float64, error) {
	width := Widths[a.Type]
	var values []float64
	var err error
	if a.BufferView != nil {
		values, err = f.readElements(*a.BufferView, a.ByteOffset, a.ComponentType, a.Count, width)
	} else {
		values, err = f.zeros(a.Count, width)
	}
	if err != nil {
		return nil, err
	}
	if a.Sparse != nil {
		if err := f.applySparse(a, values, width); err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	return values, a.normalize(values)
}

// normalize checks that values are finite, and scales them if the accessor says so.
func (a *Accessor) normalize(values []float64) error {
	full := components[a.ComponentType].full
	for i, value := range values {
		if !geom.IsFinite(value) {
			return fmt.Errorf("element %d holds %v", i/Widths[a.Type], value)
		}
		if a.Normalized && full > 1 {
			values[i] = geom.Max(value/full, -1)
		}
	}
	return nil
}

func (f *File) zeros(count Whole, width int) ([]float64, error) {
	if err := f.Spend(int64(count) * int64(width) * float64Size); err != nil {
		return nil, err
	}
	return make([]float64, int(count)*width), nil
}

func (f *File) readElements(view, offset, componentType, count Whole, width int) ([]float64, error) {
	c, ok := components[componentType]
	if !ok {
		return nil, fmt.Errorf("unknown componentType %d", componentType)
	}
	data, err := f.view(view)
	if err != nil {
		return nil, err
	}
	size, stride := width*c.size, int(f.BufferViews[view].ByteStride)
	if stride == 0 {
		stride = size
	}
	if stride < size {
		return nil, fmt.Errorf("elements have %d bytes, but bufferViews[%d] has a byteStride of %d", size, view, stride)
	}
	if end := int64(offset) + int64(count-1)*int64(stride) + int64(size); count > 0 && end > int64(len(data)) {
		return nil, fmt.Errorf("%d elements end at byte %d, but bufferViews[%d] has %d", count, end, view, len(data))
	}
	values, err := f.zeros(count, width)
	if err != nil {
		return nil, err
	}
	for i := range int(count) {
		element := data[int(offset)+i*stride:]
		for j := range width {
			values[i*width+j] = c.read(element[j*c.size:])
		}
	}
	return values, nil
}

func (f *File) applySparse(a *Accessor, values []float64, width int) error {
	s := a.Sparse
	indices, err := f.readElements(s.Indices.BufferView, s.Indices.ByteOffset, s.Indices.ComponentType, s.Count, 1)
	if err != nil {
		return err
	}
	if err := checkIndices(indices, int(a.Count)); err != nil {
		return err
	}
	changes, err := f.readElements(s.Values.BufferView, s.Values.ByteOffset, a.ComponentType, s.Count, width)
	if err != nil {
		return err
	}
	for i, index := range indices {
		copy(values[int(index)*width:], changes[i*width:][:width])
	}
	return nil
}

// checkIndices makes sure that all are whole numbers below count.
func checkIndices(indices []float64, count int) error {
	for i, index := range indices {
		if index < 0 || index >= float64(count) || index != math.Trunc(index) {
			return fmt.Errorf("index %d is %.10g, but there are only %d to choose from", i, index, count)
		}
	}
	return nil
}

func vec3(v []float64) geom.Vec3 { return geom.Vec3{X: v[0], Y: v[1], Z: v[2]} }

func quat(v []float64) geom.Quat { return geom.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]}.Unit() }
