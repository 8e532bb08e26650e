package motor

import (
	"math"

	"github.com/amble/amble/geom"
)

// VelocityAt returns how fast the point of the mover that is now at point came there.
func (v *Mover) VelocityAt(point geom.Vec3, seconds float64) geom.Vec3 {
	if v.Pose.Rotation == v.Previous.Rotation {
		return v.Pose.Position.Sub(v.Previous.Position).Scale(1 / seconds)
	}
	return point.Sub(v.Previous.ToWorld(v.Pose.ToLocal(point))).Scale(1 / seconds)
}

// arc returns a box that holds the shape between its two poses, where it turns too far to go straight.
func (v *Mover) arc(ends geom.Box) geom.Box {
	for part, parts := 1, v.parts(); part < parts; part++ {
		ends = ends.Union(v.Shape.Bounds().Placed(v.poseAt(part, parts)))
	}
	return ends
}

// parts returns into how many the mover's turn must be cut for each to pass as a straight move.
func (v *Mover) parts() int {
	const (
		degrees = 5
		cosine  = 0.999 // of a little more than half as many
	)
	if math.Abs(v.Pose.Rotation.Dot(v.Previous.Rotation)) > cosine {
		return 1
	}
	return int(math.Ceil(v.turn().Angle() / degrees))
}

func (v *Mover) turn() geom.Quat {
	turn := v.Pose.Rotation.Mul(v.Previous.Rotation.Inverse())
	if turn.W < 0 {
		return geom.Quat{X: -turn.X, Y: -turn.Y, Z: -turn.Z, W: -turn.W}
	}
	return turn
}

// poseAt returns the pose after some of the equal parts of the tick.
func (v *Mover) poseAt(part, parts int) geom.Pose {
	const straight = 1e-6 // the sine of half a turn whose centre is too far away to find
	switch part {
	case 0:
		return v.Previous
	case parts:
		return v.Pose
	}
	turn, share := v.turn(), float64(part)/float64(parts)
	axis, shift := geom.Vec3{X: turn.X, Y: turn.Y, Z: turn.Z}, v.Pose.Position.Sub(v.Previous.Position)
	sine := axis.Len()
	if sine < straight {
		return geom.Pose{Position: v.Previous.Position.AddScaled(shift, share), Rotation: v.Pose.Rotation}
	}
	axis = axis.Unit()
	chord, turned := shift.Across(axis), geom.AxisAngle(axis, float64(turn.Angle()*share))
	toCenter := chord.AddScaled(axis.Cross(chord), turn.W/sine).Scale(0.5)
	moved := toCenter.Sub(turned.Rotate(toCenter)).AddScaled(shift.Sub(chord), share)
	return geom.Pose{Position: v.Previous.Position.Add(moved), Rotation: turned.Mul(v.Previous.Rotation)}
}

// instant is the part of the tick that a ride is in, if it has several.
type instant struct {
	part, parts int
	posed       []Mover // for that part
}

// during returns a mover as it moves in this part of the tick.
func (in *instant) during(whole *Mover) *Mover {
	for i := range in.posed {
		if in.posed[i].ID == whole.ID {
			return &in.posed[i]
		}
	}
	in.posed = append(in.posed, *whole)
	posed := &in.posed[len(in.posed)-1]
	posed.Previous, posed.Pose = whole.poseAt(in.part, in.parts), whole.poseAt(in.part+1, in.parts)
	return posed
}
