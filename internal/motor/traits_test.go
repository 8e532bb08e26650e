package motor_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/level"
)

// withTrait adds a shape of a special surface to the level. The referee knows no one-way floor.
func withTrait(trait motor.Trait, shape triangles) func(*walker) {
	return func(w *walker) {
		var all level.Mesh
		special := w.stage.place(shape, geom.Vec3{}).mesh
		special.Surfaces, special.SurfaceNames = slices.Repeat([]level.Surface{1}, len(shape)), []string{"", "special"}
		all.Append(w.mesh)
		all.Append(special)
		trait.Surface = "special"
		w.mesh, w.Level, w.Traits, w.unjudged = all, build(w.stage, all), []motor.Trait{trait}, trait.OneWay
	}
}

func TestASurfaceHasItsOwnSlopeLimit(t *testing.T) {
	anywhere(t, func(s stage) {
		for _, c := range []struct {
			limit, degrees float64
			climbed        bool
		}{{10, 8, true}, {10, 12, false}, {10, 30, false}, {70, 60, true}, {70, 75, false}} {
			ramp := withTrait(motor.Trait{MinGroundDot: cos(c.limit)}, profile(0, 0, 10, 10*tan(c.degrees)))
			w := s.spawn(profile(-9, 0, 0, 0), vec(-1, 0, 0), ramp)
			path := w.run(4, 1, 1)
			if s.always(fmt.Sprint("firm at ", c), path, firm); last(path).X > 2.9 != c.climbed || !c.climbed && peak(path) > 0.005 {
				s.Errorf("%+v: ended at %+v", c, last(path))
			}
			w = s.spawn(profile(-9, 0, 0, 0), vec(5, 5*tan(c.degrees)+1.5, 0), ramp)
			if end := last(w.run(0, 0, 0.7)); end.firm != c.climbed {
				s.Errorf("%+v: dropped on it, ended at %+v", c, end)
			}
		}
	})
}

func TestAOneWayFloorHoldsOnlyFromBelow(t *testing.T) {
	anywhere(t, func(s stage) {
		for name, shelf := range map[string]triangles{
			"a sheet":         strip(-2, 2, -2, 1, 0, 1, 2, 1),
			"an upturned one": strip(2, -2, -2, 1, 0, 1, 2, 1),
			"a slab":          box(vec(-2, 0.4, -2), vec(2, 1, 2)),
		} {
			w := s.spawn(floor(), vec(-3, 0, 0), withTrait(motor.Trait{OneWay: true}, shelf))
			s.near(name+": distance from under it", last(w.run(4, 0, 0.5)).Distance(vec(-1, 0, 0)), 0, 0.005)
			jump(&w.Motor, 4)
			s.near(name+": y after a low jump", last(w.run(0, 0, 1)).Y, 0, 0.005)
			jump(&w.Motor, 5)
			s.near(name+": peak", peak(w.run(0, 0, 1)), 1.25, 0.005)
			s.always(name+": on top", w.run(4, 0, 0.7), func(at sample) bool { return at.firm && at.Y > 1 })
			s.near(name+": y beyond it", last(w.run(4, 0, 1)).Y, 0, 0.005)
		}
		w := s.spawn(floor(), vec(-1, 0, 0), withTrait(motor.Trait{OneWay: true}, profile(0, 0, 2, 1, 4, 1, 6, 0)))
		path := w.run(4, 0, 2)
		s.always("firm over a bridge", path, firm)
		s.near("peak on it", peak(path), 1, 0.005)
	})
}
