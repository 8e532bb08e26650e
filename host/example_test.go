package host_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/netplay"
)

// Rooms beside a game's own pages, and a Go client that joins one.
func Example() {
	config := host.DefaultConfig()
	config.Open = func(name string) (host.Room, error) {
		world, err := amble.NewWorld(floor, amble.DefaultSettings())
		net := netplay.DefaultServerConfig()
		net.Join = func(p *netplay.Player, token []byte) (amble.ID, error) {
			p.Send([]byte("this is " + name))
			return world.Spawn(amble.DefaultCharacter(), geom.Vec3{})
		}
		return host.Room{World: world, Net: net}, err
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
	client := netplay.NewClient(netplay.ClientConfig{Message: func(m []byte) { fmt.Println(string(m)) }})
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
