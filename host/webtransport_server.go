package host

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
)

type webTransportServer struct {
	webtransport.Server
	socket net.PacketConn
	own    *ownCertificates // nil with Config.TLS
}

type quicConnKey struct{}

// ListenWebTransport serves the rooms at a UDP address too, until [Host.Shutdown]. [Host.Serve] calls it.
// For a host that is mounted, give the address of its HTTP server, where clients will look. These
// requests do not pass through that server's handlers, and a browser sends no cookies with them.
func (h *Host) ListenWebTransport(address string) error {
	socket, err := net.ListenPacket("udp", address)
	if err != nil {
		return err
	}
	s, certificates := &webTransportServer{socket: socket}, h.config.TLS
	if certificates == nil {
		s.own = &ownCertificates{}
		certificates = &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return s.own.at(time.Now())[0], nil }}
	}
	routes := http.NewServeMux()
	routes.HandleFunc("CONNECT /rooms/{name}", func(w http.ResponseWriter, r *http.Request) { h.receive(w, r, s.accept) })
	s.CheckOrigin = func(*http.Request) bool { return true } // Host.check does
	s.H3 = &http3.Server{
		Handler: routes, TLSConfig: http3.ConfigureTLSConfig(certificates), QUICConfig: quicConfig(), IdleTimeout: time.Minute,
		ConnContext: func(ctx context.Context, conn *quic.Conn) context.Context {
			return context.WithValue(ctx, quicConnKey{}, conn)
		},
	}
	if !h.webTransport.CompareAndSwap(nil, s) {
		return errors.Join(errors.New("the host already listens for WebTransport"), socket.Close())
	}
	go func() {
		if err := s.Serve(socket); h.webTransport.CompareAndSwap(s, nil) {
			h.config.Logger.Error("WebTransport has stopped", "cause", err)
			s.close()
		}
	}()
	return nil
}

func (s *webTransportServer) accept(w http.ResponseWriter, r *http.Request, g *guest) (carrier, error) {
	session, err := s.Upgrade(w, r)
	if err != nil {
		w.WriteHeader(http.StatusBadRequest)
		return nil, err
	}
	return &webTransport{conn: r.Context().Value(quicConnKey{}).(*quic.Conn), session: session, guest: g}, nil
}

// hashes returns those by which a client is to trust the server, if any.
func (s *webTransportServer) hashes() (hashes []string) {
	if s.own != nil {
		for _, certificate := range s.own.at(time.Now()) {
			hashes = append(hashes, hashOf(certificate.Certificate[0]))
		}
	}
	return hashes
}

func (s *webTransportServer) close() {
	_, _ = s.Close(), s.socket.Close() // There is nobody left to tell.
}
