package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/examples/race/board"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/netsim"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/replay"
)

// runner is a client on a clean link with a round trip of 100 ms.
type runner struct {
	*netplay.Client
	conn     *netplay.Conn
	up, down *netsim.Pipe
	clumsy   bool // runs off the side, until it has fallen once
	seen     map[string]int
}

func (r *runner) frame(t *testing.T, now float64) {
	r.down.Deliver(now, r.Receive)
	for range r.Advance(1.0 / second) {
		input := amble.Input{Held: amble.ButtonRun}
		if own, _ := board.Racers.Get(r.World(), r.Character()); r.clumsy && own.Checkpoint == 1 && r.seen["out_of_bounds"] == 0 {
			input.Move.X = 1
		} else if own.Seconds == 0 {
			input.Move.Y = 1
		}
		expect.OK(t, r.Step(input))
		ground := r.World().State(r.Character()).Ground
		r.seen["on "+r.World().SurfaceName(ground.Platform, ground.Surface)]++
	}
	for _, e := range r.Events() {
		r.seen[e.String()]++
	}
	for _, c := range r.Corrections() {
		if r.seen["contested"]++; c.Cause != netplay.CauseClaim {
			t.Errorf("at %v: %+v", r.World().State(r.Character()).Position, c)
		}
	}
	r.up.SetTime(now)
	r.Flush(r.up.Send)
	r.up.Deliver(now, r.conn.Receive)
	expect.OK(t, r.Err())
}

func TestEightPlayersFinishBothMapsAndTheRecordingReplays(t *testing.T) {
	room, link := expect.Must(openRace("")), netsim.Conditions{Delay: 0.05}
	server := expect.Must(netplay.NewServer(room.World, room.Net))
	var file bytes.Buffer
	recorder := expect.Must(replay.NewRecorder(&file, room.World))
	var runners []*runner
	for tick, rounds := 0, 0; rounds < len(maps); tick++ {
		if tick > 120*second {
			t.Fatalf("still racing: %+v", server.World().States())
		}
		now, world := float64(tick)/second, server.World()
		if tick < seats-1 || tick == 8*second { // the last comes after the start
			client := expect.Must(netplay.NewClient(netplay.ClientConfig{Token: fmt.Append(nil, "runner", tick)}))
			runners = append(runners, &runner{client, server.Accept(), netsim.NewPipe(link, 1), netsim.NewPipe(link, 2), tick == 0, map[string]int{}})
		}
		for _, r := range runners {
			r.frame(t, now)
		}
		server.Step()
		expect.OK(t, recorder.Record())
		if round, _ := board.Rounds.Get(world, 0); world.Tick() == round.Go-1 && world.States()[0].Position.Z != -2 {
			t.Error("a false start")
		}
		if room.AfterStep(server); server.World() != world {
			rounds++
			wantScoreboards(t, runners, rounds)
			expect.OK(t, recorder.ChangeWorld(server.World()))
		}
		for _, r := range runners {
			r.down.SetTime(now)
			r.conn.Flush(r.down.Send)
		}
	}

	total := map[string]int{}
	for _, r := range runners {
		for name, count := range r.seen {
			total[name] += count
		}
	}
	t.Logf("%d corrections, all for a contested pickup; %d boosts predicted", total["contested"], total["claim:boost"])
	for _, name := range []string{"start:boost", "claim:button", "start:climb", "on ice", "on conveyor", "teleport"} {
		if total[name] == 0 {
			t.Errorf("nobody had %q", name)
		}
	}
	expect.OK(t, recorder.Close())
	wantReplay(t, file.Bytes(), server.World())
}

// wantScoreboards checks that each client has everyone home, and all the points of some rounds.
func wantScoreboards(t *testing.T, runners []*runner, rounds int) {
	for _, r := range runners {
		points := 0
		for _, racer := range board.Racers.All(r.World()) {
			if points += racer.Points; racer.Seconds < 10 {
				t.Errorf("after round %d: %+v", rounds, racer)
			}
		}
		if want := rounds * seats * (seats + 1) / 2; points != want {
			t.Errorf("after round %d a client counts %d points; want %d", rounds, points, want)
		}
	}
}

func wantReplay(t *testing.T, file []byte, last *amble.World) {
	player := expect.Must(replay.Open(bytes.NewReader(file), int64(len(file))))
	err := player.Step()
	for err == nil {
		err = player.Step()
	}
	if _, worlds := player.Worlds(); !errors.Is(err, io.EOF) || len(player.Divergences()) > 0 || worlds != len(maps)+1 || player.World().Hash() != last.Hash() {
		t.Errorf("the recording of %d worlds ends with %v and %v", worlds, err, player.Divergences())
	}
}
