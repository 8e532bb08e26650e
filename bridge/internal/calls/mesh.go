package calls

import (
	"errors"
	"slices"
	"strconv"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

const (
	maxLayer = 31
	// maxInWasm keeps a level's triangles within wasm's memory, to run out of which is fatal.
	maxInWasm = 4_000_000
)

// MeshNew makes an empty mesh, to gather triangles in for [LevelNew]. They collide on both sides.
func MeshNew() *level.Mesh { return new(level.Mesh) }

// MeshAddBox adds the twelve triangles of a box. The layer is from 0 to 31, and the surface may be empty.
func MeshAddBox(mesh *level.Mesh, low, high geom.Vec3, layer level.Layer, surface string) error {
	if low.Min(high) != low {
		return fields.Fault("box", "has a min above its max")
	}
	if layer > maxLayer {
		return outOfRange("layer", uint32(layer), maxLayer)
	}
	box := level.BoxMesh(geom.Box{Min: low, Max: high})
	for range box.Triangles {
		box.Layers = append(box.Layers, layer)
		if surface != "" {
			box.Surfaces, box.SurfaceNames = append(box.Surfaces, 1), []string{"", surface}
		}
	}
	return add(mesh, box)
}

// MeshAddTriangles adds triangles, given x, y and z of each vertex and three indices for each.
//
// Layers and surfaces have one for each triangle, or are empty for 0. A layer is from 0 to 31, and a surface is an
// index into the names, which are a list of text.
func MeshAddTriangles(mesh *level.Mesh, vertices []float64, indices []uint32, layers []level.Layer, surfaces []level.Surface, surfaceNames Optional[any]) error {
	part := level.Mesh{
		Vertices: make([]geom.Vec3, len(vertices)/3), Triangles: make([][3]uint32, len(indices)/3),
		Layers: layers, Surfaces: surfaces,
	}
	switch {
	case len(vertices)%3 != 0:
		return wrongCount("vertices", len(vertices), "a multiple of 3")
	case len(indices)%3 != 0:
		return wrongCount("indices", len(indices), "a multiple of 3")
	case len(vertices) == 0 && len(indices) > 0:
		return errors.New("a mesh has indices but no vertices")
	case len(layers) != 0 && len(layers) != len(part.Triangles):
		return wrongCount("layers", len(layers), "one for each of "+strconv.Itoa(len(part.Triangles))+" triangles")
	case len(surfaces) != 0 && len(surfaces) != len(part.Triangles):
		return wrongCount("surfaces", len(surfaces), "one for each of "+strconv.Itoa(len(part.Triangles))+" triangles")
	}
	if i := slices.IndexFunc(layers, func(l level.Layer) bool { return l > maxLayer }); i >= 0 {
		return outOfRange(fields.Index("layers", i), uint32(layers[i]), maxLayer)
	}
	for i := range part.Vertices {
		part.Vertices[i] = geom.Vec3{X: vertices[3*i], Y: vertices[3*i+1], Z: vertices[3*i+2]}
	}
	for i, index := range indices {
		if last := uint32(len(part.Vertices) - 1); index > last {
			return outOfRange(fields.Index("indices", i), index, last)
		}
		part.Triangles[i/3][i%3] = index
	}
	return addNamed(mesh, part, surfaceNames)
}

// MeshAddHeights adds terrain: rows along +Z of so many columns along +X, from an origin. The size is the metres from
// the first column to the last, from a height of 0 to one of 65,535, and from the first row to the last.
//
// The heights are in one of two lists, and the other is empty. Those in levels are any numbers, of which 1 is the
// size's Y. Holes, which are 0 or 1, and surfaces have one for each cell, or are empty.
func MeshAddHeights(mesh *level.Mesh, columns uint32, heights []uint16, levels []float64, origin, size geom.Vec3, holes []uint8, layer level.Layer, surfaces []level.Surface, surfaceNames Optional[any]) error {
	field := level.Heightfield{Columns: int(columns), Heights: slices.Clone(heights), Size: size, Surfaces: slices.Clone(surfaces), Layer: layer}
	if len(levels) > 0 {
		metres := make([]float32, len(levels))
		for i, height := range levels {
			metres[i] = float32(height * size.Y)
		}
		field.SetHeights(metres)
	}
	field.Origin = field.Origin.Add(origin)
	for _, hole := range holes {
		field.Holes = append(field.Holes, hole != 0)
	}
	return addNamed(mesh, level.Mesh{Heightfields: []level.Heightfield{field}}, surfaceNames)
}

func addNamed(mesh *level.Mesh, part level.Mesh, surfaceNames Optional[any]) error {
	if surfaceNames.Given {
		if err := fields.Assign(&part.SurfaceNames, surfaceNames.Value); err != nil {
			return fields.Under("surfaceNames", err)
		}
	}
	return add(mesh, part)
}

func add(mesh *level.Mesh, part level.Mesh) error {
	if inWasm && len(mesh.Triangles)+len(part.Triangles) > maxInWasm {
		return errors.New("the level has over " + strconv.Itoa(maxInWasm) + " triangles, which is the limit in wasm")
	}
	mesh.Append(part)
	return nil
}

func wrongCount(name string, count int, want string) error {
	return fields.Fault(name, "has "+strconv.Itoa(count)+" numbers; want "+want)
}

func outOfRange(name string, x, limit uint32) error {
	return fields.Fault(name, "is "+fields.Number(float64(x))+"; want a whole number from 0 to "+fields.Number(float64(limit)))
}

// MeshVertices lists x, y and z of each vertex.
func MeshVertices(mesh *level.Mesh) []float64 {
	vertices := make([]float64, 0, 3*len(mesh.Vertices))
	for _, v := range mesh.Vertices {
		vertices = append(vertices, v.X, v.Y, v.Z)
	}
	return vertices
}

// MeshIndices lists three vertices for each triangle.
func MeshIndices(mesh *level.Mesh) []uint32 {
	indices := make([]uint32, 0, 3*len(mesh.Triangles))
	for i := range mesh.Triangles {
		indices = append(indices, mesh.Triangles[i][:]...)
	}
	return indices
}

// MeshLayers lists each triangle's layer, or nothing if all are 0.
func MeshLayers(mesh *level.Mesh) []level.Layer { return mesh.Layers }

// MeshSurfaces lists each triangle's surface, or nothing if all are 0.
func MeshSurfaces(mesh *level.Mesh) []level.Surface { return mesh.Surfaces }

// MeshSurfaceNames lists the names that surfaces are indices into.
func MeshSurfaceNames(mesh *level.Mesh) []string { return mesh.SurfaceNames }
