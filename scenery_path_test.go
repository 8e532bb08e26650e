package amble_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
)

func (s *stage) addPath(waypoints ...amble.Waypoint) amble.ID {
	id := expect.Must(s.AddPlatform(amble.DefaultPlatform(levelOf(box(-1, 0, -1, 1, 0.2, 1)))))
	expect.OK(s.t, s.SetPath(id, waypoints...))
	return id
}

func (s *stage) lifted() float64 { return s.Platforms()[0].Pose.Position.Y }

func TestALiftGoesToItsStopAndWaits(t *testing.T) {
	s := newStage(t, nimble())
	lift := s.addPath(amble.Waypoint{Time: 2, Wait: true, Pause: 0.5}, amble.Waypoint{Offset: vec(0, 3, 0), Time: 1, Wait: true})
	expect.OK(t, s.Teleport(s.hero, vec(0, 0.2, 0)))
	s.idle(10)
	for _, step := range []struct {
		start   bool // whether a start is taken
		ticks   int
		y       float64
		waiting bool
	}{{true, 30, 0, false}, {false, 30, 1.5, false}, {false, 100, 3, true}, {true, 60, 1.5, false}, {false, 60, 0, true}, {true, 90, 3, true}} {
		s.replayed(func() {
			if started := expect.Must(s.StartPath(lift)); started != step.start {
				t.Errorf("%+v: started is %v", step, started)
			}
			s.idle(step.ticks)
		})
		if _, waiting, _ := s.Waypoint(lift); waiting != step.waiting || s.lifted() != step.y || s.state().Ground.Platform != lift {
			t.Errorf("%+v: it is at %v, waiting %v, and the rider at %v", step, s.lifted(), waiting, s.state().Position)
		}
	}
}

func TestEachEaseOnALoop(t *testing.T) {
	for ease, want := range map[amble.Ease]float64{amble.EaseLinear: 0.25, amble.EaseIn: 0.0625, amble.EaseOut: 0.4375, amble.EaseInOut: 0.15625} {
		s := newStage(t, nimble())
		s.addPath(amble.Waypoint{Time: 0.5}, amble.Waypoint{Offset: vec(0, 1, 0), Time: 1, Ease: ease, Pause: 0.5})
		s.idle(15)
		for range 3 {
			expect.Near(t, ease.String(), s.lifted(), want, 1e-12)
			s.idle(120)
		}
	}
}

func TestAButtonSwingsADoorThatClosesAgain(t *testing.T) {
	s := newStage(t, nimble())
	def := amble.DefaultPlatform(levelOf(box(5, 0, 0, 5.1, 2, 1)))
	def.Pivot = vec(5, 0, 0)
	door := expect.Must(s.AddPlatform(def))
	expect.OK(t, s.SetPath(door, amble.Waypoint{Time: 1, Wait: true}, amble.Waypoint{Turn: 90, Time: 1, Pause: 1}))
	expect.Must(s.AddPickup(amble.Pickup{Volume: ball(0), Platform: door}))
	edge := func() geom.Vec3 { return s.Platforms()[0].Pose.ToWorld(vec(5, 0, 1)) }
	var open amble.Snapshot
	s.idle(90)
	s.Save(&open)
	expect.Near(t, "open", edge().Distance(vec(4, 0, 0)), 0, 1e-9)
	for range 2 { // the second time from a world in which it has come to rest
		s.idle(200)
		expect.Near(t, "shut", edge().Distance(vec(5, 0, 1)), 0, 0)
		expect.OK(t, s.Restore(&open))
	}
}

func TestABadPathIsNamed(t *testing.T) {
	s := newStage(t, nimble())
	bare, driven := s.addPath(), s.addPath()
	expect.OK(t, s.MovePlatform(driven, geom.Pose{Rotation: geom.Identity()}))
	for want, err := range map[string]error{
		"waypoints[0].time": s.SetPath(bare, amble.Waypoint{}),
		"1025 waypoints":    s.SetPath(bare, make([]amble.Waypoint, 1025)...),
		"has no path":       second(s.StartPath(bare)),
		"is driven":         s.SetPath(driven, amble.Waypoint{Time: 1}),
		"no platform":       s.SetPath(s.hero),
	} {
		expect.Error(t, err, want)
	}
}
