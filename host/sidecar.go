package host

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"
)

// sidecar is the REST API of Agones's SDK server.
type sidecar struct {
	url     string
	client  http.Client
	log     *slog.Logger
	failing map[string]bool // by route
}

func newSidecar(url string, log *slog.Logger) *sidecar {
	const timeout = 2 * time.Second
	return &sidecar{
		url: strings.TrimSuffix(url, "/"), log: log, failing: map[string]bool{},
		client: http.Client{Timeout: timeout, Transport: &http.Transport{}}, // with no proxy from the environment
	}
}

// gameServer is what the host reads of its own resource.
type gameServer struct {
	Meta   struct{ Labels, Annotations map[string]string } `json:"object_meta"`
	Status struct {
		State    string
		Counters map[string]counter
	}
}

type counter struct {
	Count    int `json:"count,string"`
	Capacity int `json:"capacity,string"`
}

// sdkPrefix is what the sidecar puts before the key of a label or annotation.
const sdkPrefix = "agones.dev/sdk-"

type object map[string]any

// try logs only the first of a run of failures. The sidecar may start after the host does.
func (s *sidecar) try(ctx context.Context, route string, body object, answer any) bool {
	err := s.call(ctx, route, body, answer)
	if err != nil && !s.failing[route] && ctx.Err() == nil {
		s.log.Warn("Agones call failed; it will be tried again", "cause", err)
	}
	s.failing[route] = err != nil
	return err == nil
}

func (s *sidecar) call(ctx context.Context, route string, body object, answer any) error {
	const maxAnswer, maxShown = 1 << 20, 512
	var sent []byte
	if body != nil {
		sent, _ = json.Marshal(body) // it has only strings and numbers
	}
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(sent))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close() //nolint:errcheck // it has been read
	said, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	if err == nil && answer != nil {
		err = json.Unmarshal(said, answer)
	}
	if err != nil || response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s: %.*q", route, response.Status, maxShown, said)
	}
	return nil
}
