package host

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"path"
	"time"

	"github.com/amble/amble"
	"github.com/amble/amble/netplay"
)

// Config is a host's game code and limits. Start from [DefaultConfig].
type Config struct {
	// Open builds a room when its first client arrives. Rooms open at the same
	// time, each on its own goroutine. The text of an error goes to the client.
	Open func(name string) (Room, error)

	// Admit, if set, may refuse a request, by a cookie for instance, before it can open a room.
	Admit func(r *http.Request, room string) error

	// Origins are the sites besides the host's own whose pages may connect, such as
	// "game.example.com", "localhost:*" or "https://*.example.com".
	Origins []string

	MaxRooms       int
	MaxConnections int // in all rooms together

	Linger    time.Duration // for which an empty room stays open
	SlowAfter time.Duration // a client that has taken no data for this long is dropped
	Drain     time.Duration // for which a shutdown lets rooms play on

	RecordDir string       // if set, each room is recorded to a file there, for package replay
	AgonesURL string       // if set, [Host.Serve] reports to the Agones sidecar there
	Logger    *slog.Logger // nil logs nothing
}

// DefaultConfig returns limits that suit one machine. Open is yet to be set.
func DefaultConfig() Config {
	return Config{MaxRooms: 256, MaxConnections: 8192, Linger: 10 * time.Second, SlowAfter: 5 * time.Second, Logger: slog.Default()}
}

func (c *Config) check() error {
	for _, origin := range c.Origins {
		if _, err := path.Match(origin, ""); err != nil {
			return fmt.Errorf("origin %q: %w", origin, err)
		}
	}
	switch {
	case c.Open == nil:
		return errors.New("a host needs an Open function")
	case c.MaxRooms < 1 || c.MaxConnections < 1:
		return fmt.Errorf("MaxRooms is %d and MaxConnections %d; want at least 1 of each", c.MaxRooms, c.MaxConnections)
	case c.SlowAfter <= 0 || c.Linger < 0 || c.Drain < 0:
		return errors.New("SlowAfter must be above 0, and Linger and Drain not below")
	}
	return nil
}

// Room is what [Config.Open] returns. Its functions all run on the room's
// goroutine, and a panic in any of them ends this room alone.
type Room struct {
	World *amble.World // its own; rooms can share a level
	Net   netplay.ServerConfig

	AfterStep func(server *netplay.Server) // if set, is where the game's rules go
	Close     func()                       // if set, runs last
}
