package netplay

import (
	"encoding/binary"
	"maps"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay/internal/channel"
)

// Receive takes a packet from the server, which it does not keep. Any bytes are safe.
func (c *Client) Receive(packet []byte) {
	l := &c.line
	switch {
	case l.ended != nil:
	case l.stage == knocking:
		l.takeAnswer(packet, c.now)
	case l.link.Owns(packet):
		p, err := l.link.Read(packet, channel.MaxParts)
		if err == nil && !p.Bye {
			err = c.takePacket(p)
			l.silence, c.session.stats.Received = 0, c.session.stats.Received+uint64(len(packet))
		}
		l.fail(err)
		l.advance(0, c.now, &c.session.stream)
	}
}

func (c *Client) takePacket(p channel.Packet) error {
	if c.line.stage != joined {
		if c.line.stage = joined; !p.Resumed {
			c.session = newSession()
			c.report.forget()
		}
		c.session.stream.Hurry()
	}
	s := c.session
	if err := s.stream.Take(p, c.now); err != nil {
		return err
	}
	for c.line.ended == nil && c.line.stage == joined { // game code may have changed either
		kind, body, ok, err := s.stream.Next(maxDownload)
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
	if len(p.Payload) == 0 || !s.replica.isReady() {
		return nil
	}
	return s.replica.takeUpdate(p.Payload, &s.clock, &s.sender, &c.report)
}

func (c *Client) takeMessage(kind byte, body []byte) error {
	s, r := c.session, &wire.Reader{Data: body}
	switch welcomed := s.key != (key{}); {
	case kind == messageWelcome && !welcomed:
		return c.takeWelcome(r)
	case !welcomed:
		return channel.ErrMalformed
	case kind == messageGame:
		if c.config.Message != nil {
			c.config.Message(body)
		}
		return nil
	case kind == messageWorld:
		return c.takeWorld(r)
	case kind == messageChunk:
		return s.downloads.takeChunk(r)
	case kind == messageForget:
		s.downloads.forget(r)
	case s.replica.level == 0:
		return channel.ErrMalformed
	case kind == messageDefinition || kind == messageInUse:
		return s.replica.takeDefinitions(kind, body)
	case kind == messageProps:
		return s.replica.scenery.takeBatch(r)
	default:
		return channel.ErrMalformed
	}
	return r.Err
}

// takeWelcome reads what [Player.welcome] wrote.
func (c *Client) takeWelcome(r *wire.Reader) error {
	const mostUpdates = 4096
	key, rate := key{r.Fixed(8), r.Fixed(8)}, r.Float()
	updateEvery, updates, maxMessage := r.Uvarint(), r.Uvarint(), r.Uvarint()
	if r.Finish() != nil || !(rate >= 1 && rate <= maxRate) ||
		updateEvery-1 >= maxRate || updates-1 >= mostUpdates || updates&(updates-1) != 0 || maxMessage > maxDownload {
		return channel.ErrMalformed
	}
	s := c.session
	s.key, s.maxMessage = key, int(maxMessage)
	s.downloads = downloads{shapes: map[uint64]*level.Level{}, awaited: map[uint64]float64{}}
	maps.Copy(s.downloads.shapes, c.levels)
	s.clock = clock{timing: new(newTiming(rate, int64(updateEvery), int64(updates))), now: c.now, extraBuffer: c.config.Buffer}
	return nil
}

// takeWorld reads what [Player.enterWorld] wrote.
func (c *Client) takeWorld(r *wire.Reader) error {
	s, next := c.session, &replica{epoch: r.Byte(), settings: amble.DefaultSettings(), scenery: newScenery(&c.session.downloads)}
	next.level, _ = s.downloads.readReference(r)
	if fields.ReadStruct(r, &next.settings); r.Finish() != nil || next.settings.Rate != s.clock.rate {
		return channel.ErrMalformed
	}
	s.replica, s.sender.sentTick = next, 0
	c.report.forget()
	return next.open(&s.downloads, &s.clock, &c.report)
}

// Flush calls send with each packet that is due. A packet is good until send returns.
func (c *Client) Flush(send func(packet []byte)) {
	l, s := &c.line, c.session
	counted := func(packet []byte) {
		s.stats.Sent += uint64(len(packet))
		send(packet)
	}
	switch {
	case l.byeDue && l.stage == joined:
		l.link.Bye(l.ended.encode(), &s.stream, channel.Window, counted)
	case l.byeDue:
		l.link.Bye(l.ended.encode(), nil, 0, counted)
	case l.ended != nil:
	case l.stage == joined:
		c.flushGame(counted)
	case c.now-l.lastSent < retryInterval:
	case l.stage == knocking:
		l.lastSent, c.scratch = c.now, greeting{version: ProtocolVersion, nonce: l.nonce}.append(c.scratch[:0])
		counted(c.scratch)
	default:
		l.lastSent, c.scratch = c.now, c.appendHello(c.scratch[:0])
		l.link.Send(c.scratch, nil, c.now, 1, false, counted)
	}
	l.byeDue = false
}

func (c *Client) flushGame(send func([]byte)) {
	s, r := c.session, c.session.replica
	c.scratch = c.scratch[:0]
	rested := c.now-c.line.lastSent >= leastSendGap
	if r.isReady() && s.sender.isDue(&s.clock, r.predictor.tick, rested) {
		c.scratch = s.sender.appendInputs(c.scratch, &s.clock, r)
		if c.stepped { // the server's fallback runs from the last input that was sent in time
			r.predictor.fallback.until = r.predictor.tick + s.clock.hold
		}
	} else if !rested {
		return
	}
	// Once inputs flow, acknowledgements ride with them.
	c.line.link.Send(c.scratch, &s.stream, c.now, clientBurst, !r.isReady(), send)
	c.line.lastSent = c.now
}

// appendHello appends a payload for [Conn.admit].
func (c *Client) appendHello(dst []byte) []byte {
	var hash, triangles uint64
	if lvl := c.config.Level; lvl != nil {
		hash, triangles = lvl.Hash(), uint64(lvl.Len())
	}
	dst = binary.AppendUvarint(append(dst, payloadHello), amble.SimulationVersion)
	dst = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(dst, c.session.key[0]), c.session.key[1])
	dst = binary.LittleEndian.AppendUint64(wire.AppendBool(dst, c.config.Level != nil), hash)
	dst = wire.AppendCount(wire.AppendBytes(binary.AppendUvarint(dst, triangles), c.config.Token), len(c.levels))
	for identity := range c.levels {
		dst = binary.LittleEndian.AppendUint64(dst, identity)
	}
	return dst
}
