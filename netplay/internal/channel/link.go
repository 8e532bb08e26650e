// Package channel carries two things in packets that may be lost, doubled or
// reordered: payloads, which arrive whole or not at all, and a reliable [Stream].
package channel

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/amble/amble/internal/format/wire"
)

// A packet is a tag, flags, the stream's section, a part's header, and a payload or a part of one.
const (
	MaxPacket = 1200 // bytes; fits in a datagram on any IPv6 path
	MaxParts  = 255
	PartSize  = 1150

	tagSize = 4
)

const (
	flagStream = 1 << iota
	flagPart
	flagResumed
	flagBye
	flagsEnd
)

// ErrMalformed is the error for a packet that no link would send.
var ErrMalformed = errors.New("malformed packet")

// Link is one end of a connection.
type Link struct {
	Tag     uint32 // starts each packet, and shows that its sender can also receive
	Resumed bool   // sent with each packet: the stream goes on from an earlier link

	packet, section []byte
	payloads        byte // counts those sent in parts
	assembly        assembly
	parting         *parting
}

// Packet is one that has been read. Its slices are good until the next.
type Packet struct {
	Resumed bool
	Bye     bool   // the other end is closing: see [Link.Parted]
	Payload []byte // empty unless this packet completes one
	section []byte
}

// Send sends a payload, which may be empty, and as much of a stream as is due and fits
// in burst more packets. With ack it sends the stream's acknowledgement even alone.
func (l *Link) Send(payload []byte, stream *Stream, now float64, burst int, ack bool, send func([]byte)) {
	if len(payload) > PartSize {
		l.sendParts(payload, send)
		payload = nil
	}
	for packets := 0; packets < burst || len(payload) > 0; packets++ {
		const header = tagSize + 1 + 2
		l.section = l.section[:0]
		if stream != nil {
			l.section = stream.appendSection(l.section, MaxPacket-header-len(payload), now, ack || len(payload) > 0)
		}
		switch {
		case len(l.section) > 0:
			l.packet = append(wire.AppendBytes(l.start(flagStream), l.section), payload...)
		case len(payload) > 0:
			l.packet = append(l.start(0), payload...)
		default:
			return
		}
		send(l.packet)
		payload = nil
	}
}

func (l *Link) start(flags byte) []byte {
	if l.Resumed {
		flags |= flagResumed
	}
	return append(binary.LittleEndian.AppendUint32(l.packet[:0], l.Tag), flags)
}

// sendParts drops a payload that needs more than MaxParts.
func (l *Link) sendParts(payload []byte, send func([]byte)) {
	count := (len(payload) + PartSize - 1) / PartSize
	l.payloads++
	for i := 0; i < count && count <= MaxParts; i++ {
		l.packet = append(l.start(flagPart), l.payloads, byte(i), byte(count))
		l.packet = append(l.packet, payload[i*PartSize:min((i+1)*PartSize, len(payload))]...)
		send(l.packet)
	}
}

// Owns reports whether a packet is of this connection.
func (l *Link) Owns(data []byte) bool {
	return len(data) >= tagSize && binary.LittleEndian.Uint32(data) == l.Tag
}

// Read takes apart a packet that the link owns. A payload may come in up to maxParts.
func (l *Link) Read(data []byte, maxParts int) (Packet, error) {
	r := wire.Reader{Data: data[tagSize:]}
	flags := r.Byte()
	p := Packet{Resumed: flags&flagResumed != 0, Bye: flags&flagBye != 0}
	if flags&flagStream != 0 {
		p.section = r.Bytes()
	}
	if p.Payload = r.Data; flags&flagPart != 0 {
		p.Payload = l.assembly.add(&r, maxParts)
	}
	if r.Err != nil || flags >= flagsEnd || len(data) > MaxPacket {
		return Packet{}, ErrMalformed
	}
	if p.Bye {
		l.takeBye(p)
	}
	return p, nil
}

// assembly gathers the parts of the newest payload that has any.
type assembly struct {
	payload        byte
	count, missing int
	held           [MaxParts]bool
	data           []byte
}

// add returns the payload if this part completes it.
func (a *assembly) add(r *wire.Reader, maxParts int) []byte {
	const staleWithin = 16 // payloads; one that is further behind has wrapped round
	payload, index, count := r.Byte(), int(r.Byte()), int(r.Byte())
	last := index == count-1
	if index >= count || count > maxParts || len(r.Data) > PartSize || !last && len(r.Data) < PartSize {
		r.Fail(ErrMalformed)
		return nil
	}
	if behind := a.payload - payload; behind > staleWithin || a.count == 0 {
		*a = assembly{payload: payload, count: count, missing: count, data: slices.Grow(a.data[:0], count*PartSize)}
	}
	if payload != a.payload || count != a.count || a.held[index] {
		return nil
	}
	end := index*PartSize + copy(a.data[index*PartSize:count*PartSize], r.Data)
	if last {
		a.data = a.data[:end]
	}
	a.held[index] = true
	if a.missing--; a.missing > 0 {
		return nil
	}
	return a.data
}
