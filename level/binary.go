package level

import (
	"encoding/binary"
	"errors"
	"slices"
	"strconv"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/format/levelfile"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/pace"
)

var le = binary.LittleEndian

// AppendBinary appends the level's binary form to data, for [Decode]. It holds
// the source alone, so later releases can read it. The error is always nil.
func (l *Level) AppendBinary(data []byte) ([]byte, error) {
	w := levelfile.Begin(data)
	w.Add(levelfile.Mesh, func(data []byte) []byte { return appendMesh(data, l.shape().Source()) })
	for _, field := range l.shape().Fields() {
		w.Add(levelfile.Heightfield, func(data []byte) []byte { return appendField(data, &field) })
	}
	return w.End(), nil
}

// Decode builds a level from what [Level.AppendBinary] or amble bake wrote.
// It passes over the markup of a baked file, which package asset reads.
func Decode(data []byte) (*Level, error) { return decode(data, nil) }

// DecodePaced is [Decode] for a program that cannot spare a thread. It calls pause after each fraction of a millisecond's work.
func DecodePaced(data []byte, pause func()) (*Level, error) {
	return decode(data, &pace.Pace{Pause: pause})
}

func decode(data []byte, p *pace.Pace) (*Level, error) {
	var mesh Mesh
	err := levelfile.Read(data, p, func(name string, r *wire.Reader) {
		switch name {
		case levelfile.Mesh:
			mesh = readMesh(r, p)
		case levelfile.Heightfield:
			mesh.Heightfields = append(mesh.Heightfields, readField(r))
			p.Spend(mesh.Heightfields[len(mesh.Heightfields)-1].Cells())
		case levelfile.Mark:
			r.Take(len(r.Data))
		default:
			r.Fail(errors.New("level: the data has the unknown section " + strconv.Quote(name[:min(len(name), 40)])))
		}
	})
	if err != nil {
		return nil, err
	}
	return build(&mesh, p)
}

func appendMesh(data []byte, s collide.Source) []byte {
	data = appendCounts(data, len(s.Vertices), len(s.Triangles), len(s.Layers), len(s.Surfaces), len(s.SurfaceNames))
	for _, v := range s.Vertices {
		data = appendVec(data, v)
	}
	for _, t := range s.Triangles {
		data = le.AppendUint32(le.AppendUint32(le.AppendUint32(data, t[0]), t[1]), t[2])
	}
	data = appendShorts(append(data, s.Layers...), s.Surfaces)
	for _, name := range s.SurfaceNames {
		data = append(le.AppendUint16(data, uint16(len(name))), name...)
	}
	return data
}

func readMesh(r *wire.Reader, p *pace.Pace) Mesh {
	vertices, triangles, layers, surfaces, names := r.Fixed(4), r.Fixed(4), r.Fixed(4), r.Fixed(4), r.Fixed(4)
	if !holds(r, 24*vertices+12*triangles+layers+2*surfaces+2*names) {
		return Mesh{}
	}
	mesh := Mesh{Vertices: make([]geom.Vec3, vertices), Triangles: make([][3]uint32, triangles)}
	for i := range mesh.Vertices {
		mesh.Vertices[i] = readVec(r)
		p.Spend(1)
	}
	for i := range mesh.Triangles {
		t := r.Take(12)
		mesh.Triangles[i] = [3]uint32{le.Uint32(t), le.Uint32(t[4:]), le.Uint32(t[8:])}
		p.Spend(1)
	}
	mesh.Layers, mesh.Surfaces = convert[Layer](r.Take(int(layers))), readShorts[Surface](r, surfaces)
	for range names {
		mesh.SurfaceNames = append(mesh.SurfaceNames, string(r.Take(int(r.Fixed(2)))))
	}
	return mesh
}

func appendField(data []byte, f *collide.Field) []byte {
	data = appendCounts(data, f.Columns, f.Rows, len(f.Holes), len(f.Surfaces))
	data = append(appendVec(appendVec(data, f.Origin), f.Size), f.Layer)
	return appendShorts(append(appendShorts(data, f.Heights), f.Holes...), f.Surfaces)
}

func readField(r *wire.Reader) Heightfield {
	columns, rows, holes, surfaces := r.Fixed(4), r.Fixed(4), r.Fixed(4), r.Fixed(4)
	f := Heightfield{Origin: readVec(r), Size: readVec(r), Layer: Layer(r.Byte())}
	if columns < 2 || rows < 2 || columns*rows > MaxSamples || holes != 0 && holes != ((columns-1)*(rows-1)+7)/8 {
		r.Fail(levelfile.ErrDamaged)
	}
	if !holds(r, 2*columns*rows+holes+2*surfaces) {
		return f
	}
	f.Columns, f.Heights = int(columns), readShorts[uint16](r, columns*rows)
	f.Holes = unpackHoles(&collide.Field{Columns: int(columns), Rows: int(rows), Holes: r.Take(int(holes))})
	f.Surfaces = readShorts[Surface](r, surfaces)
	return f
}

// holds fails a reader that has fewer bytes, before they are allocated for.
func holds(r *wire.Reader, bytes uint64) bool {
	if bytes > uint64(len(r.Data)) {
		r.Fail(levelfile.ErrDamaged)
	}
	return r.Err == nil
}

func appendCounts(data []byte, counts ...int) []byte {
	for _, n := range counts {
		data = le.AppendUint32(data, uint32(n))
	}
	return data
}

func appendVec(data []byte, v geom.Vec3) []byte {
	return wire.AppendFloat(wire.AppendFloat(wire.AppendFloat(data, v.X), v.Y), v.Z)
}

func readVec(r *wire.Reader) geom.Vec3 { return geom.Vec3{X: r.Float(), Y: r.Float(), Z: r.Float()} }

func appendShorts(data []byte, shorts []uint16) []byte {
	data = slices.Grow(data, 2*len(shorts))
	for _, short := range shorts {
		data = le.AppendUint16(data, short)
	}
	return data
}

func readShorts[T ~uint16](r *wire.Reader, count uint64) []T {
	data, shorts := r.Take(2*int(count)), make([]T, count)
	for i := range shorts {
		shorts[i] = T(le.Uint16(data[2*i:]))
	}
	return shorts
}
