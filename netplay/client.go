package netplay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay/internal/channel"
)

// ClientConfig says what a client brings. The zero value takes everything from the server.
type ClientConfig struct {
	Token []byte // for [ServerConfig.Join]; at most MaxToken bytes

	// Level, if set, must be the server's, and spares its download.
	Level *level.Level
	// Def, if set, must be the definition that the player's character starts with, Untrusted aside.
	Def *amble.CharacterDef

	// Message, if set, takes what [Player.Send] sent. It runs within
	// [Client.Receive], and the slice is good until it returns.
	Message func(message []byte)

	// Buffer is seconds for inputs to arrive early, up to 0.25, beyond what the link is measured to need.
	Buffer float64
}

// Client is a player's end of a game. On each frame:
//
//	client.Receive(packet) // for each that has arrived
//	for range client.Advance(seconds) {
//		client.Step(input)
//	}
//	client.Flush(send)
type Client struct {
	config ClientConfig
	now    float64 // seconds

	link     channel.Link
	nonce    uint32
	stage    stage
	silence  float64 // seconds
	lastSent float64
	ended    *ending
	byeDue   bool
	scratch  []byte

	session
	report
}

// session is what a client knows of its player. It outlasts a connection if the server still has that.
type session struct {
	timing
	key        key
	settings   amble.Settings
	maxMessage int
	stream     channel.Stream
	stats      Stats
	lossStep   byte // as the server last sent it
	world      *amble.World

	library
	receiver
	predictor
	sender
	display
}

type stage uint8

const (
	knocking stage = iota
	greetingServer
	joined
)

// Times of a client, in seconds.
const (
	clientTimeout = 10
	retryInterval = 0.1 // of knocks and hellos
	maxBuffer     = 0.25
	maxFrameTime  = 1e6
)

// NewClient returns a client that starts to join on its first flush.
func NewClient(config ClientConfig) (*Client, error) {
	switch {
	case len(config.Token) > MaxToken:
		return nil, errors.New("the token has " + decimal(uint64(len(config.Token))) + " bytes; want at most " + decimal(MaxToken))
	case !(config.Buffer >= 0 && config.Buffer <= maxBuffer):
		return nil, errors.New("the buffer must be from 0 to 0.25 seconds")
	}
	config.Token = bytes.Clone(config.Token) // it is sent again on each reconnection
	c := &Client{config: config}
	c.Reconnect()
	return c, nil
}

// Reconnect starts again over a new connection. Within [ServerConfig.Grace] the
// player goes on with its character, and no message is lost. After that it joins anew.
func (c *Client) Reconnect() {
	c.link, c.nonce, c.stage = channel.Link{}, rand.Uint32(), knocking
	c.silence, c.lastSent, c.ended, c.byeDue = 0, c.now-retryInterval-1, nil, false
}

// Err says why the connection has ended, or is nil.
func (c *Client) Err() error {
	if c.ended == nil {
		return nil
	}
	return c.ended
}

// Close leaves the game. Flush once more to tell the server. Messages that have yet to arrive there are lost.
func (c *Client) Close() { c.fail(&ending{ErrClosed, "it left"}) }

func (c *Client) fail(cause *ending) {
	if c.ended == nil {
		c.ended, c.byeDue = cause, c.stage != knocking
	}
}

// World returns the client's copy of the world, or nil until it has one. It is
// for reading: the scenery, the predicted character, and stand-ins for those
// that could get in its way. Joining anew replaces it.
func (c *Client) World() *amble.World {
	if c.tick == 0 {
		return nil
	}
	return c.world
}

// Character returns the ID of the predicted character, or 0 while there is none.
func (c *Client) Character() amble.ID { return c.character }

// Stats describes the connection.
func (c *Client) Stats() Stats { return c.stats }

// Send copies a message for [ServerConfig.Message]. Messages arrive once each and in order.
func (c *Client) Send(message []byte) error {
	const maxBacklog = 4 << 20 // bytes
	switch {
	case c.key == key{}:
		return errors.New("the client has not joined yet")
	case len(message) > c.maxMessage:
		return errors.New("the message has " + decimal(uint64(len(message))) + " bytes, and the server takes at most " + decimal(uint64(c.maxMessage)))
	case c.stream.Queued()-c.stream.Taken() > maxBacklog:
		return errors.New("too many messages are waiting to be sent")
	}
	c.scratch = append(binary.LittleEndian.AppendUint32(c.scratch[:0], uint32(c.seenAt())), message...)
	c.stream.Queue(channel.Message(messageGame, c.scratch))
	return nil
}

// Receive takes a packet from the server, which it does not keep. Any bytes are safe.
func (c *Client) Receive(packet []byte) {
	if c.ended != nil {
		return
	}
	if c.stage == knocking {
		c.takeAnswer(packet)
		return
	}
	if !c.link.Owns(packet) {
		return
	}
	p, err := c.link.Read(packet, channel.MaxParts)
	switch {
	case err != nil:
	case p.Bye:
		c.ended = decodeEnding(p.Payload)
	default:
		err = c.takePacket(p)
		c.silence, c.stats.Received = 0, c.stats.Received+uint64(len(packet))
	}
	if cause, ok := errors.AsType[*ending](err); ok {
		c.fail(cause)
	} else if err != nil {
		c.fail(&ending{ErrProtocol, err.Error()})
	}
}

func (c *Client) takeAnswer(packet []byte) {
	switch answer, ok := readGreeting(packet); {
	case !ok || answer.nonce != c.nonce || answer.tag == 0:
	case answer.version != ProtocolVersion:
		c.fail(versionMismatch("protocol", ProtocolVersion, uint64(answer.version)))
	default:
		c.link.Tag, c.stage, c.silence, c.lastSent = answer.tag, greetingServer, 0, c.now-retryInterval-1
	}
}

func (c *Client) takePacket(p channel.Packet) error {
	if c.stage != joined {
		if c.stage = joined; !p.Resumed {
			c.session = session{}
		}
		c.stream.Hurry()
	}
	if err := c.stream.Take(p, c.now); err != nil {
		return err
	}
	for c.ended == nil && c.stage == joined { // game code may have changed either
		kind, body, ok, err := c.stream.Next(maxDownload)
		if ok {
			err = c.takeMessage(kind, body)
		}
		if err != nil {
			return err
		}
		if !ok {
			break
		}
	}
	if len(p.Payload) == 0 || !c.isReady() {
		return nil
	}
	return c.takeUpdate(p.Payload)
}

// Advance takes the seconds since the last call, however many, and returns how
// many times to call [Client.Step] now. It applies what the server has sent.
//
// After a long frame it returns only the last few ticks. The earlier ones are too
// late to send, so they go on with the last input, as they do on the server.
func (c *Client) Advance(seconds float64) (ticks int) {
	if !(seconds > 0) {
		seconds = 0
	}
	seconds = geom.Min(seconds, maxFrameTime)
	c.now, c.frameTime, c.due, c.stepped = c.now+seconds, seconds, 0, false
	c.events, c.corrections = c.events[:0], c.corrections[:0]

	// A long frame is no proof of silence: what arrived during it may be yet to come.
	if c.silence += geom.Min(seconds, 1); c.silence > clientTimeout && c.ended == nil {
		c.ended = &ending{ErrLost, "the server went silent"}
	}
	if c.newest != nil {
		c.advanceDisplay(seconds)
	}
	if c.ended == nil && (c.uplink.samples >= leastSamples || c.tick != 0) {
		c.advanceClock(seconds)
		c.catchUp()
	}
	return c.due
}

// Flush calls send with each packet that is due. A packet is good until send returns.
func (c *Client) Flush(send func(packet []byte)) {
	counted := func(packet []byte) {
		c.stats.Sent += uint64(len(packet))
		send(packet)
	}
	switch {
	case c.byeDue:
		if c.byeDue = false; c.stage == joined {
			c.link.Send(nil, &c.stream, c.now, clientBurst, false, counted)
		}
		c.link.Bye(c.ended.encode(), counted)
	case c.ended != nil:
	case c.stage == joined:
		c.flushGame(counted)
	case c.now-c.lastSent < retryInterval:
	case c.stage == knocking:
		c.lastSent, c.scratch = c.now, greeting{version: ProtocolVersion, nonce: c.nonce}.append(c.scratch[:0])
		counted(c.scratch)
	default:
		c.lastSent, c.scratch = c.now, c.appendHello(c.scratch[:0])
		c.link.Send(c.scratch, nil, c.now, 1, false, counted)
	}
}

func (c *Client) appendHello(dst []byte) []byte {
	var hash, triangles uint64
	if lvl := c.config.Level; lvl != nil {
		hash, triangles = lvl.Hash(), uint64(lvl.Len())
	}
	dst = binary.AppendUvarint(append(dst, payloadHello), amble.SimulationVersion)
	dst = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(dst, c.key[0]), c.key[1])
	dst = binary.LittleEndian.AppendUint64(wire.AppendBool(dst, c.config.Level != nil), hash)
	return wire.AppendBytes(binary.AppendUvarint(dst, triangles), c.config.Token)
}
