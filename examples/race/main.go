// Command race serves an obstacle race for eight over two maps. Its clients predict all of it.
// A player's token is its name.
//
//	go run ./examples/race
//	go run ./examples/race/runner ws://127.0.0.1:7777/rooms/cup Ada
package main

import (
	"context"
	"flag"
	"net"
	"os"
	"os/signal"

	"github.com/amble/amble/host"
)

func main() {
	config := host.DefaultConfig()
	config.Open = openRace
	address := flag.String("listen", "127.0.0.1:7777", "where to listen")
	flag.StringVar(&config.RecordDir, "record", "", "a folder for each room's recording")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	check(must(host.New(config)).Serve(ctx, must(net.Listen("tcp", *address))))
}

// must and check are for what can fail only by a fault in this program. A host keeps a room's panic to that room.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
