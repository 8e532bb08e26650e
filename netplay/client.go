package netplay

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay/internal/channel"
)

// ClientConfig says what a client brings. The zero value takes everything from the server.
type ClientConfig struct {
	Token []byte // for [ServerConfig.Join]; at most MaxToken bytes

	// Level, if set, must be the server's when the client joins, and spares its download.
	Level *level.Level
	// Levels are spared their download too, whenever the server comes to use one. At most MaxLevels.
	Levels []*level.Level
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
	levels map[uint64]*level.Level // of the config, by identity
	now    float64                 // seconds

	line    line
	session *session
	report  reporter

	due     int  // ticks of this frame
	stepped bool // in this frame
	scratch []byte
}

// session is what a client knows of its player. It outlasts a connection if the server still has that.
type session struct {
	key        key
	maxMessage int
	stream     channel.Stream
	stats      Stats
	checked    bool // against ClientConfig.Def

	clock     clock
	sender    sender
	downloads downloads
	replica   *replica
}

func newSession() *session { return &session{replica: &replica{}} }

// Times of a client, in seconds.
const (
	maxBuffer    = 0.25
	maxFrameTime = 1e6
)

// NewClient returns a client that starts to join on its first flush.
func NewClient(config ClientConfig) (*Client, error) {
	switch {
	case len(config.Token) > MaxToken:
		return nil, errors.New("the token has " + decimal(uint64(len(config.Token))) + " bytes; want at most " + decimal(MaxToken))
	case !(config.Buffer >= 0 && config.Buffer <= maxBuffer):
		return nil, errors.New("the buffer must be from 0 to 0.25 seconds")
	case len(config.Levels) > MaxLevels:
		return nil, errors.New("there are " + decimal(uint64(len(config.Levels))) + " levels; want at most " + decimal(MaxLevels))
	}
	config.Token = bytes.Clone(config.Token) // it is sent again on each reconnection
	c := &Client{config: config, levels: map[uint64]*level.Level{}, session: newSession()}
	for _, lvl := range append([]*level.Level{config.Level}, config.Levels...) {
		if lvl != nil {
			c.levels[mirror.Identity(lvl)] = lvl
		}
	}
	c.Reconnect()
	return c, nil
}

// Reconnect starts again over a new connection. Within [ServerConfig.Grace] the
// player goes on with its character, and no message is lost. After that it joins anew.
func (c *Client) Reconnect() { c.line = newLine(c.now) }

// Err says why the connection has ended, or is nil.
func (c *Client) Err() error {
	if c.line.ended == nil {
		return nil
	}
	return c.line.ended
}

// Close leaves the game. Flush once more to tell the server, and to send the last 70 kB or so of messages.
func (c *Client) Close() { c.line.fail(&ending{ErrClosed, "it left"}) }

// World returns the client's copy of the world, or nil until it has one. It is for reading:
// the scenery, the game's own state, the predicted character, and stand-ins for those
// that could get in its way. Joining anew replaces it, and so does [Server.ChangeWorld].
func (c *Client) World() *amble.World {
	if r := c.session.replica; r.isPlaying() {
		return r.world
	}
	return nil
}

// Character returns the ID of the predicted character, or 0 while there is none.
func (c *Client) Character() amble.ID { return c.session.replica.predictor.character }

// Stats describes the connection.
func (c *Client) Stats() Stats {
	stats, k := c.session.stats, &c.session.clock
	stats.RoundTrip, stats.Loss, stats.Buffer = k.roundTrip, reportedLoss(k.lossStep), k.buffer
	return stats
}

// Send copies a message for [ServerConfig.Message]. Messages arrive once each and in order.
func (c *Client) Send(message []byte) error {
	const maxBacklog = 4 << 20 // bytes
	s := c.session
	switch {
	case s.key == key{}:
		return errors.New("the client has not joined yet")
	case len(message) > s.maxMessage:
		return errors.New("the message has " + decimal(uint64(len(message))) + " bytes, and the server takes at most " + decimal(uint64(s.maxMessage)))
	case s.stream.Queued()-s.stream.Taken() > maxBacklog:
		return errors.New("too many messages are waiting to be sent")
	}
	c.scratch = append(binary.LittleEndian.AppendUint32(c.scratch[:0], uint32(s.replica.display.seenAt(s.clock.view))), message...)
	s.stream.Queue(channel.Message(messageGame, c.scratch))
	return nil
}

// Advance takes the seconds since the last call, however many, and returns how
// many times to call [Client.Step] now. It applies what the server has sent,
// and gives about a millisecond of each frame to building shapes that have been downloaded.
//
// After a long frame it returns only the last few ticks. The earlier ones are too
// late to send, so they go on with the last input, as they do on the server.
func (c *Client) Advance(seconds float64) (ticks int) {
	if !(seconds > 0) {
		seconds = 0
	}
	seconds = geom.Min(seconds, maxFrameTime)
	c.now, c.due, c.stepped = c.now+seconds, 0, false
	c.report.startFrame()
	s, r := c.session, c.session.replica
	c.line.advance(seconds, c.now, &s.stream)
	if s.key == (key{}) {
		return 0
	}
	c.line.fail(c.build(seconds))
	onTime := s.clock.advance(c.now, seconds)
	r.display.advance(seconds)
	if onTime && c.line.ended == nil && r.receiver.newest != nil {
		var err error
		c.due, err = r.catchUp(&s.clock)
		s.stats.Corrections += uint64(len(c.report.corrections))
		if c.line.fail(errors.Join(err, c.checkCharacter())); c.line.ended != nil {
			c.due = 0
		}
	}
	if r.isPlaying() {
		c.report.draw(s.clock.view, c.Character(), r.scenery.tickOffset)
	}
	return c.due
}

// build does a frame's share of the building.
func (c *Client) build(seconds float64) error {
	s := c.session
	if c.line.ended != nil {
		return nil
	}
	slices := geom.Min(seconds, 0.1) * playingPace // a frame that is long already is not made much longer
	if !s.replica.isPlaying() {
		slices = seconds * s.downloads.loadingPace()
	}
	if err := s.downloads.advance(slices); err != nil {
		return err
	}
	return s.replica.open(&s.downloads, &s.clock, &c.report)
}

// Step predicts one of the ticks that [Client.Advance] asked for, and readies its
// input to be sent. After an error for bad input, the tick is still due.
func (c *Client) Step(input amble.Input) error {
	s, r := c.session, c.session.replica
	if c.due == 0 || !r.isPlaying() {
		return errors.New("no tick is due; call Step as often as Advance says")
	}
	urgent, err := r.predictor.step(&input, r.display.seenAt(s.clock.view))
	if err == nil {
		s.sender.urgent, c.due, c.stepped = s.sender.urgent || urgent, c.due-1, true
	}
	return err
}

// Events returns what has happened to the predicted character since [Client.Advance]
// was last called. An event comes once, however often its tick is predicted; one that
// only the server brings about comes late. Each enter gets its exit, and each start its stop.
func (c *Client) Events() []amble.Event { return c.report.events }

// OthersEvents returns the events of [Client.Others] that this frame is the first to draw.
// Each comes once. The speed of a landing is in steps of 1/8 m/s.
func (c *Client) OthersEvents() []amble.Event { return c.report.othersEvents }

// LostClaims returns the claims that came among [Client.Events] and that the last [Client.Advance] has
// taken back, mostly since another got there first. What they did to the world is undone already.
func (c *Client) LostClaims() []amble.Event { return c.report.lostClaims }

// Corrections returns those that the last [Client.Advance] made.
func (c *Client) Corrections() []Correction { return c.report.corrections }

// Times are a client's three clocks on one frame, in ticks of the world and fractions of one.
type Times struct {
	Others    float64 // at which [Client.Others] are drawn
	Server    float64 // that the server has reached, as nearly as the client can tell
	Predicted float64 // at which [Client.Self] and the platforms are drawn; count down by this one
}

// Times returns the clocks, or zeros while there is no world.
func (c *Client) Times() Times {
	k, r := &c.session.clock, c.session.replica
	if !r.isPlaying() {
		return Times{}
	}
	offset := float64(r.world.Tick()) - float64(r.predictor.tick)
	return Times{Others: k.view + offset, Server: k.server + offset, Predicted: float64(r.world.Tick()) - 1 + r.display.alpha()}
}
