package host

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// Serve serves on a listener until the context ends, and then shuts down. It also listens for WebTransport
// on the UDP port of the same number and at [Config.MetricsAddress], and logs the addresses.
// With [Config.AgonesURL] it shuts down by itself once its matches are over.
func (h *Host) Serve(ctx context.Context, listener net.Listener) error {
	const closingTime = 15 * time.Second
	h.config.Logger.Info("listening", "address", listener.Addr().String(), "path", "/rooms/NAME")
	stopMetrics, err := h.serveMetrics()
	if err != nil {
		return errors.Join(fmt.Errorf("metrics: %w", err), listener.Close())
	}
	defer stopMetrics()
	if address, ok := listener.Addr().(*net.TCPAddr); ok && h.config.WebTransport {
		if err := h.ListenWebTransport(address.String()); err != nil {
			h.config.Logger.Warn("clients will use WebSocket alone", "cause", err)
		}
	}
	if h.config.TLS != nil {
		listener = tls.NewListener(listener, h.config.TLS)
	}
	ctx, finish := context.WithCancel(ctx)
	defer finish()
	server, served := h.newServer(h), make(chan error, 1)
	go func() {
		served <- server.Serve(listener)
		finish()
	}()
	fleet := h.joinFleet(finish)
	<-ctx.Done()

	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), h.config.Drain+closingTime)
	defer cancel()
	fleet.honourBookings()
	err = errors.Join(h.Shutdown(closing), server.Close(), fleet.leave())
	if cause := <-served; !errors.Is(cause, http.ErrServerClosed) {
		return errors.Join(cause, err)
	}
	return err
}

func (h *Host) newServer(handler http.Handler) *http.Server {
	return &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute,
		ErrorLog: slog.NewLogLogger(h.config.Logger.Handler(), slog.LevelWarn),
	}
}

func (h *Host) serveMetrics() (stop func(), _ error) {
	if h.config.MetricsAddress == "" {
		return func() {}, nil
	}
	listener, err := net.Listen("tcp", h.config.MetricsAddress)
	if err != nil {
		return nil, err
	}
	h.metricsPort.Store(int32(listener.Addr().(*net.TCPAddr).Port))
	h.config.Logger.Info("metrics", "address", listener.Addr().String(), "path", "/metrics")
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", h.metrics)
	server := h.newServer(routes)
	go server.Serve(listener) //nolint:errcheck // it ends by Close
	return func() { _ = server.Close() }, nil
}

// drain starts the time for which rooms play on. It needs the mutex.
func (h *Host) drain() {
	if !h.draining {
		h.draining = true
		h.config.Logger.Info("shutting down", "rooms", len(h.rooms))
		time.AfterFunc(h.config.Drain, func() { close(h.stop) })
	}
}

// Shutdown opens no more rooms, lets the others play on for [Config.Drain], then tells
// their clients and ends them. It returns when they have ended, or with the context's error.
func (h *Host) Shutdown(ctx context.Context) error {
	h.mutex.Lock()
	h.drain()
	h.sealed = true
	h.mutex.Unlock()

	done := make(chan struct{})
	go func() {
		h.working.Wait()
		if server := h.webTransport.Swap(nil); server != nil {
			server.close()
		}
		close(done)
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return fmt.Errorf("%d rooms did not end: %w", h.status().rooms, ctx.Err())
	}
}
