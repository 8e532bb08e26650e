package netplay

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/netplay/internal/channel"
)

// ChangeWorld moves the game to another world of the same rate, such as the next map. Players
// keep their connections, their messages and their Data. The new world, and each player's first character in it,
// get the [amble.Data] of the old, but for what the game has set there ahead. The old world is left as it is.
//
// In a world that the server comes back to, that data takes the place of what was left behind, and so do the characters that enter
// returns. A value that the world came with, such as a map's name, stays its own unless the game has set one of that name during play.
//
// enter returns each player's character in the new world, as [ServerConfig.Join] does, and an error
// from it drops that player. It is called for one who is about to leave too.
// If it is nil they are spectators, until [Player.Control].
// Clients load the new world at their own pace: see [Player.Loaded].
func (s *Server) ChangeWorld(world *amble.World, enter func(p *Player) (amble.ID, error)) error {
	switch {
	case world == nil || world == s.world:
		return errors.New("a server changes to another world than its own")
	case world.Settings().Rate != s.rate:
		return errors.New("the new world has " + fields.Number(world.Settings().Rate) + " ticks a second, and the server " + fields.Number(s.rate))
	}
	here := s.visitOf(s.world)
	there := s.visitOf(world)
	if err := there.arrive(world, here.pack(s.world, 0)); err != nil {
		return err
	}
	for _, p := range s.players {
		if character := p.Character(); character != 0 {
			p.luggage = here.pack(s.world, character)
		}
	}
	here.leave(s.world, s.players)
	startServing(world)
	s.world, s.epoch, s.catalog, s.events = world, s.epoch+1, newCatalog(), s.events[:0]
	clear(s.updates)
	for _, p := range s.players {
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
	if enter != nil && s.world == world { // enter may have gone on to yet another
		there.dismiss(world, s.players)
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
	p.knowledge = knowledge{level: p.uploads.acquire(s.world.Level(), -1), prunings: c.prunings, feed: newFeed()}
	p.uploads.prune(&p.stream, s.tick-s.ticks(keepTime))
	p.stream.Queue(channel.Message(messageWorld, fields.AppendStruct(p.level.appendReference([]byte{s.epoch}, p.level.shape), s.world.Settings())))
	p.taughtUpTo = p.stream.Queued()
}
