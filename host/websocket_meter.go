package host

import (
	"bufio"
	"encoding/binary"
	"net"
	"net/http"
	"sync"
)

// meteredWriter hands the WebSocket library a metered connection.
type meteredWriter struct {
	http.ResponseWriter
	conn meteredConn
}

func (w *meteredWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	early, _ := buffered.Peek(buffered.Reader.Buffered()) // which the library reads first
	w.conn.Conn = conn
	w.conn.offence = w.conn.scan(early)
	return &w.conn, buffered, nil
}

// meteredConn charges a guest for each frame on the wire. The library reports only
// whole messages, and would read a flood of empty fragments for ever.
type meteredConn struct {
	net.Conn
	guest *guest

	header  []byte // as much of the next frame's as has come
	payload uint64 // bytes left of this frame's
	offence error

	closeOnce sync.Once
	closed    chan struct{}
}

func (c *meteredConn) Read(buffer []byte) (n int, err error) {
	if c.offence == nil {
		n, err = c.Conn.Read(buffer)
		c.offence = c.scan(buffer[:n])
	}
	if c.offence == nil {
		return n, err
	}
	// It reads no more, but stays open for the goodbye: a close with data unread would reset the connection.
	c.guest.fail(c.offence)
	<-c.closed
	return 0, c.offence
}

func (c *meteredConn) Close() error {
	c.closeOnce.Do(func() { close(c.closed) })
	return c.Conn.Close()
}

// scan follows the frames of RFC 6455, section 5.2, through some bytes.
func (c *meteredConn) scan(data []byte) error {
	const (
		masked, lengthBits = 0x80, 0x7f
		in2Bytes, in8Bytes = 126, 127
		start, maskSize    = 2, 4
	)
	for {
		skipped := min(c.payload, uint64(len(data)))
		if c.payload, data = c.payload-skipped, data[skipped:]; len(data) == 0 {
			return nil
		}
		if c.header, data = append(c.header, data[0]), data[1:]; len(c.header) < start {
			continue
		}
		switch length, extended := c.header[1]&lengthBits, c.header[start:]; {
		case c.header[1]&masked == 0:
			return offence{codeBadFrame, "its frame is not masked"}
		case length < in2Bytes:
			c.payload = uint64(length)
		case length == in2Bytes && len(extended) == 2:
			c.payload = uint64(binary.BigEndian.Uint16(extended))
		case length == in8Bytes && len(extended) == 8:
			c.payload = min(binary.BigEndian.Uint64(extended), 1<<63)
		default:
			continue
		}
		c.header, c.payload = c.header[:0], c.payload+maskSize
		if err := c.guest.charge(1); err != nil {
			return err
		}
	}
}
