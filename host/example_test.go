package host_test

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/signal"
	"time"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/level"
	"github.com/amble/amble/netplay"
)

// Rooms beside a game's own pages, and a Go client that joins one.
func Example() {
	floor, _ := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -50, Y: -1, Z: -50}, Max: geom.Vec3{X: 50, Z: 50}}))
	config := host.DefaultConfig()
	config.Open = func(name string) (host.Room, error) {
		world, err := amble.NewWorld(floor, amble.DefaultSettings())
		room := host.Room{World: world, Net: netplay.DefaultServerConfig()}
		room.Net.Join = func(p *netplay.Player, token []byte) (amble.ID, error) {
			p.Send([]byte("this is " + name))
			return world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
		}
		return room, err
	}
	rooms, _ := host.New(config)

	mux := http.NewServeMux()
	mux.Handle("/rooms/", rooms)
	mux.Handle("/", http.FileServer(http.Dir("public")))

	site, ctx := httptest.NewServer(mux), context.Background()
	defer site.Close()
	defer rooms.Shutdown(ctx)
	address := site.Listener.Addr().String()

	socket, _ := host.Dial(ctx, "ws://"+address+"/rooms/lobby", nil)
	defer socket.Close()
	client, _ := netplay.NewClient(netplay.ClientConfig{Message: func(m []byte) { fmt.Println(string(m)) }})
	for last := time.Now(); client.Character() == 0 && client.Err() == nil; time.Sleep(time.Second / 60) {
		socket.Receive(client.Receive)
		now := time.Now()
		for range client.Advance(now.Sub(last).Seconds()) {
			client.Step(amble.Input{})
		}
		client.Flush(socket.Send)
		last = now
	}
	// Output: this is lobby
}

// A whole server with one rule, which runs until it is interrupted.
func ExampleHost_Serve() {
	floor, _ := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -50, Y: -1, Z: -50}, Max: geom.Vec3{X: 50, Z: 50}}))
	config := host.DefaultConfig()
	config.Open = func(string) (host.Room, error) {
		world, err := amble.NewWorld(floor, amble.DefaultSettings())
		room := host.Room{World: world, Net: netplay.DefaultServerConfig()}
		room.Net.Join = func(*netplay.Player, []byte) (amble.ID, error) {
			return world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
		}
		room.AfterStep = func(*netplay.Server) {
			for _, event := range world.Events() {
				if event.Kind == amble.EventOutOfBounds {
					world.Teleport(event.Character, geom.Vec3{})
				}
			}
		}
		return room, err
	}
	rooms, _ := host.New(config)

	listener, err := net.Listen("tcp", "127.0.0.1:7777")
	if err != nil {
		log.Fatal(err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := rooms.Serve(ctx, listener); err != nil {
		log.Print(err)
	}
}
