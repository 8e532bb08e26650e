package calls

import (
	"errors"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
)

// Mover is what broadcasters send to: a loop, a client or a connection.
type Mover interface {
	broadcasters() *[]locomotion.Broadcaster
	space() level.Querier
	standing() (locomotion.Player, bool)
}

func (p *Player) broadcasters() *[]locomotion.Broadcaster { return &p.controls.Broadcasters }

// space is the player's world, and not what is in it now, since a client gets a new one on each join.
func (p *Player) space() level.Querier { return p.world }

func (p *Player) standing() (locomotion.Player, bool) {
	self, ok := p.avatar(p.controls.Character)
	if !ok {
		return locomotion.Player{Up: geom.Vec3{Y: 1}}, false
	}
	return p.controls.Player(self.Figure), true
}

// Connection gathers its broadcasters' events, for a plain rig or for a handler of the caller's own.
type Connection struct {
	link     locomotion.Connection
	terrain  level.Querier
	player   locomotion.Player
	rig      *locomotion.Rig // nil if the caller handles the events
	outcomes []locomotion.Outcome
}

func (c *Connection) broadcasters() *[]locomotion.Broadcaster { return &c.link.Broadcasters }
func (c *Connection) space() level.Querier                    { return c.terrain }
func (c *Connection) standing() (locomotion.Player, bool)     { return c.player, true }

// Handle notes an event for the caller, as an outcome in which nothing has happened.
func (c *Connection) Handle(event locomotion.Event) error {
	c.outcomes = append(c.outcomes, locomotion.Outcome{Event: event, Turned: geom.Identity()})
	return nil
}

// ConnectionNew makes a connection. A teleporter on it aims at a level or a world, or without one at nothing.
func ConnectionNew(terrain Optional[level.Querier]) *Connection {
	c := &Connection{terrain: &noLevel, player: locomotion.NewRig(geom.Pose{}, 0).Player()}
	if c.link.Handler = c; terrain.Given {
		c.terrain = terrain.Value
	}
	return c
}

// Whereabouts is where a player is, in world axes.
type Whereabouts struct {
	Feet                      geom.Vec3
	Up                        geom.Vec3
	Head, LeftHand, RightHand geom.Pose
}

// ConnectionPlace tells a connection without a rig where its player is.
func ConnectionPlace(connection *Connection, player Whereabouts) {
	connection.player = locomotion.Player(player)
}

// ConnectionPlayer returns where a connection's player is.
func ConnectionPlayer(connection *Connection) Whereabouts { return Whereabouts(connection.player) }

// ConnectionTick gathers one tick's events, for [ConnectionOutcomes]. A rig carries them out, velocities for some seconds.
func ConnectionTick(connection *Connection, seconds float64) error {
	connection.outcomes = connection.outcomes[:0]
	err := connection.link.Tick(connection.player)
	if rig := connection.rig; rig != nil {
		connection.outcomes = append(connection.outcomes, rig.Step(seconds)...)
		connection.player = rig.Player()
	}
	return err
}

// ConnectionOutcomes lists the events of the last tick, with what a rig made of them.
func ConnectionOutcomes(connection *Connection, into []Outcome) []Outcome {
	for i := range connection.outcomes {
		into = append(into, outcomeOf(0, &connection.outcomes[i]))
	}
	return into
}

// RigAttach gives a connection a plain rig, whose floor is centred on a pose. originHeight is 0 for
// floor-level tracking, and the height of the eyes for eye-level tracking.
func RigAttach(connection *Connection, floor geom.Pose, originHeight float64) {
	connection.rig = locomotion.NewRig(floor, originHeight)
	connection.link.Handler, connection.player = connection.rig, connection.rig.Player()
}

// Rigged is a connection that has a rig.
type Rigged Connection

// From refuses a connection without a rig.
func (*Rigged) From(object any) (*Rigged, error) {
	c, _ := object.(*Connection)
	if c != nil && c.rig == nil {
		return nil, errors.New("the connection has no rig")
	}
	return (*Rigged)(c), nil
}

// RigTrack takes a frame's poses. If the headset has recentred, the play space moves so that the view does not.
func RigTrack(rig *Rigged, tracking Tracking, recentered bool) (err error) {
	if recentered {
		err = rig.rig.Recenter(locomotion.Tracking(tracking))
	} else {
		err = rig.rig.Track(locomotion.Tracking(tracking))
	}
	rig.player = rig.rig.Player()
	return err
}

// RigOrigin returns where a rig's play space is in the world.
func RigOrigin(rig *Rigged) geom.Pose { return rig.rig.Origin }

// RigQueue queues a locomotion event for a rig's next tick.
func RigQueue(rig *Rigged, settings amble.Values) error {
	var event locomotion.Event
	if err := fields.Assign(&event, settings); err != nil {
		return err
	}
	return rig.rig.Handle(event)
}

// Outcome is a locomotion event, and what it did.
type Outcome struct {
	Character amble.ID // 0 on a connection
	Event     SentEvent
	Moved     geom.Vec3 // how far the head went
	Turned    geom.Quat
	Verdict   locomotion.Refusal // whether the move was made, or why not
}

// SentEvent is a locomotion event as it was sent.
type SentEvent struct {
	Translation locomotion.Translation
	Rotation    locomotion.Rotation
	Action      string // "none" in a move
	Pose        geom.Pose
	Spin        geom.Vec3
}

func outcomeOf(character amble.ID, o *locomotion.Outcome) Outcome {
	e := &o.Event
	pose := geom.Pose{Position: e.Pose.Position, Rotation: e.Pose.Rotation.Unit()}
	return Outcome{character, SentEvent{e.Translation, e.Rotation, e.Action.String(), pose, e.Spin}, o.Moved, o.Turned, o.Refusal}
}

// WorldOutcomes lists what each locomotion event of the last step did.
func WorldOutcomes(world *World, into []Outcome) []Outcome {
	outcomes := world.Outcomes()
	for i := range outcomes {
		into = append(into, outcomeOf(outcomes[i].Character, &outcomes[i].Outcome))
	}
	return into
}
