package netplay

import (
	"encoding/binary"

	"github.com/amble/amble/netplay/internal/bitpack"
)

// sender decides when a client's inputs go out.
type sender struct {
	sequence  byte
	sentAt    [256]float64 // by sequence, in seconds
	sentTick  int64        // the newest that has gone out
	flushedAt float64
	urgent    bool
	stepped   bool    // in this frame
	frameTime float64 // seconds
	table     bitpack.Table
}

const (
	clientBurst  = 2        // packets in one flush
	leastSendGap = 1.0 / 70 // seconds between flushes that nothing presses
	idleInterval = 1.0 / 20 // seconds between payloads when no tick is being predicted
)

func (c *Client) flushGame(send func([]byte)) {
	c.scratch = c.scratch[:0]
	rested := c.now-c.flushedAt >= leastSendGap
	if c.isReady() && c.inputsAreDue(rested) {
		c.scratch = c.appendInputs(c.scratch)
		c.lastSent, c.sentTick, c.urgent = c.now, c.tick, false
		if c.stepped { // the server's stopgap runs from the last input that was sent in time
			c.stopgap.until = c.tick + c.hold
		}
	} else if !rested {
		return
	}
	// Once inputs flow, acknowledgements ride with them.
	c.link.Send(c.scratch, &c.stream, c.now, clientBurst, !c.isReady(), send)
	c.flushedAt = c.now
}

func (c *Client) inputsAreDue(rested bool) bool {
	unsent := c.tick - c.sentTick
	if unsent <= 0 {
		return c.now-c.lastSent >= idleInterval
	}
	// Go now if waiting for another frame like the last would make the oldest late.
	const slack = 0.5 // ticks
	return unsent >= c.inputEvery || float64(unsent)+c.frameTime*c.rate > float64(c.inputEvery)+slack || c.urgent && rested
}

func (c *Client) appendInputs(dst []byte) []byte {
	c.sequence++
	c.sentAt[c.sequence] = c.now
	var newest int64
	var held byte
	if c.newest != nil {
		newest = c.newest.number
		for i := range int64(ackBits) {
			if c.update(newest-i) != nil {
				held |= 1 << i
			}
		}
	}
	dst = append(binary.LittleEndian.AppendUint16(append(dst, payloadInputs, c.sequence), uint16(newest)), held)
	dst = binary.LittleEndian.AppendUint16(dst, uint16(c.tick))
	dst = binary.LittleEndian.AppendUint64(dst, c.world.HashCharacter(c.character))[:len(dst)+hashSize]
	c.fillTable()
	return c.table.Append(dst)
}

// fillTable lists the latest ticks, back to the first that the server is known to have made.
func (c *Client) fillTable() {
	copies, _ := c.inputCopies()
	first, columns := c.tick+1, columnInput
	for c.tick > 0 && c.tick-first+1 < copies*c.inputEvery && first-1 > c.tickOf(c.newest) && c.past.at(first-1).tick == first-1 {
		first--
		columns = max(columns, len(c.past.at(first).row))
	}
	c.table.Reset(int(c.tick+1-first), columns)
	for i := range c.table.Rows() {
		copy(c.table.Row(i), c.past.at(first+int64(i)).row)
	}
}
