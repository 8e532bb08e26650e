package netplay

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/netplay/internal/bitpack"
	"github.com/amble/amble/netplay/internal/channel"
)

// ServerConfig is a server's game code and limits. Start from [DefaultServerConfig].
// The functions run within [Server.Step], before the world's, and may give the world any command.
type ServerConfig struct {
	// Join admits a player, given its [ClientConfig.Token]. It returns the character that
	// the player is to control, or 0 for none yet. The text of an error goes to the client.
	Join func(p *Player, token []byte) (amble.ID, error) `key:"-"`
	// Leave, if set, hears that a player has gone for good. The character that it then controls is removed.
	// One who has had none since [Server.ChangeWorld] is given one for the call, if there is [amble.Data] to find on it.
	Leave func(p *Player, cause error) `key:"-"`
	// Message, if set, takes what [Client.Send] sent. The slice is good until it returns.
	Message func(p *Player, message []byte) `key:"-"`

	// TrustPlayers leaves definitions alone. Otherwise the server sets
	// [amble.CharacterDef.Untrusted] on every character that a player controls.
	TrustPlayers bool

	UpdateRate     float64 `range:"4 1000"`   // updates of the world that each client is sent in a second, at most
	Bandwidth      float64 `range:"1000 inf"` // bytes a second of those to each; past it the rate drops, to 4 at the least
	InterestRadius float64 `range:"0 inf"`    // metres within which a player is sent other characters
	SceneryRadius  float64 `range:"1 inf"`    // and within which it is sent platforms and volumes
	MaxRewind      float64 `range:"0 2"`      // seconds that [Player.Seen] goes back

	Timeout float64 `range:"1 1e6"` // seconds of silence that end a connection
	Grace   float64 `range:"0 1e6"` // seconds for which the player of a lost connection waits for [Client.Reconnect]

	MaxPlayers    int     `range:"1 1e6"`
	MaxMessage    int     `range:"0 1e8"`   // bytes in one message from a client
	MaxBacklog    int     `range:"1 1e9"`   // bytes of messages waiting for a client, past which it is dropped
	MaxPacketRate float64 `range:"150 inf"` // packets a second from a client; more are ignored, and a flood ends the connection
}

// DefaultServerConfig returns limits that suit a room of a few dozen. Join is yet to be set.
func DefaultServerConfig() ServerConfig {
	return ServerConfig{
		UpdateRate: 20, Bandwidth: 9800, InterestRadius: 100, SceneryRadius: math.Inf(1), MaxRewind: 0.5,
		Timeout: 10, Grace: 30,
		MaxPlayers: 64, MaxMessage: 64 << 10, MaxBacklog: 4 << 20, MaxPacketRate: 300,
	}
}

// Server runs a world for its players. Game code may give the world any command
// between steps, [amble.World.Restore] included, but leaves stepping it to the server.
type Server struct {
	timing
	config ServerConfig
	world  *amble.World
	epoch  byte // counts the worlds that it has had
	tick   int64
	visits []*visit

	conns      []*Conn
	players    []*Player
	inGameCode bool // which may call Close while those lists are being walked

	catalog catalog
	driver  driver
	updates ring[update]
	events  []timedEvent // since the last update
	deltas  deltaCache
	inputs  map[amble.ID]*amble.Input // of tracked players, while an update is taken

	seen                      seenWorld
	table                     bitpack.Table
	picked                    []*timedEvent
	neighbors                 []neighbor
	near                      []amble.ID
	scratch, summaries, batch []byte
	tables                    [2][]byte
}

// NewServer returns a server without players. Characters that are in the world already are the game's own.
func NewServer(world *amble.World, config ServerConfig) (*Server, error) {
	if err := fields.Check(config); err != nil {
		return nil, err
	}
	switch {
	case world == nil:
		return nil, errors.New("a server needs a world")
	case config.Join == nil:
		return nil, errors.New("a server needs a Join function")
	case world.Settings().Rate > maxRate:
		return nil, errors.New("a server runs at most " + decimal(maxRate) + " ticks a second")
	}
	startServing(world)
	const baselineAge = 1 // seconds for which an update serves as one, beyond the rewind
	t := timing{rate: world.Settings().Rate}
	updateEvery := t.ticks(1 / config.UpdateRate)
	t = newTiming(t.rate, updateEvery, powerOfTwo(t.ticks(config.MaxRewind+baselineAge)/updateEvery+2))
	s := &Server{
		timing: t, config: config, world: world, tick: t.history,
		catalog: newCatalog(), updates: make(ring[update], t.updatesKept), inputs: map[amble.ID]*amble.Input{},
	}
	return s, s.visitOf(world).arrive(world, &luggage{})
}

// World returns the server's world.
func (s *Server) World() *amble.World { return s.world }

// Players returns them in order of joining. The slice is the server's own: do
// not change it, or keep it past the next step.
func (s *Server) Players() []*Player { return s.players }

// Accept returns the server's end of a new connection.
func (s *Server) Accept() *Conn {
	c := &Conn{server: s, heard: s.tick, credit: s.config.MaxPacketRate * burstTime}
	c.link.Tag = rand.Uint32() | tagBit
	s.conns = append(s.conns, c)
	return c
}

// Broadcast is [Player.Send] to every player.
func (s *Server) Broadcast(message []byte) {
	shared := channel.Message(messageGame, message)
	for _, p := range s.players {
		p.queue(shared)
	}
}

// Close ends every connection for a reason that the clients are told, and every player leaves.
// Flush each connection once more: that also sends the messages that are waiting.
// After a panic in game code, Close sees off the players who are left.
func (s *Server) Close(reason string) {
	cause := &ending{ErrClosed, reason}
	for _, c := range s.conns {
		c.end(cause)
	}
	for _, p := range s.players {
		p.drop(cause)
	}
	if !s.inGameCode {
		s.runGameCode(s.sweep)
	}
}

func (s *Server) runGameCode(run func()) {
	s.inGameCode = true
	defer func() { s.inGameCode = false }() // also after a panic
	run()
}

// Step makes one tick: players join and leave, their messages are delivered, and
// the world steps with their inputs. Call it at the world's rate, and then [Conn.Flush] on each connection.
func (s *Server) Step() {
	s.runGameCode(func() {
		for _, c := range s.conns {
			c.tend()
		}
		for _, p := range s.players {
			p.deliver()
		}
		s.sweep()
	})

	s.tick++
	for _, p := range s.players {
		p.giveInput()
	}
	s.driver.steady(s.world)
	s.world.Step()
	for _, p := range s.players {
		p.checkPrediction()
	}
	if len(s.players) == 0 {
		return
	}
	if s.noteEvents(); s.tick%s.ticks(1) == 0 {
		s.tidy()
	}
	if s.tick%s.updateEvery == 0 {
		s.takeUpdate()
	}
	for _, p := range s.players {
		if p.conn == nil {
			continue
		}
		if p.upload(); s.tick%s.updateEvery == 0 {
			p.prepareUpdate()
		}
	}
}

// tidy lets go of what is no longer in use.
func (s *Server) tidy() {
	before := s.tick - s.ticks(keepTime)
	s.driver.park(s.world)
	s.catalog.prune(before)
	for _, p := range s.players {
		p.uploads.prune(&p.stream, before)
	}
}

// now returns the server's time in seconds.
func (s *Server) now() float64 { return float64(s.tick) / s.rate }

// sweep forgets the connections that have ended and the players that have gone.
func (s *Server) sweep() {
	s.conns = slices.DeleteFunc(s.conns, func(c *Conn) bool { return c.ended != nil })
	for i := 0; i < len(s.players); i++ {
		p := s.players[i]
		if p.conn == nil && p.gone == nil && float64(s.tick-p.lostAt) >= s.config.Grace*s.rate {
			p.gone = p.lost
		}
		if p.gone == nil {
			continue
		}
		s.players, p.departed = slices.Delete(s.players, i, i+1), true
		i--
		if s.config.Leave != nil {
			p.showLuggage()
			s.config.Leave(p, p.gone)
		}
		if p.Character() != 0 {
			_ = s.world.Remove(p.character) // it is there
		}
		p.character = 0
	}
}
