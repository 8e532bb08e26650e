package main

import (
	"encoding/json"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/netsim"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/rotator"
)

func TestThreeShotsAtARunnerScore(t *testing.T) {
	arena, err := buildArena()
	if err != nil {
		t.Fatal(err)
	}
	room, _ := openMatch(arena)
	server, err := netplay.NewServer(room.World, room.Net)
	if err != nil {
		t.Fatal(err)
	}
	var hits []hit
	ann := expect.Must(netplay.NewClient(netplay.ClientConfig{Token: []byte("ann"), Message: func(message []byte) {
		hits = append(hits, hit{})
		if err := json.Unmarshal(message, &hits[len(hits)-1]); err != nil {
			t.Error(err)
		}
	}}))
	bob := expect.Must(netplay.NewClient(netplay.ClientConfig{Token: []byte("bob")}))
	inputs := map[*netplay.Client]func(tick int) amble.Input{
		bob: func(tick int) amble.Input { return amble.Input{Move: geom.Vec2{Y: float64(tick/30%2*2 - 1)}} },
		ann: func(tick int) (in amble.Input) {
			if others := ann.Others(); len(others) > 0 && tick > 60 && tick%30 == 20 {
				self := ann.World().State(ann.Character())
				in.Look, in.LookVersion = rotator.FromDirection(others[0].Eyes.Position.Sub(self.Head())), self.LookVersion
				in.Pressed = amble.ButtonGame
			}
			return in
		},
	}
	clients, link := []*netplay.Client{ann, bob}, netsim.Conditions{Delay: 0.05}
	conns := []*netplay.Conn{server.Accept(), server.Accept()}
	pipes := []*netsim.Pipe{netsim.NewPipe(link, 1), netsim.NewPipe(link, 2), netsim.NewPipe(link, 3), netsim.NewPipe(link, 4)}
	for tick := range 165 {
		server.Step()
		room.AfterStep(server)
		for i, c := range clients {
			up, down := pipes[2*i], pipes[2*i+1]
			up.Deliver(float64(tick)/60, conns[i].Receive)
			down.Deliver(float64(tick)/60, c.Receive)
			for range c.Advance(1.0 / 60) {
				if err := c.Step(inputs[c](tick)); err != nil {
					t.Fatal(err)
				}
			}
			c.Flush(up.Send)
			conns[i].Flush(down.Send)
		}
	}
	if len(hits) != 3 || hits[2] != (hit{"ann", "bob", 0, 1}) {
		t.Errorf("three shots gave %+v", hits)
	}
}
