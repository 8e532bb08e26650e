// Package level holds the triangles and heightfields that characters walk on, and answers ray,
// sphere and capsule queries about them.
//
// Fill a [Mesh], by hand or with package asset, and give it to [New]. Ask the
// result what is where with [Level.Cast] and [Level.Overlap].
//
//amble:simulation
package level

import (
	"iter"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/pace"
)

// Level is a mesh made ready for collision. It never changes, so any number of
// worlds and goroutines may share one. The zero value is an empty level.
type Level struct{ sealed }

type sealed = collide.Sealed

// New builds a level from a copy of mesh, which may be empty. Triangles may be
// doubled, huge or of no area. The error names the first vertex, triangle or
// limit at fault.
func New(mesh Mesh) (*Level, error) { return build(&mesh, nil) }

func build(mesh *Mesh, p *pace.Pace) (*Level, error) {
	if err := mesh.check(p); err != nil {
		return nil, err
	}
	tree := collide.Build(collide.Source{
		Vertices:     mesh.Vertices,
		Triangles:    mesh.Triangles,
		Layers:       convert[uint8](mesh.Layers),
		Surfaces:     convert[uint16](mesh.Surfaces),
		SurfaceNames: slices.Clone(mesh.SurfaceNames),
	}, p)
	fields := make([]collide.Field, len(mesh.Heightfields))
	for i := range fields {
		fields[i] = mesh.Heightfields[i].packed()
		p.Spend(len(fields[i].Heights))
	}
	return &Level{collide.Seal(collide.NewShape(tree, fields, p))}, nil
}

func convert[To, From ~uint8 | ~uint16](tags []From) []To {
	if len(tags) == 0 {
		return nil
	}
	converted := make([]To, len(tags))
	for i, tag := range tags {
		converted[i] = To(tag)
	}
	return converted
}

func (l *Level) shape() *collide.Shape { return collide.ShapeOf(l) }

// Len returns the number of triangles.
func (l *Level) Len() int { return l.shape().Len() }

// Bounds returns the least box that holds every triangle. It is zero for an empty level.
func (l *Level) Bounds() geom.Box { return l.shape().Bounds() }

// Hash identifies the level by the corners, layer and surface of each triangle,
// in order, and by its heightfields. It is the same on every platform and in every release.
func (l *Level) Hash() uint64 { return l.shape().Hash() }

// SurfaceName returns the name of a surface, or "" if it has none.
func (l *Level) SurfaceName(surface Surface) string {
	return nameOf(l.shape().SurfaceNames(), int(surface))
}

// SurfaceNames returns a copy of the names of the surfaces, in order.
func (l *Level) SurfaceNames() []string { return slices.Clone(l.shape().SurfaceNames()) }

// Source returns a copy of the mesh that the level was built from.
func (l *Level) Source() Mesh {
	mesh := l.ownTriangles()
	for _, field := range l.shape().Fields() {
		mesh.Heightfields = append(mesh.Heightfields, unpackField(&field))
	}
	return mesh
}

// Mesh is [Level.Source] with each heightfield turned into triangles, say to draw it.
func (l *Level) Mesh() Mesh {
	mesh := l.ownTriangles()
	for _, field := range l.shape().Fields() {
		mesh.appendTriangles(&field)
	}
	return mesh
}

// Triangles yields the corners of the triangles of [Level.Mesh], without the memory that a large terrain takes there.
func (l *Level) Triangles() iter.Seq[[3]geom.Vec3] {
	return func(yield func([3]geom.Vec3) bool) {
		source := l.shape().Source()
		for _, t := range source.Triangles {
			if !yield([3]geom.Vec3{source.Vertices[t[0]], source.Vertices[t[1]], source.Vertices[t[2]]}) {
				return
			}
		}
		for _, f := range l.shape().Fields() {
			for i := range 2 * f.Cells() {
				a, b, c := f.Triangle(i/2%(f.Columns-1), i/2/(f.Columns-1), i%2)
				if !f.IsHole(i/2) && !yield([3]geom.Vec3{a, b, c}) {
					return
				}
			}
		}
	}
}

func (l *Level) ownTriangles() Mesh {
	source := l.shape().Source()
	return Mesh{
		Vertices:     source.Vertices,
		Triangles:    source.Triangles,
		Layers:       convert[Layer](source.Layers),
		Surfaces:     convert[Surface](source.Surfaces),
		SurfaceNames: slices.Clone(source.SurfaceNames),
	}
}
