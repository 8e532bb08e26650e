package gltf

import (
	"encoding/binary"
	"encoding/json"
	"slices"

	"github.com/amble/amble/geom"
)

// Buffer view targets.
const (
	VertexTarget Whole = 34962
	IndexTarget  Whole = 34963
)

// Builder assembles a binary file.
type Builder struct {
	Document
	binary []byte
}

// AddView appends bytes to the file's buffer, in a view of their own.
func (b *Builder) AddView(data []byte, target Whole) Whole {
	span := Span{ByteOffset: Whole(len(b.binary)), ByteLength: Whole(len(data))}
	b.binary = pad(append(b.binary, data...), 0)
	b.BufferViews = append(b.BufferViews, BufferView{Span: span, Target: target})
	return Whole(len(b.BufferViews) - 1)
}

// AddAccessor appends elements of a kind such as VEC3. There must be at least one.
func AddAccessor[T float32 | uint16](b *Builder, kind string, target Whole, values []T) Whole {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // It fails only for other types.
	width := Widths[kind]
	accessor := Accessor{BufferView: new(b.AddView(data, target)), ComponentType: Float32, Count: Whole(len(values) / width), Type: kind}
	if _, short := any(values).([]uint16); short {
		accessor.ComponentType = Uint16
	}
	for _, value := range values[:width] {
		accessor.Min, accessor.Max = append(accessor.Min, float64(value)), append(accessor.Max, float64(value))
	}
	for i, value := range values {
		accessor.Min[i%width] = geom.Min(accessor.Min[i%width], float64(value))
		accessor.Max[i%width] = geom.Max(accessor.Max[i%width], float64(value))
	}
	b.Accessors = append(b.Accessors, accessor)
	return Whole(len(b.Accessors) - 1)
}

// GLB returns the file. Its own buffer comes before any in Buffers.
func (b *Builder) GLB() ([]byte, error) {
	document := b.Document
	document.Asset.Version = "2.0"
	document.Buffers = slices.Concat([]Buffer{{ByteLength: Whole(len(b.binary))}}, b.Buffers)
	text, err := json.Marshal(document)
	if err != nil {
		return nil, err
	}
	le := binary.LittleEndian
	chunk := func(kind string, data []byte) []byte {
		return slices.Concat(le.AppendUint32(nil, uint32(len(data))), []byte(kind), data)
	}
	chunks := append(chunk(jsonChunk, pad(text, ' ')), chunk(binaryChunk, b.binary)...)
	header := le.AppendUint32(le.AppendUint32([]byte(magic), binaryVersion), uint32(headerSize+len(chunks)))
	return append(header, chunks...), nil
}

// pad fills data up to a multiple of four bytes.
func pad(data []byte, filler byte) []byte {
	for len(data)%4 != 0 {
		data = append(data, filler)
	}
	return data
}
