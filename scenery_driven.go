package amble

import (
	"unsafe"

	"github.com/amble/amble/geom"
)

// drivenPlatform is the state of one that game code moves. It may change on every tick, so it is saved by copying.
type drivenPlatform struct {
	Pose     geom.Pose `key:"pose"`
	Previous geom.Pose `key:"previous"`
	Goal     geom.Pose `key:"goal"`
	ID       ID        `key:"id"`
}

var drivenLayout = layoutOf[drivenPlatform]()

func (d *drivenPlatform) isResting() bool { return d.Pose == d.Goal && d.Previous == d.Goal }

func (d *drivenPlatform) check() error {
	for _, pose := range [...]geom.Pose{d.Pose, d.Previous, d.Goal} {
		if err := checkPose(geom.Pose{Rotation: pose.Rotation}); err != nil {
			return err
		}
	}
	return drivenLayout.CheckFloats(unsafe.Pointer(d), maxMagnitude)
}

// MovePlatform sends a platform to a pose during the next tick, riders and all.
// From then on it moves only when told to.
func (w *World) MovePlatform(id ID, pose geom.Pose) error { return do(w, movePlatform{id, pose}) }

type movePlatform struct {
	Platform ID        `key:"platform"`
	Pose     geom.Pose `key:"pose"`
}

var _ = defineCommand("move_platform", movePlatform{})

func (cmd movePlatform) apply(w *World) error {
	s := &w.scenery
	slot, ok := s.movers.Find(cmd.Platform)
	if !ok {
		return w.noSuch("platform", cmd.Platform)
	}
	if err := checkPose(cmd.Pose); err != nil {
		return err
	}
	p, m := &s.platforms[slot], &s.movers.List[slot]
	if p.driven == 0 {
		s.driven = append(s.driven, drivenPlatform{Pose: m.Pose, Previous: m.Previous, ID: m.ID})
		p.driven = int32(len(s.driven))
	}
	s.driven[p.driven-1].Goal = geom.Pose{Position: cmd.Pose.Position, Rotation: cmd.Pose.Rotation.Unit()}
	s.pose(slot)
	return nil
}

// drive takes the driven platforms to their goals.
func (s *scenery) drive() {
	resting := 0
	for i := range s.driven {
		if d := &s.driven[i]; d.isResting() {
			resting++
		} else {
			slot, _ := s.movers.Find(d.ID)
			d.Pose, d.Previous = d.Goal, d.Pose
			s.pose(slot)
		}
	}
	// Parking is a change of scenery, so a few doors are not worth it. A town's worth must not be copied on every tick.
	const worthParking = 256
	if resting >= worthParking && 2*resting > len(s.driven) {
		s.parkResting()
	}
}

func (s *scenery) parkResting() {
	for i := len(s.driven) - 1; i >= 0; i-- {
		if d := s.driven[i]; d.isResting() {
			slot, _ := s.movers.Find(d.ID)
			parked := *s.find(d.ID)
			parked.Parked, parked.ParkedAt = true, d.Goal
			s.stopDriving(slot)
			s.put(parked)
		}
	}
}

func (s *scenery) stopDriving(slot int32) {
	if place, last := s.platforms[slot].driven, len(s.driven)-1; place != 0 {
		lastSlot, _ := s.movers.Find(s.driven[last].ID)
		s.driven[place-1], s.platforms[lastSlot].driven = s.driven[last], place
		s.driven, s.platforms[slot].driven = s.driven[:last], 0
	}
}

// releaseDriven empties the list. Those that stay in the saved one do not move, so their neighbours' caches stay good.
func (s *scenery) releaseDriven(saved *sceneryState) {
	for i := range s.driven {
		slot, _ := s.movers.Find(s.driven[i].ID)
		if s.platforms[slot].driven = 0; i >= len(saved.driven) || saved.driven[i].ID != s.driven[i].ID {
			s.pose(slot)
		}
	}
	s.driven = s.driven[:0]
}
