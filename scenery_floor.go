package amble

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/level"
)

// outOfBoundsDepth is how far below all geometry a character counts as lost, in metres.
const outOfBoundsDepth = 20

// floor follows the lowest point of the level and the platforms, as a height against the world's gravity.
type floor struct {
	down    geom.Vec3 // zero without gravity
	level   float64   // +Inf if it is empty, as is the next
	still   float64   // of the platforms that have no motion of their own
	atStill int       // how many of those reach it; at 0 it must be found again

	allowed float64 // for this tick
}

func (f *floor) init(lvl *level.Level, gravity geom.Vec3) {
	f.down = upAgainst(gravity, geom.Vec3{}).Neg()
	f.level, f.still = f.lowest(lvl, geom.Pose{Rotation: geom.Identity()}), math.Inf(1)
}

func (f *floor) lowest(shape *level.Level, pose geom.Pose) float64 {
	if shape.Len() == 0 || f.down == (geom.Vec3{}) {
		return math.Inf(1)
	}
	return -collide.ShapeOf(shape).Reach(pose.Rotation.Inverse().Rotate(f.down)) - pose.Position.Dot(f.down)
}

// lowestOfBox is a bound on lowest that is cheap enough for every tick.
func (f *floor) lowestOfBox(m *motor.Mover) float64 {
	far := m.Bounds.Min.Mul(f.down).Max(m.Bounds.Max.Mul(f.down))
	return -far.X - far.Y - far.Z
}

// add counts a still platform's lowest point.
func (f *floor) add(lowest float64) {
	switch {
	case lowest < f.still:
		f.still, f.atStill = lowest, 1
	case lowest == f.still:
		f.atStill++
	}
}

func (f *floor) remove(lowest float64) {
	if lowest == f.still {
		f.atStill--
	}
}

// findFloor works out the height below which a character is out of bounds on this tick.
// A driven platform counts where it was added or parked too, so that driving it changes no list.
func (s *scenery) findFloor() {
	f := &s.floor
	if f.atStill == 0 && f.still < math.Inf(1) {
		f.still = math.Inf(1)
		for i := range s.platforms {
			if p := &s.platforms[i]; p.PlatformDef != nil {
				f.add(p.lowest)
			}
		}
	}
	if f.allowed = math.Inf(-1); f.down == (geom.Vec3{}) {
		return
	}
	lowest := geom.Min(f.level, f.still)
	for i := range s.moving {
		lowest = geom.Min(lowest, f.lowestOfBox(&s.movers.List[s.moving[i].slot]))
	}
	for i := range s.driven {
		lowest = geom.Min(lowest, f.lowestOfBox(s.mover(s.driven[i].ID)))
	}
	if lowest < math.Inf(1) { // or there is nothing to fall off
		f.allowed = lowest - outOfBoundsDepth
	}
}
