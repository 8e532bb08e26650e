package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/coder/websocket"

	"github.com/amble/amble/netplay"
)

// webSocket carries one packet in each binary message.
// Reads and writes have no context, since watching one costs more than a small packet does.
type webSocket struct {
	ws    *websocket.Conn
	under *meteredConn // on a host
}

func acceptWebSocket(w http.ResponseWriter, r *http.Request, g *guest) (carrier, error) {
	metered := &meteredWriter{ResponseWriter: w, conn: meteredConn{guest: g, closed: make(chan struct{})}}
	ws, err := websocket.Accept(metered, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // Host.check has seen the origin
	return &webSocket{ws, &metered.conn}, err
}

func dialWebSocket(ctx context.Context, url string, header http.Header) (carrier, error) {
	ws, response, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPHeader: header})
	if err != nil && response != nil && response.Body != nil {
		said, _ := io.ReadAll(response.Body) // the library keeps only its first kilobyte
		return nil, fmt.Errorf("%s: %q", response.Status, strings.TrimSpace(string(said)))
	}
	return &webSocket{ws: ws}, err
}

func (*webSocket) name() string { return "websocket" }

func (c *webSocket) listen(take func([]byte)) error {
	buffer := make([]byte, netplay.MaxPacket+1)
	for {
		kind, message, err := c.ws.Reader(context.Background())
		if closed, ok := errors.AsType[websocket.CloseError](err); ok {
			return closedByOtherEnd(closed.Reason)
		} else if err != nil {
			return err
		} else if kind != websocket.MessageBinary {
			return offence{codeNotBinary, "its message is text"}
		}
		size := 0
		for err == nil {
			var n int
			n, err = message.Read(buffer[size:])
			if size += n; size == len(buffer) {
				return errTooBig
			}
		}
		if err != io.EOF { //nolint:errorlint // a wrapped one is a socket that broke in the middle
			return err
		}
		take(buffer[:size])
	}
}

func (c *webSocket) write(packet []byte, _ bool) error {
	return c.ws.Write(context.Background(), websocket.MessageBinary, packet)
}

func (c *webSocket) say(last goodbye) {
	_ = c.ws.Close(websocket.StatusCode(last.code), last.reason) // closed, whether or not the other end answers
}

func (c *webSocket) sever() {
	if c.under != nil {
		_ = c.under.Close() // which CloseNow leaves to a goodbye that is under way
	}
	_ = c.ws.CloseNow()
}
