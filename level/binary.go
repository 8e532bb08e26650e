package level

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"strconv"

	"github.com/amble/amble/geom"
)

// The binary form is described in docs/levels.md.
const (
	magic         = "AMBLELVL"
	formatVersion = 1
	headerSize    = len(magic) + 6*4 // the version and five counts
	checksumSize  = 4
)

var (
	le         = binary.LittleEndian
	errDamaged = errors.New("level: the data is damaged: its counts do not match its length")
)

// AppendBinary appends the level's binary form to data, for [Decode]. It holds
// the mesh alone, so later releases can read it. The error is always nil.
func (l *Level) AppendBinary(data []byte) ([]byte, error) {
	s, start := l.shape().Source(), len(data)
	data = append(data, magic...)
	for _, n := range [...]int{formatVersion, len(s.Vertices), len(s.Triangles), len(s.Layers), len(s.Surfaces), len(s.SurfaceNames)} {
		data = le.AppendUint32(data, uint32(n))
	}
	for _, v := range s.Vertices {
		for _, x := range [...]float64{v.X, v.Y, v.Z} {
			data = le.AppendUint64(data, math.Float64bits(x))
		}
	}
	for _, t := range s.Triangles {
		data = le.AppendUint32(le.AppendUint32(le.AppendUint32(data, t[0]), t[1]), t[2])
	}
	data = append(data, s.Layers...)
	for _, surface := range s.Surfaces {
		data = le.AppendUint16(data, surface)
	}
	for _, name := range s.SurfaceNames {
		data = append(le.AppendUint16(data, uint16(len(name))), name...)
	}
	return le.AppendUint32(data, crc32.ChecksumIEEE(data[start:])), nil
}

// Decode builds a level from what [Level.AppendBinary] wrote.
func Decode(data []byte) (*Level, error) {
	if len(data) < len(magic) || string(data[:len(magic)]) != magic {
		return nil, errors.New("level: the data is not an amble level")
	}
	if len(data) < headerSize+checksumSize {
		return nil, errors.New("level: the data is cut short")
	}
	if version := le.Uint32(data[len(magic):]); version != formatVersion {
		return nil, errors.New("level: the data has format version " + strconv.FormatUint(uint64(version), 10) +
			", and this release reads version " + strconv.Itoa(formatVersion))
	}
	end := len(data) - checksumSize
	if crc32.ChecksumIEEE(data[:end]) != le.Uint32(data[end:]) {
		return nil, errors.New("level: the data is damaged or cut short: its checksum is wrong")
	}
	mesh, err := decodeMesh(data[len(magic)+4 : end])
	if err != nil {
		return nil, err
	}
	return New(mesh)
}

func decodeMesh(data []byte) (Mesh, error) {
	take := func(n int) []byte {
		taken := data[:n]
		data = data[n:]
		return taken
	}
	count := func() uint64 { return uint64(le.Uint32(take(4))) }
	number := func() float64 { return math.Float64frombits(le.Uint64(take(8))) }

	vertices, triangles, layers, surfaces, names := count(), count(), count(), count(), count()
	if 24*vertices+12*triangles+layers+2*surfaces+2*names > uint64(len(data)) {
		return Mesh{}, errDamaged
	}
	mesh := Mesh{Vertices: make([]geom.Vec3, vertices), Triangles: make([][3]uint32, triangles), Surfaces: make([]Surface, surfaces)}
	for i := range mesh.Vertices {
		mesh.Vertices[i] = geom.Vec3{X: number(), Y: number(), Z: number()}
	}
	for i := range mesh.Triangles {
		mesh.Triangles[i] = [3]uint32{le.Uint32(take(4)), le.Uint32(take(4)), le.Uint32(take(4))}
	}
	mesh.Layers = convert[Layer](take(int(layers)))
	for i := range mesh.Surfaces {
		mesh.Surfaces[i] = Surface(le.Uint16(take(2)))
	}
	for range names {
		if len(data) < 2 || len(data) < 2+int(le.Uint16(data)) {
			return Mesh{}, errDamaged
		}
		mesh.SurfaceNames = append(mesh.SurfaceNames, string(take(int(le.Uint16(take(2))))))
	}
	if len(data) > 0 {
		return Mesh{}, errDamaged
	}
	return mesh, nil
}
