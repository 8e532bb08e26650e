package motor_test

import (
	"math"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

type triangles [][3]geom.Vec3

func join(parts ...triangles) triangles { return slices.Concat(parts...) }

func (shape triangles) mesh() level.Mesh {
	var mesh level.Mesh
	for _, corners := range shape {
		n := uint32(len(mesh.Vertices))
		mesh.Vertices, mesh.Triangles = append(mesh.Vertices, corners[:]...), append(mesh.Triangles, [3]uint32{n, n + 1, n + 2})
	}
	return mesh
}

// turned returns the shape turned about the Y axis, so that +X goes toward +Z.
func (shape triangles) turned(degrees float64) triangles {
	turn := geom.Euler(0, degrees, 0)
	out := make(triangles, len(shape))
	for i, t := range shape {
		out[i] = [3]geom.Vec3{turn.Rotate(t[0]), turn.Rotate(t[1]), turn.Rotate(t[2])}
	}
	return out
}

func quad(a, b, c, d geom.Vec3) triangles { return triangles{{a, b, c}, {a, c, d}} }

// strip draws a line of x, y pairs out from one Z to another.
func strip(z0, z1 float64, xy ...float64) (shape triangles) {
	for ; len(xy) >= 4; xy = xy[2:] {
		shape = append(shape, quad(vec(xy[0], xy[1], z0), vec(xy[0], xy[1], z1), vec(xy[2], xy[3], z1), vec(xy[2], xy[3], z0))...)
	}
	return shape
}

func profile(xy ...float64) triangles { return strip(-20, 20, xy...) }

func floor() triangles { return strip(-40, 40, -40, 0, 40, 0) }

func wall(x0, z0, x1, z1 float64) triangles {
	return quad(vec(x0, 0, z0), vec(x1, 0, z1), vec(x1, 4, z1), vec(x0, 4, z0))
}

func box(low, high geom.Vec3) (shape triangles) {
	mesh := level.BoxMesh(geom.Box{Min: low, Max: high})
	for _, t := range mesh.Triangles {
		shape = append(shape, [3]geom.Vec3{mesh.Vertices[t[0]], mesh.Vertices[t[1]], mesh.Vertices[t[2]]})
	}
	return shape
}

// slope rises along +X through the origin.
func slope(degrees float64) triangles { return profile(-30, -30*tan(degrees), 30, 30*tan(degrees)) }

// onSlope is where a standard capsule touches slope above the origin.
func onSlope(degrees float64) geom.Vec3 { return vec(0, 0.3/cos(degrees)-0.3+0.001, 0) }

// step is a floor that rises at x = 0.
func step(rise float64) triangles { return profile(-30, 0, 0, 0, 0, rise, 30, rise) }

// stairs are ten steps from x = 0, between a floor and a landing.
func stairs(rise, run float64) triangles {
	xy := []float64{-30, 0}
	for i := 0.0; i < 10; i++ {
		xy = append(xy, i*run, i*rise, i*run, (i+1)*rise)
	}
	return profile(append(xy, 30, 10*rise)...)
}

// corner is two walls that meet at the origin, open toward -X.
func corner(degrees float64) triangles {
	x, z := -10*cos(degrees/2), 10*cos(90-degrees/2)
	return join(wall(x, -z, 0, 0), wall(0, 0, x, z))
}

// lathe spins a line of radius, y pairs round the Y axis.
func lathe(sides float64, ry ...float64) (shape triangles) {
	at := func(side, radius, y float64) geom.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * side / sides)
		return vec(radius*cos, y, radius*sin)
	}
	for ; len(ry) >= 4; ry = ry[2:] {
		for side := 0.0; side < sides; side++ {
			shape = append(shape, quad(at(side, ry[0], ry[1]), at(side+1, ry[0], ry[1]), at(side+1, ry[2], ry[3]), at(side, ry[2], ry[3]))...)
		}
	}
	return shape
}

// terrain is a height field of cells by cells squares from the origin.
func terrain(cells uint32, size float64, height func(x, z float64) float64) level.Mesh {
	var mesh level.Mesh
	for j := range cells + 1 {
		for i := range cells + 1 {
			x, z := float64(i)*size, float64(j)*size
			mesh.Vertices = append(mesh.Vertices, vec(x, height(x, z), z))
			if a, b := j*(cells+1)+i, (j+1)*(cells+1)+i; i < cells && j < cells {
				mesh.Triangles = append(mesh.Triangles, [3]uint32{a, b, a + 1}, [3]uint32{a + 1, b, b + 1})
			}
		}
	}
	return mesh
}
