package anim

import (
	"math"

	"github.com/amble/amble/geom"
)

// Gaze turns a humanoid's head, and less so its neck and chest, toward a point.
// Start from [DefaultGaze]. Its settings may change at any time.
type Gaze struct {
	MaxYaw, MaxPitch float64 // degrees from straight ahead. A point far beyond MaxYaw is given up.
	HalfLife         float64 // seconds in which the head makes half of a turn

	yaw, pitch, weight float64
}

// DefaultGaze returns the gaze of a person.
func DefaultGaze() Gaze { return Gaze{MaxYaw: 75, MaxPitch: 50, HalfLife: 0.08} }

// Update edits a pose of a humanoid, dt seconds after the last. target is in model
// space, or nil to return to the animation. A body without a head is left alone.
func (g *Gaze) Update(body *Humanoid, target *geom.Vec3, dt float64, pose *Pose) {
	g.update(body, body.facing, target, dt, pose)
}

// update takes the rotation from -Z to where the chest faces.
func (g *Gaze) update(body *Humanoid, ahead geom.Quat, target *geom.Vec3, dt float64, pose *Pose) {
	const beyond, faint = 45, 1e-4 // degrees; a weight
	if len(body.spine) == 0 || pose.skeleton != body.skeleton {
		return
	}
	head := body.spine[len(body.spine)-1]
	yaw, pitch, weight := g.yaw, g.pitch, 0.0
	if target != nil && target.IsFinite() {
		to := ahead.Inverse().Rotate(target.Sub(pose.position(head)))
		if turn := float64(geom.Atan2(to.X, -to.Z) * geom.DegreesPerRadian); math.Abs(turn) < g.MaxYaw+beyond {
			tilt := float64(geom.Atan2(to.Y, across(to).Len()) * geom.DegreesPerRadian)
			yaw, pitch, weight = bounded(turn, -g.MaxYaw, g.MaxYaw), bounded(tilt, -g.MaxPitch, g.MaxPitch), 1
		}
	}
	share := geom.Damp(0, 1, elapsed(g.HalfLife), elapsed(dt))
	g.yaw, g.pitch, g.weight = geom.Lerp(g.yaw, yaw, share), geom.Lerp(g.pitch, pitch, share), geom.Lerp(g.weight, weight, share)
	if g.weight < faint {
		return
	}
	// The head is given a whole rotation, so that it stays level however the clip has it.
	wanted := ahead.Mul(geom.Euler(g.pitch, g.yaw, 0)).Mul(body.facing.Inverse()).Mul(body.standing.rotation(head))
	rest := partway(geom.Identity(), wanted.Mul(pose.rotation(head).Inverse()), g.weight)
	joints := body.spine[max(0, len(body.spine)-3):]
	for i, joint := range joints {
		part := partway(geom.Identity(), rest, [...]float64{1, 0.35, 0.2}[len(joints)-1-i])
		pose.Turn(joint, part)
		rest = rest.Mul(part.Inverse())
	}
}
