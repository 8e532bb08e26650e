package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/level"
)

// Cast moves a shape through the level, the platforms and, if the filter says
// so, the characters, and returns the first thing that it touches.
func (w *World) Cast(shape level.Shape, travel geom.Vec3, filter level.Filter) (level.Hit, bool) {
	return w.scene(filter).cast(shape, travel, filter)
}

// Overlap appends to hits each triangle and, if the filter says so, each character that a shape overlaps.
func (w *World) Overlap(hits []level.Hit, shape level.Shape, filter level.Filter) []level.Hit {
	return w.scene(filter).overlap(hits, shape, filter)
}

// SurfaceName returns the name of a surface of the level, or of a platform, as [Ground] or a hit has them.
func (w *World) SurfaceName(platform ID, surface level.Surface) string {
	if def, ok := w.PlatformDef(platform); ok {
		return def.Shape.SurfaceName(surface)
	}
	return w.level.SurfaceName(surface)
}

// scene is a world as one asker sees it.
type scene struct {
	*World
	self    ID
	scratch *[]int32
}

func (w *World) scene(filter level.Filter) scene {
	if filter.Characters {
		w.census()
	}
	return scene{World: w, scratch: &w.crew.workers[0].near}
}

func (s scene) cast(shape level.Shape, travel geom.Vec3, filter level.Filter) (level.Hit, bool) {
	best, found := s.level.Cast(shape, travel, filter)
	keep := func(hit level.Hit) {
		if !found || hit.Distance < best.Distance {
			best, found = hit, true
		}
	}
	bounds := shape.Bounds().Union(moved(shape, travel).Bounds())
	for i := range s.movers {
		if m := &s.movers[i]; m.ID != filter.Ignore && m.Bounds.Overlaps(bounds) {
			if hit, ok := m.Shape.Cast(localShape(m, shape), m.Pose.Rotation.Inverse().Rotate(travel), filter); ok {
				keep(worldHit(m, hit))
			}
		}
	}
	for _, i := range s.characters(bounds, filter) {
		p := &s.crowd.peers[i]
		if share, ok := collide.CastCapsule(shape.A, shape.B, travel, p.shape.A, p.shape.B, shape.Radius+p.shape.Radius); ok {
			hit := p.contact(moved(shape, travel.Scale(share)))
			hit.Distance = float64(travel.Len() * share)
			keep(hit)
		}
	}
	return best, found
}

func (s scene) overlap(hits []level.Hit, shape level.Shape, filter level.Filter) []level.Hit {
	hits = s.level.Overlap(hits, shape, filter)
	bounds := shape.Bounds()
	for i := range s.movers {
		if m := &s.movers[i]; m.ID != filter.Ignore && m.Bounds.Overlaps(bounds) {
			first := len(hits)
			hits = m.Shape.Overlap(hits, localShape(m, shape), filter)
			for j := first; j < len(hits); j++ {
				hits[j] = worldHit(m, hits[j])
			}
		}
	}
	for _, i := range s.characters(bounds, filter) {
		if hit := s.crowd.peers[i].contact(shape); hit.Distance < 0 {
			hits = append(hits, hit)
		}
	}
	return hits
}

// characters returns the peers within bounds that the filter lets a query hit.
func (s scene) characters(bounds geom.Box, filter level.Filter) []int32 {
	if !filter.Characters || !bounds.Size().IsFinite() {
		return nil
	}
	*s.scratch = s.crowd.within((*s.scratch)[:0], bounds, 0)
	kept := (*s.scratch)[:0]
	for _, i := range *s.scratch {
		if p := &s.crowd.peers[i]; p.id != s.self && p.id != filter.Ignore && !filter.IgnoreLayers.Has(p.rules.Layer) {
			kept = append(kept, i)
		}
	}
	return kept
}

// contact returns the point of the character that is nearest to a shape, and the gap to it.
func (p *peer) contact(shape level.Shape) level.Hit {
	here, there := collide.ClosestOnSegments(shape.A, shape.B, p.shape.A, p.shape.B)
	normal := here.Sub(there).Unit()
	if normal == (geom.Vec3{}) {
		normal, _ = geom.HeadingAxes(p.up, 0)
	}
	return level.Hit{
		Point: there.AddScaled(normal, p.shape.Radius), Normal: normal, FaceNormal: normal,
		Distance: here.Distance(there) - shape.Radius - p.shape.Radius,
		ID:       p.id, Triangle: -1, Layer: p.rules.Layer,
	}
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
