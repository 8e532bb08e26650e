// Command runner is a client of the race that runs straight ahead, and prints what a game would show.
//
//	go run ./examples/race/runner ws://127.0.0.1:7777/rooms/cup Ada
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"time"

	"github.com/amble/amble"
	_ "github.com/amble/amble/ability" // the racers' abilities
	"github.com/amble/amble/examples/race/board"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/host"
	"github.com/amble/amble/netplay"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: runner URL NAME")
	}
	log.Fatal(run(os.Args[1], os.Args[2]))
}

func run(url, name string) error {
	client, err := netplay.NewClient(netplay.ClientConfig{Token: []byte(name)})
	if err != nil {
		return err
	}
	socket, err := host.Dial(context.Background(), url, nil)
	if err != nil {
		return err
	}
	defer socket.Close()
	last, shown := time.Now(), ""
	for now := range time.Tick(time.Second / 60) {
		socket.Receive(client.Receive)
		for range client.Advance(now.Sub(last).Seconds()) {
			var input amble.Input
			if own, _ := board.Racers.Get(client.World(), client.Character()); own.Seconds == 0 {
				input.Move, input.Held = geom.Vec2{Y: 1}, amble.ButtonRun
			}
			if err := client.Step(input); err != nil {
				return err
			}
		}
		client.Flush(socket.Send)
		if err := cmp.Or(client.Err(), socket.Err()); err != nil {
			return err
		}
		if text := describe(client); text != shown {
			fmt.Println(text)
			shown = text
		}
		last = now
	}
	return nil
}

func describe(client *netplay.Client) string {
	world := client.World()
	if world == nil {
		return fmt.Sprintf("loading: %.0f%%", 100*client.Progress())
	}
	round, _ := board.Rounds.Get(world, 0)
	text := fmt.Sprintf("round %d, %d corrections", round.Number+1, client.Stats().Corrections)
	if left := (float64(round.Go) - client.Times().Predicted) / world.Settings().Rate; left > 0 {
		return fmt.Sprintf("%s: %.0f", text, math.Ceil(left))
	}
	for _, racer := range board.Racers.All(world) {
		text += fmt.Sprintf(" | %s: checkpoint %d, %.2f s, %d points", racer.Name, racer.Checkpoint, racer.Seconds, racer.Points)
	}
	return text
}
