package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/level"
)

// HeadDepth returns how far a character's head is past the first surface between
// it and the body's axis, or 0. Fade the view by it.
func (w *World) HeadDepth(id ID) float64 {
	_, depth := w.eyes(id)
	return depth
}

// Eyes returns [State.Head], unless that is past a wall or a ceiling, and then the nearest
// point to it on the body's side. Start shots and lines of sight here.
func (w *World) Eyes(id ID) geom.Vec3 {
	eyes, _ := w.eyes(id)
	return eyes
}

func (w *World) eyes(id ID) (eyes geom.Vec3, depth float64) {
	i, ok := w.index(id)
	if !ok {
		return eyes, 0
	}
	s := &w.states[i]
	r := w.members[i].def.rulesFor(s)
	neck, head := s.neck(r), s.Head()
	toHead := head.Sub(neck)
	// A little more, since a ray that starts in the very plane of a wall passes through it.
	clearance := motor.Skin(r.Radius)
	hit, ok := w.Cast(level.Ray(neck), toHead.AddScaled(toHead.Unit(), clearance), level.Filter{IgnoreLayers: r.IgnoreLayers})
	if !ok {
		return head, 0
	}
	return neck.Add(toHead.Limit(geom.Max(hit.Distance-clearance, 0))), geom.Max(toHead.Len()-hit.Distance, 0)
}

// neck returns the point on the capsule's axis that is nearest to the head.
func (s *State) neck(r *rules) geom.Vec3 {
	return s.Position.AddScaled(s.Up, geom.Clamp(s.eyes.Y, r.Radius, s.Height))
}
