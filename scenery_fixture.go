package amble

import (
	"sort"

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
	i := s.firstFixture(id)
	if present {
		s.fixtures = inserted(s.fixtures, i, fixedVolume{id, slot})
		if m := s.mover(id); m != nil {
			s.moveFixtures(m)
		}
		return
	}
	for s.fixtures[i].slot != slot {
		i++
	}
	s.fixtures = removed(s.fixtures, i)
}

type fixedVolume struct {
	platform ID
	slot     int32
}

func (s *scenery) firstFixture(platform ID) int {
	return sort.Search(len(s.fixtures), func(i int) bool { return s.fixtures[i].platform >= platform })
}

func (s *scenery) moveFixtures(m *motor.Mover) {
	for i := s.firstFixture(m.ID); i < len(s.fixtures) && s.fixtures[i].platform == m.ID; i++ {
		filed := &s.volumes[s.fixtures[i].slot]
		bounds, _ := filed.thing.(fixture).place()
		bounds = bounds.Placed(m.Pose)
		s.space.Move(filed.handle, bounds.Min, bounds.Max, m.Pose.Position.Sub(m.Previous.Position))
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
