package anim

import (
	"math"

	"github.com/amble/amble/geom"
)

// BindPose returns the pose in which a skin's mesh was modelled, such as a T. A file's rest pose
// is often only the frame at which the artist stopped. It has the scale of the rest pose, and
// its turn to the nearest right angle. A skin that does not fit the skeleton gives the rest pose.
func (s *Skin) BindPose(skeleton *Skeleton) *Pose {
	pose, binds := skeleton.RestPose(), map[int]Matrix{}
	for _, bone := range s.Bones {
		binds[bone.Joint] = bone.InverseBind
	}
	var toModel Matrix // from the mesh
	for _, l := range skeleton.links {
		inverse, bound := binds[l.joint]
		if !bound {
			continue
		}
		if toModel == (Matrix{}) {
			m := pose.Place(l.joint).Mul(inverse)
			toModel = Matrix{X: alongAxis(m.X), Y: alongAxis(m.Y), Z: alongAxis(m.Z)}
		}
		local := pose.Place(l.parent).inverse().Mul(toModel).Mul(inverse.inverse()).Transform()
		if toModel.Determinant() == 0 || !local.Position.IsFinite() || !local.Rotation.IsFinite() || !local.Scale.IsFinite() {
			return skeleton.RestPose()
		}
		pose.joints[l.joint] = local
	}
	return pose
}

// alongAxis turns a vector on to the nearest axis.
func alongAxis(v geom.Vec3) geom.Vec3 {
	switch x, y, z := math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z); {
	case x >= y && x >= z:
		return geom.Vec3{X: math.Copysign(v.Len(), v.X)}
	case y >= z:
		return geom.Vec3{Y: math.Copysign(v.Len(), v.Y)}
	}
	return geom.Vec3{Z: math.Copysign(v.Len(), v.Z)}
}
