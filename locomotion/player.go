package locomotion

import (
	"errors"
	"math"

	"github.com/amble/amble/geom"
)

// Player is where the player is now, in world axes.
type Player struct {
	Feet                      geom.Vec3
	Up                        geom.Vec3 // unit
	Head, LeftHand, RightHand geom.Pose // each points along its own -Z
}

// Aim names the part of the player that directions are relative to.
type Aim uint8

// The parts that can aim.
const (
	AimHead Aim = iota
	AimLeftHand
	AimRightHand
)

func (p *Player) pose(aim Aim) geom.Pose {
	switch aim {
	case AimLeftHand:
		return p.LeftHand
	case AimRightHand:
		return p.RightHand
	default:
		return p.Head
	}
}

var (
	errUp   = errors.New("locomotion: player's Up must have length 1")
	errPose = errors.New("locomotion: a head or hand pose is not finite, or is more than 1e9 m away")
)

func (p *Player) checkUp() error {
	const float32Slack = 1e-5
	if !(math.Abs(p.Up.Len()-1) <= float32Slack) {
		return errUp
	}
	return nil
}

func usable(pose geom.Pose) bool { return inBounds(pose.Position) && pose.Rotation.IsFinite() }

// levelForward returns the unit direction across up that a head or hand faces.
func levelForward(rotation geom.Quat, up geom.Vec3) geom.Vec3 {
	// Within 10 degrees of vertical a tremor swings the forward axis all round
	// the compass, whereas the top of the head or hand still shows the way.
	const nearlyVertical = 0.985
	forward := rotation.Forward()
	if rise := forward.Dot(up); math.Abs(rise) > nearlyVertical {
		forward = rotation.Up().Scale(-rise)
	}
	return forward.Across(up).Unit()
}

// steer returns a stick's direction in the world, across up and as long as the stick.
func steer(stick geom.Vec2, rotation geom.Quat, up geom.Vec3) geom.Vec3 {
	forward := levelForward(rotation, up)
	return forward.Scale(stick.Y).AddScaled(forward.Cross(up), stick.X)
}

// upright returns the rotation that stands on up and faces a direction.
func upright(up, direction geom.Vec3) geom.Quat {
	return geom.Upright(up, geom.Heading(up, direction))
}
