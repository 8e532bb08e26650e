package host_test

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"testing"

	"github.com/coder/websocket"

	"github.com/amble/amble/host"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/netplay"
)

// A frame's first byte.
const (
	fragment, firstFragment, lastFragment = 0x00, 0x02, 0x80
	text, whole, closing, pong            = 0x81, 0x82, 0x88, 0x8a
)

// frame returns one with a mask of zeros and a payload of zeros.
func frame(first byte, size int) []byte {
	header := []byte{first, 0x80 | byte(size)}
	if size > 125 {
		header = binary.BigEndian.AppendUint16([]byte{first, 0x80 | 126}, uint16(size))
	}
	return append(header, make([]byte, 4+size)...)
}

// closeCodeAfter sends frames to a room, and returns the code that the host closes with.
func (s *site) closeCodeAfter(frames []byte) uint16 {
	conn := expect.Must(net.Dial("tcp", s.address))
	defer conn.Close() //nolint:errcheck // the host is closing it
	fmt.Fprint(conn, "GET /rooms/one HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n",
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
	answers := bufio.NewReader(conn)
	expect.Must(http.ReadResponse(answers, nil))
	go conn.Write(frames) //nolint:errcheck // the host may stop reading
	answer := expect.Must(answers.Peek(4))
	if answer[0] != closing {
		s.Fatalf("the host answered % x", answer)
	}
	return binary.BigEndian.Uint16(answer[2:])
}

func TestABadSocketIsDroppedAloneWithItsCode(t *testing.T) {
	t.Parallel()
	s := start(t, func(*host.Config) {})
	a, b := s.join("one"), s.join("one")
	const flood = 20_000
	inParts := slices.Concat(frame(firstFragment, 600), frame(fragment, 0), frame(lastFragment, 600))
	for i, c := range []struct {
		what   string
		frames []byte
		code   uint16
	}{
		{"text after packets in parts", append(bytes.Repeat(inParts, 100), frame(text, 10)...), 1003},
		{"no mask", []byte{whole, 1, 0}, 1002},
		{"a byte too many", frame(whole, netplay.MaxPacket+1), 1009},
		{"too many in parts", append(frame(firstFragment, 1000), frame(lastFragment, 1000)...), 1009},
		{"a flood", bytes.Repeat(frame(whole, 10), flood), 1008},
		{"a flood of pongs", bytes.Repeat(frame(pong, 0), flood), 1008},
		{"a flood of empty fragments", append(frame(firstFragment, 0), bytes.Repeat(frame(fragment, 0), flood)...), 1008},
	} {
		if got := s.closeCodeAfter(c.frames); got != c.code {
			t.Errorf("%s: closed with %d; want %d", c.what, got, c.code)
		}
		s.awaitMetric(fmt.Sprint(`amble_connections_ended_total{kind="protocol"} `, i+1))
	}
	s.awaitPlay(a, b)
}

func TestCloseCodesSayWhyARoomSentAClientAway(t *testing.T) {
	t.Parallel()
	s := start(t, func(c *host.Config) {
		c.MaxConnections, c.Open = 1, func(name string) (host.Room, error) {
			switch name {
			case "locked":
				return host.Room{}, errors.New("no such map")
			case "broken":
				panic("in Open")
			}
			return plainRoom(name)
		}
	})
	dial := func(room string) *websocket.Conn {
		ws, _, err := websocket.Dial(t.Context(), s.url(room), nil)
		return expect.Must(ws, err)
	}
	wantCode := func(ws *websocket.Conn, want websocket.StatusCode) {
		t.Helper()
		if _, _, err := ws.Read(t.Context()); websocket.CloseStatus(err) != want {
			t.Errorf("got %v; want %v", err, want)
		}
	}
	for room, want := range map[string]websocket.StatusCode{"locked": websocket.StatusPolicyViolation, "broken": websocket.StatusInternalError} {
		wantCode(dial(room), want)
		s.awaitMetric("amble_connections 0")
	}
	seated := dial("one")
	s.awaitMetric("amble_connections 1")
	wantCode(dial("one"), websocket.StatusTryAgainLater)
	s.stop()
	wantCode(seated, websocket.StatusGoingAway)
}
