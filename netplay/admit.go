package netplay

import (
	"math/rand/v2"
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
)

// admit answers the hello with a player, new or old, or with a reason.
func (c *Conn) admit() *ending {
	s, r := c.server, wire.Reader{Data: c.hello[1:]}
	simulation, resume := r.Uvarint(), key{r.Fixed(8), r.Fixed(8)}
	hasLevel, levelHash, triangles, token := r.Bool(), r.Fixed(8), r.Uvarint(), r.Bytes()
	levels := wire.List(&r, func() uint64 { return r.Fixed(8) })
	switch {
	case r.Finish() != nil || len(token) > MaxToken:
		return &ending{ErrProtocol, "malformed hello"}
	case simulation != amble.SimulationVersion:
		return versionMismatch("simulation", simulation, amble.SimulationVersion)
	}
	for _, p := range s.players {
		if p.key == resume && p.gone == nil {
			c.link.Resumed = true
			c.adopt(p)
			return nil
		}
	}
	if lvl := s.world.Level(); hasLevel && levelHash != lvl.Hash() {
		return &ending{ErrMismatch, "the client's level has " + describeLevel(triangles, levelHash) +
			", and the server's " + describeLevel(uint64(lvl.Len()), lvl.Hash()) + "; give both the file that `amble bake` writes"}
	}
	return c.join(token, levels)
}

func describeLevel(triangles, hash uint64) string {
	return decimal(triangles) + " triangles and hash " + strconv.FormatUint(hash, 16)
}

func (c *Conn) join(token []byte, levels []uint64) *ending {
	s := c.server
	if taken, waiting := s.seats(); taken >= s.config.MaxPlayers && waiting == nil {
		return &ending{ErrRefused, "the room is full, with " + decimal(uint64(taken)) + " players"}
	}
	// The runtime's generator is ChaCha8 with a seed from the system, so a key cannot be guessed.
	p := newPlayer(s, key{rand.Uint64() | 1, rand.Uint64()}, levels)
	p.welcome()
	p.enterWorld()
	c.adopt(p)
	character, err := s.config.Join(p, token)
	if p.epoch != s.epoch { // Join has changed it
		p.enterWorld()
	}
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
