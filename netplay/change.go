package netplay

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay/internal/channel"
)

// ChangeWorld moves the game to another world of the same rate, such as the next map. Players
// keep their connections, their messages and their Data. The new world, and each player's first character
// in it, get the [amble.Data] of the old, but for what they have already. The old world is left as it is.
//
// enter returns each player's character in the new world, as [ServerConfig.Join] does, and an error
// from it drops that player. It is called for one who is about to leave too, so that Leave finds its data.
// If it is nil they are spectators, until [Player.Control].
// Clients load the new world at their own pace: see [Player.Loaded].
func (s *Server) ChangeWorld(world *amble.World, enter func(p *Player) (amble.ID, error)) error {
	switch {
	case world == nil || world == s.world:
		return errors.New("a server changes to another world than its own")
	case world.Settings().Rate != s.rate:
		return errors.New("the new world has " + fields.Number(world.Settings().Rate) + " ticks a second, and the server " + fields.Number(s.rate))
	}
	luggage, err := s.packData()
	if err == nil {
		err = world.CopyData(0, s.world, 0)
	}
	if err != nil {
		return err
	}
	startServing(world)
	s.world, s.epoch, s.catalog, s.events = world, s.epoch+1, newCatalog(), s.events[:0]
	clear(s.updates)
	for i, p := range s.players {
		p.luggage = luggage[i]
		p.enterWorld()
	}
	for _, p := range slices.Clone(s.players) {
		if enter == nil || p.departed { // enter may close the server
			continue
		}
		character, err := enter(p)
		if err == nil {
			err = p.Control(character)
		}
		if err != nil {
			p.drop(&ending{ErrRefused, err.Error()})
		}
	}
	return nil
}

// Loaded reports whether the player's client has the server's present world, and has begun to play in it.
func (p *Player) Loaded() bool { return p.loaded && p.conn != nil }

// welcome queues what a client needs first.
func (p *Player) welcome() {
	s := p.server
	body := wire.AppendFloat(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, p.key[0]), p.key[1]), s.rate)
	for _, n := range [...]int64{s.updateEvery, s.updatesKept, int64(s.config.MaxMessage)} {
		body = binary.AppendUvarint(body, uint64(n))
	}
	p.stream.Queue(channel.Message(messageWelcome, body))
}

// enterWorld starts the player afresh in the server's world, and tells its client.
func (p *Player) enterWorld() {
	s, c := p.server, &p.server.catalog
	clear(p.slots)
	clear(p.sent)
	p.epoch, p.character = s.epoch, 0
	p.inbox = inbox{slots: p.slots, arrivals: p.arrivals, viewTick: float64(s.tick)}
	p.outbox = outbox{sent: p.sent}
	p.level.release(s.tick)
	for _, sent := range p.feed.sent {
		sent.shape.release(s.tick)
	}
	p.knowledge = knowledge{level: p.uploads.acquire(s.world.Level(), -1), prunings: c.prunings, feed: feed{sent: map[amble.ID]sentProp{}}}
	p.uploads.prune(&p.stream, s.tick-s.ticks(keepTime))
	p.stream.Queue(channel.Message(messageWorld, fields.AppendStruct(p.level.appendReference([]byte{s.epoch}), s.world.Settings())))
	p.taughtUpTo = p.stream.Queued()
}

// packData returns each player's luggage. It is a copy, since the game may use the old world again.
func (s *Server) packData() ([]*amble.World, error) {
	luggage := make([]*amble.World, len(s.players))
	for i, p := range s.players {
		if luggage[i] = p.luggage; p.Character() == 0 {
			continue
		}
		luggage[i], _ = amble.NewWorld(&level.Level{}, amble.DefaultSettings()) // those are good
		if err := luggage[i].CopyData(0, s.world, p.character); err != nil {
			return nil, err
		}
	}
	return luggage, nil
}

// carryData gives the player's first character in a new world the data of its last.
func (p *Player) carryData() error {
	luggage := p.luggage
	if luggage == nil || p.character == 0 {
		return nil
	}
	p.luggage = nil
	return p.server.world.CopyData(p.character, luggage, 0)
}
