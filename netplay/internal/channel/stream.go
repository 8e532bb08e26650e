package channel

import (
	"encoding/binary"
	"errors"
	"strconv"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
)

const (
	window      = 64 // segments under way; one bit each in an acknowledgement
	segmentSize = 1150

	// Seconds before a segment is sent again.
	firstTimeout  = 0.3
	timeoutMargin = 0.07
	maxTimeout    = 2
)

// Stream delivers messages once each and in order, in both directions. It can
// outlast a [Link]. A reader that falls behind holds back the sender.
type Stream struct {
	queue             [][]byte // not yet cut into segments; never written to, so streams can share a message
	queued, taken     int64    // bytes that have ever entered the queue, and left it
	acked             int64
	out               [window]segment
	oldest, next      uint16 // of the segments under way
	roundTrip         float64
	spareOut, spareIn []byte // one segment's room is kept, and not a whole window's after a download

	in       [window][]byte
	expected uint16
	held     uint64 // bit n is segment expected+n
	ackDue   bool
	bytes    []byte // that have arrived in order
	read     int    // how many of those have been delivered
}

type segment struct {
	data   []byte
	sentAt float64
	sends  int
	acked  bool
}

// Message returns a message for [Stream.Queue].
func Message(kind byte, body []byte) []byte {
	message := make([]byte, 0, binary.MaxVarintLen32+1+len(body))
	return append(append(wire.AppendCount(message, len(body)), kind), body...)
}

// Queue adds a message, which must not change afterwards.
func (s *Stream) Queue(message []byte) {
	s.queue, s.queued = append(s.queue, message), s.queued+int64(len(message))
}

// Queued returns how many bytes have ever been queued.
func (s *Stream) Queued() int64 { return s.queued }

// Taken returns how many of those are under way or delivered.
func (s *Stream) Taken() int64 { return s.taken }

// Acked returns how many of those the other end has read.
func (s *Stream) Acked() int64 { return s.acked }

// Hurry makes what is under way due at once, for a new link.
func (s *Stream) Hurry() {
	for i := range s.out {
		s.out[i].sends = 0
	}
	s.ackDue = true
}

// appendSection appends an acknowledgement and the segments that are due and fit in room.
// Without any of those it appends nothing, unless ack is set and there is news to acknowledge.
func (s *Stream) appendSection(dst []byte, room int, now float64, ack bool) []byte {
	const segmentHeader = 4
	dst = s.appendAck(dst)
	ackSize := len(dst)
	for number := s.oldest; number != s.next || s.cut(); number++ {
		seg := &s.out[number%window]
		// The oldest goes even if it is held, since the word that it has been read may be what was lost.
		if seg.acked && number != s.oldest || seg.sends > 0 && now-seg.sentAt < s.timeout(seg.sends) {
			continue
		}
		if len(dst)+segmentHeader+len(seg.data) > room {
			break
		}
		dst = appendSegment(dst, number, seg.data)
		seg.sentAt, seg.sends = now, seg.sends+1
	}
	if len(dst) == ackSize && (!ack || !s.ackDue) {
		return dst[:0]
	}
	s.ackDue = false
	return dst
}

func (s *Stream) appendAck(dst []byte) []byte {
	return binary.AppendUvarint(binary.LittleEndian.AppendUint16(dst, s.expected), s.held)
}

func appendSegment(dst []byte, number uint16, data []byte) []byte {
	return wire.AppendBytes(binary.LittleEndian.AppendUint16(dst, number), data)
}

// timeout grows with each try, so that a choked link is not choked further.
func (s *Stream) timeout(sends int) float64 {
	const slack = 1.25
	timeout := firstTimeout
	if s.roundTrip > 0 {
		timeout = slack*s.roundTrip + timeoutMargin
	}
	return geom.Min(timeout*float64(sends), maxTimeout)
}

// cut makes the next segment, if there is anything to send and the window has room.
func (s *Stream) cut() bool {
	if len(s.queue) == 0 || s.next-s.oldest == window {
		return false
	}
	seg := &s.out[s.next%window]
	*seg, s.spareOut = segment{data: s.spareOut[:0]}, nil
	for len(s.queue) > 0 && len(seg.data) < segmentSize {
		n := min(len(s.queue[0]), segmentSize-len(seg.data))
		seg.data, s.queue[0] = append(seg.data, s.queue[0][:n]...), s.queue[0][n:]
		if len(s.queue[0]) == 0 {
			s.queue[0], s.queue = nil, s.queue[1:]
		}
	}
	s.next, s.taken = s.next+1, s.taken+int64(len(seg.data))
	return true
}

// Take takes the stream's section of a packet.
func (s *Stream) Take(p Packet, now float64) error {
	if len(p.section) == 0 {
		return nil
	}
	r := wire.Reader{Data: p.section}
	if expected, held := uint16(r.Fixed(2)), r.Uvarint(); r.Err == nil {
		s.takeAck(expected, held, now)
	}
	for len(r.Data) > 0 {
		number, data := uint16(r.Fixed(2)), r.Bytes()
		if ahead := number - s.expected; r.Err == nil && ahead < window {
			s.in[number%window], s.spareIn, s.held = append(s.spareIn[:0], data...), s.in[number%window], s.held|1<<ahead
		}
		s.ackDue = true
	}
	if r.Err != nil {
		return ErrMalformed
	}
	return nil
}

func (s *Stream) takeAck(expected uint16, held uint64, now float64) {
	const smoothing = 0.125
	done := expected - s.oldest
	if done > s.next-s.oldest { // overtaken by a later one
		return
	}
	for number := s.oldest; number != s.next; number++ {
		seg := &s.out[number%window]
		if seg.acked || number-s.oldest >= done && held>>(number-expected)&1 == 0 {
			continue
		}
		seg.acked = true
		if took := now - seg.sentAt; seg.sends == 1 && s.roundTrip == 0 {
			s.roundTrip = took
		} else if seg.sends == 1 {
			s.roundTrip = geom.Lerp(s.roundTrip, took, smoothing)
		}
	}
	for ; s.oldest != expected; s.oldest++ {
		seg := &s.out[s.oldest%window]
		s.acked, s.spareOut, seg.data = s.acked+int64(len(seg.data)), seg.data, nil
	}
}

// Next returns the next message, if it has all arrived. Its body is good until the next call.
func (s *Stream) Next(maxSize int) (kind byte, body []byte, ok bool, err error) {
	for {
		unread := s.bytes[s.read:]
		size, n := binary.Uvarint(unread)
		switch {
		case n < 0:
			return 0, nil, false, ErrMalformed
		case size > uint64(maxSize):
			return 0, nil, false, errors.New("a message of " + strconv.FormatUint(size, 10) + " bytes is over the limit of " + strconv.Itoa(maxSize))
		case n > 0 && len(unread) > n+int(size):
			s.read += n + 1 + int(size)
			return unread[n], unread[n+1:][:size:size], true, nil
		}
		if s.dropRead(); s.held&1 == 0 {
			return 0, nil, false, nil
		}
		s.spareIn, s.in[s.expected%window] = s.in[s.expected%window], nil
		s.bytes = append(s.bytes, s.spareIn...)
		s.expected, s.held, s.ackDue = s.expected+1, s.held>>1, true
	}
}

// dropRead also lets go of the room that a large message took.
func (s *Stream) dropRead() {
	if s.read == 0 {
		return
	}
	room := s.bytes[:0]
	if cap(room) > window*segmentSize {
		room = nil
	}
	s.bytes, s.read = append(room, s.bytes[s.read:]...), 0
}
