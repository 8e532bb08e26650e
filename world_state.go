package amble

import (
	"errors"
	"math"
	"reflect"
	"unsafe"

	"github.com/amble/amble/anim"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

// State is a character at the end of a tick. With its abilities' [Memory] it is
// all that can affect a later one.
//
// It has three rotations. The frame belongs to the simulation: its Y is Up, and
// platforms and turn events turn it. The look belongs to the view and is
// relative to the frame. The body follows from both. Yaw and FrameYaw are
// headings as [geom.Upright] counts them.
type State struct {
	Position geom.Vec3 `key:"position"` // the capsule's lowest point
	Velocity geom.Vec3 `key:"velocity"` // relative to the ground; in the world it is Velocity + Carried
	Up       geom.Vec3 `key:"up"`       // the capsule always stands along it
	Move     geom.Vec3 `key:"move"`     // the move input in world axes, of length 1 at most
	Height   float64   `key:"height"`   // of the capsule

	Yaw       float64 `key:"yaw"` // of the body, as are the next two
	Pitch     float64 `key:"pitch"`
	Roll      float64 `key:"roll"`
	FrameYaw  float64 `key:"frame_yaw"`
	wantedYaw float64 `key:"wanted_yaw"` // before turning speed and facing constraints

	Look        rotator.Rotator `key:"look"`
	LookVersion uint16          `key:"look_version"` // raised by each override of the look; it wraps
	Teleports   uint16          `key:"teleports"`    // raised by each jump in position that drawing must not smooth; it wraps

	ID       ID   `key:"id"`
	AirTicks Tick `key:"air_ticks"` // that have ended off the ground, in a row

	Support  Support `key:"support"`
	Grounded bool    `key:"grounded"` // Support is SupportGround
	Sliding  bool    `key:"sliding"`  // Support is SupportSlope
	Seated   bool    `key:"seated"`   // Support is SupportSeat
	Tracked  bool    `key:"tracked"`  // a VR rig

	coyote      bool  `key:"walked_off"` // left the ground without being launched, so may jump a little longer
	outOfBounds bool  `key:"out_of_bounds"`
	crushed     bool  `key:"crushed"`
	intruded    bool  `key:"intruded"` // a piece has appeared round it since the last step
	lookKind    uint8 `key:"look_kind"`

	Ground  Ground    `key:"ground"`
	Carried geom.Vec3 `key:"carried"` // the velocity of the platform underfoot, which stays with the character in the air

	// The eyes from the feet, in the axes of the frame if tracked and else of the body's heading.
	eyes geom.Vec3 `key:"eyes"`

	presets  presetSet  `key:"presets"` // set by commands
	active   abilitySet `key:"active"`
	stopping abilitySet `key:"stopping"`  // as soon as their gates allow
	buffered abilitySet `key:"buffered"`  // pressed, and to start as soon as they can
	byButton abilitySet `key:"by_button"` // started by one, so its release ends them
	held     Buttons    `key:"held"`

	reposed [3]int16 `key:"reposed"` // what SetRotation adds to the frozen pitch, yaw and roll, in a rotator's units
	snapped int16    `key:"snapped"` // from wantedYaw to where the constraints sent the body, in the same units
	slid    [3]int16 `key:"slid"`    // the velocity that this tick's slides achieved; see slidUnit

	// A usual tick reads nothing from here on.
	targetPoint geom.Vec3 `key:"target_point"`
	target      ID        `key:"target"`    // see Target
	lookFrom    uint32    `key:"look_from"` // see LookSource
	account     account   `key:"account"`
	rig         rig       `key:"rig"`
}

const degreesPerUnit = 360.0 / rotator.Turn

// Rotation returns the body's rotation in the world.
func (s State) Rotation() geom.Quat {
	return geom.Upright(s.Up, s.Yaw).Mul(geom.Euler(s.Pitch, 0, s.Roll))
}

// Frame returns the rotation that the look is relative to. In VR it is the play space's.
func (s State) Frame() geom.Quat { return geom.Upright(s.Up, s.FrameYaw) }

// LookRotation returns the look in the world, free of the body's frozen axes.
func (s State) LookRotation() geom.Quat { return s.Frame().Mul(s.Look.Quat()) }

// LookYaw returns the heading of the look in the world.
func (s State) LookYaw() float64 { return s.lookYaw() }

func (s *State) lookYaw() float64 {
	yaw := s.FrameYaw + float64(float64(uint16(s.Look.Yaw))*degreesPerUnit)
	if yaw >= 360 {
		return yaw - 360
	}
	return yaw
}

// Head returns the position of the eyes in the world.
func (s State) Head() geom.Vec3 {
	heading := s.Yaw
	if s.Tracked {
		heading = s.FrameYaw
	}
	return s.Position.Add(geom.Upright(s.Up, heading).Rotate(s.eyes))
}

// Origin returns the position of the play space's origin in the world, or of the feet if untracked.
func (s State) Origin() geom.Vec3 {
	if !s.Tracked {
		return s.Position
	}
	return s.Position.Add(s.Frame().Rotate(s.eyes.Sub(s.rig.trackedHead())))
}

// Body returns what animation needs to know, for [anim.Tracker.Update]. Slides count as moving. Under a
// heading grid the move is snapped as the facing is, so a body that has reached its heading is not twisted.
func (s State) Body() anim.Body {
	move, velocity := s.Move, s.Velocity
	if s.slid != [3]int16{} {
		move, velocity = move.Add(s.slideVelocity()).Limit(1), velocity.Add(s.slideVelocity())
	}
	if s.snapped != 0 {
		move = geom.AxisAngle(s.Up, float64(-float64(s.snapped)*degreesPerUnit)).Rotate(move)
	}
	return anim.Body{
		Rotation: s.Rotation(), Up: s.Up, Move: move, Velocity: velocity,
		Grounded: s.Grounded || s.Seated, Yaw: s.Yaw, FrameYaw: s.FrameYaw,
	}
}

// Player returns where the player is, for [locomotion.Connection.Tick]. hands are
// left and right in the play space, as in [Input]; untracked, they are at the head.
func (s State) Player(hands [2]geom.Pose) locomotion.Player {
	head := geom.Pose{Position: s.Head(), Rotation: s.LookRotation()}
	player := locomotion.Player{Feet: s.Position, Up: s.Up, Head: head, LeftHand: head, RightHand: head}
	if s.Tracked {
		space := geom.Pose{Position: s.Origin(), Rotation: s.Frame()}
		player.LeftHand, player.RightHand = space.Mul(hands[0]), space.Mul(hands[1])
	}
	return player
}

var stateLayout = layoutOf[State]()

// layoutOf is for this package's own state types, which are known to be plain.
func layoutOf[T any]() fields.Layout {
	layout, _ := fields.LayoutOf(reflect.TypeFor[T]())
	return layout
}

// check refuses a state from outside that the tick could not have made and cannot run on.
func (s *State) check(d *definition) error {
	const unitTolerance = 1e-6
	if err := stateLayout.CheckFloats(unsafe.Pointer(s), maxMagnitude); err != nil {
		return err
	}
	abilities := s.active | s.stopping | s.buffered | s.byButton
	switch {
	case s.ID == 0:
		return fields.Fault("id", "is 0")
	case math.Abs(s.Up.Len()-1) > unitTolerance:
		return fields.Fault("up", "is not of length 1")
	case s.FrameYaw < 0 || s.FrameYaw >= 360:
		return fields.Fault("frame_yaw", "is "+fields.Number(s.FrameYaw))
	case int(s.Support) >= len(supportNames):
		return fields.Fault("support", "is "+s.Support.String())
	case s.Height <= 0 || s.Height > maxCoordinate:
		return fields.Fault("height", "is "+fields.Number(s.Height))
	case abilities.last() >= len(d.base.abilities) || abilitySet(s.presets).last() >= len(d.blockers):
		return errors.New("an ability or preset is active that its definition lacks")
	}
	return nil
}
