package view

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Arm holds a third-person camera away from the eyes. It shortens at once for a
// wall, so the eyes always stay in sight, and eases out again. Its settings may change at any time.
type Arm struct {
	Offset   geom.Vec3    // of the camera at full length, in the look's axes: right, up and back
	Radius   float64      // of the room kept round the camera; enough for its near plane
	HalfLife float64      // seconds in which it regains half of its length
	Filter   level.Filter // what stops it

	lost float64 // share of its length
}

// DefaultArm returns an arm of 4 metres, straight behind the eyes.
func DefaultArm() Arm { return Arm{Offset: geom.Vec3{Z: 4}, Radius: 0.2, HalfLife: 0.15} }

// Place returns the camera for a frame of some seconds. space is a world or a level.
func (a *Arm) Place(space level.Querier, eyes geom.Pose, seconds float64) geom.Pose {
	reach := eyes.Rotation.Rotate(a.Offset)
	blocked := 0.0
	if hit, ok := space.Cast(level.Sphere(eyes.Position, positive(a.Radius)), reach, a.Filter); ok && hit.Distance < reach.Len() {
		blocked = 1 - hit.Distance/reach.Len()
	}
	a.lost = geom.Max(geom.Damp(a.lost, blocked, positive(a.HalfLife), positive(seconds)), blocked)
	eyes.Position = eyes.Position.AddScaled(reach, 1-a.lost)
	return eyes
}
