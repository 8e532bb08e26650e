package course

import (
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

func at(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func box(low, high geom.Vec3) level.Mesh { return level.BoxMesh(geom.Box{Min: low, Max: high}) }

// loft joins convex outlines with the same number of corners into a closed solid.
func loft(outlines ...[]geom.Vec3) level.Mesh {
	var m level.Mesh
	for _, outline := range outlines {
		m.Vertices = append(m.Vertices, outline...)
	}
	n, count := uint32(len(outlines[0])), uint32(len(m.Vertices))
	m.Vertices = append(m.Vertices, middle(outlines[0]...), middle(outlines[len(outlines)-1]...))
	for i := range n {
		j, last := (i+1)%n, count-n
		m.Triangles = append(m.Triangles, [3]uint32{count, j, i}, [3]uint32{count + 1, last + i, last + j})
		for row := uint32(0); row < last; row += n {
			m.Triangles = append(m.Triangles, [3]uint32{row + i, row + j, row + n + j}, [3]uint32{row + i, row + n + j, row + n + i})
		}
	}
	return outward(m)
}

// outward winds a solid's triangles to face out, as the page draws only their fronts.
func outward(m level.Mesh) level.Mesh {
	volume := 0.0
	for _, t := range m.Triangles {
		volume += m.Vertices[t[0]].Dot(m.Vertices[t[1]].Cross(m.Vertices[t[2]]))
	}
	if volume < 0 {
		for i := range m.Triangles {
			slices.Reverse(m.Triangles[i][:])
		}
	}
	return m
}

func middle(points ...geom.Vec3) geom.Vec3 {
	var sum geom.Vec3
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Scale(1 / float64(len(points)))
}

// extrude sweeps a convex outline along a line.
func extrude(along geom.Vec3, outline ...geom.Vec3) level.Mesh {
	moved := make([]geom.Vec3, len(outline))
	for i, p := range outline {
		moved[i] = p.Add(along)
	}
	return loft(outline, moved)
}

// lathe turns a profile, in which X is a radius and Y a height, about the vertical through base.
func lathe(base geom.Vec3, sides int, profile ...geom.Vec2) level.Mesh {
	outlines := make([][]geom.Vec3, len(profile))
	for i, p := range profile {
		for side := range sides {
			sin, cos := geom.SinCosDegrees(360 * float64(side) / float64(sides))
			outlines[i] = append(outlines[i], base.Add(at(p.X*sin, p.Y, -p.X*cos)))
		}
	}
	return loft(outlines...)
}

func cylinder(base geom.Vec3, sides int, radius, height float64) level.Mesh {
	return lathe(base, sides, geom.Vec2{X: radius}, geom.Vec2{X: radius, Y: height})
}

// ball is an octahedron whose faces are each split in four, some number of times, and blown up to a sphere.
func ball(center geom.Vec3, radius float64, splits int) level.Mesh {
	var m level.Mesh
	var add func(a, b, c geom.Vec3, splits int)
	add = func(a, b, c geom.Vec3, splits int) {
		if splits == 0 {
			first := uint32(len(m.Vertices))
			m.Vertices = append(m.Vertices, center.AddScaled(a, radius), center.AddScaled(b, radius), center.AddScaled(c, radius))
			m.Triangles = append(m.Triangles, [3]uint32{first, first + 1, first + 2})
			return
		}
		ab, bc, ca := a.Add(b).Unit(), b.Add(c).Unit(), c.Add(a).Unit()
		for _, t := range [][3]geom.Vec3{{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}} {
			add(t[0], t[1], t[2], splits-1)
		}
	}
	equator := []geom.Vec3{{X: 1}, {Z: -1}, {X: -1}, {Z: 1}}
	for i, a := range equator {
		b := equator[(i+1)%len(equator)]
		add(a, b, geom.Vec3{Y: 1}, splits)
		add(b, a, geom.Vec3{Y: -1}, splits)
	}
	return m
}

// arch is half a ring that stands on the ground about base, and reaches back along -Z.
func arch(base geom.Vec3, inner, outer, depth float64) level.Mesh {
	const pieces = 16
	outlines := make([][]geom.Vec3, pieces+1)
	for i := range outlines {
		sin, cos := geom.SinCosDegrees(180 * float64(i) / pieces)
		in, out := base.AddScaled(at(cos, sin, 0), inner), base.AddScaled(at(cos, sin, 0), outer)
		outlines[i] = []geom.Vec3{in, out, out.Add(at(0, 0, -depth)), in.Add(at(0, 0, -depth))}
	}
	return loft(outlines...)
}

// paint gives a mesh one surface. The page has a colour for each name.
func paint(surface string, m level.Mesh) level.Mesh {
	return paintBy(m, func(geom.Vec3) string { return surface })
}

// paintBy chooses each triangle's surface by where its middle is.
func paintBy(m level.Mesh, choose func(middle geom.Vec3) string) level.Mesh {
	m.SurfaceNames = []string{""}
	for _, t := range m.Triangles {
		name := choose(middle(m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]))
		if !slices.Contains(m.SurfaceNames, name) {
			m.SurfaceNames = append(m.SurfaceNames, name)
		}
		m.Surfaces = append(m.Surfaces, level.Surface(slices.Index(m.SurfaceNames, name)))
	}
	return m
}

func join(meshes ...level.Mesh) (all level.Mesh) {
	for _, m := range meshes {
		all.Append(m)
	}
	return all
}
