// Package asset reads glTF and OBJ files, heightmaps and baked levels: as a [level.Mesh]
// to collide with, as a [Scene] that also says what is in it, or as a [Model] to animate.
//
// The same file gives the same bits on every platform. Errors name the file,
// the place in it and the cause.
//
//amble:simulation
package asset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// The limits of a [Loader] that sets none.
const (
	DefaultMaxTriangles = 10_000_000
	DefaultMaxBytes     = 1 << 30
)

// Loader holds the options for reading files. The zero value reads a whole
// file from disk, as it is.
type Loader struct {
	// FS is where paths lead, or nil for the disk. A glTF file's buffers must be
	// in FS or, on disk, in or below the file's own folder.
	FS fs.FS

	// Only, unless empty, keeps just the glTF nodes or the OBJ objects and
	// groups with these names. Skip leaves some out, and wins over Only. Both
	// take a node's descendants along with it. In a name, * stands for any
	// text; a name without one that matches nothing is an error.
	Only, Skip []string

	Scale    float64   // metres in one of the file's units; 0 means 1
	Up       geom.Vec3 // the direction in the file that is to become +Y; zero means +Y
	Yaw      float64   // degrees to turn right after that; 180 for a character that faces +Z
	Position geom.Vec3 // metres to move it last

	// Size is what a heightmap needs: the metres from its first column to its
	// last, from black to white, and from its first row to its last.
	Size geom.Vec3

	Layer level.Layer // of every triangle that markup gives no other

	// BindPose leaves a level's skinned meshes in the shape that they are stored
	// in, at their skin's root joint, whatever pose the file gives the other joints.
	BindPose bool

	MaxTriangles int // with every instance counted; 0 means DefaultMaxTriangles
	MaxBytes     int // of a file, and again of all that it refers and unpacks to; 0 means DefaultMaxBytes
}

// withDefaults fills in the zero fields, and checks the others.
func (l Loader) withDefaults() (Loader, error) {
	l.Scale = cmp.Or(l.Scale, 1)
	l.Up = cmp.Or(l.Up, geom.Vec3{Y: 1})
	l.MaxTriangles = cmp.Or(l.MaxTriangles, DefaultMaxTriangles)
	l.MaxBytes = cmp.Or(l.MaxBytes, DefaultMaxBytes)
	switch length := l.Up.Len(); {
	case l.Scale < 0 || !geom.IsFinite(l.Scale):
		return l, fmt.Errorf("scale is %v, want a positive number", l.Scale)
	case length == 0 || !geom.IsFinite(length):
		return l, fmt.Errorf("up is %v, want a direction", l.Up)
	case !geom.IsFinite(l.Yaw):
		return l, fmt.Errorf("yaw is %v, want a number of degrees", l.Yaw)
	case !l.Position.IsFinite():
		return l, fmt.Errorf("position is %v, want a point", l.Position)
	case !(^level.Layers(0)).Has(l.Layer):
		return l, fmt.Errorf("layer is %d, want 0 to 31", l.Layer)
	case l.MaxTriangles < 0 || l.MaxBytes < 0:
		return l, errors.New("MaxTriangles and MaxBytes must not be negative")
	}
	return l, nil
}

// suits refuses the options that a format would pass over.
func (l Loader) suits(f format) error {
	reshapes := l.Scale != 1 || l.Up != (geom.Vec3{Y: 1}) || l.Yaw != 0 || len(l.Only)+len(l.Skip) > 0
	switch {
	case f != heightmapFormat && l.Size != (geom.Vec3{}):
		return fmt.Errorf("size is for a heightmap, and this is %s", f)
	case f == heightmapFormat && reshapes:
		return errors.New("a heightmap takes a size, and no scale, up, yaw, only or skip")
	case f == bakedFormat && (reshapes || l.Layer != 0):
		return errors.New("a baked level takes no scale, up, yaw, only, skip or layer; give them when you bake it")
	}
	return nil
}

// placement takes the file's space to the world's, but for Position.
func (l Loader) placement() anim.Matrix {
	// Built from axes, not a quaternion, so that quarter turns are exact.
	up := l.Up.Unit()
	back := geom.Vec3{Z: 1}
	if up.Y > -1 {
		back = back.AddScaled(up.Add(geom.Vec3{Y: 1}), -up.Z/(1+up.Y))
	}
	right := up.Cross(back)
	sin, cos := geom.SinCosDegrees(l.Yaw)
	x := right.Scale(cos).AddScaled(back, -sin).Scale(l.Scale)
	y := up.Scale(l.Scale)
	z := back.Scale(cos).AddScaled(right, sin).Scale(l.Scale)
	return anim.Matrix{
		X: geom.Vec3{X: x.X, Y: y.X, Z: z.X},
		Y: geom.Vec3{X: x.Y, Y: y.Y, Z: z.Y},
		Z: geom.Vec3{X: x.Z, Y: y.Z, Z: z.Z},
	}
}
