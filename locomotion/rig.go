package locomotion

import "github.com/amble/amble/geom"

// Tracking is what a headset reports: poses in the play space, whose Y is up.
// A zero rotation, as of a hand that is absent, counts as none.
type Tracking struct{ Head, LeftHand, RightHand geom.Pose }

// Rig is a [Handler] that moves a play space, for seated or flying apps. It
// has no collision and no gravity, and honours pitch and roll as well as yaw.
type Rig struct {
	// Origin is the play space's place in the world. Draw a tracked pose at Origin.Mul(pose).
	Origin geom.Pose
	// OriginHeight is how far Origin is above the player's feet, in metres: 0
	// with floor-level tracking, and the height of the eyes with eye-level tracking.
	OriginHeight float64

	tracked  Tracking
	queue    []Event
	outcomes []Outcome
}

// NewRig returns a rig whose floor is centred on a pose. See [Rig] for originHeight.
func NewRig(floor geom.Pose, originHeight float64) *Rig {
	floor.Rotation = floor.Rotation.Unit()
	none := geom.Pose{Rotation: geom.Identity()}
	return &Rig{
		Origin:       geom.Pose{Position: floor.ToWorld(geom.Vec3{Y: originHeight}), Rotation: floor.Rotation},
		OriginHeight: originHeight,
		tracked:      Tracking{none, none, none},
	}
}

// Track takes one frame's poses. If one is not finite it fails and keeps the last.
func (r *Rig) Track(tracked Tracking) error {
	for _, pose := range [...]*geom.Pose{&tracked.Head, &tracked.LeftHand, &tracked.RightHand} {
		if !usable(*pose) {
			return errPose
		}
		pose.Rotation = pose.Rotation.Unit()
	}
	r.tracked = tracked
	return nil
}

// Recenter stands in for [Rig.Track] on the frame on which the headset has
// redefined its play space. It moves Origin so that the head keeps its place and
// heading in the world. That is not a move, and has no [Outcome].
func (r *Rig) Recenter(tracked Tracking) error {
	before := r.tracked.Head
	if err := r.Track(tracked); err != nil {
		return err
	}
	after := r.tracked.Head
	if r.OriginHeight == 0 {
		before.Position.Y = after.Position.Y // the real floor has not moved
	}
	r.OriginHeight += before.Position.Y - after.Position.Y
	r.Origin = r.Origin.Mul(levelled(before)).Mul(levelled(after).Inverse())
	return nil
}

// levelled returns a tracked pose without its pitch and roll.
func levelled(pose geom.Pose) geom.Pose {
	up := geom.Vec3{Y: 1}
	return geom.Pose{Position: pose.Position, Rotation: upright(up, levelForward(pose.Rotation, up))}
}

// Player returns where the player is. The feet are on the floor under the head.
func (r *Rig) Player() Player {
	return Player{
		Feet:      r.Origin.ToWorld(r.feet()),
		Up:        r.Origin.Rotation.Up(),
		Head:      r.Origin.Mul(r.tracked.Head),
		LeftHand:  r.Origin.Mul(r.tracked.LeftHand),
		RightHand: r.Origin.Mul(r.tracked.RightHand),
	}
}

// feet is in the play space.
func (r *Rig) feet() geom.Vec3 {
	return geom.Vec3{X: r.tracked.Head.Position.X, Y: -r.OriginHeight, Z: r.tracked.Head.Position.Z}
}

// Handle queues an event for [Rig.Step]. It fails for one that is not valid,
// and with [ErrFull] when [MaxQueued] are waiting.
func (r *Rig) Handle(event Event) error { return enqueue(&r.queue, event) }

// Step applies the queued events in order, velocities for dt seconds, and
// returns what each did. Actions do nothing to a rig, but are reported. The
// outcomes are valid until the next Step. A dt that is negative or not finite counts as 0.
func (r *Rig) Step(dt float64) []Outcome {
	if dt < 0 || !geom.IsFinite(dt) {
		dt = 0
	}
	r.outcomes = r.outcomes[:0]
	for _, event := range r.queue {
		// A turn about the head and a move in world axes can go in either order.
		// Turning first keeps the feet on their target when the turn tilts the rig.
		turned := r.turn(event, dt)
		moved := r.travel(event, dt)
		r.Origin.Position = r.Origin.Position.Add(moved)
		r.outcomes = append(r.outcomes, Outcome{Event: event, Moved: moved, Turned: turned})
	}
	r.queue = r.queue[:0]
	return r.outcomes
}

func (r *Rig) turn(event Event, dt float64) geom.Quat {
	var turn geom.Quat
	switch event.Rotation {
	case RotationAbsolute:
		// The player's own pitch and roll stay theirs: cancelling them would tilt the horizon.
		facing := r.Origin.Rotation.Mul(levelled(r.tracked.Head).Rotation)
		turn = event.Pose.Rotation.Unit().Mul(facing.Inverse())
	case RotationRelative:
		turn = event.Pose.Rotation.Unit()
	case RotationVelocity:
		turn = geom.AxisAngle(event.Spin.Unit(), float64(event.Spin.Len()*dt))
	default:
		return geom.Identity()
	}
	head := r.Origin.ToWorld(r.tracked.Head.Position)
	r.Origin.Rotation = turn.Mul(r.Origin.Rotation).Unit()
	r.Origin.Position = head.Sub(r.Origin.Rotation.Rotate(r.tracked.Head.Position))
	return turn
}

func (r *Rig) travel(event Event, dt float64) geom.Vec3 {
	value := event.Pose.Position
	switch event.Translation {
	case TranslationAbsolute:
		return value.Sub(r.Origin.ToWorld(r.feet()))
	case TranslationAbsoluteHead:
		return value.Sub(r.Origin.ToWorld(r.tracked.Head.Position))
	case TranslationRelative:
		return value
	case TranslationVelocity:
		return value.Scale(dt)
	default:
		return geom.Vec3{}
	}
}
