// Command arena serves a small hit-scan shooter, to show game code on a host:
// joining, a rule on each tick, lag compensation and messages.
//
//	go run ./examples/arena
//	go run ./cmd/amble bots ws://127.0.0.1:7777 --count 8 --token bot
//
// A player's token is its name. The button game0 fires along the look.
package main

import (
	"context"
	"flag"
	"log"
	"net"
	"os"
	"os/signal"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/level"
)

func main() {
	address := flag.String("listen", "127.0.0.1:7777", "where to listen")
	flag.Parse()
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := serve(ctx, listener); err != nil {
		log.Fatal(err)
	}
}

func serve(ctx context.Context, listener net.Listener) error {
	arena, err := buildArena()
	if err != nil {
		return err
	}
	config := host.DefaultConfig()
	config.Open = func(string) (host.Room, error) { return openMatch(arena) }
	h, err := host.New(config)
	if err != nil {
		return err
	}
	return h.Serve(ctx, listener)
}

// buildArena returns a walled floor with four pillars for cover.
func buildArena() (*level.Level, error) {
	var mesh level.Mesh
	add := func(x, y, z, halfX, height, halfZ float64) {
		low, high := geom.Vec3{X: x - halfX, Y: y, Z: z - halfZ}, geom.Vec3{X: x + halfX, Y: y + height, Z: z + halfZ}
		mesh.Append(level.BoxMesh(geom.Box{Min: low, Max: high}))
	}
	add(0, -1, 0, 16, 1, 16)
	for _, side := range []float64{-1, 1} {
		add(15.5*side, 0, 0, 0.5, 6, 16)
		add(0, 0, 15.5*side, 16, 6, 0.5)
		add(6*side, 0, 6, 1, 3, 1)
		add(6*side, 0, -6, 1, 3, 1)
	}
	return level.New(mesh)
}
