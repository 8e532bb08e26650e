package amble

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// Cast moves a shape through the level, the platforms and, if the filter says
// so, the characters, and returns the first thing that it touches.
func (w *World) Cast(shape level.Shape, travel geom.Vec3, filter level.Filter) (level.Hit, bool) {
	return w.threads.workers[0].query(filter, 0).cast(shape, travel)
}

// Overlap appends to hits each triangle and, if the filter says so, each character that a shape overlaps.
func (w *World) Overlap(hits []level.Hit, shape level.Shape, filter level.Filter) []level.Hit {
	return w.threads.workers[0].query(filter, 0).overlap(hits, shape)
}

// SurfaceName returns the name of a surface of the level, or of a platform, as [Ground] or a hit has them.
func (w *World) SurfaceName(platform ID, surface level.Surface) string {
	if m := w.scenery.mover(platform); m != nil {
		return m.Shape.SurfaceName(surface)
	}
	return w.level.SurfaceName(surface)
}

// query is a world as one asker sees it.
type query struct {
	*World
	search *space.Search
	filter level.Filter
	self   ID
}

func (k *worker) query(filter level.Filter, self ID) query {
	if filter.Characters {
		k.world.crowd.update(k.world)
	}
	return query{k.world, &k.motor.Search, filter, self}
}

func (q query) among(kinds space.Kinds) space.Filter {
	if !q.filter.Characters {
		kinds &= space.Triangles
	}
	return space.Filter{Kinds: kinds, Ignored: uint32(q.filter.IgnoreLayers)}
}

func (q query) passes(item space.Item) bool {
	return ID(item.ID) == q.self || ID(item.ID) == q.filter.Ignore
}

// cast gives a tie to the level, then to platforms, then to characters, and among those to the least ID.
func (q query) cast(shape level.Shape, travel geom.Vec3) (level.Hit, bool) {
	const rounding = 1e-6 // metres by which a hit may come before the shape's box touches anything
	best, found := q.level.Cast(shape, travel, q.filter)
	for _, kinds := range [...]space.Kinds{space.Triangles, space.Capsules} {
		filter := q.among(kinds)
		if !q.space.Has(filter.Kinds) {
			continue
		}
		limit := space.Rank{Distance: math.Inf(1)}
		if found {
			limit.Distance = best.Distance
		}
		q.space.Along(filter, shape.Bounds().Grow(rounding), travel, limit, func(item space.Item) space.Rank {
			if hit, ok := q.castAt(item, shape, travel); ok && (space.Rank{Distance: hit.Distance, ID: item.ID}).Before(limit) {
				best, found, limit = hit, true, space.Rank{Distance: hit.Distance, ID: item.ID}
			}
			return limit
		})
	}
	return best, found
}

func (q query) castAt(item space.Item, shape level.Shape, travel geom.Vec3) (level.Hit, bool) {
	switch {
	case q.passes(item):
		return level.Hit{}, false
	case item.Kind >= space.Solid:
		return q.crowd.peers[item.Slot].body().Cast(shape, travel)
	}
	m := &q.scenery.movers.List[item.Slot]
	hit, ok := m.Shape.Cast(localShape(m, shape), m.Pose.Rotation.Inverse().Rotate(travel), q.filter)
	return worldHit(m, hit), ok
}

func (q query) overlap(hits []level.Hit, shape level.Shape) []level.Hit {
	hits = q.level.Overlap(hits, shape, q.filter)
	for _, item := range q.within(space.Triangles, shape) {
		if m, first := &q.scenery.movers.List[item.Slot], len(hits); !q.passes(item) {
			hits = m.Shape.Overlap(hits, localShape(m, shape), q.filter)
			for j := first; j < len(hits); j++ {
				hits[j] = worldHit(m, hits[j])
			}
		}
	}
	for _, item := range q.within(space.Capsules, shape) {
		if hit := q.crowd.peers[item.Slot].body().Contact(shape); hit.Distance < 0 && !q.passes(item) {
			hits = append(hits, hit)
		}
	}
	return hits
}

func (q query) within(kinds space.Kinds, shape level.Shape) []space.Item {
	if filter := q.among(kinds); q.space.Has(filter.Kinds) && shape.Bounds().Size().IsFinite() {
		return q.search.Within(&q.space, filter, shape.Bounds())
	}
	return nil
}

func (p *peer) body() motor.Capsule {
	return motor.Capsule{Shape: p.shape, Up: p.up, ID: p.id, Layer: p.rules.Layer}
}

func moved(s level.Shape, by geom.Vec3) level.Shape {
	s.A, s.B = s.A.Add(by), s.B.Add(by)
	return s
}

func localShape(m *motor.Mover, s level.Shape) level.Shape {
	s.A, s.B = m.Pose.ToLocal(s.A), m.Pose.ToLocal(s.B)
	return s
}

func worldHit(m *motor.Mover, hit level.Hit) level.Hit {
	hit.ID, hit.Point = m.ID, m.Pose.ToWorld(hit.Point)
	hit.Normal, hit.FaceNormal = m.Pose.Rotation.Rotate(hit.Normal), m.Pose.Rotation.Rotate(hit.FaceNormal)
	return hit
}
