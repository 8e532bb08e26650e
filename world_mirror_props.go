package amble

import (
	"cmp"

	"github.com/amble/amble/internal/idmap"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// Props appends those that are selected. One that meets two conditions comes twice.
func (m seam) Props(ids []ID, which mirror.Selection) []ID {
	s := &m.w.scenery
	if mark := which.Since; mark != nil {
		if s.settle(); mark.Advance == nil {
			mark.Advance = s.watch(mark.Late)
		}
		ids = mark.Advance(ids)
	}
	if which.Near != nil {
		for _, item := range m.w.threads.workers[0].motor.Search.Within(&m.w.space, space.Filter{Kinds: space.Scenery}, *which.Near) {
			ids = append(ids, ID(item.ID))
		}
		ids = append(ids, s.placeless...)
		for _, id := range s.untouched {
			if p := s.mover(id); p.Shape.Len() == 0 || p.Bounds.Overlaps(*which.Near) {
				ids = append(ids, id)
			}
		}
	}
	for i := 0; which.Driven && i < len(s.driven); i++ {
		ids = append(ids, s.driven[i].ID)
	}
	return ids
}

// watch returns a function that appends the props which have changed since its last call, at the cost of those alone.
// It sees only what is settled.
func (s *scenery) watch(fromNow bool) func([]ID) []ID {
	var seen idmap.Map[prop]
	if fromNow {
		seen = s.settled
	}
	return func(ids []ID) []ID {
		s.settled.Since(seen, func(was, is *prop) {
			if was == nil || is == nil || was.hash != is.hash || shapeOf(was.thing) != shapeOf(is.thing) {
				ids = append(ids, cmp.Or(is, was).id)
			}
		})
		seen = s.settled
		return ids
	}
}

func shapeOf(t thing) *level.Level {
	if p, ok := t.(*PlatformDef); ok {
		return p.Shape
	}
	return nil
}

// secret is a thing that not every client may see.
type secret interface {
	audience() (Audience, ID)
}

// Prop describes one, or returns zero if there is none with that ID.
func (m seam) Prop(q mirror.Query) mirror.Prop {
	s := &m.w.scenery
	p := s.find(q.ID)
	if p == nil {
		return mirror.Prop{}
	}
	seen := mirror.Prop{Public: true}
	if q.Encode {
		seen.Data = appendProp(nil, p, func(dst []byte, _ *level.Level) []byte { return dst })
	}
	switch t := p.thing.(type) {
	case *PlatformDef:
		slot, _ := s.movers.Find(q.ID)
		now := &s.movers.List[slot]
		seen.Placed, seen.Bounds, seen.Shape, seen.Pose, seen.Previous = t.Shape.Len() > 0, now.Bounds, t.Shape, now.Pose, now.Previous
		if place := s.platforms[slot].driven; place != 0 {
			seen.Goal = s.driven[place-1].Goal
		}
		if q.Tick != nil {
			seen.Pose = s.platforms[slot].poseOn(Tick(*q.Tick), s.rate)
		}
	case volume:
		seen.Bounds, _ = t.place()
		if fixed, ok := t.(fixture); ok {
			if carrier := s.mover(fixed.fixedTo()); carrier != nil {
				seen.Bounds = seen.Bounds.Placed(carrier.Pose)
			}
		}
		seen.Placed = true
	case secret:
		audience, owner := t.audience()
		if seen.Public = audience == Everyone; audience == OwnerOnly {
			seen.Owner = owner
		}
	}
	return seen
}
