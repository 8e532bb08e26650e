package amble

import (
	"math"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
)

// platformIndex is where the platforms are on one tick. It all follows from a [sceneryState].
type platformIndex struct {
	tick  Tick
	rate  float64
	floor floor

	movers    motor.Movers
	platforms []filedPlatform  // by the slots of movers
	moving    []movingPlatform // those that have a motion of their own
	untouched []ID             // in order, those that the space lacks, since they are switched off or have no triangles

	list   []Platform // for [World.Platforms]; made only when that is called
	listed bool
}

// filedPlatform is a platform with its places in the lists, each counted from 1, or 0 for none.
type filedPlatform struct {
	platform               // zero in a free slot
	moving, driven, listed int32
	lowest                 float64 // see floor; +Inf if it moves
}

// movingPlatform has all that it takes to pose one that only drifts, so a tick reads neither its definition nor its status.
type movingPlatform struct {
	slot       int32
	onlyDrifts bool
	added      Tick
	start      geom.Vec3
	drift
}

func (s *scenery) filePlatform(id ID, p platform) {
	slot := s.movers.Set(id, p.Shape, !p.Disabled)
	s.noteUntouched(id, p.Disabled || p.Shape.Len() == 0)
	if int(slot) == len(s.platforms) {
		s.platforms = append(s.platforms, filedPlatform{})
	}
	filed := &s.platforms[slot]
	if filed.PlatformDef == nil && s.listed {
		s.listed = len(s.list) == 0 || s.list[len(s.list)-1].ID < id
		s.list = append(s.list, Platform{})
		filed.listed = int32(len(s.list))
	}
	if filed.PlatformDef != nil {
		s.floor.remove(filed.lowest)
	}
	if filed.platform, filed.lowest = p, math.Inf(1); !p.moves() {
		s.stopPosing(slot)
		filed.lowest = s.floor.lowest(p.Shape, p.poseOn(s.tick, s.rate))
	} else {
		if filed.moving == 0 {
			s.moving = append(s.moving, movingPlatform{})
			filed.moving = int32(len(s.moving))
		}
		s.moving[filed.moving-1] = movingPlatform{slot, p.Spin == 0 && len(p.Path.Waypoints) == 0, p.Added, p.Pose.Position, p.drift()}
	}
	s.floor.add(filed.lowest)
	s.pose(slot)
}

func (s *scenery) unfilePlatform(id ID) {
	slot, _ := s.movers.Find(id)
	s.stopPosing(slot)
	s.stopDriving(slot)
	s.movers.Remove(slot)
	s.noteUntouched(id, false)
	s.floor.remove(s.platforms[slot].lowest)
	s.platforms[slot], s.listed = filedPlatform{}, false
}

func (s *scenery) noteUntouched(id ID, untouched bool) {
	if i, noted := slices.BinarySearch(s.untouched, id); untouched && !noted {
		s.untouched = inserted(s.untouched, i, id)
	} else if noted && !untouched {
		s.untouched = removed(s.untouched, i)
	}
}

func (s *scenery) stopPosing(slot int32) {
	if place, last := s.platforms[slot].moving, len(s.moving)-1; place != 0 {
		s.moving[place-1], s.platforms[s.moving[last].slot].moving = s.moving[last], place
		s.moving, s.platforms[slot].moving = s.moving[:last], 0
	}
}

// advance takes the platforms to the next tick. Those that stand still cost nothing.
func (s *scenery) advance() {
	s.tick++
	paths := false
	for i := range s.moving {
		switch m := &s.moving[i]; {
		case len(s.driven) > 0 && s.platforms[m.slot].driven != 0:
		case m.onlyDrifts:
			s.movers.Slide(m.slot, m.start.Add(m.after(secondsSince(m.added, s.tick, s.rate), geom.Vec3{})))
			s.follow(m.slot)
		default:
			p := &s.platforms[m.slot]
			s.place(m.slot, p.poseOn(s.tick, s.rate), s.movers.List[m.slot].Pose)
			paths = paths || p.Path.isUnderWay()
		}
	}
	if paths {
		s.restArrivals()
	}
	if len(s.driven) > 0 {
		s.drive()
	}
	s.findFloor()
}

// poseAll is for a tick and a list of driven platforms that have just been set.
func (s *scenery) poseAll() {
	for i := range s.driven {
		slot, _ := s.movers.Find(s.driven[i].ID)
		s.platforms[slot].driven = int32(i + 1)
		s.pose(slot)
	}
	for i := range s.moving {
		s.pose(s.moving[i].slot)
	}
}

// pose puts a platform where the state has it.
func (s *scenery) pose(slot int32) {
	if p := &s.platforms[slot]; p.driven != 0 {
		s.place(slot, s.driven[p.driven-1].Pose, s.driven[p.driven-1].Previous)
	} else {
		s.place(slot, p.poseOn(s.tick, s.rate), p.poseOn(max(s.tick, 1)-1, s.rate))
	}
}

func (s *scenery) place(slot int32, pose, previous geom.Pose) {
	s.movers.Place(slot, pose, previous)
	s.follow(slot)
}

// follow brings up to date what goes with a platform that has been placed.
func (s *scenery) follow(slot int32) {
	if s.listed {
		s.describe(slot)
	}
	if len(s.fixtures) > 0 {
		s.moveFixtures(&s.movers.List[slot])
	}
}

func (s *scenery) listPlatforms() []Platform {
	if !s.listed {
		s.list, s.listed = s.list[:0], true
		s.each(func(p *prop) {
			if p.kind == platformKind {
				slot, _ := s.movers.Find(p.id)
				s.list = append(s.list, Platform{})
				s.platforms[slot].listed = int32(len(s.list))
				s.describe(slot)
			}
		})
	}
	return s.list
}

// describe brings a platform's entry in the list up to date.
func (s *scenery) describe(slot int32) {
	p, m := &s.platforms[slot], &s.movers.List[slot]
	entry := &s.list[p.listed-1]
	*entry = Platform{Pose: m.Pose, Previous: m.Previous, ID: m.ID, Enabled: m.Enabled, Driven: p.Parked, added: p.Added, goal: p.ParkedAt}
	if p.driven != 0 {
		entry.Driven, entry.goal = true, s.driven[p.driven-1].Goal
	}
}

// mover returns a platform as the motor has it, or nil.
func (s *scenery) mover(id ID) *motor.Mover {
	if id != 0 {
		if slot, ok := s.movers.Find(id); ok {
			return &s.movers.List[slot]
		}
	}
	return nil
}

// velocityAt returns how fast the point of a platform that is now at point came there.
func (s *scenery) velocityAt(id ID, point geom.Vec3) geom.Vec3 {
	m := s.mover(id)
	if m == nil {
		return geom.Vec3{}
	}
	if !m.IsStill() {
		return m.VelocityAt(point, 1/s.rate)
	}
	slot, _ := s.movers.Find(id)
	if p := &s.platforms[slot]; p.Added == s.tick && p.moving != 0 && p.driven == 0 { // it is about to
		first := motor.Mover{Previous: m.Pose, Pose: p.poseOn(s.tick+1, s.rate)}
		return first.VelocityAt(point, 1/s.rate)
	}
	return geom.Vec3{}
}
