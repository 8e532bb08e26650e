package host

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
)

// Dial connects to a room, as at "ws://127.0.0.1:7777/rooms/lobby": over WebTransport if the host offers that
// and UDP gets through, and else over WebSocket. An address that ends in "#certificate=HASH,HASH" names the
// certificates to trust for WebTransport. header may be nil. The context bounds only the connecting.
func Dial(ctx context.Context, address string, header http.Header) (*Socket, error) {
	c, err := connect(ctx, address, header)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", address, err)
	}
	s := &Socket{}
	s.attach(c)
	go s.run()
	return s, nil
}

const (
	udpPatience = 2 * time.Second
	udpMemory   = time.Minute
)

// withoutUDP has the hosts that lately answered over TCP alone, so that a reconnection does not wait again.
var withoutUDP sync.Map

var (
	pinSyntax   = regexp.MustCompile(`^certificate=([0-9a-f]{64}(?:,[0-9a-f]{64})*)?$`)
	httpSchemes = map[string]string{"ws": "http", "wss": "https", "http": "http", "https": "https"}
)

func connect(ctx context.Context, address string, header http.Header) (carrier, error) {
	address, fragment, _ := strings.Cut(address, "#")
	room, err := url.Parse(address)
	if err != nil || httpSchemes[room.Scheme] == "" {
		return nil, errors.New("want an address such as ws://127.0.0.1:7777/rooms/lobby")
	}
	room.Scheme = httpSchemes[room.Scheme]
	pin := pinSyntax.FindStringSubmatch(strings.ToLower(fragment))
	if pin == nil && fragment != "" {
		return nil, errors.New("after # want certificate= and SHA-256 hashes in hexadecimal, with commas between")
	}

	var offered offer
	if _, inVain := withoutUDP.Load(room.Host); !inVain && pin != nil && pin[1] != "" {
		offered = offer{true, strings.Split(pin[1], ",")}
	} else if !inVain {
		offered = askOffer(ctx, room, header)
	}
	var udpErr error
	if offered.WebTransport {
		var c carrier
		if c, udpErr = dialWebTransport(ctx, *room, header, offered.Certificates); udpErr == nil {
			return c, nil
		}
	}
	c, err := dialWebSocket(ctx, address, header)
	if err == nil && errors.Is(udpErr, context.DeadlineExceeded) {
		withoutUDP.Store(room.Host, nil)
		time.AfterFunc(udpMemory, func() { withoutUDP.Delete(room.Host) })
	}
	return c, err
}

// askOffer returns none after any failure, which the WebSocket will meet too and report.
func askOffer(ctx context.Context, room *url.URL, header http.Header) (offered offer) {
	const maxSize = 4096
	request := &http.Request{URL: room, Header: http.Header{}, Close: true}
	if header != nil {
		request.Header = header
	}
	if response, err := http.DefaultClient.Do(request.WithContext(ctx)); err == nil {
		_ = json.NewDecoder(io.LimitReader(response.Body, maxSize)).Decode(&offered)
		_ = response.Body.Close()
	}
	return offered
}

func dialWebTransport(ctx context.Context, room url.URL, header http.Header, hashes []string) (carrier, error) {
	ctx, cancel := context.WithTimeout(ctx, udpPatience)
	defer cancel()
	room.Scheme, room.Host = "https", net.JoinHostPort(room.Hostname(), cmp.Or(room.Port(), usualPorts[room.Scheme]))
	conn, err := quic.DialAddr(ctx, room.Host, trusting(hashes), quicConfig())
	if err != nil {
		return nil, err
	}
	keep := context.AfterFunc(ctx, func() { hangUp(conn) }) // which also ends a wait for the answer
	client, err := new(webtransport.Transport).NewClientConn(conn)
	if err != nil {
		return nil, err
	}
	_, session, err := client.Dial(ctx, room.String(), header)
	if err != nil || !keep() {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return &webTransport{conn: conn, session: session}, nil
}

// trusting accepts the certificates with these hashes, or with none those that an authority has signed.
func trusting(hashes []string) *tls.Config {
	config := &tls.Config{NextProtos: []string{http3.NextProtoH3}}
	if len(hashes) > 0 {
		config.InsecureSkipVerify = true
		config.VerifyConnection = func(state tls.ConnectionState) error {
			if !slices.Contains(hashes, hashOf(state.PeerCertificates[0].Raw)) {
				return errors.New("the certificate has another hash")
			}
			return nil
		}
	}
	return config
}
