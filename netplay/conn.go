package netplay

import (
	"errors"
	"math/rand/v2"
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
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
func (c *Conn) Close() { c.end(&ending{ErrLost, "the transport closed"}) }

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
	case err != nil:
	case p.Bye:
		c.end(clientEnding(p.Payload))
		c.byeDue = false
		if c.player != nil {
			c.player.left = true
		}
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
		c.link.Bye(c.ended.encode(), send)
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
	switch {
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

// admit answers the hello with a player, new or old, or with a reason.
func (c *Conn) admit() *ending {
	s, r := c.server, wire.Reader{Data: c.hello[1:]}
	simulation, resume := r.Uvarint(), key{r.Fixed(8), r.Fixed(8)}
	hasLevel, levelHash, triangles, token := r.Bool(), r.Fixed(8), r.Uvarint(), r.Bytes()
	switch lvl := s.world.Level(); {
	case r.Finish() != nil || len(token) > MaxToken:
		return &ending{ErrProtocol, "malformed hello"}
	case simulation != amble.SimulationVersion:
		return versionMismatch("simulation", simulation, amble.SimulationVersion)
	case hasLevel && levelHash != lvl.Hash():
		return &ending{ErrMismatch, "the client's level has " + describeLevel(triangles, levelHash) +
			", and the server's " + describeLevel(uint64(lvl.Len()), lvl.Hash())}
	}
	for _, p := range s.players {
		if p.key == resume && p.gone == nil {
			c.link.Resumed = true
			c.adopt(p)
			return nil
		}
	}
	return c.join(token, hasLevel)
}

func describeLevel(triangles, hash uint64) string {
	return decimal(triangles) + " triangles and hash " + strconv.FormatUint(hash, 16)
}

func (c *Conn) join(token []byte, hasLevel bool) *ending {
	s := c.server
	if taken, waiting := s.seats(); taken >= s.config.MaxPlayers && waiting == nil {
		return &ending{ErrRefused, "the room is full, with " + decimal(uint64(taken)) + " players"}
	}
	// The runtime's generator is ChaCha8 with a seed from the system, so a key cannot be guessed.
	p := newPlayer(s, key{rand.Uint64() | 1, rand.Uint64()})
	p.welcome(hasLevel)
	c.adopt(p)
	character, err := s.config.Join(p, token)
	if err == nil {
		err = p.Control(character)
	}
	if err != nil {
		p.conn, c.player = nil, nil
		return &ending{ErrRefused, err.Error()}
	}
	// Only now, so that a client which Join refuses takes nobody's seat.
	if taken, waiting := s.seats(); taken >= s.config.MaxPlayers && waiting != nil {
		waiting.drop(waiting.lost)
	}
	s.players = append(s.players, p)
	return nil
}

// seats returns how many are taken, and the player who has waited longest for a connection, if any.
func (s *Server) seats() (taken int, waiting *Player) {
	for _, p := range s.players {
		if p.gone != nil {
			continue
		}
		if taken++; p.conn == nil && (waiting == nil || p.lostAt < waiting.lostAt) {
			waiting = p
		}
	}
	return taken, waiting
}

func (c *Conn) adopt(p *Player) {
	old := p.conn
	p.conn, c.player, c.heard, c.took = c, p, c.server.tick, c.server.tick
	if old != nil {
		old.end(&ending{ErrLost, "the player reconnected"})
	}
	p.restart()
}
