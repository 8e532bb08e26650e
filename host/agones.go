package host

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// fleet reports to an Agones sidecar through its REST API.
type fleet struct {
	host   *Host
	client http.Client

	ready, allocated bool
	rooms            int // as last reported
	failing          map[string]bool
}

const (
	fleetInterval  = 500 * time.Millisecond // well inside the sidecar's usual health period of 5 s
	sidecarTimeout = 2 * time.Second
	shutdownTries  = 5
)

// joinFleet reports until leave is called. It calls finished once the host has had players and has no room left.
func (h *Host) joinFleet(finished func()) (leave func() error) {
	if h.config.AgonesURL == "" {
		return func() error { return nil }
	}
	// A transport of its own, so that no proxy from the environment comes between the two containers.
	f := &fleet{host: h, client: http.Client{Timeout: sidecarTimeout, Transport: &http.Transport{}}, failing: map[string]bool{}}
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for ticks := time.Tick(fleetInterval); ctx.Err() == nil; {
			if s := h.status(); f.report(ctx, s) && s.hadPlayers && s.rooms == 0 {
				finished()
			}
			select {
			case <-ticks:
			case <-ctx.Done():
			}
		}
	}()
	return func() error {
		stop()
		<-stopped
		return f.shutDown()
	}
}

// report says what has yet to be said, and whether the sidecar knows that the host is ready.
// What fails goes again next time, since the sidecar may start after the host does.
func (f *fleet) report(ctx context.Context, s status) bool {
	if !s.stuck {
		f.try(ctx, http.MethodPost, "/health", "{}")
	}
	if f.ready = f.ready || !s.draining && f.try(ctx, http.MethodPost, "/ready", "{}"); !f.ready {
		return false
	}
	// Players who came without an allocation must also keep the fleet from scaling this host away.
	f.allocated = f.allocated || s.hadPlayers && f.try(ctx, http.MethodPost, "/allocate", "{}")
	if s.rooms != f.rooms && f.try(ctx, http.MethodPatch, "/v1beta1/counters/rooms", fmt.Sprintf(`{"count": "%d"}`, s.rooms)) {
		f.rooms = s.rooms
	}
	return true
}

// try logs only the first of a run of failures.
func (f *fleet) try(ctx context.Context, method, path, body string) bool {
	err := f.call(ctx, method, path, body)
	if err != nil && !f.failing[path] && ctx.Err() == nil {
		f.host.config.Logger.Warn("Agones call failed; it will be tried again", "cause", err)
	}
	f.failing[path] = err != nil
	return err == nil
}

func (f *fleet) shutDown() (err error) {
	defer f.client.CloseIdleConnections()
	for range shutdownTries {
		if err = f.call(context.Background(), http.MethodPost, "/shutdown", "{}"); err == nil {
			return nil
		}
		time.Sleep(fleetInterval)
	}
	return fmt.Errorf("telling Agones of the shutdown: %w", err)
}

func (f *fleet) call(ctx context.Context, method, path, body string) error {
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(f.host.config.AgonesURL, "/")+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := f.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close() //nolint:errcheck // it has been read
	const enough = 512
	said, _ := io.ReadAll(io.LimitReader(response.Body, enough))
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %s: %q", method, path, response.Status, said)
	}
	return nil
}
