// Package playground serves the playground: its page, and rooms with its course in them.
package playground

import (
	"context"
	"io/fs"
	"log/slog"
	"net/http"

	"github.com/amble/amble/cmd/amble/internal/playground/course"
	"github.com/amble/amble/host"
)

// contentPolicy keeps the page, and whatever file is dropped on it, to this server.
const contentPolicy = "default-src 'self' blob: data:; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:"

// Server is the playground as an [http.Handler].
type Server struct {
	http.Handler
	rooms *host.Host
}

// New returns a server for the files of a page.
func New(page fs.FS, logger *slog.Logger) (*Server, error) {
	island, err := course.New()
	if err != nil {
		return nil, err
	}
	description, err := describe(island)
	if err != nil {
		return nil, err
	}
	config := host.DefaultConfig()
	config.Logger, config.Drain = logger, 0
	config.Open = func(string) (host.Room, error) { return openRoom(island) }
	rooms, err := host.New(config)
	if err != nil {
		return nil, err
	}

	files, mux := http.FileServerFS(page), http.NewServeMux()
	mux.Handle("GET /rooms/", rooms)
	mux.HandleFunc("GET /course.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(description) // it fails only if the visitor has gone
	})
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		files.ServeHTTP(w, r)
	})
	return &Server{mux, rooms}, nil
}

// ListenWebTransport serves the rooms over UDP too, given the address of the HTTP server.
func (s *Server) ListenWebTransport(address string) error { return s.rooms.ListenWebTransport(address) }

// Shutdown tells the players and ends the rooms.
func (s *Server) Shutdown(ctx context.Context) error { return s.rooms.Shutdown(ctx) }
