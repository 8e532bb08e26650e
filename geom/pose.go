package geom

// Pose is a rigid placement: a rotation followed by a translation.
type Pose struct {
	Position Vec3
	Rotation Quat
}

// ToWorld returns the place of a point given in the pose's own axes.
func (p Pose) ToWorld(local Vec3) Vec3 { return p.Rotation.Rotate(local).Add(p.Position) }

// ToLocal undoes [Pose.ToWorld].
func (p Pose) ToLocal(world Vec3) Vec3 { return p.Rotation.Inverse().Rotate(world.Sub(p.Position)) }

// Mul returns the place of a pose given in p's own axes.
func (p Pose) Mul(local Pose) Pose {
	return Pose{p.ToWorld(local.Position), p.Rotation.Mul(local.Rotation)}
}

// Inverse returns the pose that undoes p.
func (p Pose) Inverse() Pose { return Pose{p.ToLocal(Vec3{}), p.Rotation.Inverse()} }

// Lerp returns the pose a share t of the way from p to q.
func (p Pose) Lerp(q Pose, t float64) Pose {
	return Pose{p.Position.Lerp(q.Position, t), p.Rotation.Slerp(q.Rotation, t)}
}

// IsFinite reports whether no component is infinite or NaN.
func (p Pose) IsFinite() bool { return p.Position.IsFinite() && p.Rotation.IsFinite() }
