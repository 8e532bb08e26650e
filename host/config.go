package host

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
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
	// A client that it refuses over WebTransport asks again over WebSocket, where a browser sends its cookies.
	Admit func(r *http.Request, room string) error

	// Origins are the sites besides the host's own whose pages may connect, such as
	// "game.example.com", "localhost:*", "[::1]:5173" or "https://*.example.com".
	Origins []string

	MaxRooms       int
	MaxConnections int // in all rooms together

	Linger    time.Duration // for which an empty room stays open
	SlowAfter time.Duration // a client that has taken no data for this long is dropped
	Drain     time.Duration // for which a shutdown lets rooms play on

	RecordDir string       // if set, each room is recorded to a file there from its first player on, for package replay
	Logger    *slog.Logger // nil logs nothing

	// TLS, if set, has the certificate for both transports. Without it [Host.Serve] speaks
	// plain HTTP, and WebTransport has certificates of its own, which clients trust by their hashes.
	TLS *tls.Config

	// These are for [Host.Serve].
	WebTransport   bool          // on the UDP port with the listener's number
	MetricsAddress string        // where /metrics is, or "" for nowhere; port 0 picks a free one
	AgonesURL      string        // if set, it reports to the Agones sidecar there
	BookedFor      time.Duration // for which a room that Agones has allocated waits for its first player
}

// DefaultConfig returns limits that suit one machine. Open is yet to be set.
func DefaultConfig() Config {
	return Config{
		MaxRooms: 256, MaxConnections: 8192, Linger: 10 * time.Second, SlowAfter: 5 * time.Second, Logger: slog.Default(),
		WebTransport: true, MetricsAddress: "127.0.0.1:0", BookedFor: time.Minute,
	}
}

func (c *Config) check() error {
	switch {
	case c.Open == nil:
		return errors.New("a host needs an Open function")
	case c.MaxRooms < 1 || c.MaxConnections < 1:
		return fmt.Errorf("MaxRooms is %d and MaxConnections %d; want at least 1 of each", c.MaxRooms, c.MaxConnections)
	case c.SlowAfter <= 0 || c.Linger < 0 || c.Drain < 0:
		return errors.New("SlowAfter must be above 0, and Linger and Drain not below")
	case c.AgonesURL != "" && c.BookedFor <= 0:
		return fmt.Errorf("BookedFor is %v; want more than 0", c.BookedFor)
	}
	return nil
}

// Room is what [Config.Open] returns. Its functions all run on the room's
// goroutine, and a panic in any of them ends this room alone.
type Room struct {
	World *amble.World // the first, and its own; rooms can share a level. [netplay.Server.ChangeWorld] goes on to another.
	Net   netplay.ServerConfig

	AfterStep func(server *netplay.Server) // if set, is where the game's rules go
	Close     func()                       // if set, runs after every Leave, and before the name can open again
}
