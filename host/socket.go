package host

import (
	"encoding/binary"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/amble/amble/netplay"
)

// Socket carries packets over WebTransport or a WebSocket, and never makes its caller wait:
//
//	socket.Receive(client.Receive)
//	// Advance and Step
//	client.Flush(socket.Send)
//
// Like a network, it may lose, double or reorder them. Receive is for one goroutine at a time.
type Socket struct {
	carrier carrier

	wake    chan struct{} // the writer
	done    chan struct{}
	waiting atomic.Int64 // bytes yet to be written
	spare   packets

	closing atomic.Pointer[goodbye] // to say after the last packet

	mutex   sync.Mutex
	in, out packets
	err     error
}

// carrier is one transport's connection.
type carrier interface {
	name() string
	// listen hands over packets until the connection ends. take does not keep them.
	listen(take func(packet []byte)) error
	// write must not lose a packet that is one of the last, since nothing would make up for that.
	write(packet []byte, last bool) error
	// say returns once the other end has had all that was written and the goodbye, or after sever.
	say(goodbye)
	// sever ends the connection at once. Any goroutine may call it, and more than once.
	sever()
}

// packets is a list in one buffer, each after its length.
type packets []byte

const lengthSize = 2

func (p *packets) add(packet []byte) {
	*p = append(binary.LittleEndian.AppendUint16(*p, uint16(len(packet))), packet...)
}

func (p packets) each(yield func([]byte) bool) {
	for len(p) > 0 {
		end := lengthSize + int(binary.LittleEndian.Uint16(p))
		if !yield(p[lengthSize:end]) {
			return
		}
		p = p[end:]
	}
}

const (
	maxQueued   = 8 << 20 // bytes either way, enough for a last flush; packets past that are dropped, as a network would
	goodbyeTime = 2 * time.Second
)

func (s *Socket) attach(c carrier) {
	s.carrier, s.wake, s.done = c, make(chan struct{}, 1), make(chan struct{})
}

// Transport returns "webtransport" or "websocket".
func (s *Socket) Transport() string { return s.carrier.name() }

// Receive calls receive with each packet that has arrived since the last call. A packet is good until that returns.
func (s *Socket) Receive(receive func(packet []byte)) {
	s.mutex.Lock()
	s.spare, s.in = s.in, s.spare[:0]
	s.mutex.Unlock()
	for packet := range s.spare.each {
		receive(packet)
	}
}

// Send queues a copy of a packet of 1 to [netplay.MaxPacket] bytes.
func (s *Socket) Send(packet []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err == nil && len(packet) > 0 && len(packet) <= netplay.MaxPacket && s.waiting.Load() < maxQueued {
		s.out.add(packet)
		s.waiting.Add(int64(len(packet)))
		s.wakeWriter()
	}
}

func (s *Socket) wakeWriter() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Err says why the socket has closed, or is nil. Packets may still be waiting for Receive.
func (s *Socket) Err() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.err
}

// Close sends what is queued and closes the socket. It waits for up to two seconds.
func (s *Socket) Close() {
	s.finish(goodbye{code: codeNormal})
	select {
	case <-s.done:
	case <-time.After(goodbyeTime):
	}
}

// finish is Close without the wait.
func (s *Socket) finish(last goodbye) {
	last.reason = strings.ToValidUTF8(last.reason[:min(len(last.reason), maxReason)], "")
	if s.closing.CompareAndSwap(nil, &last) {
		s.wakeWriter()
		time.AfterFunc(goodbyeTime, s.carrier.sever) // which frees a writer that is stuck
	}
}

// fail closes the socket for a cause, with a goodbye only if that is an offence.
func (s *Socket) fail(cause error) {
	committed, isOffence := errors.AsType[offence](cause)
	if isOffence {
		s.finish(goodbye(committed))
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err != nil {
		return
	}
	s.err = cause
	if s.wakeWriter(); !isOffence {
		go s.carrier.sever()
	}
}

// run returns when the socket has closed.
func (s *Socket) run() {
	var writer sync.WaitGroup
	writer.Go(s.write)
	s.fail(s.carrier.listen(s.take))
	writer.Wait()
	s.carrier.sever()
	close(s.done)
}

func (s *Socket) take(packet []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err == nil && len(s.in) < maxQueued {
		s.in.add(packet)
	}
}

func (s *Socket) write() {
	var batch packets
	for range s.wake {
		s.mutex.Lock()
		batch, s.out = s.out, batch[:0]
		closing, ended := s.closing.Load(), s.err != nil
		s.mutex.Unlock()
		var err error
		for packet := range batch.each {
			if err == nil && !ended {
				err = s.carrier.write(packet, s.closing.Load() != nil)
			}
			s.waiting.Add(-int64(len(packet)))
		}
		// After a failed write the reader fails too, but first takes in what the other end last said.
		if err == nil && closing != nil {
			s.carrier.say(*closing)
		}
		if err != nil || ended || closing != nil {
			return
		}
	}
}
