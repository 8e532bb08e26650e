package motor_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
)

func peak(path []sample) float64 {
	return slices.MaxFunc(path, func(a, b sample) int { return int(math.Copysign(1, a.Y-b.Y)) }).Y
}

func TestAJumpLandsOnce(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, feet := range []geom.Vec3{{}, vec(400, 0, -400)} {
			w := s.spawn(strip(-500, 500, -500, 0, 500, 0), feet)
			jump(&w.Motor, 5)
			path := w.run(3, 0, 1.5)
			s.near("peak", peak(path)-path[0].Y, 1.25, 0.001)
			s.near("x", last(path).X-feet.X, 4.5, 1e-6)
			s.always("in the air", path[:60], func(at sample) bool { return !at.firm })
			s.always("firm", path[61:], firm)
		}
	})
}

func TestACeilingEndsAJump(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(join(floor(), profile(-9, 2, 9, 2)), geom.Vec3{})
		jump(&w.Motor, 5)
		path := w.run(3, 0, 0.3)
		s.near("peak", peak(path), 0.2, 0.006)
		s.near("x", last(path).X, 0.9, 1e-4)
		s.always("firm", path[len(path)-1:], firm)
	})
}

func TestSteepSlopesShed(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, degrees := range []float64{46, 50, 70} {
			for _, rate := range []float64{30, 240} {
				path := s.spawn(slope(degrees), onSlope(degrees), atRate(rate)).run(5, 1, 1)
				s.always(fmt.Sprint("steep on ", degrees), path, func(at sample) bool { return at.steep })
				sin := cos(90 - degrees)
				s.near("fall in a second", path[0].Y-last(path).Y, gravity/2*sin*sin, 0.15)
				s.near("z", last(path).Z, 1, 0.15)
			}
		}
	})
}

func TestSteepSlopesCannotBeClimbed(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, degrees := range []float64{46, 50, 80} {
			cliff := profile(-10, 0, 0, 0, 10, 10*tan(degrees))
			for name, shape := range map[string]triangles{
				"a slope":   cliff,
				"a gully":   join(cliff.turned(45), cliff.turned(-45)),
				"by a wall": join(cliff, wall(-9, 0.4, 9, 0.4)),
			} {
				w := s.spawn(shape, vec(-2, 0, 0.01))
				what := fmt.Sprint(name, " of ", degrees)
				s.near(what+": height walked to", peak(w.run(8, 0, 1)), 0, 0.005)
				for range 3 {
					jump(&w.Motor, 4)
					s.always(what+": within a jump's height", w.run(8, 0, 1.2), func(at sample) bool { return at.Y < 0.805 })
				}
			}
		}
	})
}

func TestASteepRidgeIsClimbedNoHigherThanAStep(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, z := range []float64{0, 0.01, 0.2} {
			w := s.spawn(join(floor(), lathe(12, 3, 0, 0, 3*tan(46))), vec(-4, 0, z))
			s.always("near the floor", w.run(4, 0, 3), func(at sample) bool { return at.Y < 0.35 })
		}
	})
}

func TestAPitHoldsAndLetsJump(t *testing.T) {
	anywhere(t, func(s stage) {
		for name, shape := range map[string]triangles{
			"a V":          profile(-3, 6, 0, 0, 3, 6),
			"a sharp V":    profile(-1, 8, 0, 0, 1, 8),
			"half a V":     profile(-4, 6, 0, 0, 0, 6),
			"a funnel":     lathe(7, 0, 0, 3, 6),
			"a round pit":  lathe(40, 0, 0, 3, 6),
			"a square pit": lathe(4, 0, 0, 3, 6),
		} {
			w := s.spawn(shape, vec(-0.35, 5, 0.1))
			w.run(0, 0, 3)
			rest := w.now()
			for _, x := range []float64{0, 5, -5} {
				s.always("firm in "+name, w.run(x, 0, 0.1), firm)
				rest = w.now()
				s.always("at rest in "+name, w.run(x, 0, 0.3), func(at sample) bool { return at.firm && at.Distance(rest.Vec3) < 1e-4 })
			}
			jump(&w.Motor, 5)
			s.near("jump out of "+name, peak(w.run(0, 0, 1.2))-rest.Y, 1.25, 0.03)
			s.always("firm again in "+name, w.run(0, 0, 0), firm)
		}
	})
}

func TestWalksAlongATrough(t *testing.T) {
	var trough triangles
	for z := -1.0; z < 9; z++ {
		y0, y1 := 0.1*math.Sin(z), 0.1*math.Sin(z+1)
		for _, x := range []float64{-3, 3} {
			trough = join(trough, quad(vec(0, y0, z), vec(0, y1, z+1), vec(x, y1+6, z+1), vec(x, y0+6, z)))
		}
	}
	anywhere(t, func(s stage) {
		for _, x := range []float64{0, 2} {
			w := s.spawn(trough, vec(0, 0.5, 0))
			w.run(0, 0, 1)
			path := w.run(x, 3, 2)
			s.always("firm", path, firm)
			s.near("z", last(path).Z-path[0].Z, 6, 0.1)
		}
	})
}

func TestJumpsOnToALedgeButNotAMoulding(t *testing.T) {
	anywhere(t, func(s stage) {
		for depth, want := range map[float64]float64{9: 1.2, 0.02: 0} {
			for x := -2.0; x < -0.31; x += 0.2 {
				w := s.spawn(profile(-9, 0, 0, 0, 0, 1.2, depth, 1.2, depth, 5), vec(x, 0, 0))
				jump(&w.Motor, 5)
				s.near(fmt.Sprint("y after a jump from ", x), last(w.run(4, 0, 1.5)).Y, want, 0.005)
			}
		}
	})
}

func TestAJumpOnStairsIsNotCutShort(t *testing.T) {
	anywhere(t, func(s stage) {
		for ticks := 10.0; ticks < 16; ticks++ {
			w := s.spawn(stairs(0.18, 0.28), vec(-0.5, 0, 0))
			w.run(5, 0, ticks/60)
			jump(&w.Motor, 5)
			s.always("in the air", w.run(5, 0, 0.25), func(at sample) bool { return !at.firm })
		}
	})
}

func TestNoInputClimbsACornerOfSteepFaces(t *testing.T) {
	anywhere(t, func(s stage) {
		r := rand.New(rand.NewPCG(1, 2))
		for range 40 {
			// The crease is too steep to be ground, and the second face may lean either way.
			degrees, foot, lean := 72+17*r.Float64(), 10+40*r.Float64(), pick(r, 0, 0, 0.2, -0.2)
			face := strip(-60, 60, 0, 0, 20/tan(degrees), 20).turned(90 - foot)
			side := strip(-60, 60, 0, 0, 20*lean, 20).turned(-90)
			w := s.spawn(join(floor(), face, side), vec(-8, 0, 0.4), accelerating(pick(r, 15, 1e6)))
			w.run(7, 0, 2)
			for range 4 {
				jump(&w.Motor, 4)
				s.always(fmt.Sprint("within a jump's height at ", degrees, foot, lean), w.run(7, 4*r.Float64()-2, 1), func(at sample) bool { return at.Y < 0.805 })
			}
		}
	})
}

func TestAKnockNeverGrows(t *testing.T) {
	knockAbout(t, 0x4a2a) // which meets a step that is tried and not taken, on every stride
	rapid.Check(t, func(t *rapid.T) { knockAbout(t, rapid.Uint64().Draw(t, "seed")) })
}

func knockAbout(t rapid.TB, seed uint64) {
	r := rand.New(rand.NewPCG(seed, 1))
	m := motor.Motor{Config: standard(), Level: build(t, soup(r).mesh()), KeepCorners: true}
	m.Config.MinGroundDot = cos(pick(r, 45.0, 89))
	for range 50 {
		m.Body = motor.Body{Position: within(r, 3).Mul(vec(1, 0.2, 1)), Up: up, Height: 1.8}
		if !m.Settle() {
			continue
		}
		knock, from, way := within(r, pick(r, 600, 1e6)), m.Position, 0.0
		m.Ground, m.Velocity, m.Corners = motor.Ground{}, knock, m.Corners[:0]
		m.Move(knock.Scale(1.0 / 60))
		for _, corner := range append(m.Corners, m.Position) {
			way, from = way+corner.Sub(from).Across(up).Len(), corner
		}
		// A walker that comes down past an edge slips off it, on top of its stride.
		if way > knock.Len()/60*1.001+m.Config.Radius || m.Velocity.Len() > knock.Len()*1.001 {
			t.Fatalf("a knock of %v went %v m in a tick, and left %v", knock, way, m.Velocity)
		}
	}
}

func TestAKnockBetweenAnEdgeAndACeilingIsSpent(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(join(step(0.05), profile(-9, 1.83, 9, 1.83)), vec(-1, 0, 0))
		w.Ground, w.Velocity = motor.Ground{}, s.pose.Rotation.Rotate(vec(600, 1, 0))
		w.Move(w.Velocity.Scale(1.0 / 60))
		s.near("speed", w.Velocity.Len(), 0, 1e-3)
	})
}
