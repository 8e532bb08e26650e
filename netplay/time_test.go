package netplay_test

import (
	"math"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/netsim"
	"github.com/amble/amble/netplay"
)

// exactly is a link whose packets arrive just before the frame or tick that is so many ticks later.
func exactly(ticks float64) netsim.Conditions { return netsim.Conditions{Delay: ticks*dt - 1e-6} }

func TestTheRoundTripIsTheLinks(t *testing.T) {
	for _, ticks := range []float64{1, 3, 10} {
		r := newRoom(t, yard(10))
		s := r.join(exactly(ticks))
		r.run(5)
		expect.Near(t, "on the client", s.Stats().RoundTrip, 2*ticks*dt, 0.001)
		expect.Near(t, "on the server", s.conn.Player().Stats().RoundTrip, 2*ticks*dt, 0.001)
	}
}

func TestAClientKnowsTheTime(t *testing.T) {
	r := newRoom(t, yard(500))
	r.run(3)
	s, walker := r.join(jittery), expect.Must(r.world.Spawn(r.def, vec(0, 0, 0)))
	r.beforeStep = func() { expect.OK(t, r.world.SetInput(walker, amble.Input{Move: geom.Vec2{X: 1}})) }
	r.run(3)
	last := s.Times()
	s.onFrame = func() {
		now, tick := s.Times(), float64(r.world.Tick())
		drawn, _ := s.other(walker)
		expect.Near(t, "the server's tick", now.Server, tick, 1.5)
		expect.Near(t, "the walker", drawn.Body.Position.X, r.world.State(walker).Position.X-(tick-now.Others)*dt*r.def.WalkSpeed, 0.01)
		if now.Server < last.Server || now.Predicted < now.Server || math.Ceil(now.Predicted) > float64(s.World().Tick()) {
			t.Fatalf("from %+v to %+v", last, now)
		}
		last = now
	}
	r.run(5)
}

func TestACorrectionIsNotBlamedOnInputsThatCameOrDidNotMatter(t *testing.T) {
	for wait := range 40 {
		r := newRoom(t, yard(10))
		s := r.join(steady)
		s.hold(amble.Input{})
		r.run(float64(wait) * dt)
		expect.OK(t, r.world.Impulse(s.Character(), vec(3, 3, 0)))
		r.run(1)
		for _, c := range s.corrections {
			if c.Cause != netplay.CauseGame {
				t.Errorf("%d ticks after joining: %+v", wait, c)
			}
		}
	}
}
