package motor_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
)

// paces are speeds and tick rates.
var paces = [][2]float64{{0.5, 240}, {0.5, 30}, {2, 60}, {5, 60}, {5, 240}, {10, 20}}

func TestStepHeightIsTheLimit(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, c := range []struct{ radius, limit, rise float64 }{
			{0.3, 0.35, 0.34}, {0.3, 0.35, 0.38}, {0.3, 0.3, 0.3}, {0.3, 0.3, 0.305}, {0.3, 0.35, 0.02},
			{0.45, 0.45, 0.44}, {0.45, 0.45, 0.8}, {0.5, 0.1, 0.09}, {0.5, 0.1, 0.12}, {0.5, 0, 0.03},
			{0.1, 0.5, 0.49}, {0.1, 0.5, 0.52}, {0.8, 0.3, 0.29}, {0.8, 0.3, 0.32},
		} {
			for i, pace := range paces {
				lean := 1e-7 * float64(i%3-1)
				shape := profile(-10, 0, 0, 0, lean, c.rise, 30, c.rise)
				path := s.spawn(shape, vec(-c.radius-0.02, 0, 0), sized(c.radius, c.limit), atRate(pace[1])).run(pace[0], 0, 1/pace[0])
				what := fmt.Sprintf("%+v at %v: ", c, pace)
				s.always(what+"firm", path, firm)
				if c.rise > c.limit {
					s.always(what+"on the floor", path, func(at sample) bool { return at.Y < motor.Skin(c.radius)+0.001 })
					continue
				}
				least, most := speeds(path, alongX)
				s.near(what+"y", last(path).Y, c.rise+motor.Skin(c.radius), 0.001)
				s.near(what+"least move", least, pace[0]/pace[1], 1e-5)
				s.near(what+"greatest move", most, pace[0]/pace[1], 1e-5)
			}
		}
	})
}

func TestStepsOfEveryShapeAreWalkedBothWays(t *testing.T) {
	anywhere(t, func(s stage) {
		for name, shape := range map[string]triangles{
			"bevelled":      profile(-9, 0, 0, 0, 0, 0.2, 0.03, 0.25, 9, 0.25),
			"leaning":       profile(-9, 0, 0, 0, 0.175, 0.25, 9, 0.25),
			"just steep":    profile(-9, 0, 0, 0, 0.3, 0.33, 9, 0.33),
			"rounded":       profile(-9, 0, 0, 0, 0.01, 0.1, 0.04, 0.2, 0.1, 0.28, 0.2, 0.32, 9, 0.32),
			"undercut":      profile(-9, 0, 0.1, 0, 0, 0.3, 9, 0.3),
			"floating":      join(floor(), box(vec(0, 0.2, -9), vec(9, 0.3, 9))),
			"a bare tread":  join(floor(), profile(0, 0.25, 9, 0.25)),
			"a low sheet":   join(floor(), profile(0, 0, 0, 0.25)),
			"a sharp ridge": profile(-9, 0, 0, 0, 0.1, 0.25, 0.2, 0, 9, 0),
			"to a ramp":     profile(-9, 0, 0, 0, 0, 0.3, 9, 4),
			"on a ramp":     profile(-9, -5, -2, -1, 0, 0, 0, 0.3, 9, 0.3),
		} {
			for _, pace := range paces {
				w := s.spawn(shape, vec(-0.5, 0, 0), atRate(pace[1]))
				w.run(0, 0, 0.4)
				start, what := w.now(), fmt.Sprint(name, " at ", pace)
				s.always(what+": firm going up", w.run(pace[0], 0, 1/pace[0]), firm)
				s.near(what+": x", w.now().X-start.X, 1, 1e-4)
				s.always(what+": firm going down", w.run(-pace[0], 0, 1/pace[0]), firm)
				s.near(what+": the way back", w.now().Distance(start.Vec3), 0, 0.003)
			}
		}
	})
}

func TestHighStepsOfEveryShapeStopAtRest(t *testing.T) {
	anywhere(t, func(s stage) {
		for name, shape := range map[string]triangles{
			"bevelled": profile(-9, 0, 0, 0, 0, 0.3, 0.05, 0.4, 9, 0.4),
			"leaning":  profile(-9, 0, 0, 0, 0.3, 0.4, 9, 0.4),
			"stacked":  join(floor(), box(vec(0, 0, -9), vec(1, 0.2, 9)), box(vec(0, 0.2, -9), vec(1, 0.4, 9))),
			"skirting": profile(-9, 0, 0, 0, 0, 0.3, 0.02, 0.3, 0.02, 3),
			"buried":   join(profile(-9, 0, 0, 0, 3, 4), box(vec(0.2, 0, -9), vec(2, 0.25, 9))),
		} {
			for _, pace := range paces {
				path := s.spawn(shape, vec(-0.5, 0, 0), atRate(pace[1])).run(pace[0], pace[0]/2, 1/pace[0])
				s.always(fmt.Sprint(name, " at ", pace, ": on the floor"), path, func(at sample) bool { return at.firm && at.Y < 0.005 })
				s.near(name+": z", last(path).Z, 0.5, 1e-3)
			}
		}
	})
}

func TestStairsKeepSpeedAndGround(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, size := range [][2]float64{{0.18, 0.28}, {0.3, 0.3}, {0.2, 0.18}, {0.05, 0.1}} {
			for _, pace := range paces[1:] {
				for _, sideways := range []float64{0, 2} {
					w := s.spawn(stairs(size[0], size[1]), vec(-0.5, 0, 0), atRate(pace[1]))
					what := fmt.Sprint(size, pace, sideways)
					s.always(what+": firm going up", w.run(pace[0], sideways*pace[0], 4/pace[0]), firm)
					s.near(what+": distance from the top", w.now().Distance(vec(3.5, 10*size[0], 4*sideways)), 0, 0.005)
					s.always(what+": firm going down", w.run(-pace[0], -sideways*pace[0], 4/pace[0]), firm)
					s.near(what+": distance from the start", w.now().Distance(vec(-0.5, 0, 0)), 0, 0.005)
				}
			}
		}
	})
}

func TestStairsAlongAWall(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, lean := range []float64{0, 1e-6, -1e-6, 0.05, -0.05} {
			side := profile(1, 0, 1+lean*4, 4).turned(90)
			for _, pace := range paces[1:] {
				for _, into := range []float64{0.2, 2} {
					w := s.spawn(join(stairs(0.18, 0.28), side), vec(-0.5, 0, 0.55), atRate(pace[1]))
					what := fmt.Sprint("lean ", lean, pace, into)
					s.always(what+": firm going up", w.run(pace[0], into*pace[0], 4/pace[0]), firm)
					s.near(what+": x at the top", w.now().X, 3.5, 0.01)
					s.always(what+": firm going down", w.run(-pace[0], into*pace[0], 4/pace[0]), firm)
					s.near(what+": x at the foot", w.now().X, -0.5, 0.01)
				}
			}
		}
	})
}

func TestStepsUnderLowCeilings(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, rise := range []float64{0.1, 0.3} {
			for _, from := range []float64{-9, -0.2, 0, 0.2} {
				for _, room := range []float64{0.015, -0.05} {
					shape := join(step(rise), box(vec(from, rise+1.8+room, -9), vec(9, 4, 9)))
					for _, pace := range paces {
						w := s.spawn(shape, vec(-0.6, 0, 0), atRate(pace[1]))
						what := fmt.Sprint("rise ", rise, ", ceiling from ", from, ", room ", room, pace)
						s.always(what+": firm", w.run(pace[0], 0, 1/pace[0]), firm)
						if room > 0 {
							s.near(what+": x", w.now().X, 0.4, 1e-3)
							continue
						}
						path := w.run(pace[0], 0, 0.2)
						s.always(what+": stopped", path, func(at sample) bool { return at.X < 0.1 && at.Distance(path[0].Vec3) < 1e-4 })
					}
				}
			}
		}
	})
}

func TestSpiralStairs(t *testing.T) {
	shape := join(floor(), lathe(32, 2, 0, 2, 9))
	for i := 0.0; i < 20; i++ {
		shape = join(shape, box(vec(0, 0.2*i, 0), vec(2.2, 0.2*i+0.2, 0.7)).turned(15*i))
	}
	anywhere(t, func(s stage) {
		w := s.spawn(shape, vec(1.5, 0, -0.6))
		for w.now().Y < 3.9 {
			out := w.now().Mul(vec(1, 0, 1)).Unit()
			path := w.run(out.X-3*out.Z, out.Z+3*out.X, 1.0/60)
			if moved := path[1].Sub(path[0].Vec3); math.Hypot(moved.X, moved.Z) < 0.045 || !path[1].firm {
				s.Fatalf("went from %v to %v", path[0], path[1])
			}
		}
	})
}

func TestStopsHalfWayUpAStep(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(step(0.3), vec(-0.35, 0, 0))
		w.run(1, 0, 0.1)
		path := w.run(0, 1, 1)
		s.always("perched", path, func(at sample) bool { return at.firm && at.Y > 0.1 && math.Abs(at.Y-path[0].Y) < 0.003 })
		s.near("the normal's dot with up", w.Ground.Normal.Dot(w.Up), 1, 1e-6)
	})
}

func TestNoSlopeLimitAddsToTheStepHeight(t *testing.T) {
	anywhere(t, func(s stage) {
		r := rand.New(rand.NewPCG(1, 2))
		for range 300 {
			degrees, rise, radius, speed := pick(r, 45.0, 60, 75, 89), pick(r, 0.05, 0.1, 0.2), pick(r, 0.3, 0.5), pick(r, 0.1, 1, 4, 7)
			shapes := []triangles{
				stairs(rise, 0.28),
				join(step(rise), wall(-9, 0.6, 9, 0.6)),
				profile(-9, 0.09, 0, 0, 0, rise, 9, rise),
				join(floor(), box(vec(0, 0, 0), vec(9, rise, 9)).turned(-45)),
				join(floor(), strip(-9, 0, -9, 0, 9, 2*rise).turned(90)), // the side of a ramp
			}
			shape := r.IntN(len(shapes))
			w := s.spawn(shapes[shape], vec(-radius-0.05*r.Float64(), 0.005, 0), sized(radius, 0), accelerating(pick(r, 50, 1e6)),
				func(w *walker) { w.Config.MinGroundDot = cos(degrees) })
			path := w.run(speed, pick(r, 0, r.Float64())*speed, min(4, 1/speed))
			s.always(fmt.Sprint("below shape ", shape, " of ", rise, " at ", degrees, speed, radius), path, func(at sample) bool { return at.Y < 0.02 })
		}
	})
}

func TestAWorldPlaysTheSameAtAnyScale(t *testing.T) {
	course := join(stairs(0.18, 0.28), wall(-9, 0.9, 9, -0.5), box(vec(4, 1.8, -9), vec(4.02, 2.05, 9)), profile(5, 1.8, 6, 2.5, 6.5, 4))
	play := func(scale float64) (path []sample) {
		shape := slices.Clone(course)
		for i, c := range shape {
			shape[i] = [3]geom.Vec3{c[0].Scale(scale), c[1].Scale(scale), c[2].Scale(scale)}
		}
		w := upright(t).spawn(shape, vec(-scale, 0, -0.5*scale), sized(0.3*scale, 0.3*scale), func(w *walker) {
			w.Height, w.Config.SnapDistance = 1.8*scale, 0.3*scale
		})
		return append(w.run(4*scale, scale, 2), w.run(-4*scale, 0, 2)...)
	}
	want := play(1)
	for scale, within := range map[float64]float64{0.04: 1e-4, 0.1: 1e-4, 5: 1e-4, 10: 0.01} {
		for i, at := range play(scale) {
			if at.Scale(1/scale).Distance(want[i].Vec3) > within || !at.firm {
				t.Fatalf("at scale %v on tick %d: %+v, want %+v scaled", scale, i, at, want[i])
			}
		}
	}
}
