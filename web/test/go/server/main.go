// Command server hosts rooms on loopback for the npm package's tests. It prints
// its address, and ends when its standard input does.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
)

func main() {
	config := host.DefaultConfig()
	config.Open, config.Logger = open, slog.New(slog.DiscardHandler)
	config.Origins = []string{"127.0.0.1:*", "https://game.test"}
	config.Admit = func(r *http.Request, room string) error {
		if room == "tcp-only" && r.ProtoMajor == 3 {
			return errors.New("not over UDP")
		}
		return nil
	}
	rooms, err := host.New(config)
	if err != nil {
		log.Fatal(err)
	}
	address := httptest.NewServer(rooms).Listener.Addr().String()
	if err := rooms.ListenWebTransport(address); err != nil {
		log.Fatal(err)
	}
	fmt.Println(address)
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func open(name string) (host.Room, error) {
	if name == "attic" {
		return host.Room{}, errors.New("the attic is locked")
	}
	floor, err := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -500, Y: -1, Z: -500}, Max: geom.Vec3{X: 500, Z: 500}}))
	if err != nil {
		return host.Room{}, err
	}
	world, err := amble.NewWorld(floor, amble.DefaultSettings())
	if err != nil {
		return host.Room{}, err
	}
	sky := amble.DefaultPlatform(floor)
	sky.Pose.Position.Y, sky.Velocity.Y = 100, 1
	_, err = world.AddPlatform(sky)

	net := netplay.DefaultServerConfig()
	net.Join = func(_ *netplay.Player, token []byte) (amble.ID, error) {
		if string(token) == "forged" {
			return 0, errors.New("that token is forged")
		}
		return world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
	}
	net.Message = func(p *netplay.Player, message []byte) {
		switch string(message) {
		case "shove me":
			_ = world.Impulse(p.Character(), geom.Vec3{X: 5, Y: 3})
		case "kick me":
			p.Kick("as you wish")
		case "next map":
			if err := nextMap(p.Server()); err != nil {
				p.Kick(err.Error())
			}
		case "count us":
			p.Send(fmt.Append(nil, len(p.Server().Players())))
		default:
			p.Send(message)
		}
	}
	return host.Room{World: world, Net: net}, err
}

type racer struct {
	Name    string
	BestLap float64
}

var racers = amble.RegisterData[racer]("racer", amble.Everyone)

// nextMap moves to a smaller floor, with a coin 3 m ahead of the players.
func nextMap(server *netplay.Server) error {
	floor, err := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -99, Y: -1, Z: -99}, Max: geom.Vec3{X: 99, Z: 99}}))
	if err != nil {
		return err
	}
	world, err := amble.NewWorld(floor, amble.DefaultSettings())
	if err != nil {
		return err
	}
	_, err = world.AddPickup(amble.Pickup{Name: "coin", Volume: amble.Volume{Center: geom.Vec3{Y: 1, Z: -3}, Radius: 1}})
	return errors.Join(err, server.ChangeWorld(world, func(*netplay.Player) (amble.ID, error) {
		id, err := world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
		return id, errors.Join(err, racers.Set(world, id, racer{"Ada", 61.5}))
	}))
}
