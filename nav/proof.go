package nav

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// effort is the metres that a move costs beside its time, so that a path does not hop about.
const effort = 1

// prove plays a link, moves its start to where the character really stands, and gives it its cost.
func (s *stage) prove(l *link) bool {
	m := s.mesh
	var c controls
	if l.move != Climb && !s.mightPass(l) || !s.standAt(&c, l.from) {
		return false
	}
	l.from = c.spot
	for v := (manoeuvre{link: l}); ; s.step(&c) {
		switch v.play(&c) {
		case failed:
			return false
		case landed:
			if v.hasHeld && l.move == Jump {
				l.move = Mantle
			}
			l.cost = geom.Max(float64(v.seconds*m.def.WalkSpeed), distance(l.from.at, l.to.at)) + effort
			end := m.nearest(c.spot, m.def.Radius+float64(m.def.StepHeight/2))
			return end.polygon != nil && m.isClear(end, l.to, infinity) && (v.hasHeld || l.move != Climb)
		}
	}
}

func (s *stage) step(c *controls) {
	_ = s.SetInput(s.id, c.input)
	s.Step()
	c.take(s.mesh, s.World, &s.States()[0])
}

// mightPass spares the proof of a move that a wall or a floor is plainly in the way of.
func (s *stage) mightPass(l *link) bool {
	m := s.mesh
	over := geom.Max(l.from.height, l.to.height) + float64(m.def.Height/2)
	if l.move == Jump {
		over = geom.Max(over, l.from.height+geom.Min(m.ability.rise+m.def.Radius, m.def.Height-m.def.Radius))
	}
	way := [...]spot{{l.from.at, l.from.height + float64(m.def.Height/2)}, {l.from.at, over}, {l.to.at, over}, {l.to.at, l.to.height + float64(m.def.Height/2)}}
	for _, leg := range [...]int{1, 2, 0} {
		from, to := m.out(way[leg]), m.out(way[leg+1])
		if from == to {
			continue
		}
		if _, hit := s.Cast(level.Sphere(from, float64(m.def.Radius/2)), to.Sub(from), level.Filter{IgnoreLayers: m.def.IgnoreLayers}); hit {
			return false
		}
	}
	return true
}

func (s *stage) standAt(c *controls, start spot) bool {
	const patience = 0.5 // seconds
	m := s.mesh
	_, _ = s.RestoreCharacter(s.fresh)
	_ = s.Teleport(s.id, m.out(start))
	c.take(m, s.World, &s.States()[0])
	if m.ability.swim != nil && !c.supported { // a swimmer starts only below where it floats
		_ = s.Teleport(s.id, m.out(start).AddScaled(m.up, -m.def.Radius/10))
	}
	for seconds := 0.0; !c.supported && seconds < patience; seconds += c.dt {
		s.step(c)
	}
	return c.supported && c.state.Carried == (geom.Vec3{}) && c.distance(start) < m.def.Radius+float64(m.def.StepHeight/2)
}
