package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

// Frame is a set of right-handed axes placed in the world.
type Frame struct {
	Origin  geom.Vec3
	turned  bool
	up      geom.Vec3 // that the axes were worked out for, or zero
	x, y, z geom.Vec3 // valid only when turned
}

// Stand puts the frame at origin with its Y along a unit up.
func (f *Frame) Stand(origin, up geom.Vec3) {
	f.Origin, f.turned = origin, up != geom.Vec3{Y: 1}
	if f.turned && up != f.up {
		f.aim(up)
	}
}

func (f *Frame) aim(up geom.Vec3) {
	other := geom.Vec3{Z: 1}
	if math.Abs(up.Z) > math.Abs(up.X) {
		other = geom.Vec3{X: 1}
	}
	f.up, f.y = up, up.Unit()
	f.x = f.y.Cross(other).Unit()
	f.z = f.x.Cross(f.y)
}

// Within returns the same frame as seen from something that stands at a pose.
func (f *Frame) Within(pose geom.Pose) Frame {
	if pose == (geom.Pose{Rotation: geom.Identity()}) {
		return *f
	}
	if pose.Rotation == geom.Identity() {
		return Frame{f.Origin.Sub(pose.Position), f.turned, f.up, f.x, f.y, f.z}
	}
	back := pose.Rotation.Inverse()
	return Frame{
		Origin: pose.ToLocal(f.Origin), turned: true,
		x: back.Rotate(f.Out(geom.Vec3{X: 1})),
		y: back.Rotate(f.Out(geom.Vec3{Y: 1})),
		z: back.Rotate(f.Out(geom.Vec3{Z: 1})),
	}
}

// In returns a direction of the world in the frame's axes.
func (f *Frame) In(v geom.Vec3) geom.Vec3 {
	if f.turned {
		return f.turn(v)
	}
	return v
}

// Out undoes [Frame.In].
func (f *Frame) Out(v geom.Vec3) geom.Vec3 {
	if f.turned {
		return f.turnBack(v)
	}
	return v
}

// BoxOut returns the box of the world that holds the places within a radius of a box of the frame.
func (f *Frame) BoxOut(center, half geom.Vec3, radius float64) geom.Box {
	center, half = f.Origin.Add(f.Out(center)), f.extentOut(half).Add(cube(radius))
	return geom.Box{Min: center.Sub(half), Max: center.Add(half)}
}

// extentOut returns half the size of the world's box round a box of the frame.
func (f *Frame) extentOut(half geom.Vec3) geom.Vec3 {
	if f.turned {
		return Abs(f.x).Scale(half.X).AddScaled(Abs(f.y), half.Y).AddScaled(Abs(f.z), half.Z)
	}
	return half
}

// Keeping turn and turnBack out of line lets In and Out be inlined.

//go:noinline
func (f *Frame) turn(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: f.x.Dot(v), Y: f.y.Dot(v), Z: f.z.Dot(v)}
}

//go:noinline
func (f *Frame) turnBack(v geom.Vec3) geom.Vec3 {
	return f.x.Scale(v.X).AddScaled(f.y, v.Y).AddScaled(f.z, v.Z)
}

// Abs returns v with no component negative.
func Abs(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)}
}
