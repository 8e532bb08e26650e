package nav

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/nav/internal/bake"
)

// plot is a square of a heightfield's cells. It is turned into faces only while a tile is made.
type plot struct {
	field       *level.Heightfield
	column, row int
}

const plotSize = 8 // cells of the field

func (p plot) ends() (column, row int) {
	return min(p.column+plotSize, p.field.Columns-1), min(p.row+plotSize, p.field.Rows()-1)
}

func (p plot) point(column, row int, height uint16) geom.Vec3 {
	f := p.field
	share := geom.Vec3{X: float64(column) / float64(f.Columns-1), Y: float64(height) / math.MaxUint16, Z: float64(row) / float64(f.Rows()-1)}
	return f.Origin.Add(f.Size.Mul(share))
}

// shadow returns a level quad, in cells, that covers the plot whatever its heights.
func (m *Mesh) shadow(p plot, pose geom.Pose) bake.Quad {
	column, row := p.ends()
	box := m.boxIn(geom.Box{Min: p.point(p.column, p.row, 0), Max: p.point(column, row, math.MaxUint16)}.Placed(pose))
	low, high := box.Min.Scale(1/m.options.Cell), box.Max.Scale(1/m.options.Cell)
	return bake.Quad{{X: low.X, Z: low.Z}, {X: high.X, Z: low.Z}, {X: high.X, Z: high.Z}, {X: low.X, Z: high.Z}}
}

func (m *Mesh) appendPlot(faces []face, p plot, pose geom.Pose) []face {
	f := p.field
	at := func(column, row int) geom.Vec3 {
		return m.inCells(pose.ToWorld(p.point(column, row, f.Heights[row*f.Columns+column])))
	}
	lastColumn, lastRow := p.ends()
	for row := p.row; row < lastRow; row++ {
		for column := p.column; column < lastColumn; column++ {
			cell, surface := row*(f.Columns-1)+column, level.Surface(0)
			if len(f.Holes) > 0 && f.Holes[cell] {
				continue
			}
			if len(f.Surfaces) > 0 {
				surface = f.Surfaces[cell]
			}
			a, c := at(column, row), at(column+1, row+1)
			faces = append(faces, face{bake.Quad{a, at(column, row+1), c, a}, surface}, face{bake.Quad{a, c, at(column+1, row), a}, surface})
		}
	}
	return faces
}
