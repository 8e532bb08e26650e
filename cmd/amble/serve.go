package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/scenario"
)

type serveCommand struct {
	File string `arg:"" optional:"" name:"level-or-scenario" help:"A level or a .toml scenario. Without one, the built-in obstacle course."`
	levelFlags
	Spawns string `placeholder:"FILE" help:"For a level: a JSON list of feet positions. Without one, walkable points are found."`

	Listen     string        `default:"127.0.0.1:7777" placeholder:"ADDRESS" help:"Where to listen; :7777 for every interface."`
	Origin     []string      `placeholder:"HOST" help:"Another site whose pages may connect, such as localhost:5173. May be repeated."`
	MaxRooms   int           `default:"256" help:"Rooms at a time."`
	MaxPlayers int           `default:"64" help:"Players in a room."`
	Interest   float64       `default:"100" placeholder:"METRES" help:"How far a player sees others."`
	Drain      time.Duration `default:"0s" help:"How long rooms play on after an interrupt."`
	Record     string        `placeholder:"DIR" help:"Record each room to a file there, for amble replay."`
	Agones     bool          `help:"Report to the Agones sidecar, and exit once the last room has closed."`
	JSON       bool          `help:"Log JSON Lines."`
}

// interruptible returns a context that an interrupt ends. A second interrupt ends the process. Tests replace it.
var interruptible = func() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

func (cmd *serveCommand) Run(c *console) error {
	const most = 1_000_000
	config, err := cmd.hostConfig(c)
	if err := cmp.Or(within("max-rooms", cmd.MaxRooms, 1, most), within("max-players", cmd.MaxPlayers, 1, most), err); err != nil {
		return err
	}
	open, err := cmd.load(c)
	if err != nil {
		return err
	}
	config.Open = func(string) (host.Room, error) {
		s, err := open()
		if err != nil {
			return host.Room{}, err
		}
		return s.room(cmd, config.Logger), nil
	}
	// What every room would fail on is better said now.
	trial, err := config.Open("")
	if err == nil {
		_, err = netplay.NewServer(trial.World, trial.Net)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", cmp.Or(cmd.File, "serve"), err)
	}
	h, err := host.New(config)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	listener, err := net.Listen("tcp", cmd.Listen)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.out, "Rooms are at ws://%[1]s/rooms/NAME. Try: amble bots ws://%[1]s\n", listener.Addr())
	return h.Serve(ctx, listener)
}

func (cmd *serveCommand) hostConfig(c *console) (host.Config, error) {
	config := host.DefaultConfig()
	config.Origins, config.MaxRooms, config.Drain, config.RecordDir = cmd.Origin, cmd.MaxRooms, cmd.Drain, cmd.Record
	if config.Logger = slog.New(slog.NewTextHandler(c.err, nil)); cmd.JSON {
		config.Logger = slog.New(slog.NewJSONHandler(c.err, nil))
	}
	if !(cmd.Interest >= 0) {
		return config, fmt.Errorf("--interest is %v; want 0 or more", cmd.Interest)
	}
	if cmd.Agones {
		port := os.Getenv("AGONES_SDK_HTTP_PORT")
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return config, fmt.Errorf("--agones needs the sidecar's port in AGONES_SDK_HTTP_PORT, which is %q", port)
		}
		config.AgonesURL = "http://127.0.0.1:" + port // a bare container cannot look up localhost
	}
	return config, nil
}

// stage is one room's world, and how players enter it.
type stage struct {
	world    *amble.World
	entrants []entrant // taken in turn
	run      *scenario.Run
}

type entrant struct {
	def      amble.CharacterDef
	position geom.Vec3
	yaw      float64
}

// load reads the file once, and returns what makes a stage of it.
func (cmd *serveCommand) load(c *console) (func() (*stage, error), error) {
	if cmd.File != "" && !strings.EqualFold(filepath.Ext(cmd.File), ".toml") {
		return cmd.loadLevel(c)
	}
	if cmd.Spawns != "" || cmd.Scale != 1 || cmd.Up != "y" || len(cmd.Only)+len(cmd.Skip) > 0 {
		return nil, errors.New("--spawns, --scale, --up, --only and --skip are for a level; a scenario has keys for them")
	}
	s, err := whileShowing(c, "reading "+cmd.File, (&runCommand{Scenario: cmd.File}).load)
	if err != nil {
		return nil, err
	}
	for _, warning := range s.Warnings() {
		fmt.Fprintln(c.err, "amble: warning:", printable(warning))
	}
	return func() (*stage, error) { return scenarioStage(s) }, nil
}

func (cmd *serveCommand) loadLevel(c *console) (func() (*stage, error), error) {
	const teleportRange = 10 // metres, as far as package locomotion aims by default
	file := benchCommand{levelFile: levelFile{cmd.File, cmd.levelFlags}, Spawns: cmd.Spawns, Characters: min(cmd.MaxPlayers, 1000)}
	mesh, err := file.read(c)
	if err != nil {
		return nil, err
	}
	lvl, err := file.build(c, mesh)
	if err != nil {
		return nil, err
	}
	points, err := file.spawnPoints(lvl)
	def, entrants := amble.DefaultCharacter(), []entrant{}
	def.Limits.TeleportRange = teleportRange
	for _, point := range points {
		entrants = append(entrants, entrant{def: def, position: point})
	}
	if err == nil && len(points) == 0 {
		err = fmt.Errorf("%s: there are no spawn points", cmd.Spawns)
	}
	return func() (*stage, error) {
		world, err := amble.NewWorld(lvl, amble.DefaultSettings())
		return &stage{world: world, entrants: entrants}, err
	}, err
}

// scenarioStage lets players enter as copies of the first character, beside the scenario's own.
func scenarioStage(s *scenario.Scenario) (*stage, error) {
	run, err := s.Start()
	if err != nil {
		return nil, err
	}
	world, first := run.World(), run.Characters()[0].ID // a scenario has at least one
	def, err := world.CopyDef(first)
	state := world.State(first)
	return &stage{world, []entrant{{def, state.Position, state.LookYaw()}}, run}, cmp.Or(err, run.Prepare())
}

func (s *stage) room(cmd *serveCommand, log *slog.Logger) host.Room {
	config, joined := netplay.DefaultServerConfig(), 0
	config.MaxPlayers, config.InterestRadius = cmd.MaxPlayers, cmd.Interest
	config.Join = func(p *netplay.Player, _ []byte) (amble.ID, error) {
		e := s.entrants[joined%len(s.entrants)]
		p.Data, joined = e.position, joined+1
		return s.world.Spawn(e.def, e.position, amble.WithHeading(e.yaw))
	}
	return host.Room{World: s.world, Net: config, AfterStep: func(server *netplay.Server) {
		if err := s.tick(server); err != nil {
			log.Error("the scenario's scripts have stopped", "cause", err)
			s.run = nil
		}
	}}
}

// tick puts back the players who have fallen out, and plays the scenario's scripts.
func (s *stage) tick(server *netplay.Server) error {
	for _, e := range s.world.Events() {
		if e.Kind != amble.EventOutOfBounds {
			continue
		}
		for _, p := range server.Players() {
			if p.Character() == e.Character {
				_ = s.world.Teleport(e.Character, p.Data.(geom.Vec3)) // it has spawned there before
			}
		}
	}
	if s.run == nil {
		return nil
	}
	return s.run.Prepare()
}
