package netplay

import (
	"github.com/amble/amble"
	"github.com/amble/amble/internal/wire"
	"github.com/amble/amble/netplay/internal/bitpack"
	"github.com/amble/amble/netplay/internal/channel"
)

// receiver keeps the frames that a client has been sent. Taking one only decodes
// it, so a backlog is cheap; the next Advance acts on the newest alone.
type receiver struct {
	received ring[frame]
	spare    frame
	newest   *frame
	verdict  verdict
}

// verdict is what the newest frame says of the client's own character.
type verdict struct {
	character amble.ID
	state     []byte // empty if the prediction was right
	lateInput bool
	pending   bool // yet to be acted on
}

// maxFrameNumber keeps ticks exact as floats.
const maxFrameNumber = 1 << 36

func (c *Client) frame(number int64) *frame {
	if f := c.received.at(number); number > 0 && f.number == number {
		return f
	}
	return nil
}

func (c *Client) tickOf(f *frame) int64 { return f.number * c.frameEvery }

func (c *Client) takeFrame(payload []byte) error {
	r := wire.Reader{Data: payload}
	flags, number, back := r.Byte(), r.Uvarint(), r.Uvarint()
	character, loss := amble.ID(r.Uvarint()), r.Byte()
	if r.Err != nil || number-1 >= maxFrameNumber || back >= uint64(len(c.received)) {
		return channel.ErrMalformed
	}
	f, base := &c.spare, &blankFrame
	if f.number = int64(number); back > 0 {
		base = c.frame(f.number - int64(back))
	}
	if base == nil || c.received.at(f.number).number >= f.number {
		return nil
	}
	if flags&frameHasEcho != 0 {
		c.takeEcho(r.Byte(), c.tickOf(f), r.Uvarint())
	}
	c.scratch, f.table = c.scratch[:0], f.table[:0]
	if flags&frameHasState != 0 {
		c.scratch = readPatch(&r, c.scratch, nil)
	}
	if flags&frameHasPlatforms != 0 {
		f.table = readPatch(&r, f.table, base.table)
	}
	if f.readSketches(&r, base); r.Err != nil || !f.readTable() {
		return channel.ErrMalformed
	}

	isNewest := c.newest == nil || f.number > c.newest.number
	if isNewest {
		c.noteArrival(c.tickOf(f))
		c.verdict = verdict{character, append(c.verdict.state[:0], c.scratch...), flags&frameLateInput != 0, true}
		c.lossStep, c.stats.Loss = loss, reportedLoss(loss)
	}
	slot := c.received.at(f.number)
	if *slot, *f = *f, *slot; isNewest {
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
