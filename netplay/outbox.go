package netplay

import (
	"encoding/binary"
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/netplay/internal/bitpack"
)

// outbox is what a player has been sent of the updates.
type outbox struct {
	sent     ring[sentUpdate]
	newest   int64 // update sent
	baseline int64 // the newest that the client has acknowledged
	budget   float64
	center   geom.Vec3 // of its interest; it stays where the player last had a character
	payload  []byte    // waiting for a flush
}

type sentUpdate struct {
	number int64
	acked  bool
	shown  bitset // of the update's sketches
}

type bitset []uint64

func (b bitset) has(i int) bool { return i >= 0 && i/64 < len(b) && b[i/64]>>(i%64)&1 != 0 }

// sentUpdate returns nil for one that was not sent, or that the server no longer has.
func (p *Player) sentUpdate(number int64) *sentUpdate {
	if u := p.sent.at(number); number > 0 && u.number == number && p.server.updates.at(number).number == number {
		return u
	}
	return nil
}

func (p *Player) takeAcks(newest int64, earlier uint64) {
	s := p.server
	if earlier&1 == 0 { // the client has no update yet
		return
	}
	for i := range int64(ackBits) {
		if u := p.sentUpdate(newest - i); u != nil && earlier>>i&1 != 0 {
			u.acked = true
		}
	}
	if newest > p.baseline && newest <= p.newest {
		p.baseline, p.conn.took = newest, s.tick
		p.stats.RoundTrip = smoothed(p.stats.RoundTrip, float64(s.tick-newest*s.updateEvery)/s.rate)
	}
}

// takeUpdate sketches every character, once for all players.
func (s *Server) takeUpdate() {
	number := s.tick / s.updateEvery
	u, before := s.updates.at(number), follower{}
	if last := s.updates.at(number - 1); last.number == number-1 {
		before.sketches = last.sketches
	}
	u.number, u.worldTick, u.sketches = number, s.world.Tick(), u.sketches[:0]
	u.takePlatforms(s.world)

	clear(s.inputs)
	for _, p := range s.players {
		if p.stopgap.input.Tracked {
			s.inputs[p.character] = &p.stopgap.input
		}
	}
	states := s.world.States()
	for i := range states {
		state, previous := &states[i], &blankSketch
		if j := before.find(state.ID); j >= 0 {
			previous = &before.sketches[j]
		}
		u.sketches = append(u.sketches, sketch{})
		sk := &u.sketches[i]
		sk.trace(s.world, state, s.inputs[state.ID])
		sk.grip(state, previous, s.rate)
		sk.n[partDefinition] = int32(s.catalog.definitionOf(s, state.ID))
	}
	s.catalog.follow(s)
	s.deltas.reset()
}

// prepareUpdate writes the player's view of the newest update, unless it is to go without.
func (p *Player) prepareUpdate() {
	s := p.server
	if p.conn == nil {
		return
	}
	p.teach()
	number, interval := s.tick/s.updateEvery, float64(s.updateEvery)/s.rate
	p.budget = geom.Clamp(p.budget+s.config.Bandwidth*interval, -s.config.Bandwidth, s.config.Bandwidth*geom.Max(maxUpdateGap, interval))
	const quiet = 1 // seconds; to a client as silent as this, such as a hidden tab, updates go as seldom
	gap := float64(number-p.newest) * interval
	if !p.ready || p.budget < 0 && gap < maxUpdateGap || s.tick-p.conn.heard > s.ticks(quiet) && gap < quiet {
		return
	}
	p.payload = p.appendUpdate(p.payload[:0], s.updates.at(number))
	const overhead = 5 // bytes of a packet's header
	p.newest, p.budget = number, p.budget-float64(len(p.payload)+overhead)
}

func (p *Player) appendUpdate(dst []byte, u *update) []byte {
	s := p.server
	base, shownBefore, back := &blankUpdate, bitset(nil), int64(0)
	if sent := p.sentUpdate(p.baseline); sent != nil {
		base, shownBefore, back = s.updates.at(p.baseline), sent.shown, u.number-p.baseline
	}
	character, flags := p.Character(), len(dst)
	dst = binary.AppendUvarint(binary.AppendUvarint(append(dst, 0), uint64(u.number)), uint64(back))
	dst = append(binary.AppendUvarint(dst, uint64(character)), p.arrivals.lossStep())
	if a := &p.arrivals; a.echoTick != 0 {
		dst[flags] |= updateHasEcho
		dst, a.echoTick = binary.AppendUvarint(append(dst, a.echo), uint64(s.tick-a.echoTick)), 0
	}
	if character != 0 && !p.agreed {
		dst[flags] |= updateHasState
		s.scratch, _ = s.world.SaveCharacter(s.scratch[:0], character) // it is there
		dst = bitpack.AppendPatch(dst, s.scratch, nil)
	}
	if p.late {
		dst[flags] |= updateLateInput
	}
	if len(u.table) > 0 {
		dst[flags] |= updateHasPlatforms
		dst = bitpack.AppendPatch(dst, u.table, base.table)
	}
	return p.appendSketches(dst, u, s.deltas.against(u, base), shownBefore)
}

// appendSketches writes for each character in range the gap to its ID, whether the client has it already, and its delta.
func (p *Player) appendSketches(dst []byte, u *update, d *deltas, shownBefore bitset) []byte {
	const leaving = 1.1 // times the radius, so that one at the edge does not flicker
	s, sent := p.server, p.sent.at(u.number)
	sent.number, sent.acked, sent.shown = u.number, false, sent.shown[:0]
	for range (len(u.sketches) + 63) / 64 {
		sent.shown = append(sent.shown, 0)
	}
	states := s.world.States()
	if i := u.find(p.character); i >= 0 {
		p.center = states[i].Position
	}
	var last uint64
	for i := range u.sketches {
		known, radius, away := shownBefore.has(int(d.items[i].inBase)), s.config.InterestRadius, states[i].Position.Sub(p.center)
		if known {
			radius *= leaving
		}
		id := uint64(states[i].ID)
		if away.Dot(away) > radius*radius || states[i].ID == p.character {
			continue
		}
		sent.shown[i/64] |= 1 << (i % 64)
		if known {
			dst = append(binary.AppendUvarint(dst, (id-last)<<1|1), d.encoded(i)...)
		} else {
			dst = append(binary.AppendUvarint(dst, (id-last)<<1), s.deltas.against(u, &blankUpdate).encoded(i)...)
		}
		last = id
	}
	return dst
}

// Neither is ever written to.
var (
	blankUpdate update
	blankSketch sketch
)

// deltaCache keeps the newest update's sketches packed against each baseline in
// use. Most players share one of a few, so a sketch is packed a few times and not once for each.
type deltaCache struct {
	all  []*deltas
	used int
}

type deltas struct {
	update, base *update
	items        []delta // one for each sketch
	data         []byte
}

type delta struct {
	inBase     int32 // where the base has the character, or -1
	start, end int32 // in data; end is 0 until it has been asked for
}

func (c *deltaCache) reset() { c.used = 0 }

func (c *deltaCache) against(u, base *update) *deltas {
	for _, d := range c.all[:c.used] {
		if d.base == base {
			return d
		}
	}
	if c.used == len(c.all) {
		c.all = append(c.all, &deltas{})
	}
	d, before := c.all[c.used], follower{sketches: base.sketches}
	c.used++
	d.update, d.base, d.items, d.data = u, base, d.items[:0], d.data[:0]
	for i := range u.sketches {
		d.items = append(d.items, delta{inBase: int32(before.find(u.sketches[i].id))})
	}
	return d
}

func (d *deltas) encoded(i int) []byte {
	item := &d.items[i]
	if item.end == 0 {
		base := &blankSketch
		if item.inBase >= 0 {
			base = &d.base.sketches[item.inBase]
		}
		item.start, d.data = int32(len(d.data)), d.update.sketches[i].appendDelta(d.data, base)
		item.end = int32(len(d.data))
	}
	return d.data[item.start:item.end]
}

// readSketches undoes appendSketches.
func (u *update) readSketches(r *wire.Reader, base *update) {
	before := follower{sketches: base.sketches}
	var id uint64
	for u.sketches = u.sketches[:0]; len(r.Data) > 0; {
		head, from := r.Uvarint(), &blankSketch
		id += head >> 1
		if i := before.find(amble.ID(id)); head&1 != 0 && i >= 0 {
			from = &base.sketches[i]
		} else if head&1 != 0 {
			r.Fail(wire.ErrShort)
		}
		u.sketches = append(u.sketches, *from)
		s := &u.sketches[len(u.sketches)-1]
		s.id = amble.ID(id)
		rest, ok := s.readDelta(r.Data)
		if r.Data = rest; !ok || head>>1 == 0 || head>>1 > math.MaxUint32 || id > math.MaxUint32 {
			r.Fail(wire.ErrShort)
		}
	}
}
