package bridge

import (
	"errors"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/view"
)

// client is a network client with its controls. The host has the socket.
type client struct {
	player
	net    *netplay.Client
	self   view.Figure      // the last, while the character is gone
	others []netplay.Avatar // on this frame
	atRest view.Sample      // the last, without sticks or buttons
}

func newClient(e *engine) {
	config := netplay.ClientConfig{Token: e.bytes(), Buffer: e.number()}
	if e.flag() {
		config.Level = object[*level.Level](e)
	}
	config.Message = func(message []byte) {
		e.putFlag(true)
		e.putBytes(message)
	}
	net, err := netplay.NewClient(config)
	check(err)
	c := &client{net: net}
	c.player = player{stage: c, world: &world{predicted: true}, controls: new(view.Controls)}
	c.self.Frame.Rotation = geom.Identity()
	e.keep(c)
}

func clientWorld(e *engine) { e.keep(object[*client](e).world) }

// follow keeps the old world while a new one is on its way, so that there is always one to draw.
func (c *client) follow() {
	if w := c.net.World(); w != nil {
		c.world.replace(w)
		c.controls.World, c.controls.Character = w, c.net.Character()
	}
}

// clientReceive puts each message for the game after a true flag, and then a false one.
func clientReceive(e *engine) {
	c := object[*client](e)
	c.net.Receive(e.bytes())
	c.follow()
	e.putFlag(false)
}

func clientSample(e *engine) {
	c, sample := object[*client](e), e.sample()
	check(c.controls.Update(sample))
	c.atRest = view.Sample{Tracked: sample.Tracked, Head: sample.Head, Hands: sample.Hands, Game: sample.Game}
}

// clientRest lets go of everything but the headset, for a game that has stopped drawing.
func clientRest(e *engine) {
	c := object[*client](e)
	check(c.controls.Update(c.atRest))
}

// clientAdvance puts the IDs of the others and then the events.
func clientAdvance(e *engine) {
	c := object[*client](e)
	ticks := c.net.Advance(e.finite("seconds"))
	c.follow()
	for range ticks {
		input, _ := c.controls.Next() // the input is good even if a broadcaster overflowed
		check(c.net.Step(input))
	}
	c.follow()
	if self, ok := c.net.Self(); ok {
		c.self = self.Figure
	}
	c.others = c.net.Others()
	e.put(float64(len(c.others)))
	for i := range c.others {
		e.put(float64(c.others[i].ID))
	}
	e.putEvents(c.net.Events())
}

// clientFlush puts packets as clientReceive puts messages.
func clientFlush(e *engine) {
	object[*client](e).net.Flush(func(packet []byte) {
		e.putFlag(true)
		e.putBytes(packet)
	})
	e.putFlag(false)
}

func clientSend(e *engine)      { check(object[*client](e).net.Send(e.bytes())) }
func clientReconnect(e *engine) { object[*client](e).net.Reconnect() }
func clientClose(e *engine)     { object[*client](e).net.Close() }

func clientStats(e *engine) {
	stats := object[*client](e).net.Stats()
	e.put(float64(stats.Sent), float64(stats.Received), stats.RoundTrip, stats.Loss, stats.Buffer, float64(stats.Corrections))
}

// clientStatus puts whether the client has a world and whether it has lost its connection, and why that ended.
func clientStatus(e *engine) {
	c := object[*client](e)
	err := c.net.Err()
	e.putFlag(c.net.World() != nil)
	if e.putFlag(err != nil); err != nil {
		e.putFlag(errors.Is(err, netplay.ErrLost))
		e.putText(err.Error())
	}
}

func (c *client) Eyes() geom.Pose                        { return c.controls.Eyes(c.self) }
func (c *client) PlaySpace() geom.Pose                   { return c.controls.PlaySpace(c.self) }
func (c *client) Platform(id amble.ID) (geom.Pose, bool) { return c.net.Platform(id) }

func (c *client) avatar(id amble.ID) (netplay.Avatar, bool) {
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

func (c *client) abilityActive(id amble.ID, name string) bool {
	a, ok := c.avatar(id)
	return ok && a.AbilityActive(name)
}

// seen is the world as a client draws it.
type seen struct{ *client }

func clientSeen(e *engine) { e.keep(seen{object[*client](e)}) }

func (s seen) Cast(shape level.Shape, travel geom.Vec3, filter level.Filter) (level.Hit, bool) {
	return s.net.Seen().Cast(shape, travel, filter)
}

func (s seen) Overlap(hits []level.Hit, shape level.Shape, filter level.Filter) []level.Hit {
	return s.net.Seen().Overlap(hits, shape, filter)
}
