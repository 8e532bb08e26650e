package amble

import (
	"errors"
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

// Volume is the place of a [Trigger], a [GravityField] or [Water]: a sphere if Radius is above 0, and otherwise a box.
type Volume struct {
	Box      geom.Box  `key:"box" range:"-1e7 1e7"`
	Center   geom.Vec3 `key:"center" range:"-1e7 1e7"`
	Radius   float64   `key:"radius" range:"0 1e7"`
	Rotation geom.Quat `key:"rotation" range:"-1.001 1.001"` // turns the box about its middle; zero is no turn
}

// check is for the settings that the volume is part of.
func (v *Volume) check(settings any) error {
	if err := fields.Check(settings); err != nil {
		return err
	}
	size := v.Box.Size()
	switch {
	case v.Radius > 0 && v.Box != (geom.Box{}):
		return errors.New("has both a box and a radius; want one")
	case v.Radius == 0 && size == (geom.Vec3{}):
		return errors.New("has neither a box nor a radius")
	case size.X < 0 || size.Y < 0 || size.Z < 0:
		return fields.Fault("box", "has its min above its max")
	case v.turned() && math.Abs(v.Rotation.Dot(v.Rotation)-1) > 1e-3:
		return fields.Fault("rotation", "is not a unit quaternion")
	}
	return nil
}

func (v *Volume) contains(point geom.Vec3) bool {
	if v.Radius > 0 {
		return point.Distance(v.Center) <= v.Radius
	}
	if v.turned() {
		point = v.turn().ToLocal(point)
	}
	return v.Box.Contains(point)
}

// span returns how far along a line, from a point in a unit direction, the volume begins and ends. It misses if in is above out.
func (v *Volume) span(from, direction geom.Vec3) (in, out float64) {
	if v.Radius > 0 {
		toward := v.Center.Sub(from)
		middle, aside := toward.Dot(direction), toward.Across(direction)
		if squared := float64(v.Radius*v.Radius) - aside.Dot(aside); squared >= 0 {
			return middle - math.Sqrt(squared), middle + math.Sqrt(squared)
		}
		return 1, 0
	}
	if v.turned() {
		from, direction = v.turn().ToLocal(from), v.turn().Rotation.Inverse().Rotate(direction)
	}
	low, high := v.Box.Min.Sub(from), v.Box.Max.Sub(from)
	in, out = math.Inf(-1), math.Inf(1)
	for _, axis := range [...][3]float64{{low.X, high.X, direction.X}, {low.Y, high.Y, direction.Y}, {low.Z, high.Z, direction.Z}} {
		if axis[2] != 0 {
			a, b := axis[0]/axis[2], axis[1]/axis[2]
			in, out = geom.Max(in, geom.Min(a, b)), geom.Min(out, geom.Max(a, b))
		} else if axis[0] > 0 || axis[1] < 0 {
			return 1, 0
		}
	}
	return in, out
}

func (v *Volume) bounds() geom.Box {
	if v.Radius > 0 {
		return geom.Box{Min: v.Center, Max: v.Center}.Grow(v.Radius)
	}
	if v.turned() {
		return v.Box.Placed(v.turn())
	}
	return v.Box
}

func (v *Volume) turned() bool { return v.Rotation != geom.Quat{} && v.Rotation != geom.Identity() }

// turn takes the box as it is written to where it is.
func (v *Volume) turn() geom.Pose {
	rotation, middle := v.Rotation.Unit(), v.Box.Center()
	return geom.Pose{Position: middle.Sub(rotation.Rotate(middle)), Rotation: rotation}
}

// sides returns the triangles of the box.
func (v *Volume) sides() level.Mesh {
	mesh := level.BoxMesh(v.Box)
	for i := 0; i < len(mesh.Vertices) && v.turned(); i++ {
		mesh.Vertices[i] = v.turn().ToWorld(mesh.Vertices[i])
	}
	return mesh
}
