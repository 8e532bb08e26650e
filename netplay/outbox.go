package netplay

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/netplay/internal/bitpack"
	"github.com/amble/amble/netplay/internal/channel"
)

// outbox is what a player has been sent of the updates.
type outbox struct {
	sent     ring[sentUpdate]
	newest   int64 // update sent
	baseline int64 // the newest that the client has acknowledged
	budget   float64
	center   geom.Vec3 // of its interest; it stays where the player last had a character
	first    int64     // update sent in this world
	payload  []byte    // waiting for a flush
	fittedAt int64     // the last tick on which an update was small enough to send
}

type sentUpdate struct {
	number int64
	acked  bool
	shown  bitset // of the update's summaries
	drives bitset // and of its drives
}

type bitset []uint64

func (b bitset) has(i int) bool { return i >= 0 && i/64 < len(b) && b[i/64]>>(i%64)&1 != 0 }

func (b bitset) add(i int) { b[i/64] |= 1 << (i % 64) }

// emptied returns it with room for some bits.
func (b bitset) emptied(size int) bitset { return append(b[:0], make(bitset, (size+63)/64)...) }

// sentUpdate returns nil for one that was not sent, or that the server no longer has.
func (p *Player) sentUpdate(number int64) *sentUpdate {
	if u := p.sent.at(number); number > 0 && u.number == number && p.server.updates.at(number).number == number {
		return u
	}
	return nil
}

func (p *Player) takeAcks(newest int64, earlier uint64, held byte) {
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
		if took := float64(s.tick+1-newest*s.updateEvery)/s.rate - float64(held)/heldSteps; held < math.MaxUint8 {
			p.stats.RoundTrip = smoothed(p.stats.RoundTrip, geom.Max(took, 0))
		}
	}
}

// takeUpdate sums up every character, once for all players.
func (s *Server) takeUpdate() {
	number := s.tick / s.updateEvery
	u, before := s.updates.at(number), follower{}
	if last := s.updates.at(number - 1); last.number == number-1 {
		before.summaries = last.summaries
	}
	u.number, u.tick, u.worldTick, u.summaries, u.social = number, s.tick, s.world.Tick(), u.summaries[:0], false
	u.events, s.events = s.events, u.events[:0]
	u.takeDrives(&s.driver, s.world)

	clear(s.inputs)
	for _, p := range s.players {
		if p.fallback.input.Tracked {
			s.inputs[p.character] = &p.fallback.input
		}
	}
	states := s.world.States()
	for i := range states {
		state, previous := &states[i], &blankSummary
		if j := before.find(state.ID); j >= 0 {
			previous = &before.summaries[j]
		}
		u.summaries = append(u.summaries, summary{})
		sk := &u.summaries[i]
		sk.trace(s.world, state, s.inputs[state.ID])
		sk.grip(state, previous, s.rate)
		sk.n[partDefinition] = int32(s.catalog.definitionOf(s, state.ID))
		u.social = u.social || sk.is(flagSocial)
	}
	clear(s.catalog.props)
	s.deltas.reset()
}

// prepareUpdate writes the player's view of the newest update, unless it is to go without.
func (p *Player) prepareUpdate() {
	s := p.server
	if i, ok := s.world.Index(p.character); ok {
		p.center = s.world.States()[i].Position
	}
	p.teach()
	number, interval := s.tick/s.updateEvery, float64(s.updateEvery)/s.rate
	p.budget = geom.Clamp(p.budget+s.config.Bandwidth*interval, -s.config.Bandwidth, s.config.Bandwidth*geom.Max(maxUpdateGap, interval))
	const quiet = 1 // seconds; to a client as silent as this, such as a hidden tab, updates go as seldom
	gap := float64(number-p.newest) * interval
	if !p.ready || p.budget < 0 && gap < maxUpdateGap || s.tick-p.conn.heard > s.ticks(quiet) && gap < quiet {
		return
	}
	p.first = cmp.Or(p.first, number)
	p.payload = p.appendUpdate(p.payload[:0], s.updates.at(number))
	const overhead = 5 // bytes of a packet's header
	p.newest, p.budget = number, p.budget-float64(len(p.payload)+overhead)
	p.checkSize(s.updates.at(number))
}

// checkSize ends a connection that would hang, since its updates go on being too large to send.
func (p *Player) checkSize(u *update) {
	const most = channel.MaxParts * channel.PartSize
	if len(p.payload) <= most || p.fittedAt == 0 {
		p.fittedAt = u.tick
	} else if float64(u.tick-p.fittedAt) > p.server.config.Timeout*p.server.rate/2 { // before the client is blamed
		p.Kick("the server's updates are past the limit of " + decimal(most) + " bytes, with " +
			decimal(uint64(len(u.drives))) + " driven platforms and " + decimal(uint64(len(u.summaries))) + " characters")
	}
}

func (p *Player) appendUpdate(dst []byte, u *update) []byte {
	s := p.server
	base, before, back := &blankUpdate, &blankSent, int64(0)
	if sent := p.sentUpdate(p.baseline); sent != nil {
		base, before, back = s.updates.at(p.baseline), sent, u.number-p.baseline
	}
	s.summaries = p.appendSummaries(s.summaries[:0], u, s.deltas.against(u, base), before.shown) // first, since it settles who is shown
	flags := len(dst) + 1
	dst = binary.AppendUvarint(binary.AppendUvarint(append(dst, p.epoch, 0), uint64(u.number)), uint64(back))
	dst = p.appendNotice(dst, flags, u)
	if table, old := p.tablesOf(u, base, before); !bytes.Equal(table, old) {
		dst[flags] |= updateHasPlatforms
		dst = bitpack.AppendPatch(dst, table, old)
	}
	return append(dst, s.summaries...)
}

// appendNotice appends what is for this player alone, and marks each part in the flags at an index.
func (p *Player) appendNotice(dst []byte, flags int, u *update) []byte {
	s, character := p.server, p.Character()
	has := func(flag byte, present bool) bool {
		if present {
			dst[flags] |= flag
		}
		return present
	}
	dst = append(binary.AppendUvarint(dst, uint64(character)), p.arrivals.lossStep())
	batches, ground := p.feed.needs(s.tick)
	dst = binary.AppendUvarint(binary.AppendUvarint(dst, batches), ground)
	if a := &p.arrivals; has(updateHasEcho, a.echoTick != 0) {
		dst, a.echoTick = binary.AppendUvarint(append(dst, a.echo), uint64(s.tick-a.echoTick)), 0
	}
	if has(updateHasState, character != 0 && !p.agreed) {
		s.scratch, _ = s.world.SaveCharacter(s.scratch[:0], character) // it is there
		dst = bitpack.AppendPatch(binary.AppendUvarint(dst, s.catalog.definitionOf(s, character)), s.scratch, nil)
	}
	if has(updateHasCommand, p.commandedAt > p.rightAt) {
		dst = binary.AppendUvarint(dst, uint64(s.tick-p.commandedAt))
	}
	if has(updateHasMissed, p.missed.last > p.rightAt) {
		dst = binary.AppendUvarint(binary.AppendUvarint(dst, uint64(s.tick-p.missed.first)), uint64(s.tick-p.missed.last))
	}
	if s.picked = p.pickEvents(s.picked[:0], u); has(updateHasEvents, len(s.picked) > 0) {
		dst = appendEvents(dst, s.picked, u.tick)
	}
	start := len(dst)
	dst = p.appendIntents(dst, u)
	has(updateHasIntents, len(dst) > start)
	return dst
}

// appendSummaries writes for each character in range the gap to its ID, whether the client has it already, and its delta.
func (p *Player) appendSummaries(dst []byte, u *update, d *deltas, shownBefore bitset) []byte {
	const leaving = 1.1 // times the radius, so that one at the edge does not flicker
	s, sent := p.server, p.sent.at(u.number)
	sent.number, sent.acked, sent.shown = u.number, false, sent.shown.emptied(len(u.summaries))
	states := s.world.States()
	var last uint64
	for i := range u.summaries {
		known, radius, away := shownBefore.has(int(d.items[i].inBase)), s.config.InterestRadius, states[i].Position.Sub(p.center)
		if known {
			radius *= leaving
		}
		id := uint64(states[i].ID)
		if away.Dot(away) > radius*radius || states[i].ID == p.character {
			continue
		}
		sent.shown.add(i)
		if known {
			dst = append(binary.AppendUvarint(dst, (id-last)<<1|1), d.encoded(i)...)
		} else {
			dst = append(binary.AppendUvarint(dst, (id-last)<<1), s.deltas.against(u, &blankUpdate).encoded(i)...)
		}
		last = id
	}
	return dst
}
