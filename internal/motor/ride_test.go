package motor_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// motion gives a mover's pose on the stage at a time in seconds.
type motion func(seconds float64) geom.Pose

func gliding(velocity geom.Vec3) motion {
	return func(t float64) geom.Pose { return geom.Pose{Position: velocity.Scale(t), Rotation: geom.Identity()} }
}

func turning(axis geom.Vec3, rate float64) motion {
	return func(t float64) geom.Pose { return geom.Pose{Rotation: geom.AxisAngle(axis, rate*t)} }
}

func deck() triangles { return box(vec(-4, -0.2, -4), vec(4, 0, 4)) }

func pit() triangles { return strip(-40, 40, -40, -500, 40, -500) }

func withMover(shape triangles) func(*walker) {
	return func(w *walker) {
		l, pose := build(w.stage, shape.mesh()), w.stage.pose
		if w.Movers == nil {
			w.Movers, w.Watch = &motor.Movers{Space: new(space.Space)}, new(space.Watch)
		}
		w.Movers.Place(w.Movers.Set(level.ID(7+len(w.Movers.List)), l, true), pose, pose)
	}
}

// ride moves every mover for some ticks while the capsule wishes to stand still.
func (w *walker) ride(path motion, ticks int) (samples []sample, crushedBy level.ID) {
	w.stage.Helper()
	samples = []sample{w.now()}
	for tick := range ticks {
		for i, m := range w.Movers.List {
			w.Movers.Place(int32(i), w.stage.pose.Mul(path(float64(tick+1)/w.rate)), m.Pose)
		}
		before := w.Body
		ridden := w.Ride(false)
		crushedBy = max(crushedBy, ridden.CrushedBy)
		flown := ridden.Flown(w.Velocity.Scale(1 / w.rate))
		w.Move(steer(&w.Motor, geom.Vec3{}, w.acceleration, 1/w.rate).Sub(flown))
		if fault := judge(w.mesh, &w.Motor, before); fault != "" {
			w.stage.Fatalf("%s on tick %d, at %+v", fault, tick, w.now())
		}
		samples = append(samples, w.now())
	}
	return samples, crushedBy
}

func TestRidersAreCarriedExactly(t *testing.T) {
	anywhere(t, func(s stage) {
		for name, path := range map[string]motion{
			"sideways": gliding(vec(2, 0, 0)), "fast": gliding(vec(300, 0, 100)),
			"up": gliding(vec(0, 60, 0)), "down": gliding(vec(0, -60, 0)), "round": turning(up, 90),
		} {
			w := s.spawn(pit(), vec(3, 0, 1), withMover(deck()), withMover(box(vec(3.1, -0.2, -4), vec(9, 0, 4))))
			samples, crushedBy := w.ride(path, 240)
			for tick, at := range samples {
				if want := path(float64(tick) / 60).ToWorld(samples[0].Vec3); at.Distance(want) > 1e-6 || !at.firm || crushedBy != 0 {
					s.Fatalf("%s: at %+v on tick %d, want %v; crushed by %d", name, at, tick, want, crushedBy)
				}
			}
		}
	})
}

func TestATiltingDeckTurnsTheGroundThenSheds(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(pit(), vec(1, 0, 0), withMover(deck()))
		samples, _ := w.ride(turning(alongZ, 30), 60)
		s.always("firm", samples, firm)
		s.near("the normal's dot with up", w.Ground.Normal.Dot(w.Up), cos(30), 1e-9)
		w = s.spawn(pit(), vec(1, 0, 0), withMover(deck()))
		samples, _ = w.ride(turning(alongZ, 30), 110)
		s.always("sliding", samples[93:], func(at sample) bool { return at.steep })
	})
}

func TestAWallWipesARiderOff(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(wall(2, -9, 2, 9), geom.Vec3{}, withMover(deck()))
		samples, crushedBy := w.ride(gliding(vec(3, 0, 0)), 180)
		s.near("x on the deck", samples[100].X, 1.7, 0.005)
		if !samples[100].firm || last(samples).Y > -1 || crushedBy != 0 {
			s.Errorf("ended at %+v, crushed by %d", last(samples), crushedBy)
		}
	})
}

func TestMoversPushAtAnySpeed(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, speed := range []float64{0.05, 3, 600} {
			for _, degrees := range []float64{0, 20, -20} {
				w := s.spawn(slope(degrees), onSlope(degrees), withMover(profile(-0.31, -30, -0.31, 30)))
				ticks := min(60, int(1200/speed))
				samples, crushedBy := w.ride(gliding(vec(speed, 0, 0)), ticks)
				s.near(fmt.Sprint("x at ", speed, " m/s on ", degrees), last(samples).X, speed*float64(ticks)/60-0.006, 0.002)
				if crushedBy != 0 || speed < 10 && !last(samples).firm {
					s.Errorf("at %v m/s on %v: ended at %+v, crushed by %d", speed, degrees, last(samples), crushedBy)
				}
			}
		}
	})
}

func TestADoorSweepsABystanderAside(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, rate := range []float64{45, 1800} {
			w := s.spawn(floor(), vec(1, 0, 0.5), withMover(box(vec(0, 0, -0.05), vec(3, 3, 0))))
			samples, crushedBy := w.ride(turning(up.Neg(), rate), int(90*60/rate))
			if end := last(samples); end.X > -0.299 || !end.firm || crushedBy != 0 {
				s.Errorf("at %v degrees a second: ended at %+v, crushed by %d", rate, end, crushedBy)
			}
		}
	})
}

func TestALiftPicksUpAndSetsDown(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, speed := range []float64{1, 120} {
			for _, y := range []float64{0.5, 2} {
				w := s.spawn(profile(-9, 0.5, 9, 0.5), vec(0, y, 0), withMover(deck()))
				samples, _ := w.ride(gliding(vec(0, speed, 0)), 120)
				s.near("y on the lift", last(samples).Y, 2*speed, 0.005)
				s.near("the ground's mover", float64(w.Ground.Mover), 7, 0)
			}
			w := s.spawn(profile(-9, -0.5, 9, -0.5), geom.Vec3{}, withMover(deck()))
			samples, crushedBy := w.ride(gliding(vec(0, -speed, 0)), 60)
			s.always("firm", samples, firm)
			if last(samples).Distance(vec(0, -0.5, 0)) > 0.005 || w.Ground.Mover != 0 || crushedBy != 0 {
				s.Errorf("set down at %+v on %+v, crushed by %d", last(samples), w.Ground, crushedBy)
			}
		}
	})
}

func TestALiftDoesNotCatchAFasterJumper(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(pit(), geom.Vec3{}, withMover(deck()))
		jump(&w.Motor, 8+5)
		samples, _ := w.ride(gliding(vec(0, 8, 0)), 80)
		s.always("in the air", samples[:55], func(at sample) bool { return !at.firm })
		s.always("back on the lift", samples[65:], firm)
	})
}

func TestACrushIsReportedNotForced(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, speed := range []float64{2, 600} {
			for name, c := range map[string]struct {
				level, mover triangles
				direction    geom.Vec3
			}{
				"against a wall":    {join(floor(), wall(1, -9, 1, 9)), box(vec(-2, 0, -9), vec(-1, 3, 9)), alongX},
				"under a press":     {floor(), box(vec(-9, 2, -9), vec(9, 3, 9)), up.Neg()},
				"against a ceiling": {profile(-9, 2.5, 9, 2.5), deck(), up},
			} {
				w := s.spawn(c.level, geom.Vec3{}, withMover(c.mover))
				samples, crushedBy := w.ride(gliding(c.direction.Scale(speed)), 180)
				s.near(name+": crushed by", float64(crushedBy), 7, 0)
				s.always(name+": in the room", samples, func(at sample) bool { return at.X < 0.7 && at.Y < 1 })
			}
		}
	})
}

func TestMoversAppearAndVanish(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(floor(), geom.Vec3{})
		withMover(box(vec(-2, 0.3, -2), vec(2, 0.5, 2)))(w)
		if crushedBy := w.Ride(true).CrushedBy; crushedBy != 0 || math.Abs(w.now().Y-0.5) > 0.005 || w.Ground.Mover != 7 {
			s.Errorf("ended at %+v on %+v, crushed by %d", w.now(), w.Ground, crushedBy)
		}
		w.Movers.Remove(0)
		if w.Ride(false); w.Ground != (motor.Ground{}) {
			s.Errorf("still on %+v", w.Ground)
		}
	})
}

func TestWalksUpStairsOnAMover(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(floor(), vec(-1, 0, 0), withMover(stairs(0.18, 0.28)))
		s.always("firm", w.run(4, 0, 1), firm)
		s.near("distance from the top", w.now().Distance(vec(3, 1.8, 0)), 0, 0.005)
	})
}

func TestTheTipOfAFastBladeDoesNotMiss(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, degrees := range []float64{30, 90, 170} { // in a tick
			feet := geom.Euler(0, degrees/2, 0).Rotate(vec(5.9, 0, 0))
			w := s.spawn(floor(), feet, withMover(box(vec(0, 0.5, -0.05), vec(6, 0.6, 0.05))))
			samples, _ := w.ride(turning(up.Neg(), 60*degrees), 1)
			if moved := last(samples).Distance(samples[0].Vec3); moved < 0.3 {
				s.Errorf("at %v degrees a tick, was moved %v m", degrees, moved)
			}
		}
	})
}

func TestAGateThatClosesOnACapsuleLetsItOutButNotBack(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, half := range []float64{0.05, 0.2, 0.31, 2} {
			for _, ticks := range []int{1, 90} {
				w := s.spawn(floor(), geom.Vec3{}, withMover(box(vec(-half, 3, -9), vec(half, 6, 9))))
				_, crushedBy := w.ride(gliding(vec(0, -180/float64(ticks), 0)), ticks)
				w.Movers.Place(0, w.Movers.List[0].Pose, w.Movers.List[0].Pose)
				side := math.Copysign(1, w.now().X)
				walk := func(speed float64) float64 {
					for range 60 {
						w.Ride(false)
						w.run(speed*side, 0, 1/w.rate)
					}
					return w.now().X * side
				}
				if out, back := walk(4), walk(-4); crushedBy != 7 || out < 3.9 || back < half+0.3 || w.Crushed {
					s.Errorf("%v m thick in %d ticks: crushed by %d, walked to %v and back to %v", 2*half, ticks, crushedBy, out, back)
				}
			}
		}
	})
}
