package netplay

import (
	"errors"
	"strconv"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/netplay/internal/channel"
)

// Conn is the server's end of one connection. A [Player] may go through several.
type Conn struct {
	server *Server
	link   channel.Link
	player *Player

	nonce     uint32
	knocked   bool
	answerDue bool
	hello     []byte // waiting for the next step

	heard   int64   // the tick of the last good packet
	took    int64   // and of the last sign that the client takes what it is sent
	flushed int64   // the tick of the last flush
	credit  float64 // packets that it may still send; below 0 it floods

	ended  *ending
	byeDue bool
}

const (
	burstTime = 2 // seconds' worth of packets that may come at once, as after a stall
	floodTime = 5 // seconds' worth beyond those, at which a connection ends

	maxClientParts   = 16  // of a payload
	serverPacketRate = 960 // packets a second of the stream, which paces a level's download
)

// Player returns the connection's player, or nil before it has joined.
func (c *Conn) Player() *Player { return c.player }

// Err says why the connection has ended, or is nil. Flush it once more, and drop it.
func (c *Conn) Err() error {
	if c.ended == nil {
		return nil
	}
	return c.ended
}

// Close says that the transport has gone. Its player waits for [ServerConfig.Grace].
func (c *Conn) Close() {
	c.hearBye(nil)
	c.end(&ending{ErrLost, "the transport closed"})
}

// hearBye ends a connection that the client has closed, once the stream has what it sent before.
func (c *Conn) hearBye(stream *channel.Stream) {
	if reason, ok := c.link.Parted(stream, c.server.now()); ok && c.ended == nil {
		c.end(clientEnding(reason))
		if c.byeDue = false; c.player != nil {
			c.player.left = true
		}
	}
}

// stream returns the player's, or nil if there is none.
func (c *Conn) stream() *channel.Stream {
	if c.player == nil {
		return nil
	}
	return &c.player.stream
}

func (c *Conn) end(cause *ending) {
	if c.ended != nil {
		return
	}
	c.ended, c.byeDue = cause, c.knocked
	p := c.player
	if p == nil || p.conn != c {
		return
	}
	p.conn, p.lost, p.lostAt = nil, cause, c.server.tick
	if !errors.Is(cause, ErrLost) {
		p.drop(cause)
	}
}

// Receive takes a packet from the client, which it does not keep. Any bytes are safe.
func (c *Conn) Receive(packet []byte) {
	if c.ended != nil {
		return
	}
	if knock, ok := readGreeting(packet); ok {
		c.takeKnock(knock)
		return
	}
	if !c.link.Owns(packet) || !c.afford() { // in that order: a stranger's packet must not count against this client
		return
	}
	p, err := c.link.Read(packet, maxClientParts)
	switch {
	case err != nil || p.Bye:
	case c.player != nil:
		c.heard = c.server.tick
		c.player.stats.Received += uint64(len(packet))
		err = c.player.receive(p)
	case len(p.Payload) > 0 && p.Payload[0] == payloadHello:
		c.hello = append(c.hello[:0], p.Payload...)
	}
	if err != nil {
		c.end(&ending{ErrProtocol, err.Error()})
	}
	c.hearBye(c.stream())
}

// clientEnding reads a client's goodbye. Of its causes, a mismatch alone is the server's too.
func clientEnding(payload []byte) *ending {
	said := decodeEnding(payload)
	if said.kind == ErrMismatch { //nolint:errorlint // it is never wrapped
		return said
	}
	return &ending{ErrClosed, "by the client: " + said.detail}
}

func (c *Conn) afford() bool {
	limit := c.server.config.MaxPacketRate
	if c.credit--; c.credit < -floodTime*limit {
		c.end(&ending{ErrProtocol, "more than " + strconv.FormatFloat(limit, 'f', 0, 64) + " packets a second"})
	}
	return c.credit >= 0
}

func (c *Conn) takeKnock(knock greeting) {
	if knock.tag != 0 || c.player != nil {
		return
	}
	c.nonce, c.knocked, c.answerDue = knock.nonce, true, true
	if knock.version != ProtocolVersion {
		c.end(versionMismatch("protocol", uint64(knock.version), ProtocolVersion))
		c.byeDue = false // the answer tells it, in a form that it knows
	}
}

// Flush calls send with each packet that is due. A packet is good until send returns.
// A transport that is backed up may skip calls.
func (c *Conn) Flush(send func(packet []byte)) {
	s, p := c.server, c.player
	if c.answerDue {
		s.scratch, c.answerDue = greeting{ProtocolVersion, c.nonce, c.link.Tag}.append(s.scratch[:0]), false
		send(s.scratch)
	}
	if c.byeDue && (p != nil || c.hello != nil) { // never to an address that has not shown the tag
		var rest *channel.Stream
		if errors.Is(c.ended, ErrClosed) && c.ended != errTooSlow {
			rest = c.stream()
		}
		c.link.Bye(c.ended.encode(), rest, s.config.MaxBacklog+2*channel.Window, send)
	}
	if c.byeDue = false; c.ended != nil || p == nil || c.flushed == s.tick {
		return
	}
	c.flushed = s.tick
	burst := int(serverPacketRate/s.rate) + 1
	c.link.Send(p.payload, &p.stream, s.now(), burst, s.tick%s.updateEvery == 0, func(packet []byte) {
		p.stats.Sent += uint64(len(packet))
		send(packet)
	})
	p.payload = p.payload[:0]
}

// tend does a connection's part of a tick.
func (c *Conn) tend() {
	s := c.server
	c.credit = geom.Min(c.credit+s.config.MaxPacketRate/s.rate, s.config.MaxPacketRate*burstTime)
	switch c.hearBye(c.stream()); {
	case c.ended != nil:
	case c.hello != nil:
		if cause := c.admit(); cause != nil {
			c.end(cause)
		} else {
			c.hello = nil
		}
	case float64(s.tick-c.heard) > s.config.Timeout*s.rate:
		c.end(&ending{ErrLost, "the client went silent"})
	case c.player != nil && float64(s.tick-c.took) > s.config.Timeout*s.rate:
		c.end(&ending{ErrLost, "the client takes nothing that it is sent"})
	}
}
