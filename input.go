package amble

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

// MaxInputEvents is the most locomotion events that one character takes in one tick.
const MaxInputEvents = 16

// Input is what a player or an AI asks of a character for one tick. A world
// rounds it on entry to what a [Journal] or the network can carry, so a replay,
// a prediction and a server all see the same bits.
type Input struct {
	Move geom.Vec2 // right and forward; longer than 1 counts as 1
	Aim  geom.Vec2 // the way to face in TopDown and SideView, in the axes of Move

	Look        rotator.Rotator // relative to the frame
	LookVersion uint16          // the look counts only if this is the state's

	Tracked    bool // the character is a VR rig: Look is the headset's, and Head and Hands count
	Recentered bool // the play space was reset since the last tick, so the head has not really moved

	Held    Buttons // down now
	Pressed Buttons // went down since the last tick, even if up again by now

	Game   [8]byte            // for the game's own abilities
	Events []locomotion.Event // applied in order

	Head  geom.Vec3    // the eyes in the play space
	Hands [2]geom.Pose // left and right, in the play space
}

// Handle adds an event, which makes an *Input the [locomotion.Handler] of a character.
func (in *Input) Handle(event locomotion.Event) error {
	if err := event.Validate(); err != nil {
		return err
	}
	if len(in.Events) >= MaxInputEvents {
		return locomotion.ErrFull
	}
	in.Events = append(in.Events, event)
	return nil
}

// Buttons is a set of buttons.
type Buttons uint32

// The buttons. The game's own are ButtonGame<<0 to ButtonGame<<23, named "game0" to "game23" in files.
const (
	ButtonJump Buttons = 1 << iota
	ButtonCrouch
	ButtonRun
	ButtonGame Buttons = 1 << firstGameButton
)

const (
	firstGameButton = 8
	buttonCount     = 32
)

func buttonName(bit int) string {
	if bit >= firstGameButton {
		return "game" + strconv.Itoa(bit-firstGameButton)
	}
	return fields.Enum[uint8]{"jump", "crouch", "run"}.Name(uint8(bit))
}

// String returns the buttons' names, joined by "+".
func (b Buttons) String() string {
	var names []string
	for bit := range buttonCount {
		if b&(1<<bit) != 0 {
			names = append(names, buttonName(bit))
		}
	}
	return strings.Join(names, "+")
}

// MarshalText returns the form used in files, which is that of String.
func (b Buttons) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads names joined by "+".
func (b *Buttons) UnmarshalText(text []byte) error {
	*b = 0
	for name := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == '+' }) {
		bit := 0
		for bit < buttonCount && buttonName(bit) != name {
			bit++
		}
		if bit == buttonCount {
			return errors.New("is " + strconv.Quote(name) + "; want jump, crouch, run or game0 to game23")
		}
		*b |= 1 << bit
	}
	return nil
}

// grid is how one kind of number is rounded: to whole steps, up to a limit either way.
type grid struct{ stepsPerUnit, limit float64 }

var (
	stickGrid    = grid{30000, 1}
	headGrid     = grid{4000, 1000} // metres
	handGrid     = grid{1000, 1000} // metres
	handTurnGrid = grid{2000, 1}    // parts of a quaternion
	placeGrid    = grid{10000, maxCoordinate}
	turnGrid     = grid{1 << 22, 1}
	spinGrid     = grid{1000, maxSpeed}
)

func (g grid) wholeSteps(x float64) float64 {
	const whole = 3 << 51 // a sum with this has no fraction, and is rounded to even
	return float64(geom.Clamp(x, -g.limit, g.limit)*g.stepsPerUnit) + whole - whole
}

func (g grid) steps(x float64) int64     { return int64(g.wholeSteps(x)) }
func (g grid) value(steps int64) float64 { return float64(steps) / g.stepsPerUnit }
func (g grid) round(x float64) float64   { return g.wholeSteps(x) / g.stepsPerUnit }

func (g grid) roundVec(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: g.round(v.X), Y: g.round(v.Y), Z: g.round(v.Z)}
}

func (g grid) roundQuat(q geom.Quat) geom.Quat {
	return geom.Quat{X: g.round(q.X), Y: g.round(q.Y), Z: g.round(q.Z), W: g.round(q.W)}
}

func roundStick(v geom.Vec2) geom.Vec2 {
	// Rounding can lengthen a full stick a little; rounding that again must not change it.
	const roundedUnit = 1.0001
	if v.Dot(v) > roundedUnit {
		v = geom.Vec2{X: geom.Clamp(v.X, -maxSpeed, maxSpeed), Y: geom.Clamp(v.Y, -maxSpeed, maxSpeed)}.Unit()
	}
	return geom.Vec2{X: stickGrid.round(v.X), Y: stickGrid.round(v.Y)}
}

// nearUnit leaves alone a rotation that is off length 1 only by rounding.
func nearUnit(q geom.Quat) geom.Quat {
	const rounding = 1e-5
	if math.Abs(q.Dot(q)-1) < rounding {
		return q
	}
	return q.Unit().Unit() // twice, since one that is too long to square gives zero
}

func (in *Input) check() error {
	switch {
	case !in.Move.IsFinite():
		return notFinite("input.move")
	case !in.Aim.IsFinite():
		return notFinite("input.aim")
	case in.Tracked && !in.Head.IsFinite():
		return notFinite("input.head")
	case in.Tracked && (!in.Hands[0].IsFinite() || !in.Hands[1].IsFinite()):
		return notFinite("input.hands")
	case len(in.Events) > MaxInputEvents:
		return tooMany("locomotion events in one tick", len(in.Events), MaxInputEvents)
	}
	for i := range in.Events {
		if err := in.Events[i].Validate(); err != nil {
			return fields.Under(fields.Index("input.events", i), err)
		}
	}
	return nil
}

// setRounded copies from, which is checked, and reuses the room in in.Events.
func (in *Input) setRounded(from *Input) {
	if from.Tracked {
		in.Head = headGrid.roundVec(from.Head)
		for i, hand := range from.Hands {
			in.Hands[i] = geom.Pose{Position: handGrid.roundVec(hand.Position), Rotation: handTurnGrid.roundQuat(hand.Rotation)}
		}
	} else if in.Tracked {
		in.Head, in.Hands = geom.Vec3{}, [2]geom.Pose{}
	}
	in.Move, in.Aim = roundStick(from.Move), geom.Vec2{}
	if from.Aim != (geom.Vec2{}) {
		in.Aim = roundStick(from.Aim)
	}
	in.Look, in.LookVersion = from.Look.Normalize(), from.LookVersion
	in.Tracked, in.Recentered = from.Tracked, from.Recentered
	in.Held, in.Pressed, in.Game = from.Held, from.Pressed, from.Game
	in.Events = in.Events[:0]
	for _, e := range from.Events {
		in.Events = append(in.Events, roundEvent(e))
	}
}

// roundEvent also drops the parts that the event's kinds do not use.
func roundEvent(e locomotion.Event) locomotion.Event {
	rounded := locomotion.Event{Translation: e.Translation, Rotation: e.Rotation, Action: e.Action}
	if e.Translation != locomotion.TranslationNone {
		rounded.Pose.Position = placeGrid.roundVec(e.Pose.Position)
	}
	switch e.Rotation {
	case locomotion.RotationNone:
	case locomotion.RotationVelocity:
		rounded.Spin = spinGrid.roundVec(e.Spin)
	default:
		rounded.Pose.Rotation = turnGrid.roundQuat(nearUnit(e.Pose.Rotation))
	}
	return rounded
}
