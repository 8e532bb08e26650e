package level

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/pace"
)

// Limits of a [Mesh].
const (
	MaxTriangles  = 50_000_000
	MaxVertices   = 3 * MaxTriangles
	MaxCoordinate = 1e7 // metres from the origin along any axis
)

const (
	layerCount    = 32
	surfaceCount  = math.MaxUint16 + 1
	maxNameLength = math.MaxUint16 // bytes
)

// Mesh is the triangles that a [Level] is built from. They collide on both sides.
type Mesh struct {
	Vertices  []geom.Vec3
	Triangles [][3]uint32 // indices into Vertices

	Layers       []Layer   // one for each triangle, or empty for layer 0
	Surfaces     []Surface // one for each triangle, or empty for surface 0
	SurfaceNames []string  // indexed by Surface; may be short or empty

	Heightfields []Heightfield
}

// Layer sorts things for collision. It runs from 0 to 31.
type Layer uint8

// Layers is a set of layers, with bit n for layer n.
type Layers uint32

// Has reports whether layer is in the set.
func (l Layers) Has(layer Layer) bool { return l>>layer&1 != 0 }

// Surface tags a triangle for the game, say to choose a footstep sound.
type Surface uint16

// BoxMesh returns the twelve triangles of a box, wound to face outward.
func BoxMesh(box geom.Box) Mesh {
	mesh := Mesh{Triangles: [][3]uint32{
		{0, 1, 3}, {0, 3, 2}, {4, 6, 7}, {4, 7, 5}, // -X, +X
		{0, 4, 5}, {0, 5, 1}, {2, 3, 7}, {2, 7, 6}, // -Y, +Y
		{0, 2, 6}, {0, 6, 4}, {1, 5, 7}, {1, 7, 3}, // -Z, +Z
	}}
	for _, x := range [...]float64{box.Min.X, box.Max.X} {
		for _, y := range [...]float64{box.Min.Y, box.Max.Y} {
			for _, z := range [...]float64{box.Min.Z, box.Max.Z} {
				mesh.Vertices = append(mesh.Vertices, geom.Vec3{X: x, Y: y, Z: z})
			}
		}
	}
	return mesh
}

// Append adds the triangles and heightfields of other to m.
//
// A named surface of other takes the number that m has for that name. Failing
// that it keeps its number if m does not use it, or else gets a new one. A
// surface without a name keeps its number, unless m has a name for that number.
func (m *Mesh) Append(other Mesh) {
	if len(m.SurfaceNames)+len(other.SurfaceNames) > 0 {
		numbers := m.adoptSurfaces(other)
		other.Surfaces = renumber(other.Surfaces, len(other.Triangles), numbers)
		other.Heightfields = slices.Clone(other.Heightfields)
		for i := range other.Heightfields {
			if field := &other.Heightfields[i]; len(field.Surfaces) > 0 || numbers[0] != 0 {
				field.Surfaces = renumber(field.Surfaces, field.Cells(), numbers)
			}
		}
	}
	m.join(other)
}

// join is Append for a mesh whose surfaces are numbered as those of m.
func (m *Mesh) join(other Mesh) {
	m.Heightfields = append(m.Heightfields, other.Heightfields...)
	m.Surfaces = joinTags(m.Surfaces, len(m.Triangles), other.Surfaces, len(other.Triangles))
	m.Layers = joinTags(m.Layers, len(m.Triangles), other.Layers, len(other.Triangles))

	offset := uint32(len(m.Vertices))
	m.Vertices = append(m.Vertices, other.Vertices...)
	m.Triangles = slices.Grow(m.Triangles, len(other.Triangles))
	for _, t := range other.Triangles {
		m.Triangles = append(m.Triangles, [3]uint32{t[0] + offset, t[1] + offset, t[2] + offset})
	}
}

// joinTags joins two lists of tags, either of which may be empty to mean all zero.
func joinTags[T Layer | Surface](a []T, aCount int, b []T, bCount int) []T {
	if len(a) == 0 && len(b) == 0 {
		return nil
	}
	if len(a) == 0 {
		a = make([]T, aCount)
	}
	if len(b) == 0 {
		b = make([]T, bCount)
	}
	return append(a, b...)
}

// adoptSurfaces adds the names of other to m, and returns the number that each of its surfaces has there.
func (m *Mesh) adoptSurfaces(other Mesh) []Surface {
	m.SurfaceNames = slices.Clone(m.SurfaceNames)
	mine, theirs := m.surfacesInUse(), other.surfacesInUse()
	numbers := make([]Surface, len(theirs))
	for surface, used := range theirs {
		name := nameOf(other.SurfaceNames, surface)
		if !used {
			continue
		}
		number := slices.Index(m.SurfaceNames, name)
		switch {
		case name == "" && nameOf(m.SurfaceNames, surface) == "":
			number = surface
		case name != "" && number >= 0:
		case surface >= len(mine) || !mine[surface]:
			number = surface
		default:
			number = max(len(mine), len(theirs), len(m.SurfaceNames))
		}
		for len(m.SurfaceNames) <= number {
			m.SurfaceNames = append(m.SurfaceNames, "")
		}
		m.SurfaceNames[number], numbers[surface] = name, Surface(number)
	}
	return numbers
}

// renumber returns a new list of surfaces. An empty one stands for count zeros.
func renumber(surfaces []Surface, count int, numbers []Surface) []Surface {
	if surfaces = slices.Clone(surfaces); len(surfaces) == 0 {
		surfaces = make([]Surface, count)
	}
	for i, surface := range surfaces {
		surfaces[i] = numbers[surface]
	}
	return surfaces
}

// surfacesInUse tells, by number, which surfaces have a name, a triangle or a cell.
func (m *Mesh) surfacesInUse() []bool {
	used := make([]bool, max(len(m.SurfaceNames), 1))
	for surface, name := range m.SurfaceNames {
		used[surface] = name != ""
	}
	note := func(surfaces []Surface, count int) {
		used[0] = used[0] || len(surfaces) < count
		for _, surface := range surfaces {
			for len(used) <= int(surface) {
				used = append(used, false)
			}
			used[surface] = true
		}
	}
	note(m.Surfaces, len(m.Triangles))
	for _, field := range m.Heightfields {
		note(field.Surfaces, field.Cells())
	}
	return used
}

func nameOf(names []string, surface int) string {
	if surface < len(names) {
		return names[surface]
	}
	return ""
}

func (m *Mesh) check(p *pace.Pace) error {
	itoa := strconv.Itoa
	switch n := len(m.Triangles); {
	case n > MaxTriangles:
		return errors.New("level: " + itoa(n) + " triangles; the limit is " + itoa(MaxTriangles))
	case len(m.Vertices) > MaxVertices:
		return errors.New("level: " + itoa(len(m.Vertices)) + " vertices; the limit is " + itoa(MaxVertices))
	case len(m.SurfaceNames) > surfaceCount:
		return errors.New("level: " + itoa(len(m.SurfaceNames)) + " surface names; the limit is " + itoa(surfaceCount))
	case len(m.Layers) != 0 && len(m.Layers) != n:
		return errors.New("level: " + itoa(len(m.Layers)) + " layers for " + itoa(n) + " triangles; give one for each, or none")
	case len(m.Surfaces) != 0 && len(m.Surfaces) != n:
		return errors.New("level: " + itoa(len(m.Surfaces)) + " surfaces for " + itoa(n) + " triangles; give one for each, or none")
	}
	for i, v := range m.Vertices {
		p.Spend(1)
		for _, x := range [...]float64{v.X, v.Y, v.Z} {
			if !(math.Abs(x) <= MaxCoordinate) {
				return errors.New("level: vertex " + itoa(i) + " has the coordinate " + strconv.FormatFloat(x, 'g', -1, 64) +
					"; it must be finite and within " + itoa(MaxCoordinate) + " m of the origin")
			}
		}
	}
	for i, t := range m.Triangles {
		if last := max(t[0], t[1], t[2]); last >= uint32(len(m.Vertices)) {
			return errors.New("level: triangle " + itoa(i) + " uses vertex " + strconv.FormatUint(uint64(last), 10) +
				", but there are " + itoa(len(m.Vertices)) + " vertices")
		}
	}
	for i, layer := range m.Layers {
		if layer >= layerCount {
			return errors.New("level: triangle " + itoa(i) + " is on layer " + itoa(int(layer)) + "; layers run from 0 to " + itoa(layerCount-1))
		}
	}
	for i, name := range m.SurfaceNames {
		if len(name) > maxNameLength {
			return errors.New("level: the name of surface " + itoa(i) + " is longer than " + itoa(maxNameLength) + " bytes")
		}
	}
	return checkHeightfields(m.Heightfields)
}
