package calls

import (
	"errors"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/view"
)

// Client is a network client with its controls. The caller has the socket.
type Client struct {
	Player
	net    *netplay.Client
	config netplay.ClientConfig
	self   view.Figure      // the last, while the character is gone
	others []netplay.Avatar // on this frame
	atRest view.Sample      // the last, without sticks or buttons

	messages, packets parcels // of the last receive, and of the last flush
}

// ClientNew makes a client, which starts to join on its first flush. It is a player, and has no socket or clock.
//
// The token is for the server's join hook. The margin is seconds for inputs to arrive early, up to 0.25, beyond
// what the link is measured to need. A level, if given, must be the server's, and spares its download.
func ClientNew(token []byte, margin float64, level Optional[*level.Level]) (c *Client, err error) {
	c = new(Client)
	c.Player = Player{stage: c, world: &World{keeper: "a client's world is the server's to change"}, controls: new(view.Controls)}
	c.self.Frame.Rotation = geom.Identity()
	c.config = netplay.ClientConfig{Token: slices.Clone(token), Buffer: margin, Level: level.Value, Message: c.messages.add}
	c.net, err = netplay.NewClient(c.config)
	return c, err
}

// ClientWorld returns a new handle to the client's world, which is for reading once the client has joined.
func ClientWorld(client *Client) *World { return client.world }

// ClientSeen returns a new handle to the world as it is drawn, others included, for queries.
// That is how the server judges this player's shots.
func ClientSeen(client *Client) level.Querier { return seen{client} }

// ClientSample takes what the player's devices say on this frame.
func ClientSample(client *Client, sample Sample) error {
	s := sample.view()
	if err := client.controls.Update(s); err != nil {
		return err
	}
	client.atRest = view.Sample{Tracked: s.Tracked, Head: s.Head, Hands: s.Hands, Game: s.Game}
	return nil
}

// ClientRest lets go of everything but the headset, for a game that has stopped drawing.
func ClientRest(client *Client) error { return client.controls.Update(client.atRest) }

// ClientAdvance applies what the server has sent, and predicts the ticks that are due after some seconds.
func ClientAdvance(client *Client, seconds float64) error {
	ticks := client.net.Advance(seconds)
	client.follow()
	for range ticks {
		input, _ := client.controls.Next() // the input is good even if a broadcaster overflowed
		if err := client.net.Step(input); err != nil {
			return err
		}
	}
	client.follow()
	if self, ok := client.net.Self(); ok {
		client.self = self.Figure
	}
	client.others = client.net.Others()
	return nil
}

// follow keeps the old world while a new one is on its way, so that there is always one to draw.
func (c *Client) follow() {
	if w := c.net.World(); w != nil {
		c.world.replace(w)
		c.controls.World, c.controls.Character = w, c.net.Character()
	}
}

// ClientOthers lists the IDs of the other characters in range, as of the last [ClientAdvance].
func ClientOthers(client *Client, into []amble.ID) []amble.ID {
	for i := range client.others {
		into = append(into, client.others[i].ID)
	}
	return into
}

// ClientEvents lists what happened to the player's character in the last [ClientAdvance].
func ClientEvents(client *Client, into []WorldEvent) []WorldEvent {
	return appendEvents(into, client.net.Events())
}

// ClientStats describes a connection.
type ClientStats struct {
	Sent, Received float64 // bytes of packets
	RoundTrip      float64 // seconds
	Loss           float64 // the share of recent packets that did not reach the server
	Buffer         float64 // seconds that an input waits on the server before its tick
	Corrections    uint32  // how often the server had the character otherwise than predicted
}

// ClientMeasure describes the connection.
func ClientMeasure(client *Client) ClientStats {
	s := client.net.Stats()
	return ClientStats{float64(s.Sent), float64(s.Received), s.RoundTrip, s.Loss, s.Buffer, uint32(s.Corrections)}
}

// Phase is how far a connection has come.
type Phase uint8

// The phases.
const (
	PhaseJoining Phase = iota
	PhaseJoined
	PhaseLost
	PhaseEnded
)

// ClientPhase says how the connection stands. One that is lost may be mended by [ClientReconnect], and one that has
// ended may not.
func ClientPhase(client *Client) Phase {
	switch err := client.net.Err(); {
	case errors.Is(err, netplay.ErrLost):
		return PhaseLost
	case err != nil:
		return PhaseEnded
	case client.net.World() == nil:
		return PhaseJoining
	}
	return PhaseJoined
}

// ClientReason says why the connection is lost or has ended, or is empty.
func ClientReason(client *Client) string {
	if err := client.net.Err(); err != nil {
		return err.Error()
	}
	return ""
}

func (c *Client) Eyes() geom.Pose                        { return c.controls.Eyes(c.self) }
func (c *Client) PlaySpace() geom.Pose                   { return c.controls.PlaySpace(c.self) }
func (c *Client) Platform(id amble.ID) (geom.Pose, bool) { return c.net.Platform(id) }

func (c *Client) avatar(id amble.ID) (netplay.Avatar, bool) {
	if id == c.net.Character() {
		return c.net.Self()
	}
	for i := range c.others {
		if c.others[i].ID == id {
			return c.others[i], true
		}
	}
	return netplay.Avatar{}, false
}

func (c *Client) abilityActive(id amble.ID, name string) bool {
	a, ok := c.avatar(id)
	return ok && a.AbilityActive(name)
}

// seen is the world as a client draws it.
type seen struct{ client *Client }

func (s seen) Cast(shape level.Shape, travel geom.Vec3, filter level.Filter) (level.Hit, bool) {
	return s.client.net.Seen().Cast(shape, travel, filter)
}

func (s seen) Overlap(hits []level.Hit, shape level.Shape, filter level.Filter) []level.Hit {
	return s.client.net.Seen().Overlap(hits, shape, filter)
}
