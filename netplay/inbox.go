package netplay

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/netplay/internal/channel"
)

// inbox holds a player's inputs until their ticks. Each tick takes one and no
// more, so a client gains nothing by sending them fast, early or late.
type inbox struct {
	slots    ring[inputSlot]
	fallback fallback
	input    *amble.Input // of the last tick; nil for none
	viewTick float64
	arrivals arrivals

	ready    bool // the client has all that it needs to take updates
	wasRight bool // its prediction, when last checked
	agreed   bool // it was, and nothing since gives cause to doubt it
	loaded   bool // it has begun to predict

	rightAt, commandedAt int64 // the last tick that it was right at, and that game code changed its character for
	missed               span  // the latest ticks that were made without its input

	intent     []byte // its coming inputs, for those near it...
	intentTick int64  // ...as of this tick
}

type inputSlot struct {
	tick    int64
	lag     int64
	hash    uint32
	hashed  bool
	skipped bool
	input   amble.Input
}

// holds reports whether the slot has a real input for a tick.
func (slot *inputSlot) holds(tick int64) bool { return slot.tick == tick && !slot.skipped }

// Input returns what the player's client asked for in the last tick, such as a button that fires.
// If that came too late, it is the one before without its presses. Its Events are good until the next step.
func (p *Player) Input() amble.Input {
	if p.input == nil {
		return amble.Input{}
	}
	return *p.input
}

func (p *Player) takeInputs(r *wire.Reader) error {
	s := p.server
	sequence, epoch, newestUpdate, earlierUpdates, held := r.Byte(), r.Byte(), r.Fixed(2), r.Fixed(ackBits/8), r.Byte()
	newest, hash := widen(r.Fixed(2), s.tick), uint32(r.Fixed(hashSize))
	rest, ok := s.table.Read(r.Data, int(s.maxInputs()), maxColumns)
	if r.Err != nil || !ok || len(rest) > 0 {
		return channel.ErrMalformed
	}
	if p.arrivals.note(sequence, s.tick); epoch != p.epoch {
		return nil
	}
	p.ready, p.loaded = true, p.loaded || s.table.Rows() > 0
	p.takeAcks(widen(newestUpdate, s.tick/s.updateEvery), earlierUpdates, held)

	for i := range s.table.Rows() {
		// The slot of the last tick is left alone, since Input points into it.
		tick := newest - int64(s.table.Rows()-1-i)
		slot := p.slots.at(tick)
		if tick <= s.tick || tick >= s.tick+int64(len(p.slots)) || slot.tick == tick {
			continue
		}
		if err := slot.fill(tick, s.table.Row(i)); err != nil {
			return err
		}
		if tick == newest {
			p.stats.Buffer = smoothed(p.stats.Buffer, float64(tick-s.tick)/s.rate)
		}
	}
	if slot := p.slots.at(newest); slot.tick == newest && s.table.Rows() > 0 {
		slot.hash, slot.hashed = hash, true
	}
	return nil
}

func (slot *inputSlot) fill(tick int64, row []int64) error {
	var own [columnInput]int64
	row = row[copy(own[:], row):]
	if err := codecOf(&slot.input).Unflatten(row); err != nil {
		return err
	}
	slot.tick, slot.skipped, slot.lag, slot.hashed = tick, own[columnSkipped] != 0, own[columnLag], false
	return nil
}

// giveInput sets the input of the tick that is being made.
func (p *Player) giveInput() {
	s := p.server
	if slot := p.slots.at(s.tick); slot.holds(s.tick) {
		p.input, p.viewTick = &slot.input, float64(s.tick)-float64(slot.lag)/viewSteps
		p.fallback.follow(p.input, s.tick+s.hold)
	} else {
		p.input, p.viewTick = p.fallback.at(s.tick), p.viewTick+1
		if slot.tick != s.tick {
			if p.agreed = false; p.missed.last < max(p.rightAt, p.baseline*s.updateEvery, s.tick-s.history) { // the client has heard of those
				p.missed.first = s.tick
			}
			p.missed.last = s.tick
		}
	}
	p.character = p.Character()
	if p.distrust(); hiddenOf(s.world, p.character).Edits != p.edits {
		p.agreed, p.commandedAt = false, s.tick
	}
	if p.input != nil && p.character != 0 {
		_ = s.world.SetInput(p.character, *p.input) // it has been checked
	}
}

// checkPrediction compares the client's hash for this tick, if it sent one.
func (p *Player) checkPrediction() {
	s := p.server
	p.edits = hiddenOf(s.world, p.character).Edits
	slot := p.slots.at(s.tick)
	if slot.tick != s.tick || !slot.hashed {
		return
	}
	agrees := slot.hash == uint32(s.world.HashCharacter(p.character)&hashMask)
	if !agrees && p.wasRight {
		p.stats.Corrections++
	}
	if p.agreed, p.wasRight = agrees, agrees; agrees {
		p.rightAt = s.tick
	}
}

// arrivals watches a client's packets, for it to set its clock by.
type arrivals struct {
	newest  byte
	got     uint32 // bit n is the packet n before the newest
	started bool
	loss    float64

	echo     byte  // the last packet to arrive...
	echoTick int64 // ...and when; 0 once that has been sent
}

const (
	lossMemory = 150  // packets over which loss is averaged
	leastLoss  = 1e-5 // below which a link counts as clean: about half a minute after one loss
	firstLoss  = 1e-4 // so that a new link counts as lossy for its first ten seconds
)

func newArrivals() arrivals { return arrivals{loss: firstLoss} }

// lossStep rounds the loss up for the wire, so that 0 is a link which has proved clean.
func (a *arrivals) lossStep() byte { return byte(math.Ceil(a.loss * lossSteps)) }

// reportedLoss rounds down instead, since a link that has yet to prove clean may have lost nothing.
func reportedLoss(step byte) float64 { return float64(max(step, 1)-1) / lossSteps }

// note counts a packet as lost only once it is too late for reordering.
func (a *arrivals) note(sequence byte, tick int64) {
	const overdue = 8 // packets
	const overtaken = 32
	if ahead := int8(sequence - a.newest); !a.started || ahead <= -overtaken { // or after an outage, which is no loss to plan for
		a.newest, a.got, a.started = sequence-1, ^uint32(0), true
	}
	for ; int8(sequence-a.newest) > 0; a.newest++ {
		a.got <<= 1
		a.loss = geom.Lerp(a.loss, float64(^a.got>>overdue&1), 1.0/lossMemory)
	}
	if a.loss < leastLoss {
		a.loss = 0
	}
	if bit := uint32(1) << (a.newest - sequence); a.got&bit == 0 {
		a.got, a.echo, a.echoTick = a.got|bit, sequence, tick
	}
}
