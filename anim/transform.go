package anim

import (
	"math"

	"github.com/amble/amble/geom"
)

// Transform places a joint in its parent: it scales, then rotates, then translates.
// The zero value is not usable: start from [Identity].
type Transform struct {
	Position geom.Vec3
	Rotation geom.Quat
	Scale    geom.Vec3
}

// Identity returns the transform that changes nothing.
func Identity() Transform {
	return Transform{Rotation: geom.Identity(), Scale: geom.Vec3{X: 1, Y: 1, Z: 1}}
}

// Matrix returns t as a matrix.
func (t Transform) Matrix() Matrix {
	x, y, z := t.axes()
	return Matrix{x, y, z, t.Position}
}

func (t *Transform) axes() (x, y, z geom.Vec3) {
	q := t.Rotation
	x2, y2, z2 := q.X+q.X, q.Y+q.Y, q.Z+q.Z
	xx, yy, zz := float64(q.X*x2), float64(q.Y*y2), float64(q.Z*z2)
	xy, xz, yz := float64(q.X*y2), float64(q.X*z2), float64(q.Y*z2)
	wx, wy, wz := float64(q.W*x2), float64(q.W*y2), float64(q.W*z2)
	x = geom.Vec3{X: 1 - yy - zz, Y: xy + wz, Z: xz - wy}.Scale(t.Scale.X)
	y = geom.Vec3{X: xy - wz, Y: 1 - xx - zz, Z: yz + wx}.Scale(t.Scale.Y)
	z = geom.Vec3{X: xz + wy, Y: yz - wx, Z: 1 - xx - yy}.Scale(t.Scale.Z)
	return x, y, z
}

// Matrix is an affine transform, given as the images of the three axes and of
// the origin. Unlike a [Transform] it can shear, as a turned child of a
// stretched parent does.
type Matrix struct{ X, Y, Z, Origin geom.Vec3 }

// Direction returns v transformed without the translation.
func (m Matrix) Direction(v geom.Vec3) geom.Vec3 {
	return m.X.Scale(v.X).AddScaled(m.Y, v.Y).AddScaled(m.Z, v.Z)
}

// Point returns p transformed.
func (m Matrix) Point(p geom.Vec3) geom.Vec3 { return m.Direction(p).Add(m.Origin) }

// Mul returns the transform n followed by m.
func (m Matrix) Mul(n Matrix) Matrix {
	var product Matrix
	product.setProduct(&m, n.X, n.Y, n.Z, n.Origin)
	return product
}

// setProduct makes m the product of a and the matrix with the given columns.
// It is spelt out because it is the inner loop of posing. m and a must differ.
func (m *Matrix) setProduct(a *Matrix, x, y, z, origin geom.Vec3) {
	m.X = a.X.Scale(x.X).AddScaled(a.Y, x.Y).AddScaled(a.Z, x.Z)
	m.Y = a.X.Scale(y.X).AddScaled(a.Y, y.Y).AddScaled(a.Z, y.Z)
	m.Z = a.X.Scale(z.X).AddScaled(a.Y, z.Y).AddScaled(a.Z, z.Z)
	m.Origin = a.Origin.AddScaled(a.X, origin.X).AddScaled(a.Y, origin.Y).AddScaled(a.Z, origin.Z)
}

// Determinant returns the factor by which m scales volumes. It is negative if m mirrors.
func (m Matrix) Determinant() float64 { return m.X.Cross(m.Y).Dot(m.Z) }

// Float32 returns m as a 4 by 4 matrix in column-major order, as graphics APIs take it.
func (m Matrix) Float32() [16]float32 {
	out := [16]float32{15: 1}
	for i, column := range [...]geom.Vec3{m.X, m.Y, m.Z, m.Origin} {
		out[4*i], out[4*i+1], out[4*i+2] = float32(column.X), float32(column.Y), float32(column.Z)
	}
	return out
}

// Transform splits m into its parts, losing any shear. A mirror becomes a negative X scale.
func (m Matrix) Transform() Transform {
	scale := geom.Vec3{X: m.X.Len(), Y: m.Y.Len(), Z: m.Z.Len()}
	x, y, z := m.X.Unit(), m.Y.Unit(), m.Z.Unit()
	if m.Determinant() < 0 {
		scale.X, x = -scale.X, x.Neg()
	}
	switch { // A flattened axis has no direction of its own.
	case scale.X == 0:
		x = y.Cross(z)
	case scale.Y == 0:
		y = z.Cross(x)
	case scale.Z == 0:
		z = x.Cross(y)
	}
	return Transform{m.Origin, rotationOfAxes(x, y, z), scale}
}

// rotationOfAxes picks, of four multiples of the quaternion, one that is far from zero.
func rotationOfAxes(x, y, z geom.Vec3) geom.Quat {
	var q geom.Quat
	switch {
	case x.X+y.Y+z.Z >= 0:
		q = geom.Quat{X: y.Z - z.Y, Y: z.X - x.Z, Z: x.Y - y.X, W: 1 + x.X + y.Y + z.Z}
	case x.X >= y.Y && x.X >= z.Z:
		q = geom.Quat{X: 1 + x.X - y.Y - z.Z, Y: x.Y + y.X, Z: z.X + x.Z, W: y.Z - z.Y}
	case y.Y >= z.Z:
		q = geom.Quat{X: x.Y + y.X, Y: 1 - x.X + y.Y - z.Z, Z: y.Z + z.Y, W: z.X - x.Z}
	default:
		q = geom.Quat{X: z.X + x.Z, Y: y.Z + z.Y, Z: 1 - x.X - y.Y + z.Z, W: x.Y - y.X}
	}
	return normalized(q)
}

// normalized is [geom.Quat.Unit] with one division in place of four.
func normalized(q geom.Quat) geom.Quat {
	squared := dot(q, q)
	if squared == 0 {
		return geom.Quat{W: 1}
	}
	return scaled(q, 1/math.Sqrt(squared))
}

// Blending treats quaternions as four-vectors. These are small enough to inline.

func dot(q, r geom.Quat) float64 {
	return float64(q.X*r.X) + float64(q.Y*r.Y) + (float64(q.Z*r.Z) + float64(q.W*r.W))
}

func scaled(q geom.Quat, k float64) geom.Quat {
	return geom.Quat{X: float64(q.X * k), Y: float64(q.Y * k), Z: float64(q.Z * k), W: float64(q.W * k)}
}

func addScaled(q, r geom.Quat, k float64) geom.Quat {
	return geom.Quat{X: q.X + float64(r.X*k), Y: q.Y + float64(r.Y*k), Z: q.Z + float64(r.Z*k), W: q.W + float64(r.W*k)}
}
