package host

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/amble/amble/netplay"
)

// Socket carries packets over a WebSocket, and never makes its caller wait:
//
//	socket.Receive(client.Receive)
//	// Advance and Step
//	client.Flush(socket.Send)
//
// Receive is for one goroutine at a time.
type Socket struct {
	ws    *websocket.Conn
	admit func() bool // if set, is asked for each message

	wake    chan struct{} // the writer
	done    chan struct{}
	waiting atomic.Int64 // bytes yet to be written
	spare   packets

	mutex   sync.Mutex
	in, out packets
	closing *websocket.CloseError // to send after the last packet
	err     error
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
	maxQueued   = 1 << 20 // bytes either way; packets past that are dropped, as a network would
	goodbyeTime = 2 * time.Second
)

var (
	errSlow  = errors.New("the client takes its data too slowly")
	errAbuse = errors.New("not a well-behaved client")
)

// Dial connects to a room, as at "ws://127.0.0.1:7777/rooms/lobby". header may be nil.
// The context bounds only the connecting.
func Dial(ctx context.Context, url string, header http.Header) (*Socket, error) {
	ws, response, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPHeader: header})
	if err != nil && response != nil && response.Body != nil {
		said, _ := io.ReadAll(response.Body) // the library keeps only its first kilobyte
		return nil, fmt.Errorf("%s: %s: %q", url, response.Status, strings.TrimSpace(string(said)))
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", url, err)
	}
	s := &Socket{}
	s.attach(ws)
	go s.run()
	return s, nil
}

func (s *Socket) attach(ws *websocket.Conn) {
	ws.SetReadLimit(netplay.MaxPacket)
	s.ws, s.wake, s.done = ws, make(chan struct{}, 1), make(chan struct{})
}

// Receive calls receive with each packet that has arrived since the last call. A packet is good until that returns.
func (s *Socket) Receive(receive func(packet []byte)) {
	s.mutex.Lock()
	s.spare, s.in = s.in, s.spare[:0]
	s.mutex.Unlock()
	for packet := range s.spare.each {
		receive(packet)
	}
}

// Send queues a copy of a packet of at most [netplay.MaxPacket] bytes.
func (s *Socket) Send(packet []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err == nil && len(packet) <= netplay.MaxPacket && s.waiting.Load() < maxQueued {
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
	s.finish(websocket.StatusNormalClosure, "")
	select {
	case <-s.done:
	case <-time.After(goodbyeTime):
	}
}

// finish is Close without the wait.
func (s *Socket) finish(code websocket.StatusCode, reason string) {
	const maxReason = 123 // bytes that fit in a closing message
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closing == nil {
		s.closing = &websocket.CloseError{Code: code, Reason: strings.ToValidUTF8(reason[:min(len(reason), maxReason)], "")}
		s.wakeWriter()
		time.AfterFunc(goodbyeTime, func() { _ = s.ws.CloseNow() }) // which frees a writer that is stuck
	}
}

// abort closes the socket without a goodbye.
func (s *Socket) abort(cause error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err == nil {
		s.err = cause
		s.wakeWriter()
		go s.ws.CloseNow() //nolint:errcheck // it may be closed already
	}
}

// run returns when the socket has closed.
func (s *Socket) run() {
	var writer sync.WaitGroup
	writer.Go(s.write)
	s.abort(s.read())
	writer.Wait()
	close(s.done)
}

// Reads and writes have no context, since watching one costs more than a small packet does.
func (s *Socket) read() error {
	buffer := make([]byte, netplay.MaxPacket+2) // more than the read limit lets through
	for {
		kind, message, err := s.ws.Reader(context.Background())
		if closed := (websocket.CloseError{}); errors.As(err, &closed) {
			if closed.Reason == "" {
				return errors.New("closed by the other end")
			}
			return fmt.Errorf("closed by the other end: %q", closed.Reason)
		} else if err != nil {
			return err
		}
		size := 0
		for err == nil {
			var n int
			n, err = message.Read(buffer[size:])
			size += n
		}
		switch {
		case err != io.EOF: //nolint:errorlint // a wrapped one is a socket that broke in the middle
			return err
		case kind != websocket.MessageBinary || size > netplay.MaxPacket || s.admit != nil && !s.admit():
			return fmt.Errorf("%w: its message is no packet", errAbuse)
		}
		s.mutex.Lock()
		if len(s.in) < maxQueued {
			s.in.add(buffer[:size])
		}
		s.mutex.Unlock()
	}
}

func (s *Socket) write() {
	var batch packets
	for range s.wake {
		s.mutex.Lock()
		batch, s.out = s.out, batch[:0]
		closing, err := s.closing, s.err
		s.mutex.Unlock()
		for packet := range batch.each {
			if err == nil {
				err = s.ws.Write(context.Background(), websocket.MessageBinary, packet)
			}
			s.waiting.Add(-int64(len(packet)))
		}
		// After a failed write the reader fails too, but first takes in what the other end last said.
		if err == nil && closing != nil {
			_ = s.ws.Close(closing.Code, closing.Reason) // closed, whether or not the other end answers
		}
		if err != nil || closing != nil {
			return
		}
	}
}
