package bridge

import (
	"math"
	"runtime"
	"strconv"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
)

// maxTriangles keeps a level within wasm's memory, to run out of which is fatal.
const maxTriangles = 4_000_000

// largeLevel is the number of triangles from which a build leaves garbage worth collecting at once.
const largeLevel = 10_000

func newLevel(e *engine) {
	var mesh level.Mesh
	for range e.whole("parts", math.MaxInt32) {
		if isBox := e.data.Bool(); isBox {
			mesh.Append(readBox(e))
		} else {
			mesh.Append(readMesh(e))
		}
		if len(mesh.Triangles) > maxTriangles {
			refuse("the level has over " + strconv.Itoa(maxTriangles) + " triangles, which is the limit in wasm")
		}
	}
	lvl, err := level.New(mesh)
	check(err)
	e.keep(lvl)
	if lvl.Len() >= largeLevel {
		// The collector runs only during calls, so left alone it would run during the first ticks.
		runtime.GC()
	}
}

func readBox(e *engine) level.Mesh {
	var part struct {
		Box     geom.Box    `range:"-1e7 1e7"`
		Layer   level.Layer `range:"0 31"`
		Surface string
	}
	e.settings(&part)
	if part.Box.Min.Min(part.Box.Max) != part.Box.Min {
		check(fields.Fault("box", "has a min above its max"))
	}
	mesh := level.BoxMesh(part.Box)
	for range mesh.Triangles {
		mesh.Layers = append(mesh.Layers, part.Layer)
		if part.Surface != "" {
			mesh.Surfaces, mesh.SurfaceNames = append(mesh.Surfaces, 1), []string{"", part.Surface}
		}
	}
	return mesh
}

func readMesh(e *engine) level.Mesh {
	vertices, indices, layers, surfaces := e.array(), e.array(), e.array(), e.array()
	mesh := level.Mesh{
		Vertices:  make([]geom.Vec3, triples("vertices", vertices)),
		Triangles: make([][3]uint32, triples("indices", indices)),
		Layers:    make([]level.Layer, layers.len()),
		Surfaces:  make([]level.Surface, surfaces.len()),
	}
	check(fields.Under("surfaceNames", fields.Assign(&mesh.SurfaceNames, e.tree())))
	for i := range mesh.Vertices {
		mesh.Vertices[i] = geom.Vec3{X: vertices.at(3 * i), Y: vertices.at(3*i + 1), Z: vertices.at(3*i + 2)}
	}
	if len(mesh.Vertices) == 0 && len(mesh.Triangles) > 0 {
		refuse("a mesh has indices but no vertices")
	}
	for i := range indices.len() {
		mesh.Triangles[i/3][i%3] = indices.whole("indices", i, uint32(len(mesh.Vertices)-1))
	}
	checkPerTriangle("layers", layers, len(mesh.Triangles))
	for i := range mesh.Layers {
		mesh.Layers[i] = level.Layer(layers.whole("layers", i, maxLayer))
	}
	checkPerTriangle("surfaces", surfaces, len(mesh.Triangles))
	for i := range mesh.Surfaces {
		mesh.Surfaces[i] = level.Surface(surfaces.whole("surfaces", i, math.MaxUint16))
	}
	return mesh
}

const maxLayer = 31

func triples(name string, a array) int {
	if a.len()%3 != 0 {
		check(fields.Fault(name, "has "+strconv.Itoa(a.len())+" numbers; want a multiple of 3"))
	}
	return a.len() / 3
}

func checkPerTriangle(name string, a array, triangles int) {
	if a.len() != 0 && a.len() != triangles {
		check(fields.Fault(name, "has "+strconv.Itoa(a.len())+" numbers; want one for each of "+strconv.Itoa(triangles)+" triangles"))
	}
}

func decodeLevel(e *engine) {
	lvl, err := level.Decode(e.bytes())
	check(err)
	e.keep(lvl)
}

func encodeLevel(e *engine) {
	data, err := object[*level.Level](e).AppendBinary(nil)
	check(err)
	e.putBytes(data)
}

func describeLevel(e *engine) {
	lvl := object[*level.Level](e)
	e.put(float64(lvl.Len()))
	e.putVec3(lvl.Bounds().Min)
	e.putVec3(lvl.Bounds().Max)
}

func hashLevel(e *engine) { e.putHash(object[*level.Level](e).Hash()) }

// levelMesh puts what readMesh reads.
func levelMesh(e *engine) {
	mesh := object[*level.Level](e).Mesh()
	e.putArray(3*len(mesh.Vertices), func(i int) float64 {
		v := mesh.Vertices[i/3]
		return [3]float64{v.X, v.Y, v.Z}[i%3]
	})
	e.putArray(3*len(mesh.Triangles), func(i int) float64 { return float64(mesh.Triangles[i/3][i%3]) })
	e.putArray(len(mesh.Layers), func(i int) float64 { return float64(mesh.Layers[i]) })
	e.putArray(len(mesh.Surfaces), func(i int) float64 { return float64(mesh.Surfaces[i]) })
	e.put(float64(len(mesh.SurfaceNames)))
	for _, name := range mesh.SurfaceNames {
		e.putText(name)
	}
}

func (e *engine) putArray(n int, item func(int) float64) {
	e.output = wire.AppendCount(e.output, n*floatBytes)
	for i := range n {
		e.output = wire.AppendFloat(e.output, item(i))
	}
}
