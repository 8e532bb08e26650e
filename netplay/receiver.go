package netplay

import (
	"github.com/amble/amble"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/netplay/internal/bitpack"
	"github.com/amble/amble/netplay/internal/channel"
)

// receiver keeps the updates that a client has been sent. Taking one only decodes
// it, so a backlog is cheap; the next Advance acts on the newest alone.
type receiver struct {
	*timing
	received ring[update]
	newest   *update
	notice   notice // of the newest
	pending  bool   // it is yet to be acted on

	oldest      int64       // number that may still be held
	unused      [][]summary // the room of those that have been let go
	spare       update
	spareNotice notice
	names       nameSet
}

// notice is what an update says to one client alone.
type notice struct {
	character       amble.ID
	state           []byte // of the character; empty if the prediction was right
	definition      uint64 // its serial
	batches, ground uint64 // see feed.needs
	commanded       int64  // the tick that game code last changed it for, since the prediction was right
	missed          span   // and those that the server made without its input
	lossStep        byte
	echo            echo
	events          []timedEvent // since the update's baseline
	intents         intents
}

// span is the ticks from first to last, or zero.
type span struct{ first, last int64 }

// echo says that one of the client's packets arrived some ticks before the update's; 0 for none.
type echo struct {
	sequence byte
	age      uint64
}

// maxUpdateNumber keeps ticks exact as floats.
const maxUpdateNumber = 1 << 36

// update returns nil for one that is not held.
func (v *receiver) update(number int64) *update {
	if u := v.received.at(number); number > 0 && u.number == number {
		return u
	}
	return nil
}

// acks returns the newest update's number, and a bit for each that is held from it back.
func (v *receiver) acks() (newest int64, held byte) {
	if v.newest == nil {
		return 0, 0
	}
	for i := range int64(ackBits) {
		if v.update(v.newest.number-i) != nil {
			held |= 1 << i
		}
	}
	return v.newest.number, held
}

// take reads what [Player.appendUpdate] wrote. It returns nil for an update that is of no use.
// The client draws the others at the tick view.
func (v *receiver) take(r *wire.Reader, view float64) (*update, *notice, error) {
	flags, number, back := r.Byte(), r.Uvarint(), r.Uvarint()
	if r.Err != nil || number-1 >= maxUpdateNumber || back >= uint64(len(v.received)) {
		return nil, nil, channel.ErrMalformed
	}
	u, base, n := &v.spare, &blankUpdate, &v.spareNotice
	if u.number, u.tick = int64(number), int64(number)*v.updateEvery; back > 0 {
		base = v.update(u.number - int64(back))
	}
	slot := v.received.at(u.number)
	if base == nil || slot.number >= u.number || u.number < v.oldest {
		return nil, nil, nil
	}
	n.read(r, flags, u.tick, v.names)
	if u.table = append(u.table[:0], base.table...); flags&updateHasPlatforms != 0 {
		u.table = readPatch(r, u.table, base.table)
	}
	if last := len(v.unused) - 1; u.summaries == nil && last >= 0 {
		u.summaries, v.unused = v.unused[last], v.unused[:last]
	}
	if u.readSummaries(r, base); r.Err != nil || !u.readTable() {
		return nil, nil, channel.ErrMalformed
	}
	isNewest := v.newest == nil || u.number > v.newest.number
	if *slot, *u = *u, *slot; isNewest {
		v.newest, v.notice, v.spareNotice, v.pending = slot, *n, v.notice, true
		n = &v.notice
		const overtaken = 2 // updates by which one may be late, and so have an older baseline
		v.letGo(min(base.number-overtaken, slot.number-ackBits, int64(view)/v.updateEvery-overtaken))
	}
	return slot, n, nil
}

// letGo forgets the updates before one. The ring is as long as the worst link needs, and a good one needs a few.
func (v *receiver) letGo(before int64) {
	for v.oldest = max(v.oldest, before-int64(len(v.received))); v.oldest < before; v.oldest++ {
		if u := v.update(v.oldest); u != nil {
			v.unused, u.number, u.summaries = append(v.unused, u.summaries), 0, nil
		}
	}
}

func (n *notice) read(r *wire.Reader, flags byte, tick int64, names nameSet) {
	n.character, n.lossStep, n.commanded = amble.ID(r.Uvarint()), r.Byte(), 0
	n.batches, n.ground = r.Uvarint(), r.Uvarint()
	n.echo, n.missed, n.state, n.events = echo{}, span{}, n.state[:0], n.events[:0]
	if flags&updateHasEcho != 0 {
		n.echo = echo{r.Byte(), r.Uvarint()}
	}
	if flags&updateHasState != 0 {
		n.definition = r.Uvarint()
		n.state = readPatch(r, n.state, nil)
	}
	if flags&updateHasCommand != 0 {
		n.commanded = tick - int64(r.Uvarint())
	}
	if flags&updateHasMissed != 0 {
		n.missed = span{tick - int64(r.Uvarint()), tick - int64(r.Uvarint())}
	}
	if flags&updateHasEvents != 0 {
		n.events = readEvents(r, n.events, tick, names)
	}
	if n.intents = n.intents[:0]; flags&updateHasIntents != 0 {
		n.intents.read(r)
	}
}

func readPatch(r *wire.Reader, dst, base []byte) []byte {
	data, rest, ok := bitpack.ReadPatch(dst, r.Data, base)
	if r.Data = rest; !ok {
		r.Fail(wire.ErrShort)
	}
	return data
}

// around returns the updates on either side of a tick, or the same twice if there is none on one side.
func (v *receiver) around(tick float64) (from, to *update) {
	from, to = v.newest, v.newest
	for i := int64(1); i < int64(len(v.received)) && float64(from.tick) > tick; i++ {
		if u := v.update(v.newest.number - i); u != nil {
			from, to = u, from
		}
	}
	return from, to
}
