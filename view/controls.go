package view

import (
	"errors"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

// Sample is what a player's devices say on one frame.
type Sample struct {
	Move, Aim geom.Vec2 // as in [amble.Input]
	Turn      geom.Vec2 // of the look since the last frame: degrees right and up

	Held    amble.Buttons // down now
	Pressed amble.Buttons // only for taps that began and ended since the last frame
	Game    [8]byte       // for the game's own abilities

	Tracked    bool         // the player is in VR: Head and Hands count, and Turn does not
	Recentered bool         // the device reset its play space since the last frame
	Head       geom.Pose    // the eyes in the play space
	Hands      [2]geom.Pose // left and right, in the play space
}

func (s *Sample) check() error {
	var part string
	switch {
	case !s.Move.IsFinite():
		part = "move"
	case !s.Aim.IsFinite():
		part = "aim"
	case !s.Turn.IsFinite():
		part = "turn"
	case s.Tracked && !s.Head.IsFinite():
		part = "head"
	case s.Tracked && (!s.Hands[0].IsFinite() || !s.Hands[1].IsFinite()):
		part = "hands"
	default:
		return nil
	}
	return errors.New("the sample's " + part + " is not finite")
}

// Controls stand between a player and a character. Call [Controls.Update] on
// every frame and [Controls.Next] on every tick, at any two rates: a tap between
// two ticks reaches the next, and a press reaches only one.
//
// The look turns at frame rate and goes to the simulation whole. Controls adopt
// the simulation's when they first meet a character and after each override, and
// keep to its [amble.LookSettings].
//
// The exported fields may change at any time. World may be nil, and the character missing, until there are some.
type Controls struct {
	World        *amble.World
	Character    amble.ID
	Broadcasters []locomotion.Broadcaster // polled in order on each tick

	look      look
	headset   headset
	move, aim stick
	pending   amble.Input // the buttons and events for the next tick

	connection locomotion.Connection
	sent       [amble.MaxInputEvents]locomotion.Event
}

// stick keeps a flick that is over before a tick has seen it.
type stick struct {
	now, flick geom.Vec2
	seen       bool // whether the last tick saw it pushed
}

func (s *stick) update(to geom.Vec2) {
	if s.now = to; to != (geom.Vec2{}) && !s.seen {
		s.flick = to
	}
}

func (s *stick) next() geom.Vec2 {
	value := s.now
	if value == (geom.Vec2{}) {
		value = s.flick
	}
	s.flick, s.seen = geom.Vec2{}, s.now != (geom.Vec2{})
	return value
}

// follow brings the look up to date. It returns nil settings if the character is not there.
func (c *Controls) follow() (amble.State, *amble.LookSettings) {
	if c.World == nil {
		return amble.State{}, nil
	}
	state := c.World.State(c.Character)
	if state.ID == 0 {
		return state, nil
	}
	settings := &c.World.Def(c.Character).Look
	c.look.follow(c.World, &state, settings)
	return state, settings
}

// Update takes one frame's sample. It refuses one with a number that is not finite, and keeps the last.
func (c *Controls) Update(sample Sample) error {
	if err := sample.check(); err != nil {
		return err
	}
	_, settings := c.follow()
	c.headset.update(&sample, settings != nil && settings.EyeLevel)
	if !sample.Tracked {
		c.look.set(c.look.yaw+sample.Turn.X, c.look.pitch+sample.Turn.Y)
	}
	c.move.update(sample.Move)
	c.aim.update(sample.Aim)
	in := &c.pending
	in.Pressed |= sample.Pressed | sample.Held&^in.Held
	in.Held, in.Game = sample.Held, sample.Game
	return nil
}

// Handle queues a locomotion event for the next tick, as [amble.Input.Handle] does.
func (c *Controls) Handle(event locomotion.Event) error { return c.pending.Handle(event) }

// Next returns the input for one tick. Its events are good until the next call.
// An error is that of [locomotion.Connection.Tick]: an event was dropped, but the input is good.
func (c *Controls) Next() (in amble.Input, err error) {
	state, settings := c.follow()
	if settings != nil && len(c.Broadcasters) > 0 {
		c.connection.Handler, c.connection.Broadcasters = &c.pending, c.Broadcasters
		err = c.connection.Tick(c.Player(Between(&state, &state, 1)))
	}
	in = c.pending
	in.Events = append(c.sent[:0], in.Events...)
	c.pending.Pressed, c.pending.Events = 0, c.pending.Events[:0]

	in.Move, in.Aim = c.move.next(), c.aim.next()
	in.Look, in.LookVersion = rotator.FromDegrees(c.look.pitch, c.look.yaw, 0), c.look.version
	if h := &c.headset; h.tracked {
		in.Tracked, in.Look, in.Head, in.Hands = true, rotator.FromQuat(h.head.Rotation), h.head.Position, h.hands
	}
	return in, err
}

// Player returns the player on this frame, given the character's figure. Aim a
// [locomotion.Teleporter] with it, and the arc starts at the hand that is drawn.
func (c *Controls) Player(figure Figure) locomotion.Player {
	head := c.Eyes(figure)
	player := locomotion.Player{Feet: figure.Body.Position, Up: figure.Frame.Rotation.Up(), Head: head, LeftHand: head, RightHand: head}
	if c.headset.tracked {
		space := c.space(&figure)
		player.LeftHand, player.RightHand = space.Mul(c.headset.hands[0]), space.Mul(c.headset.hands[1])
	}
	return player
}

// Look returns the look in degrees, relative to the character's frame.
func (c *Controls) Look() (yaw, pitch float64) {
	c.follow()
	return c.look.yaw, c.look.pitch
}

// SetLook points the look as the player would, for a camera that the game aims.
// Angles that are not finite are ignored.
func (c *Controls) SetLook(yaw, pitch float64) {
	if c.follow(); geom.IsFinite(yaw) && geom.IsFinite(pitch) {
		c.look.set(yaw, pitch)
	}
}

// Eyes returns the first-person camera, given the character's figure. Its look,
// and in VR the head's place in the room, are this frame's and not a tick's.
func (c *Controls) Eyes(figure Figure) geom.Pose {
	if c.headset.tracked {
		return c.space(&figure).Mul(c.headset.head)
	}
	yaw, pitch := c.Look()
	return geom.Pose{Position: figure.Eyes.Position, Rotation: figure.Frame.Rotation.Mul(geom.Euler(pitch, yaw, 0))}
}

// PlaySpace returns where the device's play space is in the world, given the
// character's figure. Draw a tracked pose at PlaySpace(figure).Mul(pose).
func (c *Controls) PlaySpace(figure Figure) geom.Pose {
	if !c.headset.tracked {
		return figure.Frame
	}
	return c.space(&figure).Mul(c.headset.correction)
}

// space returns the simulation's play space or, until a tick has seen the headset, the one that it will have.
func (c *Controls) space(figure *Figure) geom.Pose {
	space := figure.Frame
	if !figure.Tracked {
		head := c.headset.head.Position
		if _, settings := c.follow(); settings != nil && settings.EyeLevel {
			head.Y = -settings.Offset.Y
		} else {
			head.Y = 0
		}
		space.Position = space.ToWorld(head.Neg())
	}
	return space
}
