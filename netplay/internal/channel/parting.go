package channel

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/amble/amble/internal/format/wire"
)

// Window is the bytes of a stream that the other end holds without reading any.
const Window = window * segmentSize

// partingTime is the seconds for which a goodbye waits for the messages that it has overtaken.
const partingTime = 1

// parting is the other end's goodbye.
type parting struct {
	reason   []byte
	end      []byte  // the number of the segment after its last, if it has sent its stream out
	deadline float64 // 0 until it has been asked for
}

// Bye sends what the other end lacks of a stream, which may be nil, up to some bytes, and then
// why the link closes. Nothing will answer, so it says all that several times, if it is short.
func (l *Link) Bye(reason []byte, stream *Stream, most int, send func([]byte)) {
	const copies = 3
	var segments [][]byte
	var end []byte
	if stream != nil {
		segments = stream.unacknowledged(most)
		end = binary.LittleEndian.AppendUint16(nil, stream.oldest+uint16(len(segments)))
	}
	for round := range copies {
		for i := 0; i < len(segments) && (round == 0 || len(segments) <= window); i++ {
			l.section = appendSegment(stream.appendAck(l.section[:0]), stream.oldest+uint16(i), segments[i])
			l.packet = wire.AppendBytes(l.start(flagStream), l.section)
			send(l.packet)
		}
		l.packet = append(wire.AppendBytes(l.start(flagBye|flagStream), end), reason[:min(len(reason), PartSize)]...)
		send(l.packet)
	}
}

// unacknowledged returns the segments under way, and those that the queue would make.
func (s *Stream) unacknowledged(most int) (segments [][]byte) {
	const mostSegments = 1<<15 - 1 // so that their numbers do not wrap
	for number := s.oldest; number != s.next; number++ {
		segments = append(segments, s.out[number%window].data)
	}
	var rest []byte
	for _, message := range s.queue {
		rest = append(rest, message[:min(len(message), most-len(rest))]...)
	}
	segments = slices.AppendSeq(segments, slices.Chunk(rest, segmentSize))
	return segments[:min(len(segments), (most+segmentSize-1)/segmentSize, mostSegments)]
}

func (l *Link) takeBye(p Packet) {
	if l.parting == nil {
		l.parting = &parting{reason: bytes.Clone(p.Payload), end: bytes.Clone(p.section)}
	}
}

// Parted returns why the other end has closed, once all that it sent before has arrived or is past waiting for.
func (l *Link) Parted(stream *Stream, now float64) (reason []byte, ok bool) {
	p := l.parting
	if p == nil {
		return nil, false
	}
	if p.deadline == 0 {
		p.deadline = now + partingTime
	}
	if len(p.end) != 2 || stream == nil || now >= p.deadline {
		return p.reason, true
	}
	lacking := int16(binary.LittleEndian.Uint16(p.end) - stream.expected)
	return p.reason, lacking <= 0 || lacking <= window && ^stream.held<<(window-lacking) == 0
}
