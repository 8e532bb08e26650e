// Package draco decodes triangle meshes in version 2.2 of the Draco bitstream,
// which is the one that glTF uses.
//
// It gives the points, triangles and values of Google's decoder, bit for bit.
// Normals and texture coordinates that have predictors of their own are passed over.
//
//amble:simulation
package draco

import (
	"errors"
	"fmt"
)

// Mesh is triangles between points, and the attributes that were asked for.
type Mesh struct {
	Points     int
	Triangles  [][3]uint32
	Attributes map[int]Attribute // by id
}

// Attribute has Width values for each point.
type Attribute struct {
	Width  int
	Values []float64
}

// Decode reads a mesh and its attributes with the given ids. It calls spend with
// the size in bytes of what it is about to allocate, and stops at its error.
// The time that it takes is in proportion to what it spends.
func Decode(data []byte, ids []int, spend func(bytes int64) error) (*Mesh, error) {
	d := decoder{reader: reader{data: data, spend: spend}}
	d.Attributes = map[int]Attribute{}
	d.afford(len(data), 1)
	if method := d.header(); method == edgebreakerMethod {
		d.edgebreaker()
	} else {
		d.sequential()
	}
	d.attributes(ids)
	if d.err != nil {
		return nil, d.err
	}
	return &d.Mesh, nil
}

type decoder struct {
	reader
	Mesh
	// Of an edgebreaker mesh: how its faces join, then the same cut along each attribute's seams.
	tables []*table
}

const (
	sequentialMethod = iota
	edgebreakerMethod
)

func (d *decoder) header() (method int) {
	const triangleMesh, hasMetadata = 1, 0x8000
	if string(d.take(5)) != "DRACO" {
		d.fail(errors.New("the data does not start with DRACO"))
	}
	major, minor, kind, method, flags := d.byte(), d.byte(), d.byte(), d.byte(), d.number(2)
	switch {
	case kind != triangleMesh:
		d.fail(errors.New("the data is not a mesh of triangles"))
	case major != 2 || minor != 2:
		d.fail(fmt.Errorf("the data has version %d.%d, and amble reads 2.2; compress the file again", major, minor))
	case method > edgebreakerMethod:
		d.unknown("encoding method", method)
	case flags&hasMetadata != 0:
		for n := d.count(); n > 0 && d.err == nil; n-- {
			d.count() // the attribute's id
			d.skipMetadata()
		}
		d.skipMetadata()
	}
	return method
}

// skipMetadata passes over a tree of named values, which is stored depth first.
func (d *decoder) skipMetadata() {
	for pending := int64(0); d.err == nil; pending-- {
		for n := d.count(); n > 0 && d.err == nil; n-- {
			d.take(d.byte())
			d.take(d.count())
		}
		if pending += int64(d.count()); pending == 0 {
			return
		}
		d.take(d.byte())
	}
}

// sequential reads triangles that are stored as a list.
func (d *decoder) sequential() {
	const compressed = 0
	faces := d.count()
	d.Points = d.count()
	next := d.plainIndex
	if d.byte() == compressed {
		steps, index := d.symbols(faces, 3, 1), 0
		next = func() int {
			step := int(steps[0] >> 1)
			if steps[0]&1 != 0 {
				step = -step
			}
			steps, index = steps[1:], index+step
			return index
		}
	}
	if !d.afford(faces, 12) {
		return
	}
	d.Triangles = make([][3]uint32, faces)
	for i := range 3 * faces {
		index := next()
		if !d.check(index >= 0 && index < d.Points, "a triangle uses a point that does not exist") {
			return
		}
		d.Triangles[i/3][i%3] = uint32(index)
	}
}

func (d *decoder) plainIndex() int {
	switch {
	case d.Points < 1<<8:
		return d.byte()
	case d.Points < 1<<16:
		return int(d.number(2))
	case d.Points < 1<<21:
		return d.count()
	}
	return int(d.number(4))
}
