package anim

import (
	"math"
	"strconv"

	"github.com/amble/amble/geom"
)

// Dots compares a body's facing with its move input, both in world axes and for
// any up. X is dot right: 1 when the input points to the body's right. Y is dot
// forward: 1 when it points ahead and -1 behind. Without input both are 0.
func Dots(rotation geom.Quat, move geom.Vec3) geom.Vec2 {
	return geom.Vec2{X: rotation.Right().Dot(move), Y: rotation.Forward().Dot(move)}
}

// SpriteDots is [Dots] in a plane with X right and Y up, for a sprite that
// travels toward its top. up is that direction, of any length.
func SpriteDots(up, move geom.Vec2) geom.Vec2 {
	up = up.Unit()
	return geom.Vec2{X: move.Cross(up), Y: move.Dot(up)}
}

// Body is what animation needs to know of a character. Vectors are in world axes.
type Body struct {
	Rotation geom.Quat
	Up       geom.Vec3
	Move     geom.Vec3 // the move input, up to length 1
	Velocity geom.Vec3 // as achieved, and relative to the ground
	Grounded bool

	// The headings, in degrees, of the body and of the frame that carries it.
	// Only their difference counts, so that riding a turntable is not turning.
	Yaw, FrameYaw float64
}

// Gait is the broad kind of a character's movement.
type Gait uint8

// The gaits.
const (
	GaitIdle Gait = iota
	GaitMove
	GaitRise
	GaitFall
	GaitLand // on the ground, just after being in the air
)

// String returns the gait's name in lower case, fit to name a [State].
func (g Gait) String() string {
	if g > GaitLand {
		return "gait " + strconv.Itoa(int(g))
	}
	return [...]string{"idle", "move", "rise", "fall", "land"}[g]
}

// Parameters are the inputs that blend trees and states are chosen by.
type Parameters struct {
	Dots      geom.Vec2 // see [Dots]
	Velocity  geom.Vec2 // m/s across up, to the body's right and forward
	RiseSpeed float64   // m/s along up
	TurnRate  float64   // degrees a second to the right
	Gait      Gait      // never damped
}

// Tracker works out [Parameters] from successive states of one body.
// Start from [DefaultTracker].
type Tracker struct {
	// HalfLife is the seconds in which a parameter covers half the way to a new
	// value, at any frame rate. 0 turns damping off.
	HalfLife float64
	// IdleSpeed is the m/s up to which a grounded body is idle.
	IdleSpeed float64
	// LandTime is the seconds that [GaitLand] lasts.
	LandTime float64

	now      Parameters
	started  bool
	yaw      float64 // in the frame, when time last passed
	airTime  float64
	landLeft float64
}

// minAirTime is the seconds off the ground below which there is no landing, as at a spawn.
const minAirTime = 0.1

// DefaultTracker returns an undamped tracker that suits a person on foot.
func DefaultTracker() Tracker { return Tracker{IdleSpeed: 0.05, LandTime: 0.15} }

// Update takes the body as it is dt seconds after the last call.
func (t *Tracker) Update(body Body, dt float64) Parameters {
	dt = elapsed(dt)
	forward := levelForward(body.Rotation, body.Up)
	velocity := geom.Vec2{X: forward.Cross(body.Up).Dot(body.Velocity), Y: forward.Dot(body.Velocity)}
	riseSpeed := body.Up.Dot(body.Velocity)
	dots := Dots(body.Rotation, body.Move)

	damp := func(value *float64, target float64) {
		if geom.IsFinite(target) { // Otherwise one bad frame would spoil all later ones.
			*value = geom.Damp(*value, target, t.HalfLife, dt)
		}
	}
	damp(&t.now.Dots.X, dots.X)
	damp(&t.now.Dots.Y, dots.Y)
	damp(&t.now.Velocity.X, velocity.X)
	damp(&t.now.Velocity.Y, velocity.Y)
	damp(&t.now.RiseSpeed, riseSpeed)
	if yaw := body.Yaw - body.FrameYaw; !t.started {
		t.started, t.yaw = true, yaw
	} else if dt > 0 {
		damp(&t.now.TurnRate, geom.AngleDelta(t.yaw, yaw)/dt)
		t.yaw = yaw
	}
	t.now.Gait = t.gait(body.Grounded, velocity.Len(), riseSpeed, dt)
	return t.now
}

// elapsed takes a time step that is negative or not finite for none.
func elapsed(dt float64) float64 {
	if dt > 0 && geom.IsFinite(dt) {
		return dt
	}
	return 0
}

// levelForward returns where a body faces across up, however it is pitched.
func levelForward(rotation geom.Quat, up geom.Vec3) geom.Vec3 {
	const vertical = 1 - 1e-9
	forward := rotation.Forward()
	if math.Abs(forward.Dot(up)) > vertical {
		return up.Cross(rotation.Right()).Unit()
	}
	return forward.Across(up).Unit()
}

func (t *Tracker) gait(grounded bool, speed, riseSpeed, dt float64) Gait {
	t.landLeft -= dt
	if !grounded {
		t.airTime, t.landLeft = t.airTime+dt, 0
		if riseSpeed > 0 {
			return GaitRise
		}
		return GaitFall
	}
	if t.airTime >= minAirTime {
		t.landLeft = t.LandTime
	}
	t.airTime = 0
	switch {
	case t.landLeft > 0:
		return GaitLand
	case speed > t.IdleSpeed:
		return GaitMove
	}
	return GaitIdle
}
