package netplay_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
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

func TestEventsPairUpWhateverTheServerDoes(t *testing.T) {
	for seed := range uint64(3) {
		r, random := fairground(t), rand.New(rand.NewPCG(seed, 1))
		var side amble.ID
		s, open := r.join(lossy), map[string]bool{}
		s.play = roam(s, seed, false)
		var saved amble.Snapshot
		r.world.Save(&saved)
		for range 200 {
			id := s.conn.Player().Character()
			switch random.IntN(8) {
			case 0, 1, 2:
				expect.OK(t, r.world.Teleport(id, vec(float64(random.IntN(9)), 0, 0)))
			case 3:
				expect.Must(r.world.StartAbility(id, "crouch"))
			case 4:
				expect.Must(r.world.StopAbility(id, "crouch"))
			case 5:
				if r.world.State(side).ID != 0 || r.world.Remove(side) != nil {
					side = expect.Must(r.world.AddTrigger(amble.Trigger{Name: "side", Volume: amble.Volume{Center: vec(6, 0, 0), Radius: 3}}))
				}
			case 6:
				expect.OK(t, r.world.Restore(&saved))
			case 7:
				expect.OK(t, s.conn.Player().Control(expect.Must(r.world.Spawn(r.def, vec(6, 0, 0)))))
				r.world.Save(&saved)
			}
			r.run(0.5 * random.Float64())
		}
		r.change(yard(9), amble.DefaultSettings())
		s.hold(amble.Input{})
		r.run(3)
		for _, e := range s.events {
			begins, pair := e.Kind == amble.EventEnter || e.Kind == amble.EventStart, fmt.Sprint(e.Character, e.Other, e.Name)
			if !begins && e.Kind != amble.EventExit && e.Kind != amble.EventStop {
				continue
			}
			if open[pair] == begins && e.String() != "start:jump" {
				t.Fatalf("seed %d: %+v comes twice", seed, e)
			}
			open[pair] = begins
		}
		if maps.DeleteFunc(open, func(_ string, begun bool) bool { return !begun }); len(open) > 0 || count(s.events, "enter:side") < 3 {
			t.Errorf("seed %d: %v never ended, of %d events", seed, open, len(s.events))
		}
	}
}
