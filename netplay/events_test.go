package netplay_test

import (
	"math"
	"slices"
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/internal/testing/netsim"
)

func TestOthersEventsComeOnceOnTheFrameThatDrawsThem(t *testing.T) {
	for _, link := range []netsim.Conditions{steady, lossy} {
		r := fairground(t)
		watcher, actor := r.join(link), r.join(steady)
		r.run(2)
		actor.play = roam(actor, 1, false)
		var truth, heard []amble.Event
		r.afterStep = func() {
			for _, e := range r.world.Events() {
				if e.Character == actor.Character() {
					truth = append(truth, e)
				}
			}
		}
		before := watcher.Times().Others
		watcher.onFrame = func() {
			now := watcher.Times().Others
			for _, e := range watcher.OthersEvents() {
				if heard = append(heard, e); float64(e.Tick) <= before || float64(e.Tick) > now {
					t.Fatalf("%+v came on a frame from %v to %v", e, before, now)
				}
			}
			before = now
		}
		r.run(60)
		r.afterStep = nil
		r.run(1)
		same := func(a, b amble.Event) bool {
			near := math.Abs(a.Value-b.Value) <= 1.0/16
			a.Value = b.Value
			return near && a == b
		}
		if len(heard) < len(truth) || !slices.EqualFunc(heard[:len(truth)], truth, same) || count(truth, "land") < 20 || count(truth, "enter:middle") == 0 {
			t.Errorf("%+v: heard %v of %v", link, heard, truth)
		}
	}
}

func TestEventsOutOfSightAreNotSent(t *testing.T) {
	r := newRoom(t, yard(500))
	s, far := r.join(steady), expect.Must(r.world.Spawn(r.def, vec(300, 3, 0)))
	s.onFrame = func() {
		if events := s.OthersEvents(); len(events) > 0 {
			t.Fatalf("heard %v", events)
		}
	}
	if r.run(2); !r.world.State(far).Grounded {
		t.Error("it never landed")
	}
}

func TestTheServersCommandsReachTheirCharacterAsEvents(t *testing.T) {
	r := newRoom(t, yard(10))
	s := r.join(lossy)
	for i := range 20 {
		r.run(0.5 + float64(i)*dt)
		expect.OK(t, r.world.Teleport(s.Character(), vec(float64(i%5), 0, 0)))
	}
	if r.run(1); count(s.events, "teleport") != 20 {
		t.Errorf("events %v", s.events)
	}
}
