package netplay

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/netplay/internal/channel"
)

// catalog is what a server has encoded for its clients, once for all of them: definitions, shapes and props.
type catalog struct {
	definitions   []*entry // in order of serial
	byFingerprint map[uint64]*entry
	lastSerial    uint64
	prunings      int

	shapes map[uint64]*entry   // by identity
	props  map[amble.ID][]byte // for this update
}

type entry struct {
	serial, fingerprint uint64
	data                []byte
	buttons             amble.Buttons // that a definition's abilities listen to
	used                int64         // tick
}

func newCatalog() catalog {
	return catalog{byFingerprint: map[uint64]*entry{}, shapes: map[uint64]*entry{}, props: map[amble.ID][]byte{}}
}

// definitionOf returns the serial of a character's definition.
func (c *catalog) definitionOf(s *Server, id amble.ID) uint64 {
	fingerprint := s.world.Fingerprint(id)
	e := c.byFingerprint[fingerprint]
	if e == nil {
		c.lastSerial++
		def, _ := s.world.CopyDef(id) // the world has checked it
		encoded, _ := def.MarshalBinary()
		body := wire.AppendBytes(binary.LittleEndian.AppendUint64(binary.AppendUvarint(nil, c.lastSerial), fingerprint), encoded)
		var buttons amble.Buttons
		for _, a := range s.world.Mirror().Abilities(fingerprint) {
			body, buttons = binary.LittleEndian.AppendUint64(body, a.Memory), buttons|amble.Buttons(a.Button)
		}
		e = &entry{serial: c.lastSerial, fingerprint: fingerprint, buttons: buttons, data: channel.Message(messageDefinition, body)}
		c.definitions, c.byFingerprint[fingerprint] = append(c.definitions, e), e
	}
	e.used = s.tick
	return e.serial
}

func (c *catalog) encode(wanted *upload, tick int64) []byte {
	e := c.shapes[wanted.identity]
	if e == nil {
		e = &entry{}
		e.data, _ = wanted.shape.AppendBinary(nil) // it cannot fail
		c.shapes[wanted.identity] = e
	}
	e.used = tick
	return e.data
}

func (c *catalog) prop(world *amble.World, id amble.ID) []byte {
	if c.props[id] == nil {
		c.props[id] = world.Mirror().Prop(mirror.Query{ID: id, Encode: true}).Data
	}
	return c.props[id]
}

// prune forgets what has not been used since a tick.
func (c *catalog) prune(before int64) {
	stale := func(_ uint64, e *entry) bool { return e.used < before }
	maps.DeleteFunc(c.shapes, stale)
	if maps.DeleteFunc(c.byFingerprint, stale); len(c.byFingerprint) < len(c.definitions) {
		c.definitions = slices.DeleteFunc(c.definitions, func(e *entry) bool { return e.used < before })
		c.prunings++
	}
}

// knowledge is how much of the server's world a player has been sent.
type knowledge struct {
	level      *upload
	serial     uint64
	prunings   int
	feed       feed
	taughtUpTo int64 // where in its stream the last of that ends
}

// teach queues what is new. While much waits it holds back, so a slow
// client skips versions and never builds up a backlog of them.
func (p *Player) teach() {
	c, start := &p.server.catalog, p.stream.Queued()
	if p.level.shape != nil || p.taughtUpTo-p.stream.Taken() > channel.Window {
		return
	}
	if p.prunings != c.prunings {
		var inUse []byte
		for _, e := range c.definitions {
			inUse = binary.LittleEndian.AppendUint64(inUse, e.fingerprint)
		}
		p.stream.Queue(channel.Message(messageInUse, inUse))
	}
	for i := 0; p.serial != c.lastSerial && i < len(c.definitions); i++ {
		if e := c.definitions[i]; e.serial > p.serial {
			p.stream.Queue(e.data)
		}
	}
	p.serial, p.prunings = c.lastSerial, c.prunings
	if p.feedProps(); p.stream.Queued() > start {
		p.taughtUpTo = p.stream.Queued()
	}
}
