package netplay

import (
	"encoding/binary"
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/netplay/internal/bitpack"
)

// sender decides when a client's inputs go out, and packs them.
type sender struct {
	sequence byte
	sentAt   [256]float64 // by sequence, in seconds
	sentTick int64        // the newest that has gone out
	urgent   bool
	table    bitpack.Table
}

const (
	leastSendGap = 1.0 / 70 // seconds between flushes that nothing presses
	idleInterval = 1.0 / 20 // seconds between payloads when no tick is being predicted
)

// isDue reports whether to send now, with ticks predicted up to one.
func (s *sender) isDue(k *clock, tick int64, rested bool) bool {
	unsent := tick - s.sentTick
	if unsent <= 0 {
		return k.now-s.sentAt[s.sequence] >= idleInterval
	}
	// Go now if waiting for another frame like the last would make the oldest late.
	const slack = 0.5 // ticks
	return unsent >= k.inputEvery || float64(unsent)+k.frameTime*k.rate > float64(k.inputEvery)+slack || s.urgent && rested
}

// appendInputs appends a payload for [Player.takeInputs].
func (s *sender) appendInputs(dst []byte, k *clock, r *replica) []byte {
	p := &r.predictor
	s.sequence++
	s.sentAt[s.sequence], s.sentTick, s.urgent = k.now, p.tick, false
	newest, held := r.receiver.acks()
	dst = append(binary.LittleEndian.AppendUint16(append(dst, payloadInputs, s.sequence, r.epoch), uint16(newest)), held)
	dst = append(dst, byte(geom.Min(math.Round(k.heldFor()*heldSteps), math.MaxUint8)))
	dst = binary.LittleEndian.AppendUint16(dst, uint16(p.tick))
	dst = binary.LittleEndian.AppendUint64(dst, r.world.HashCharacter(p.character))[:len(dst)+hashSize]
	s.fillTable(k, p)
	return s.table.Append(dst)
}

// fillTable lists the latest ticks, back to the first that the server is known to have made.
func (s *sender) fillTable(k *clock, p *predictor) {
	copies, _ := k.inputCopies()
	first, columns := p.tick+1, columnInput
	for p.tick > 0 && p.tick-first+1 < copies*k.inputEvery && first-1 > k.newest && p.past.at(first-1).tick == first-1 {
		first--
		columns = max(columns, len(p.past.at(first).row))
	}
	s.table.Reset(int(p.tick+1-first), columns)
	for i := range s.table.Rows() {
		copy(s.table.Row(i), p.past.at(first+int64(i)).row)
	}
}
