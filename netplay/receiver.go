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
	received ring[update]
	spare    update
	newest   *update
	verdict  verdict
}

// verdict is what the newest update says of the client's own character.
type verdict struct {
	character amble.ID
	state     []byte // empty if the prediction was right
	lateInput bool
	pending   bool // yet to be acted on
}

// maxUpdateNumber keeps ticks exact as floats.
const maxUpdateNumber = 1 << 36

func (c *Client) update(number int64) *update {
	if u := c.received.at(number); number > 0 && u.number == number {
		return u
	}
	return nil
}

func (c *Client) tickOf(u *update) int64 { return u.number * c.updateEvery }

func (c *Client) takeUpdate(payload []byte) error {
	r := wire.Reader{Data: payload}
	flags, number, back := r.Byte(), r.Uvarint(), r.Uvarint()
	character, loss := amble.ID(r.Uvarint()), r.Byte()
	if r.Err != nil || number-1 >= maxUpdateNumber || back >= uint64(len(c.received)) {
		return channel.ErrMalformed
	}
	u, base := &c.spare, &blankUpdate
	if u.number = int64(number); back > 0 {
		base = c.update(u.number - int64(back))
	}
	if base == nil || c.received.at(u.number).number >= u.number {
		return nil
	}
	if flags&updateHasEcho != 0 {
		c.takeEcho(r.Byte(), c.tickOf(u), r.Uvarint())
	}
	c.scratch, u.table = c.scratch[:0], u.table[:0]
	if flags&updateHasState != 0 {
		c.scratch = readPatch(&r, c.scratch, nil)
	}
	if flags&updateHasPlatforms != 0 {
		u.table = readPatch(&r, u.table, base.table)
	}
	if u.readSketches(&r, base); r.Err != nil || !u.readTable() {
		return channel.ErrMalformed
	}

	isNewest := c.newest == nil || u.number > c.newest.number
	if isNewest {
		c.noteArrival(c.tickOf(u))
		c.verdict = verdict{character, append(c.verdict.state[:0], c.scratch...), flags&updateLateInput != 0, true}
		c.lossStep, c.stats.Loss = loss, reportedLoss(loss)
	}
	slot := c.received.at(u.number)
	if *slot, *u = *u, *slot; isNewest {
		c.newest = slot
	}
	return nil
}

func readPatch(r *wire.Reader, dst, base []byte) []byte {
	data, rest, ok := bitpack.ReadPatch(dst, r.Data, base)
	if r.Data = rest; !ok {
		r.Fail(wire.ErrShort)
	}
	return data
}
