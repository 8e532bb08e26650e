package netplay_test

import (
	"math/rand/v2"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/netplay"
	"github.com/amble/amble/rotator"
)

// scrum has eight solid players charge at spots near the middle, and pick another about twice a second.
func scrum(t *testing.T, seconds float64) (r *room, corrections []netplay.Correction) {
	r = newRoom(t, yard(10))
	r.def.Solid = true
	for i := range 8 {
		s, random := r.join(steady), rand.New(rand.NewPCG(uint64(i), 1))
		var in amble.Input
		s.play = func(int) amble.Input {
			if random.IntN(30) == 0 {
				way := vec(2*random.Float64()-1, 0, 2*random.Float64()-1).Sub(s.state().Position)
				in = amble.Input{Move: geom.Vec2{Y: 1}, Look: rotator.FromDirection(way), Held: amble.ButtonRun * amble.Buttons(random.IntN(2))}
			}
			return in
		}
	}
	r.run(15)
	for _, s := range r.seats {
		s.corrections = nil
	}
	r.run(seconds)
	for _, s := range r.seats {
		corrections = append(corrections, s.corrections...)
	}
	return r, corrections
}

func TestPlayersInAScrumArePredictedFromTheirInputs(t *testing.T) {
	const seconds = 30
	r, corrections := scrum(t, seconds)
	var sum float64
	for _, c := range corrections {
		if sum += c.Distance; c.Cause != netplay.CauseCharacter {
			t.Fatalf("correction %+v", c)
		}
	}
	mean, each := sum/float64(len(corrections)), sum/8/seconds
	t.Logf("%d corrections of %.4f m on average; %.3f m a second for each player; %.0f B/s down",
		len(corrections), mean, each, float64(r.seats[0].Stats().Received)/r.now)
	if len(corrections) < 100 || mean > 0.05 {
		t.Error("want a scrum, with corrections of under 5 cm on average")
	}
}
