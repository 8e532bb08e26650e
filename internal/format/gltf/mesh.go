package gltf

import (
	"fmt"
	"slices"

	"github.com/amble/amble/geom"
)

// The primitive modes that have area. Lower ones are points and lines.
const (
	modeTriangles Whole = 4
	modeStrip     Whole = 5
	modeFan       Whole = 6
)

const triangleSize, vertexSize = 12, 28 // bytes in a Shape

// Shape is a primitive as triangles, with only the vertices that they use.
type Shape struct {
	Vertices  []geom.Vec3
	Triangles [][3]uint32
	Material  Material

	primitive    *Primitive
	elements     []uint32             // each vertex's place in the primitive's accessors
	count        int                  // of elements in each of those
	decompressed map[string][]float64 // attributes that Draco held
}

// Shapes reads the primitives of a mesh that have triangles. The result is
// shared between calls.
func (f *File) Shapes(index Whole) ([]Shape, error) {
	return cached(f.shapes, f.Meshes, "meshes", index, f.readShapes)
}

func (f *File) readShapes(mesh *Mesh) ([]Shape, error) {
	var shapes []Shape
	for i := range mesh.Primitives {
		shape, err := f.shape(&mesh.Primitives[i])
		if err != nil {
			return nil, fmt.Errorf("primitives[%d]: %w", i, err)
		}
		if len(shape.Triangles) > 0 {
			shapes = append(shapes, shape)
		}
	}
	return shapes, nil
}

func (f *File) shape(p *Primitive) (Shape, error) {
	shape := Shape{primitive: p}
	accessor, hasPositions := p.Attributes["POSITION"]
	if !hasPositions || p.mode() < modeTriangles {
		return shape, nil
	}
	if p.Material != nil {
		material, err := item(f.Materials, "materials", *p.Material)
		if err != nil {
			return shape, err
		}
		shape.Material = *material
	}
	// A compressed primitive may also be there in plain form.
	if packed := p.Extensions.Draco; packed != nil && int(accessor) < len(f.Accessors) && f.Accessors[accessor].BufferView == nil {
		if err := f.decompress(&shape, packed); err != nil {
			return shape, fmt.Errorf("KHR_draco_mesh_compression: %w", err)
		}
	}
	positions, err := f.values(&shape, "POSITION", "VEC3")
	if err != nil {
		return shape, err
	}
	shape.count = len(positions) / 3
	if shape.decompressed == nil {
		if shape.Triangles, err = f.triangles(p, shape.count); err != nil {
			return shape, err
		}
	}
	shape.elements = f.compact(shape.Triangles, shape.count)
	shape.Vertices = shape.gather(positions)
	return shape, nil
}

// values returns one of a shape's attributes, which must have the given type.
func (f *File) values(s *Shape, name, kind string) ([]float64, error) {
	accessor, ok := s.primitive.Attributes[name]
	if !ok {
		return nil, fmt.Errorf("%s is missing", name)
	}
	if values, ok := s.decompressed[name]; ok && f.Accessors[accessor].Type == kind {
		return values, nil
	}
	values, err := f.numbers(accessor, kind)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return values, nil
}

func (p *Primitive) mode() Whole {
	if p.Mode == nil {
		return modeTriangles
	}
	return *p.Mode
}

func (f *File) triangles(p *Primitive, vertices int) ([][3]uint32, error) {
	var indices []float64
	corners := vertices
	if p.Indices != nil {
		var err error
		if indices, err = f.numbers(*p.Indices, "SCALAR"); err == nil {
			err = checkIndices(indices, vertices)
		}
		if err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
		corners = len(indices)
	}
	mode, count := p.mode(), max(corners-2, 0)
	switch {
	case mode > modeFan:
		return nil, fmt.Errorf("unknown mode %d", mode)
	case mode == modeTriangles && corners%3 != 0:
		return nil, fmt.Errorf("%d corners do not make whole triangles", corners)
	case mode == modeTriangles:
		count = corners / 3
	}
	if err := f.Spend(int64(count)*triangleSize + int64(min(corners, vertices))*vertexSize); err != nil {
		return nil, err
	}
	triangles := make([][3]uint32, count)
	for i := range triangles {
		for j, corner := range cornersOf(mode, i) {
			if triangles[i][j] = uint32(corner); indices != nil {
				triangles[i][j] = uint32(indices[corner])
			}
		}
	}
	return triangles, nil
}

// cornersOf returns where in a primitive's list the corners of its ith triangle are.
func cornersOf(mode Whole, i int) [3]int {
	switch mode {
	case modeStrip:
		return [3]int{i, i + 1 + i%2, i + 2 - i%2}
	case modeFan:
		return [3]int{i + 1, i + 2, 0}
	}
	return [3]int{3 * i, 3*i + 1, 3*i + 2}
}

// compact numbers vertices in order of first use, and returns their old
// numbers. Many primitives may each use a little of one large accessor.
func (f *File) compact(triangles [][3]uint32, vertices int) (used []uint32) {
	// renumber holds new numbers plus one, and all zeros between calls.
	if len(f.renumber) < vertices {
		f.renumber = slices.Grow(f.renumber, vertices-len(f.renumber))[:vertices]
	}
	for i := range triangles {
		for j, old := range triangles[i] {
			if f.renumber[old] == 0 {
				used = append(used, old)
				f.renumber[old] = uint32(len(used))
			}
			triangles[i][j] = f.renumber[old] - 1
		}
	}
	for _, old := range used {
		f.renumber[old] = 0
	}
	return used
}

// gather picks the shape's vertices from a VEC3 attribute.
func (s *Shape) gather(values []float64) []geom.Vec3 {
	picked := make([]geom.Vec3, len(s.elements))
	for i, element := range s.elements {
		picked[i] = vec3(values[3*element:])
	}
	return picked
}
