package level

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/memory"
)

// MaxSamples is the most heights in all the heightfields of a [Mesh]. One of 16,385 by 16,385 fits.
const MaxSamples = 300_000_000

const minCellSize = 1e-3 // metres

// Heightfield is terrain as a grid of heights. It collides as its triangles
// would, in 2.3 bytes a sample, or 4.5 with holes and surfaces.
//
// Columns run along +X and rows along +Z. The cell between four samples is cut
// from (column, row) to (column + 1, row + 1).
type Heightfield struct {
	Columns int      // samples in each row
	Heights []uint16 // row by row

	Origin geom.Vec3 // where the first sample is at height 0
	Size   geom.Vec3 // metres from the first column to the last, from height 0 to 65,535, and from the first row to the last

	Holes    []bool    // one for each cell, row by row, or empty for none
	Surfaces []Surface // one for each cell, or empty for surface 0; named by the mesh
	Layer    Layer
}

// SetHeights fills Heights from metres, and sets Origin.Y and Size.Y to their
// range. Each is rounded by at most a 131,070th of that range.
func (h *Heightfield) SetHeights(metres []float32) {
	h.Heights = make([]uint16, len(metres))
	if len(metres) == 0 {
		return
	}
	h.Origin.Y = float64(slices.Min(metres))
	h.Size.Y = float64(slices.Max(metres)) - h.Origin.Y
	if !(h.Size.Y > 0) || !geom.IsFinite(h.Size.Y) { // flat, or for New to refuse
		return
	}
	for i, height := range metres {
		h.Heights[i] = uint16(math.Round((float64(height) - h.Origin.Y) / h.Size.Y * math.MaxUint16))
	}
}

// Rows returns the number of rows of samples.
func (h *Heightfield) Rows() int { return len(h.Heights) / max(h.Columns, 1) }

// Cells returns the number of cells, holes included.
func (h *Heightfield) Cells() int { return max(h.Columns-1, 0) * max(h.Rows()-1, 0) }

func checkHeightfields(fields []Heightfield) error {
	samples := 0
	for i := range fields {
		if samples += len(fields[i].Heights); samples > MaxSamples {
			return errors.New("level: the heightfields have more than the limit of " + strconv.Itoa(MaxSamples) + " samples")
		}
		if fault := fields[i].fault(); fault != "" {
			return errors.New("level: heightfield " + strconv.Itoa(i) + " " + fault)
		}
	}
	return nil
}

func (h *Heightfield) fault() string {
	itoa := strconv.Itoa
	inRange := func(v geom.Vec3) bool {
		return math.Abs(v.X) <= MaxCoordinate && math.Abs(v.Y) <= MaxCoordinate && math.Abs(v.Z) <= MaxCoordinate
	}
	switch cells := h.Cells(); {
	case cells == 0 || h.Rows()*h.Columns != len(h.Heights):
		return "has " + itoa(len(h.Heights)) + " heights in " + itoa(h.Columns) + " columns; want whole rows, and at least two each way"
	case !inRange(h.Origin) || !inRange(h.Origin.Add(h.Size)):
		return "has an origin, a size or a height that is not finite and within " + itoa(MaxCoordinate) + " m"
	case h.Size.Y < 0:
		return "has a negative size along Y"
	case h.Size.X/float64(h.Columns-1) < minCellSize || h.Size.Z/float64(h.Rows()-1) < minCellSize:
		return "has a size that leaves less than a millimetre to a cell; give the metres from its first sample to its last"
	case len(h.Holes) != 0 && len(h.Holes) != cells:
		return "has " + itoa(len(h.Holes)) + " holes for " + itoa(cells) + " cells; give one for each, or none"
	case len(h.Surfaces) != 0 && len(h.Surfaces) != cells:
		return "has " + itoa(len(h.Surfaces)) + " surfaces for " + itoa(cells) + " cells; give one for each, or none"
	case h.Layer >= layerCount:
		return "is on layer " + itoa(int(h.Layer)) + "; layers run from 0 to " + itoa(layerCount-1)
	}
	return ""
}

// packed leaves out holes and surfaces that say nothing, so that they do not change the hash.
func (h *Heightfield) packed() collide.Field {
	f := collide.Field{Columns: h.Columns, Rows: h.Rows(), Origin: h.Origin, Size: h.Size, Layer: uint8(h.Layer)}
	f.Heights = append(memory.Scattered[uint16](0, len(h.Heights)), h.Heights...)
	if slices.ContainsFunc(h.Surfaces, func(s Surface) bool { return s != 0 }) {
		f.Surfaces = convert[uint16](h.Surfaces)
	}
	if slices.Contains(h.Holes, true) {
		f.Holes = make([]byte, (len(h.Holes)+7)/8)
		for cell, hole := range h.Holes {
			if hole {
				f.Holes[cell/8] |= 1 << (cell % 8)
			}
		}
	}
	return f
}

func unpackField(f *collide.Field) Heightfield {
	return Heightfield{f.Columns, slices.Clone(f.Heights), f.Origin, f.Size, unpackHoles(f), convert[Surface](f.Surfaces), Layer(f.Layer)}
}

func unpackHoles(f *collide.Field) []bool {
	if len(f.Holes) == 0 {
		return nil
	}
	holes := make([]bool, f.Cells())
	for cell := range holes {
		holes[cell] = f.IsHole(cell)
	}
	return holes
}

// appendTriangles adds a field's samples as vertices, and two triangles for each cell that is no hole.
func (m *Mesh) appendTriangles(f *collide.Field) {
	part := Mesh{Vertices: make([]geom.Vec3, len(f.Heights))}
	for i := range part.Vertices {
		part.Vertices[i] = f.Point(i%f.Columns, i/f.Columns)
	}
	for cell := range f.Cells() {
		if f.IsHole(cell) {
			continue
		}
		near := uint32(cell + cell/(f.Columns-1))
		far := near + uint32(f.Columns)
		part.Triangles = append(part.Triangles, [3]uint32{near, far, far + 1}, [3]uint32{near, far + 1, near + 1})
		if len(f.Surfaces) > 0 {
			part.Surfaces = append(part.Surfaces, Surface(f.Surfaces[cell]), Surface(f.Surfaces[cell]))
		}
	}
	if f.Layer != 0 {
		part.Layers = slices.Repeat([]Layer{Layer(f.Layer)}, len(part.Triangles))
	}
	m.join(part)
}
