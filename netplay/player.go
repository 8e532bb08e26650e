package netplay

import (
	"encoding/binary"
	"errors"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/netplay/internal/channel"
)

// Player is one client's place on a server, from [ServerConfig.Join] to
// [ServerConfig.Leave]. It outlasts a lost connection, and so do its messages.
type Player struct {
	Data any // the game's own

	server       *Server
	conn         *Conn // nil while it is away
	key          key
	epoch        byte // of the world that its client has been told of
	uploads      uploads
	character    amble.ID
	birth, edits uint32   // of that character, as the mirror has them
	luggage      *luggage // the data of its character in a world that the server has left
	vetted       uint64   // the fingerprint of the definition that was last made untrusted
	stream       channel.Stream
	stats        Stats

	lost, gone *ending
	lostAt     int64
	left       bool // of its own accord, so its last messages still count
	departed   bool // it is off the server's list

	inbox
	outbox
	knowledge
}

func newPlayer(s *Server, k key, levels []uint64) *Player {
	p := &Player{server: s, key: k}
	p.uploads = newUploads(levels)
	p.slots, p.sent = make(ring[inputSlot], s.history/2), make(ring[sentUpdate], s.updatesKept)
	return p
}

// restart readies the player for a new connection.
func (p *Player) restart() {
	p.stream.Hurry()
	p.ready, p.agreed, p.baseline, p.payload = false, false, 0, p.payload[:0]
	p.arrivals, p.fittedAt = newArrivals(), 0
}

// Server returns the server that the player is on.
func (p *Player) Server() *Server { return p.server }

// Character returns the character that the player controls, or 0 if it has none or that has been removed.
func (p *Player) Character() amble.ID {
	// A restored world can have another character under the same ID, and so can one that Leave has changed to.
	if world := p.server.world; p.epoch != p.server.epoch || world.Fingerprint(p.character) == 0 || hiddenOf(world, p.character).Birth != p.birth {
		return 0
	}
	return p.character
}

// Control gives the player another character, or with 0 none. The one that it had stays in
// the world. If another player had this one, that player is left with none.
func (p *Player) Control(character amble.ID) error {
	if character != 0 && p.server.world.Fingerprint(character) == 0 {
		return errors.New("there is no character with ID " + decimal(uint64(character)))
	}
	for _, other := range p.server.players {
		if other.character == character {
			other.character = 0
		}
	}
	p.character, p.vetted, p.agreed = character, 0, false
	p.birth = hiddenOf(p.server.world, character).Birth
	p.distrust()
	return p.carryData()
}

// distrust runs on every tick, since game code may reconfigure the character at any time.
func (p *Player) distrust() {
	world := p.server.world
	if p.server.config.TrustPlayers || world.Fingerprint(p.character) == p.vetted {
		return
	}
	if def, err := world.CopyDef(p.character); err == nil && !def.Untrusted {
		def.Untrusted = true
		if err := world.Reconfigure(p.character, def); err != nil {
			p.drop(&ending{ErrRefused, err.Error()})
		}
	}
	p.vetted = world.Fingerprint(p.character)
}

// Connected reports whether the player has a connection, and is not just waiting for one.
func (p *Player) Connected() bool { return p.conn != nil }

// Stats describes the player's connection.
func (p *Player) Stats() Stats {
	stats := p.stats
	stats.Loss = reportedLoss(p.arrivals.lossStep())
	return stats
}

// Kick ends the player's connection, for a reason that its client is told. It leaves in the next step.
// Messages that were sent to it before still go out.
func (p *Player) Kick(reason string) { p.drop(&ending{ErrClosed, reason}) }

func (p *Player) drop(cause *ending) {
	if p.gone == nil {
		p.gone = cause
	}
	if p.conn != nil {
		p.conn.end(cause)
	}
}

// Send copies a message for [ClientConfig.Message]. Messages arrive once each and in order.
func (p *Player) Send(message []byte) { p.queue(channel.Message(messageGame, message)) }

var errTooSlow = &ending{ErrClosed, "the client is too slow for its messages"}

func (p *Player) queue(message []byte) {
	// What the server itself has queued, such as the level, is not held against the client.
	backlog := p.stream.Queued() - max(p.stream.Taken(), p.taughtUpTo) + int64(len(message))
	if backlog > int64(p.server.config.MaxBacklog) {
		p.drop(errTooSlow)
	}
	if p.gone == nil {
		p.stream.Queue(message)
	}
}

// messageRate is how many of a client's messages are delivered in a second. The rest wait, and hold it back.
const messageRate = 600

// A client's message starts with the time at which it drew the others, in viewSteps.
const viewStampSize = 4

// deliver hands the game the messages that have arrived.
func (p *Player) deliver() {
	s, viewTick := p.server, p.viewTick
	for count := 0.0; count < messageRate/s.rate || p.left; count++ { // one that has left has sent its last
		kind, body, ok, err := p.stream.Next(s.config.MaxMessage + viewStampSize)
		if ok && (kind != messageGame || len(body) < viewStampSize) {
			err = channel.ErrMalformed
		}
		if err != nil {
			p.drop(&ending{ErrProtocol, err.Error()})
		}
		if !ok || err != nil || p.gone != nil && !p.left {
			break
		}
		behind := int32(uint32(s.tick*viewSteps) - binary.LittleEndian.Uint32(body))
		p.viewTick = float64(s.tick) - float64(behind)/viewSteps
		if s.config.Message != nil {
			s.config.Message(p, body[viewStampSize:])
		}
	}
	p.viewTick = viewTick
}

func (p *Player) receive(packet channel.Packet) error {
	acked := p.stream.Acked()
	if err := p.stream.Take(packet, p.server.now()); err != nil {
		return err
	}
	if p.stream.Acked() != acked {
		p.conn.took = p.server.tick
	}
	if len(packet.Payload) == 0 || packet.Payload[0] == payloadHello { // repeated before it heard of us
		return nil
	}
	r := wire.Reader{Data: packet.Payload}
	if r.Byte() != payloadInputs {
		return channel.ErrMalformed
	}
	return p.takeInputs(&r)
}

// smoothed follows a measure over about its last eight samples.
func smoothed(average, sample float64) float64 {
	if average == 0 {
		return sample
	}
	return geom.Lerp(average, sample, 0.125)
}
