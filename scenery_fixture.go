package amble

import (
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
)

// fixture is a volume that may be fixed to a platform. It is then placed in the
// axes of that platform's shape, and is nowhere while the platform is gone or disabled.
type fixture interface {
	volume
	fixedTo() ID
}

// addFixture is [World.add] for a fixture.
func (w *World) addFixture(kind sceneryKind, f fixture) (ID, error) {
	if id := f.fixedTo(); id != 0 && w.scenery.mover(id) == nil {
		return 0, noSuch("platform", id)
	}
	return w.add(kind, f)
}

// fix has the volume in a slot follow its platform, or stop following it.
func (s *scenery) fix(slot int32, present bool) {
	f, ok := s.volumes[slot].thing.(fixture)
	if !ok || f.fixedTo() == 0 {
		return
	}
	id := f.fixedTo()
	if present {
		s.fixtures[id] = append(s.fixtures[id], slot)
		if m := s.mover(id); m != nil {
			s.moveFixtures(m)
		}
	} else if s.fixtures[id] = slices.DeleteFunc(s.fixtures[id], func(other int32) bool { return other == slot }); len(s.fixtures[id]) == 0 {
		delete(s.fixtures, id)
	}
}

func (s *scenery) moveFixtures(m *motor.Mover) {
	for _, slot := range s.fixtures[m.ID] {
		filed := &s.volumes[slot]
		bounds, _ := filed.thing.(fixture).place()
		s.space.Move(filed.handle, bounds.Placed(m.Pose), m.Pose.Position.Sub(m.Previous.Position))
	}
}

// poseOf returns where a fixture's axes are in the world, if it is anywhere.
func (s *scenery) poseOf(f fixture) (geom.Pose, bool) {
	if f.fixedTo() == 0 {
		return geom.Pose{Rotation: geom.Identity()}, true
	}
	if m := s.mover(f.fixedTo()); m != nil && m.Enabled {
		return m.Pose, true
	}
	return geom.Pose{}, false
}
