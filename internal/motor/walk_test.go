package motor_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/level"
)

var alongX, alongZ = vec(1, 0, 0), vec(0, 0, 1)

func TestSlopesNeitherSlowNorBendAWalk(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, degrees := range []float64{0, 30, 44, -44} {
			for _, wish := range [][2]float64{{5, 0}, {3, 3}, {-3, 4}, {0, 0.1}, {12, -9}} {
				path := s.spawn(slope(degrees), onSlope(degrees)).run(wish[0], wish[1], 1)
				s.near(fmt.Sprint("error on ", degrees, wish), math.Hypot(last(path).X-wish[0], last(path).Z-wish[1]), 0, 1e-5)
				s.always("firm", path, firm)
			}
		}
	})
}

func TestStandsStillOnWalkableSlopes(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, degrees := range []float64{10, 30, 44, 45} {
			w := s.spawn(slope(degrees), onSlope(degrees))
			path := w.run(0, 0, 2)
			s.always("still", path, func(at sample) bool { return at == path[0] && at.firm })
			s.near("the normal's dot with up", w.Ground.Normal.Dot(w.Up), cos(degrees), 1e-6)
		}
	})
}

func TestSlidesAlongAWall(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, lean := range []float64{0, 1e-7, -1e-7, 0.5, -0.5, 3} {
			path := s.spawn(join(floor(), profile(1, 0, 1+lean, 4)), vec(0.3, 0, 0)).run(2.5, 4.33, 2)
			least, most := speeds(path, alongZ)
			s.near(fmt.Sprint("least move by a wall leaning ", lean), least, 4.33/60, 1e-5)
			s.near("greatest move", most, 4.33/60, 1e-5)
			s.always("on the floor", path, func(at sample) bool { return at.firm && at.Y < 0.005 })
		}
	})
}

func TestWallsClipVelocity(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(join(floor(), wall(1, -20, 1, 20)), geom.Vec3{}, accelerating(50))
		w.run(5, 0, 1)
		s.near("speed head-on", w.Velocity.Len(), 0, 1e-5)
		w.run(4, 3, 1)
		s.near("speed at an angle", w.Velocity.Len(), 3, 0.01)
	})
}

func TestSeamsAreNotFelt(t *testing.T) {
	var tiles, blocks triangles
	for z := -2.0; z < 12; z++ {
		tiles = join(tiles, strip(z, z+1, -1, 0, 0, 0, 1, 0, 1, 0.2, 1, 1, 1, 2))
		blocks = join(blocks, box(vec(-1, -1, z), vec(1, 0, z+1)), box(vec(1, 0, z), vec(2, 0.25, z+1)), box(vec(1, 0.25, z), vec(2, 3, z+1)))
	}
	anywhere(t, func(s stage) {
		walk := func(shape triangles) []sample {
			w := s.spawn(shape, vec(0.6, 0, 0))
			path := w.run(2.5, 4.33, 1)
			jump(&w.Motor, 5)
			return append(path, w.run(2.5, 4.33, 1.3)...)
		}
		whole := walk(join(floor(), wall(1, -20, 1, 20)))
		for _, shape := range []triangles{tiles, blocks} {
			for i, at := range walk(shape) {
				if at.Distance(whole[i].Vec3) > 0.001 {
					s.Fatalf("tick %d: at %v on tiles, and %v on one piece", i, at, whole[i])
				}
			}
		}
	})
}

func TestFollowsARoundWall(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(join(floor(), lathe(24, 3, 0, 3, 3)), vec(2.6, 0, 0))
		for range 240 {
			out := w.now().Mul(vec(1, 0, 1)).Unit()
			path := w.run(2*out.X-4*out.Z, 2*out.Z+4*out.X, 1.0/60)
			if moved := path[1].Distance(path[0].Vec3); moved < 0.055 {
				s.Fatalf("moved only %v at %v", moved, path[0])
			}
		}
	})
}

func TestRestsInCorners(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, degrees := range []float64{10, 30, 60, 90, 120, 170} {
			for _, acceleration := range []float64{50, 1e6} {
				w := s.spawn(join(floor(), corner(degrees)), vec(-5, 0, 0.1), accelerating(acceleration))
				w.run(5, 0, 4)
				path := w.run(5, 0, 1)
				s.near(fmt.Sprint("x in a corner of ", degrees), path[0].X, -(0.3+motor.Skin(0.3))/cos(90-degrees/2), 0.001)
				s.always("at rest", path, func(at sample) bool { return at.Distance(path[0].Vec3) < 1e-6 })
				s.near("the way back", last(w.run(-5, 0, 1)).X-path[0].X, -5, 0.3)
			}
		}
	})
}

func TestRestsUnderASlopingCeiling(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, shape := range []triangles{
			join(floor(), profile(-10, 3, 10, 1)), join(floor(), profile(-1, 3, 3, 0)),
			join(profile(-10, 0, 0, 0, 10, 3), profile(-10, 2.5, 10, 2.5)),
		} {
			w := s.spawn(shape, vec(-2, 0, 0))
			w.run(5, 0, 2)
			path := w.run(4, 3, 1)
			s.always("firm at one x", path, func(at sample) bool { return at.firm && math.Abs(at.X-path[0].X) < 1e-4 })
			s.near("z", last(path).Z-path[0].Z, 3, 0.001)
			jump(&w.Motor, 5)
			s.near("y after a jump", last(w.run(5, 0, 1)).Y, path[0].Y, 0.001)
		}
	})
}

func TestGapsPassWhatFits(t *testing.T) {
	anywhere(t, func(s stage) {
		for width, passes := range map[float64]bool{0.58: false, 0.61: true, 0.7: true} {
			gate := join(floor(), box(vec(0, 0, width/2), vec(1, 3, 5)), box(vec(0, 0, -5), vec(1, 3, -width/2)))
			for _, speed := range []float64{1, 5, 50} {
				if end := last(s.spawn(gate, vec(-1, 0, 0.1)).run(speed, 0, 3/speed)); (end.X > 1) != passes {
					s.Errorf("a gap of %v at %v m/s: ended at %v", width, speed, end)
				}
			}
		}
	})
}

func TestCrossesCracksAtFullSpeed(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, width := range []float64{0.01, 0.1, 0.3, 0.5} {
			for _, speed := range []float64{0.5, 5} {
				path := s.spawn(join(profile(-9, 0, 0, 0, 0, -3), profile(width, -3, width, 0, 9, 0)), vec(-0.5, 0, 0)).run(speed, 0, 2/speed)
				s.always(fmt.Sprint("firm over a crack of ", width), path, firm)
				s.near("x", last(path).X, 1.5, 1e-4)
			}
		}
	})
}

func TestNothingPassesThroughASheet(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, sheet := range []triangles{wall(5, -20, 5, 20), wall(5, 20, 5, -20)} {
			for _, c := range [][2]float64{{5, 60}, {50, 60}, {500, 60}, {500, 10}, {5e5, 10}} {
				for _, y := range []float64{0, 1} {
					end := last(s.spawn(join(floor(), sheet), vec(0, y, 0), atRate(c[1])).run(c[0], 0, 2))
					s.near(fmt.Sprint("x at speed and rate ", c), end.X, 4.7, 0.005)
				}
			}
		}
	})
}

func TestARampDoesNotLaunchOrCatch(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, speed := range []float64{1, 10, 30} {
			w := s.spawn(profile(-10, 0, 0, 0, 3.464, 2, 30, 2), vec(-2, 0, 0))
			s.always("firm going up", w.run(speed, 0, 10/speed), firm)
			s.near("x at the top", w.now().X, 8, 1e-4)
			s.always("firm going down", w.run(-speed, 0, 10/speed), firm)
			s.near("x at the foot", w.now().X, -2, 1e-4)
		}
		least, _ := speeds(s.spawn(profile(-10, 0, 0, 0, 3.464, 2, 3.464, 0, 20, 0), vec(-2, 0, 0)).run(5, 0, 2), alongX)
		s.near("least move over a ramp's end", least, 5.0/60, 1e-4)
	})
}

func TestFallsOffALedgeOnce(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, height := range []float64{0.38, 0.5, 1} {
			for _, speed := range []float64{0.2, 1, 5} {
				path := s.spawn(step(height), vec(0.1, height, 0)).run(-speed, 0, 1+0.5/speed)
				changes := 0
				for i := range path[1:] {
					if path[i].firm != path[i+1].firm {
						changes++
					}
				}
				if changes != 2 || last(path).Y > 0.005 {
					s.Errorf("from %v m at %v m/s: ground changed %d times, ending at %v", height, speed, changes, last(path))
				}
			}
		}
	})
}

func TestRoughGroundIsWalkedAtFullSpeed(t *testing.T) {
	var shape triangles
	bumps := terrain(50, 0.2, func(x, z float64) float64 { return 0.045 * (math.Sin(x*91+z*z*37) + math.Sin(x*3)) })
	for _, c := range bumps.Triangles {
		shape = append(shape, [3]geom.Vec3{bumps.Vertices[c[0]], bumps.Vertices[c[1]], bumps.Vertices[c[2]]})
	}
	anywhere(t, func(s stage) {
		for _, extra := range []triangles{nil, wall(0, 4.9, 10, 4.9)} {
			for _, stepHeight := range []float64{0, 0.35} {
				w := s.spawn(join(shape, extra), vec(1, 0.2, 5.3), sized(0.3, stepHeight))
				w.run(0, 0, 0.5)
				path := w.run(4, -0.2, 2)
				least, _ := speeds(path, alongX)
				s.near(fmt.Sprint("least move with step height ", stepHeight), least, 4.0/60, 1e-4)
				s.always("firm", path, firm)
			}
		}
	})
}

func TestGroundNamesItsTriangleAndIgnoredLayersAreAir(t *testing.T) {
	mesh := join(floor(), strip(-9, 9, -9, 1, 9, 1)).mesh()
	mesh.Layers, mesh.Surfaces = []level.Layer{0, 0, 5, 5}, []level.Surface{1, 2, 3, 4}
	for ignored, want := range map[level.Layers]int32{0: 2, 1 << 5: 0} {
		m := motor.Motor{Body: motor.Body{Position: vec(-3, 2, 3), Up: up, Height: 1.8}, Config: standard(), Level: build(t, mesh)}
		m.Config.IgnoreLayers = ignored
		m.Move(vec(0, -5, 0))
		if g := m.Ground; !g.Firm || g.Triangle != want || g.Surface != level.Surface(want+1) || g.Normal != up {
			t.Errorf("ignoring %b: ground is %+v, want triangle %d", ignored, g, want)
		}
	}
}
