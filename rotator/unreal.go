package rotator

import "github.com/amble/amble/geom"

// VectorFromUnreal converts a vector from Unreal's left-handed axes: X forward,
// Y right, Z up. It keeps the length, so scale centimetres by 0.01 as well.
func VectorFromUnreal(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: v.Y, Y: v.Z, Z: -v.X} }

// VectorToUnreal undoes [VectorFromUnreal].
func VectorToUnreal(v geom.Vec3) geom.Vec3 { return geom.Vec3{X: -v.Z, Y: v.X, Z: v.Y} }

// QuatFromUnreal converts a quaternion from Unreal's axes.
func QuatFromUnreal(q geom.Quat) geom.Quat { return geom.Quat{X: -q.Y, Y: -q.Z, Z: q.X, W: q.W} }

// QuatToUnreal undoes [QuatFromUnreal].
func QuatToUnreal(q geom.Quat) geom.Quat { return geom.Quat{X: q.Z, Y: -q.X, Z: -q.Y, W: q.W} }
