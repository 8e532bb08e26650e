package netplay

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay/internal/channel"
)

// catalog is what clients need to hold and that seldom changes: definitions,
// platforms' shapes and the scenery. Its messages are shared by all players.
type catalog struct {
	entries    []*entry          // in order of serial
	byHash     map[uint64]*entry // by fingerprint, or the shape's hash
	lastSerial uint64
	prunings   int

	scenery        []byte
	sceneryMessage []byte
	sceneryVersion int
	sceneryChanges uint64 // the world's count, when scenery was made
	tickOffset     amble.Tick

	level     []byte
	levelUsed int64
}

// entry is a definition or a shape.
type entry struct {
	serial, hash uint64
	message      []byte
	used         int64 // tick
}

// keepTime is the seconds for which the catalog keeps what is not in use.
const keepTime = 10

// knowledge is how much of the catalog a player has been sent.
type knowledge struct {
	serial                   uint64
	prunings, sceneryVersion int
	taughtUpTo               int64 // where in its stream the last of that ends
}

func (c *catalog) use(hash uint64, tick int64, encode func(serial uint64) []byte) uint64 {
	e := c.byHash[hash]
	if e == nil {
		if c.byHash == nil {
			c.byHash = map[uint64]*entry{}
		}
		c.lastSerial++
		e = &entry{serial: c.lastSerial, hash: hash, message: encode(c.lastSerial)}
		c.entries, c.byHash[hash] = append(c.entries, e), e
	}
	e.used = tick
	return e.serial
}

// definitionOf returns the serial of a character's definition.
func (c *catalog) definitionOf(s *Server, id amble.ID) uint64 {
	fingerprint := s.world.Fingerprint(id)
	return c.use(fingerprint, s.tick, func(serial uint64) []byte {
		def, _ := s.world.CopyDef(id) // the world has checked it
		encoded, _ := def.MarshalBinary()
		body := wire.AppendBytes(binary.LittleEndian.AppendUint64(binary.AppendUvarint(nil, serial), fingerprint), encoded)
		for _, memory := range hooks.Memories(s.world, fingerprint) {
			body = binary.LittleEndian.AppendUint64(wire.AppendBytes(body, memory.Name), memory.Hash)
		}
		return channel.Message(messageDefinition, body)
	})
}

func (c *catalog) useShapes(s *Server) {
	for _, p := range s.world.Platforms() {
		def, _ := s.world.PlatformDef(p.ID)
		c.use(def.Shape.Hash(), s.tick, func(uint64) []byte { return levelMessage(messageShape, def.Shape) })
	}
}

func levelMessage(kind byte, lvl *level.Level) []byte {
	encoded, _ := lvl.AppendBinary(nil)
	return channel.Message(kind, encoded)
}

// follow catches up with the world, after an update has been taken.
func (c *catalog) follow(s *Server) {
	offset := s.world.Tick() - amble.Tick(s.tick)
	if c.sceneryVersion == 0 || c.sceneryChanges != s.world.SceneryChanges() || c.tickOffset != offset {
		c.useShapes(s)
		scenery := hooks.AppendScenery(binary.LittleEndian.AppendUint32(nil, uint32(offset)), s.world)
		c.sceneryChanges, c.tickOffset = s.world.SceneryChanges(), offset
		if !bytes.Equal(scenery, c.scenery) { // as it is when a platform has only been switched
			c.scenery, c.sceneryVersion = scenery, c.sceneryVersion+1
			c.sceneryMessage = channel.Message(messageScenery, append(binary.AppendUvarint(nil, uint64(s.tick)), scenery...))
		}
	}
	if keep := s.ticks(keepTime); s.tick%keep < s.updateEvery {
		c.useShapes(s)
		c.prune(s.tick - keep)
	}
}

func (c *catalog) prune(before int64) {
	count := len(c.entries)
	c.entries = slices.DeleteFunc(c.entries, func(e *entry) bool {
		if e.used < before {
			delete(c.byHash, e.hash)
		}
		return e.used < before
	})
	if len(c.entries) < count {
		c.prunings++
	}
	if c.levelUsed < before {
		c.level = nil
	}
}

// teach queues what is new in the catalog. While the last lot waits it holds
// back, so a slow client skips versions and never builds up a backlog of them.
func (p *Player) teach() {
	c, start := &p.server.catalog, p.stream.Queued()
	if p.stream.Taken() < p.taughtUpTo {
		return
	}
	if p.prunings != c.prunings {
		var inUse []byte
		for _, e := range c.entries {
			inUse = binary.LittleEndian.AppendUint64(inUse, e.hash)
		}
		p.stream.Queue(channel.Message(messageInUse, inUse))
	}
	for i := 0; p.serial != c.lastSerial && i < len(c.entries); i++ {
		if e := c.entries[i]; e.serial > p.serial {
			p.stream.Queue(e.message)
		}
	}
	if p.sceneryVersion != c.sceneryVersion {
		p.stream.Queue(c.sceneryMessage)
	}
	p.serial, p.prunings, p.sceneryVersion = c.lastSerial, c.prunings, c.sceneryVersion
	if p.stream.Queued() > start {
		p.taughtUpTo = p.stream.Queued()
	}
}
