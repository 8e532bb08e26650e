package host_test

import (
	"bytes"
	"crypto/tls"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/webtransport-go"

	"github.com/amble/amble/host"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/netplay"
)

func TestEachTransportCarriesPlayAndLastWords(t *testing.T) {
	t.Parallel()
	const long = 200_000 // bytes, so that packets are full
	overEachTransport(t, changeRooms(func(_ string, room *host.Room) {
		room.Net.MaxMessage = long
		room.Net.Message = func(p *netplay.Player, message []byte) {
			if p.Send(message); len(message) < long {
				p.Send(make([]byte, 10*long))
				p.Kick("as you wish")
			}
		}
	}), func(s *site, transport string) {
		a, b := s.join("one"), s.join("one")
		if got := a.socket.Transport(); got != transport {
			s.Errorf("connected over %s", got)
		}
		s.awaitPlay(a, b)
		_ = a.Send(bytes.Repeat([]byte{1}, long))
		s.until("the echo", func() bool { return a.messages == 1 })

		_ = a.Send([]byte("kick me"))
		s.awaitClose(a.socket, "as you wish")
		if a.frame(); !errors.Is(a.Err(), netplay.ErrClosed) || a.messages != 3 {
			s.Errorf("a client that was kicked has %v, and %d messages", a.Err(), a.messages)
		}
		b.leave()
		s.awaitMetric(`amble_connections_ended_total{kind="closed"} 2`)
		s.awaitMetric("amble_connections 0")
	})
}

func TestAFloodEndsItsConnectionOnEachTransport(t *testing.T) {
	t.Parallel()
	overEachTransport(t, func(*host.Config) {}, func(s *site, _ string) {
		socket := expect.Must(host.Dial(s.Context(), s.url("one"), nil))
		s.until("the host to hang up", func() bool {
			for range 500 {
				socket.Send([]byte("noise"))
			}
			return socket.Err() != nil
		})
		s.awaitClose(socket, "messages a second")
		s.awaitMetric(`amble_connections_ended_total{kind="protocol"} 1`)
	})
}

func TestAFloodThatCarriesNoPacketEndsItsSession(t *testing.T) {
	host.ChargeQUICPacketsInFull(t)
	s := start(t, changeRooms(func(_ string, room *host.Room) { room.Net.Timeout, room.Net.MaxPacketRate = 1000, 150 }))
	s.get("/healthz") // by when it listens
	trustful := &tls.Config{InsecureSkipVerify: true, NextProtos: []string{"h3"}}
	conn := expect.Must(quic.DialAddr(t.Context(), s.address, trustful,
		&quic.Config{EnableDatagrams: true, EnableStreamResetPartialDelivery: true, RequireStreamCreditRelease: true}))
	client := expect.Must(new(webtransport.Transport).NewClientConn(conn))
	if _, _, err := client.Dial(t.Context(), "https://"+s.address+"/rooms/one", nil); err != nil {
		t.Fatal(err)
	}
	defer conn.CloseWithError(0, "") //nolint:errcheck // it stops the flood
	go func() {
		for forNoSession := []byte{9}; conn.SendDatagram(forNoSession) == nil; {
			time.Sleep(time.Microsecond)
		}
	}()
	s.awaitMetric(`amble_connections_ended_total{kind="protocol"} 1`)
}

// overTCPAlone passes on connections from a port whose UDP goes nowhere, as past a firewall.
func (s *site) overTCPAlone() string {
	proxy := httptest.NewUnstartedServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: s.address})
	}})
	deaf, err := net.ListenPacket("udp", proxy.Listener.Addr().String())
	if err != nil {
		_ = proxy.Listener.Close()
		return s.overTCPAlone()
	}
	proxy.Start()
	s.Cleanup(func() { _ = deaf.Close(); proxy.Close() })
	return proxy.URL
}

func TestAClientFallsBackToWebSocket(t *testing.T) {
	t.Parallel()
	s := start(t, func(c *host.Config) {
		c.Admit = func(r *http.Request, room string) error {
			if room == "cookies" && r.ProtoMajor == 3 {
				return errors.New("no cookie")
			}
			return nil
		}
	})
	var offer struct{ Certificates []string }
	if _, body := s.get("/rooms/one"); json.Unmarshal([]byte(body), &offer) != nil || len(offer.Certificates) != 2 {
		t.Fatalf("the offer is %s", body)
	}
	for address, want := range map[string]string{
		s.url("one") + "#certificate=" + strings.Join(offer.Certificates, ","): "webtransport",
		s.url("one") + "#certificate=" + offer.Certificates[1]:                 "websocket",
		s.url("cookies"):                "websocket",
		s.overTCPAlone() + "/rooms/one": "websocket",
	} {
		p := s.dial(address)
		if s.until("the player to join", func() bool { return p.Character() != 0 }); p.socket.Transport() != want {
			t.Errorf("%s: connected over %s", address, p.socket.Transport())
		}
	}
	if _, err := host.Dial(t.Context(), s.url("one")+"#certificate=abc", nil); err == nil || !strings.Contains(err.Error(), "SHA-256") {
		t.Errorf("a short hash gave %v", err)
	}
}

func TestAProxyIsNotOfferedWebTransport(t *testing.T) {
	t.Parallel()
	s := start(t, func(*host.Config) {})
	socket := expect.Must(host.Dial(t.Context(), s.url("one"), http.Header{"X-Forwarded-For": {"127.0.0.1"}}))
	defer socket.Close()
	if socket.Transport() != "websocket" {
		t.Errorf("connected over %s", socket.Transport())
	}
}
