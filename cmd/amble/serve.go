package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strconv"
	"time"

	"github.com/alecthomas/kong"

	"github.com/amble/amble/asset"
	"github.com/amble/amble/host"
	"github.com/amble/amble/netplay"
)

type serveCommand struct {
	File string `arg:"" optional:"" name:"level-or-scenario" help:"A level or a .toml scenario. Without one, the built-in obstacle course."`

	Listen         string        `default:"127.0.0.1:7777" placeholder:"HOST:PORT" help:"Where to listen (${default}). :7777 is every interface, and port 0 picks a free one."`
	Metrics        string        `default:"${metrics}" placeholder:"HOST:PORT" help:"Where to serve /metrics. By default a free port on loopback, which is logged."`
	TLSCert        string        `placeholder:"FILE" and:"tls" help:"A PEM certificate chain, for wss:// and WebTransport. It is read again when renewed."`
	TLSKey         string        `placeholder:"FILE" and:"tls" help:"Its private key."`
	NoWebTransport bool          `name:"no-webtransport" help:"Serve WebSocket alone, as behind a proxy."`
	Origin         []string      `placeholder:"HOST" help:"Another site whose pages may connect, such as localhost:5173. May be repeated."`
	MaxRooms       int           `default:"${max_rooms}" help:"Rooms at a time."`
	MaxPlayers     int           `default:"${max_players}" help:"Players in a room."`
	MaxConnections int           `default:"${max_connections}" help:"Connections in all rooms together."`
	InterestRadius float64       `default:"${interest_radius}" help:"Metres within which a player sees others."`
	VR             bool          `help:"Let players track a headset and hands, step, slide and turn as in VR."`
	Drain          time.Duration `default:"0s" help:"How long rooms play on after an interrupt."`
	Record         string        `placeholder:"DIR" help:"Record each room to a file there, for amble replay."`
	Agones         bool          `help:"Report to the Agones sidecar, and exit once the last room has closed."`
	BookedFor      time.Duration `default:"${booked_for}" help:"How long a room that Agones has allocated waits for its first player."`
	JSON           bool          `help:"Log JSON Lines, and print nothing else."`

	levelFlags `group:"For a level:"`
	spawnFlags `group:"For a level:"`
}

// serveDefaults are those of the packages, so that the two cannot drift apart.
var serveDefaults = kong.Vars{
	"metrics":         host.DefaultConfig().MetricsAddress,
	"booked_for":      host.DefaultConfig().BookedFor.String(),
	"max_rooms":       strconv.Itoa(host.DefaultConfig().MaxRooms),
	"max_connections": strconv.Itoa(host.DefaultConfig().MaxConnections),
	"max_players":     strconv.Itoa(netplay.DefaultServerConfig().MaxPlayers),
	"interest_radius": fmt.Sprint(netplay.DefaultServerConfig().InterestRadius),
}

func (cmd *serveCommand) check() error {
	const most = 1_000_000
	switch {
	case !(cmd.InterestRadius >= 0):
		return fmt.Errorf("--interest-radius is %v; want 0 or more", cmd.InterestRadius)
	case cmd.BookedFor <= 0:
		return fmt.Errorf("--booked-for is %v; want more than 0", cmd.BookedFor)
	case cmd.Drain < 0:
		return fmt.Errorf("--drain is %v; want 0 or more", cmd.Drain)
	}
	return cmp.Or(within("max-rooms", cmd.MaxRooms, 1, most), within("max-players", cmd.MaxPlayers, 1, most),
		within("max-connections", cmd.MaxConnections, 1, most))
}

func (cmd *serveCommand) Run(c *console) error {
	config, err := cmd.hostConfig(c)
	if err := cmp.Or(cmd.check(), err); err != nil {
		return err
	}
	if config.Open, err = cmd.opener(c, config.Logger); err != nil {
		return err
	}
	h, err := host.New(config)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	listener, address, err := listen(cmd.Listen)
	if err != nil {
		return err
	}
	scheme := "ws"
	if config.TLS != nil {
		scheme = "wss"
	}
	if !cmd.JSON {
		fmt.Fprintf(c.out, "Rooms are at %[1]s://%[2]s/rooms/NAME. Try: amble bots %[1]s://%[2]s\n", scheme, address)
	}
	return h.Serve(ctx, listener)
}

func (cmd *serveCommand) hostConfig(c *console) (host.Config, error) {
	config := host.DefaultConfig()
	config.MaxRooms, config.MaxConnections = cmd.MaxRooms, cmd.MaxConnections
	config.Origins, config.Drain, config.RecordDir = cmd.Origin, cmd.Drain, cmd.Record
	config.MetricsAddress, config.WebTransport, config.BookedFor = cmd.Metrics, !cmd.NoWebTransport, cmd.BookedFor
	if config.Logger = slog.New(slog.NewTextHandler(c.err, nil)); cmd.JSON {
		config.Logger = slog.New(slog.NewJSONHandler(c.err, nil))
	}
	if cmd.Agones {
		port := os.Getenv("AGONES_SDK_HTTP_PORT")
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return config, fmt.Errorf("--agones needs the sidecar's port in AGONES_SDK_HTTP_PORT, which is %q", port)
		}
		config.AgonesURL = "http://127.0.0.1:" + port // a bare container cannot look up localhost
	}
	var err error
	if cmd.TLSCert != "" || cmd.TLSKey != "" {
		config.TLS, err = renewingTLS(cmd.TLSCert, cmd.TLSKey, config.Logger)
	}
	return config, err
}

// opener returns what opens a room. It tries that once, since what every room would fail on is better said now.
func (cmd *serveCommand) opener(c *console, log *slog.Logger) (func(string) (host.Room, error), error) {
	newStage, err := cmd.load(c)
	if err != nil {
		return nil, err
	}
	config := netplay.DefaultServerConfig()
	config.MaxPlayers, config.InterestRadius = cmd.MaxPlayers, cmd.InterestRadius
	open := func(string) (host.Room, error) {
		s, err := newStage()
		if err != nil {
			return host.Room{}, err
		}
		if cmd.VR {
			s.def.Limits.Tracking, s.def.Limits.Locomotion = true, true
		}
		return s.room(config, log), nil
	}
	trial, err := open("")
	if err == nil {
		_, err = netplay.NewServer(trial.World, trial.Net)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmp.Or(cmd.File, builtInName), err)
	}
	return open, nil
}

// load reads the file once, and returns what makes a stage of it.
func (cmd *serveCommand) load(c *console) (func() (*stage, error), error) {
	if cmd.File != "" && !isScenario(cmd.File) {
		return cmd.loadLevel(c)
	}
	if cmd.Spawns != "" || !cmd.areDefault() {
		return nil, errors.New("--spawns, " + levelFlagNames + " are for a level; a scenario has keys for them")
	}
	s, err := loadScenario(c, cmd.File)
	return func() (*stage, error) { return scenarioStage(s) }, err
}

func (cmd *serveCommand) loadLevel(c *console) (func() (*stage, error), error) {
	const enoughSpawns = 1000
	read, err := cmd.levelFlags.load(c, cmd.File)
	if err != nil {
		return nil, err
	}
	spawns := read.scene.Spawns()
	if cmd.Spawns != "" || len(spawns) == 0 {
		points, err := cmd.spawnPoints(read.level, cmd.File, min(cmd.MaxPlayers, enoughSpawns))
		if err != nil {
			return nil, err
		}
		spawns = nil
		for _, point := range points {
			spawns = append(spawns, asset.Spawn{Position: point})
		}
	}
	return func() (*stage, error) { return levelStage(read, spawns) }, nil
}
