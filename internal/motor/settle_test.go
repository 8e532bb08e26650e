package motor_test

import (
	"math"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
)

func TestSettleTakesTheShortWayOut(t *testing.T) {
	slab := func(top, thickness float64) triangles { return box(vec(-9, top-thickness, -9), vec(9, top, 9)) }
	anywhere(t, func(s stage) {
		for _, c := range []struct {
			name       string
			shape      triangles
			from, want geom.Vec3
			firm       bool
		}{
			{"just above a floor", floor(), vec(5, 0.02, -3), vec(5, 0, -3), true},
			{"well above a floor", floor(), vec(5, 0.1, -3), vec(5, 0.1, -3), false},
			{"ankles in a floor", floor(), vec(5, -0.1, -3), vec(5, 0, -3), true},
			{"knees in a floor", floor(), vec(5, -0.5, -3), vec(5, 0, -3), true},
			{"neck in a floor", floor(), vec(0, -1.45, 0), geom.Vec3{}, true},
			{"in a thin slab", slab(0, 0.2), vec(1, -0.5, 2), vec(1, 0, 2), true},
			{"in a thick slab", slab(0, 1), vec(1, -0.9, 2), vec(1, 0, 2), true},
			{"on a thick slab's underside", slab(0, 0.5), vec(1, -0.5, 2), vec(1, 0, 2), true},
			{"in an upper floor", join(slab(0, 0.2), slab(-3, 1)), vec(1, -1, 2), vec(1, 0, 2), true},
			{"in a slope", slope(30), vec(0, -0.5, 0), onSlope(30), true},
			{"head in a ceiling", join(floor(), slab(4, 1)), vec(0, 1.6, 0), vec(0, 1.2, 0), false},
			{"in a wall", join(floor(), wall(0, -9, 0, 9)), vec(0.05, 0, 0), vec(0.3, 0, 0), true},
			{"in a wall and a floor", join(floor(), wall(0, -9, 0, 9)), vec(-0.1, -0.5, 0), vec(-0.3, 0, 0), true},
			{"in a thin wall", join(floor(), box(vec(0, 0, -9), vec(0.25, 3, 9))), vec(0.04, 0, 0), vec(-0.3, 0, 0), true},
			{"in a sharp corner", join(floor(), corner(20)), vec(-0.5, 0, 0), vec(-0.304/cos(80), 0, 0), true},
			{"in a crate", join(floor(), box(vec(-2, 0, -2), vec(2, 0.6, 2))), geom.Vec3{}, vec(0, 0.6, 0), true},
			{"in a tight gap", join(floor(), wall(-0.301, -9, -0.301, 9), wall(0.301, -9, 0.301, 9)), geom.Vec3{}, geom.Vec3{}, true},
		} {
			w := s.spawn(c.shape, c.from)
			if at := w.now(); at.Distance(c.want) > 0.01 || at.firm != c.firm || !w.Fits(w.Height) {
				s.Errorf("%s: ended at %+v, want %v", c.name, at, c.want)
			}
		}
	})
}

func TestSettleGivesUpInAThicket(t *testing.T) {
	var thicket triangles
	for x := -8.0; x < 8; x += 0.4 {
		thicket = join(thicket, profile(x, -9, x, 9))
	}
	w := upright(t).place(thicket, vec(0.1, 0, 0))
	if w.Settle() || w.Position.Distance(vec(0.1, 0, 0)) > 0.05 {
		t.Errorf("settled at %v", w.Position)
	}
}

func TestSettleLeavesARisingCapsuleInTheAir(t *testing.T) {
	w := upright(t).place(floor(), geom.Vec3{})
	w.Velocity = up
	if w.Settle(); w.Ground.Firm || w.Velocity != up {
		t.Errorf("got %+v", w.Body)
	}
}

func TestClimbOut(t *testing.T) {
	chair := box(vec(-0.25, 0, -0.25), vec(0.25, 0.45, 0.25))
	anywhere(t, func(s stage) {
		for _, c := range []struct {
			shape      triangles
			from, want geom.Vec3
		}{
			{floor(), vec(0, -1.6, 0), geom.Vec3{}},
			{join(floor(), chair), vec(0.1, -0.3, 0), vec(0.1, 0.45, 0)},
			{join(floor(), wall(0.2, -9, 0.2, 9)), vec(0, -0.4, 0), vec(-0.1, 0, 0)},
			{floor(), vec(0, 1, 0), vec(0, 1, 0)},
		} {
			w := s.place(c.shape, c.from)
			w.ClimbOut()
			s.near("distance from the free place", w.now().Distance(c.want), 0, 0.01)
		}

		w := s.place(join(floor(), chair, profile(-9, 2.1, 9, 2.1)), vec(0.2, -0.5, 0))
		if w.ClimbOut(); !w.Fits(w.Height) || w.now().Y < 0 || w.now().Y > 0.3 {
			s.Errorf("from a chair under a low ceiling, ended at %+v", w.now())
		}
	})
}

func TestRefitNeverLeavesTheRoom(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(join(floor(), wall(-0.4, -9, -0.4, 9), wall(0.4, -9, 0.4, 9)), vec(0.09, 0, 0))
		for _, c := range []struct {
			radius float64
			fits   bool
		}{{0.39, true}, {0.6, false}} {
			w.Config.Radius = c.radius
			if fits := w.Refit(); fits != c.fits || w.now().Distance(geom.Vec3{}) > 0.01 {
				s.Errorf("%+v: got %v at %+v", c, fits, w.now())
			}
		}
	})
}

func TestGrowsOnlyWhereThereIsRoom(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(join(floor(), box(vec(2, 1.2, -5), vec(5, 3, 5)), profile(1, 0, 1-1e-4, 4).turned(90)), geom.Vec3{})
		w.Resize(1)
		w.run(5, 2, 0.7)
		if w.Fits(1.8) || !w.Fits(1.19) || !w.Fits(0.6) {
			s.Error("Fits is wrong under the beam")
		}
		w.Resize(1.8)
		s.near("height under the beam", w.Height, 1.2, 0.01)
		s.near("x beyond the beam", last(w.run(5, 2, 1)).X, 8.5, 0.001)
		w.Resize(1.8)
		s.near("height beside the wall", w.Height, 1.8, 0)
	})
}

func TestPushNeitherStepsNorSnaps(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, c := range []struct {
			from, by, want geom.Vec3
			firm           bool
		}{
			{vec(-1, 0, 0), vec(2, 0, 1), vec(-0.304, 0, 1), true},
			{vec(1, 0.34, 0), vec(-2, 0, 0), vec(-1, 0.34, 0), false},
			{vec(-1, 0, 0), vec(-1, -1, 0), vec(-2, 0, 0), true},
			{vec(-1, 0, 0), vec(0, 0.01, 0), vec(-1, 0.01, 0), false},
		} {
			w := s.spawn(step(0.34), c.from)
			w.Velocity = alongX
			w.Push(s.pose.Rotation.Rotate(c.by))
			if at := w.now(); at.Distance(c.want) > 0.005 || at.firm != c.firm || w.Velocity != alongX {
				s.Errorf("%+v: ended at %+v", c, at)
			}
		}
	})
}

func (w *walker) fence(normal, through geom.Vec3) {
	normal = w.stage.pose.Rotation.Rotate(normal)
	w.Fences = append(w.Fences, motor.Fence{Normal: normal, Offset: normal.Dot(w.stage.pose.ToWorld(through))})
}

func TestALaneHoldsOverStairsAndAgainstWalls(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(join(stairs(0.18, 0.28).turned(20), wall(5, -3, 9, 3)), vec(-1, 0, 0))
		w.fence(alongZ, geom.Vec3{})
		w.fence(alongZ.Neg(), geom.Vec3{})
		path := w.run(4, 3, 1)
		s.near("x", last(path).X, 3, 1e-3)
		jump(&w.Motor, 5)
		path = append(path, w.run(4, -3, 3)...)
		s.always("in the lane", path, func(at sample) bool { return math.Abs(at.Z) < 1e-9 })
		s.near("x at the wall", last(path).X, 7-0.304/cos(math.Atan2(4, 6)*geom.DegreesPerRadian), 1e-3)
	})
}

func TestAFenceIsNoGroundAndLetsBackIn(t *testing.T) {
	anywhere(t, func(s stage) {
		w := s.spawn(floor(), vec(0, 2, 0))
		w.fence(up, vec(0, 1, 0))
		w.fence(alongX, vec(1, 0, 0))
		if at := last(w.run(-1, 1, 1)); at.firm || at.Distance(vec(0, 1, 1)) > 1e-6 {
			s.Errorf("ended at %+v", at)
		}
		s.near("x on the way in", last(w.run(2, 0, 1)).X, 2, 1e-6)
		s.near("x on the way out", last(w.run(-2, 0, 1)).X, 1, 1e-6)
	})
}
