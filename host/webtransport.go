package host

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/amble/amble/netplay"
)

// webTransport carries one packet in each datagram. Each end also opens one stream of its own when it first
// has a packet too large for the path, or a goodbye. There a packet follows its length in two little-endian
// bytes. A length of 0 starts the goodbye: its code in two more, and its reason up to the stream's end.
type webTransport struct {
	conn    *quic.Conn
	session *webtransport.Session
	guest   *guest // on a host

	stream *webtransport.SendStream

	// The latest datagrams go again before the goodbye: they may have left before they were known to be the last.
	older, newer packets
	newerSince   time.Time
}

// quicConfig leaves room for HTTP/3's own streams, one session and its stream.
func quicConfig() *quic.Config {
	const window = 128 << 10 // bytes
	return &quic.Config{
		EnableDatagrams: true, EnableStreamResetPartialDelivery: true, RequireStreamCreditRelease: true,
		MaxIncomingStreams: 2, MaxIncomingUniStreams: 8, KeepAlivePeriod: 10 * time.Second,
		InitialStreamReceiveWindow: window, MaxStreamReceiveWindow: window,
		InitialConnectionReceiveWindow: 2 * window, MaxConnectionReceiveWindow: 2 * window,
	}
}

func (*webTransport) name() string { return "webtransport" }

func (c *webTransport) listen(take func([]byte)) error {
	ended := make(chan error, 2)
	accept := func(packet []byte) error {
		if len(packet) > netplay.MaxPacket {
			return errTooBig
		}
		take(packet)
		if c.guest == nil {
			return nil
		}
		return c.guest.charge(1)
	}
	go func() { ended <- c.readStream(accept) }()
	go func() {
		// Of a session that has closed, the stream's reader has the better account.
		if err := c.readDatagrams(accept); errors.Is(err, errAbuse) {
			ended <- err
		}
	}()
	err := c.meterUntil(ended)
	if closed, ok := errors.AsType[*webtransport.SessionError](err); ok && closed.Remote {
		return closedByOtherEnd(closed.Message)
	} else if ok {
		return errors.New("closed by this end")
	}
	return err
}

// quicPacketCost is in messages, and leaves room for acknowledging a download. A test raises it.
var quicPacketCost = 1.0 / 16

// meterUntil charges for QUIC's own packets too, since a flood need carry nothing that the session would hand over.
func (c *webTransport) meterUntil(ended <-chan error) error {
	if c.guest == nil {
		return <-ended
	}
	for seconds, counted := time.Tick(time.Second), uint64(0); ; {
		select {
		case err := <-ended:
			return err
		case <-seconds:
		}
		received := c.conn.ConnectionStats().PacketsReceived
		if err := c.guest.charge(quicPacketCost * float64(received-counted)); err != nil {
			return err
		}
		counted = received
	}
}

func (c *webTransport) readDatagrams(accept func([]byte) error) error {
	for {
		packet, err := c.session.ReceiveDatagram(context.Background())
		if err == nil {
			err = accept(packet)
		}
		if err != nil {
			return err
		}
	}
}

func (c *webTransport) readStream(accept func([]byte) error) error {
	const codeSize = 2
	stream, err := c.session.AcceptUniStream(context.Background())
	for buffer := make([]byte, netplay.MaxPacket); err == nil; {
		if _, err = io.ReadFull(stream, buffer[:lengthSize]); err != nil {
			break
		}
		switch size := int(binary.LittleEndian.Uint16(buffer)); {
		case size == 0:
			n, _ := io.ReadFull(stream, buffer[:codeSize+maxReason]) // it is mostly shorter
			return closedByOtherEnd(string(buffer[min(codeSize, n):n]))
		case size > len(buffer):
			return errTooBig
		default:
			if _, err = io.ReadFull(stream, buffer[:size]); err == nil {
				err = accept(buffer[:size])
			}
		}
	}
	return err
}

func (c *webTransport) write(packet []byte, last bool) error {
	const lately = 250 * time.Millisecond // longer than from a last flush to the close, even on a busy machine
	if last {
		c.newer.add(packet)
		return nil
	}
	err := c.session.SendDatagram(packet)
	if _, tooLarge := errors.AsType[*quic.DatagramTooLargeError](err); tooLarge {
		var framed packets
		framed.add(packet)
		return c.writeStream(framed)
	}
	if now := time.Now(); now.Sub(c.newerSince) > lately {
		c.older, c.newer, c.newerSince = c.newer, c.older[:0], now
	}
	c.newer.add(packet)
	return err
}

func (c *webTransport) writeStream(data []byte) (err error) {
	if c.stream == nil {
		if c.stream, err = c.session.OpenUniStreamSync(c.session.Context()); err != nil {
			return err
		}
	}
	_, err = c.stream.Write(data)
	return err
}

func (c *webTransport) say(last goodbye) {
	rest := append(c.older, c.newer...)
	rest.add(nil)
	if c.writeStream(append(binary.LittleEndian.AppendUint16(rest, uint16(last.code)), last.reason...)) == nil && c.stream.Close() == nil {
		<-c.session.Context().Done() // The other end closes it, once it has read that.
	}
}

func (c *webTransport) sever() {
	_ = c.session.CloseWithError(0, "")
	// Not at once, or a browser would report a connection that was lost.
	time.AfterFunc(goodbyeTime, func() { hangUp(c.conn) })
}

func hangUp(conn *quic.Conn) {
	_ = conn.CloseWithError(quic.ApplicationErrorCode(http3.ErrCodeNoError), "")
}
