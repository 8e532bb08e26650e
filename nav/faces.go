package nav

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/nav/internal/bake"
)

// face is one or two triangles of a piece, in cells of the mesh's frame.
type face struct {
	bake.Quad
	surface level.Surface
}

func (m *Mesh) inCells(point geom.Vec3) geom.Vec3 {
	s := m.in(point)
	return geom.Vec3{X: s.at.X, Y: s.height, Z: s.at.Y}.Scale(1 / m.options.Cell)
}

// sorter deals faces out to the tiles that they bear on, and so refuses too much before any work is done.
type sorter struct {
	*Mesh
	margin      float64
	first, last tileKey
	added       map[tileKey]bool
	cells       float64 // that the faces cover
}

func (m *Mesh) newSorter() *sorter {
	s := &sorter{m, m.body().Margin(), tileKey{math.MinInt32, math.MinInt32}, tileKey{math.MaxInt32, math.MaxInt32}, map[tileKey]bool{}, 0}
	if m.options.Bounds != (geom.Box{}) {
		box := m.boxIn(m.options.Bounds)
		s.first, s.last = m.keyAt(geom.Vec2{X: box.Min.X, Y: box.Min.Z}), m.keyAt(geom.Vec2{X: box.Max.X, Y: box.Max.Z})
	}
	return s
}

func (s *sorter) isFull() bool {
	return len(s.tiles)+len(s.added) > MaxTiles || s.cells > maxStoreys*MaxTiles*bake.Size*bake.Size
}

// deal gives a piece's face or plot to tiles, and reports whether any took it.
func (s *sorter) deal(p *piece, index int, quad *bake.Quad) bool {
	box, touched := quad.Bounds().Grow(s.margin), 0.0
	for z := max(floor(box.Min.Z/bake.Size), s.first.z); z <= min(floor(box.Max.Z/bake.Size), s.last.z) && !s.isFull(); z++ {
		start := float64(float64(z) * bake.Size)
		low, high := quad.Extent(start-s.margin, start+bake.Size+s.margin)
		for x := max(floor((low-s.margin)/bake.Size), s.first.x); x <= min(floor((high+s.margin)/bake.Size), s.last.x) && !s.isFull(); x++ {
			key := tileKey{x, z}
			share := p.shares[key]
			if share == nil && s.tiles[key] == nil {
				s.added[key] = true
			}
			p.shares[key], touched = append(share, int32(index)), touched+bake.Size*bake.Size
		}
	}
	if p.bounds == (geom.Box{}) {
		p.bounds = box
	}
	p.bounds = p.bounds.Union(box)
	s.cells += geom.Min(float64(math.Abs(quad.Normal().Y)/2), touched)
	return touched > 0
}

func (s *sorter) newPiece(where placement, shape *level.Level) *piece {
	mesh := shape.Source()
	p := &piece{placement: where, shape: shape, faces: s.facesOf(mesh, where.pose), surfaceNames: mesh.SurfaceNames, shares: map[tileKey][]int32{}}
	for i := range p.faces {
		s.deal(p, i, &p.faces[i].Quad)
	}
	for i := range mesh.Heightfields {
		field := &mesh.Heightfields[i]
		for row := 0; row < field.Rows()-1 && !s.def.IgnoreLayers.Has(field.Layer) && !s.isFull(); row += plotSize {
			for column := 0; column < field.Columns-1; column += plotSize {
				plot := plot{field, column, row}
				if shadow := s.shadow(plot, where.pose); s.deal(p, len(p.faces)+len(p.plots), &shadow) {
					p.plots = append(p.plots, plot)
				}
			}
		}
	}
	return p
}

// facesOf returns what the character collides with of a mesh, whose vertices it changes.
func (m *Mesh) facesOf(mesh level.Mesh, pose geom.Pose) []face {
	for i, v := range mesh.Vertices {
		mesh.Vertices[i] = m.inCells(pose.ToWorld(v))
	}
	faces := make([]face, 0, len(mesh.Triangles))
	for i, t := range mesh.Triangles {
		if len(mesh.Layers) > 0 && m.def.IgnoreLayers.Has(mesh.Layers[i]) || len(mesh.Layers) == 0 && m.def.IgnoreLayers.Has(0) {
			continue
		}
		f := face{Quad: bake.Quad{mesh.Vertices[t[0]], mesh.Vertices[t[1]], mesh.Vertices[t[2]], mesh.Vertices[t[0]]}}
		if len(mesh.Surfaces) > 0 {
			f.surface = mesh.Surfaces[i]
		}
		if !joinRecent(faces, &f) {
			faces = append(faces, f)
		}
	}
	return faces
}

// joinRecent makes a quad of a triangle and one of the last faces, if it can.
func joinRecent(faces []face, f *face) bool {
	const recent = 4
	for i := len(faces) - 1; i >= max(len(faces)-recent, 0); i-- {
		if other := &faces[i]; other.Quad[3] == other.Quad[0] && other.surface == f.surface {
			if quad, ok := bake.Join(&other.Quad, &f.Quad); ok {
				other.Quad = quad
				return true
			}
		}
	}
	return false
}

// appendFaces appends all that bears on a tile, in an order that its neighbours share.
func (m *Mesh) appendFaces(faces []bake.Face, t *tile) []bake.Face {
	lastName, next := "", m.blankFace("")
	var ofPlot []face
	for _, s := range t.shares {
		p := s.piece
		if p.water != nil {
			faces = append(faces, p.afloat)
		}
		if p.shape == nil {
			continue
		}
		for _, i := range s.faces {
			var some []face
			if int(i) < len(p.faces) {
				some = p.faces[i : i+1]
			} else {
				ofPlot = m.appendPlot(ofPlot[:0], p.plots[int(i)-len(p.faces)], p.pose)
				some = ofPlot
			}
			for j := range some {
				if name := p.surfaceName(some[j].surface); name != lastName {
					lastName, next = name, m.blankFace(name)
				}
				next.Quad = some[j].Quad
				faces = append(faces, next)
			}
		}
	}
	return faces
}

func (p *piece) surfaceName(surface level.Surface) string {
	if int(surface) < len(p.surfaceNames) {
		return p.surfaceNames[surface]
	}
	return ""
}
