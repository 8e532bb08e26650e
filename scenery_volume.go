package amble

import (
	"errors"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
)

// Volume is the place of a [Trigger] or a [GravityField]: a sphere if Radius is above 0, and otherwise a box.
type Volume struct {
	Box    geom.Box  `key:"box" range:"-1e7 1e7"`
	Center geom.Vec3 `key:"center" range:"-1e7 1e7"`
	Radius float64   `key:"radius" range:"0 1e7"`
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
	}
	return nil
}

func (v *Volume) contains(point geom.Vec3) bool {
	if v.Radius > 0 {
		return point.Distance(v.Center) <= v.Radius
	}
	return v.Box.Contains(point)
}

func (v *Volume) bounds() geom.Box {
	if v.Radius > 0 {
		return geom.Box{Min: v.Center, Max: v.Center}.Grow(v.Radius)
	}
	return v.Box
}
