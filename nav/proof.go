package nav

import (
	"maps"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// effort returns the metres that a move costs beside its time, so that a path does not hop about: one for the default body.
func (m *Mesh) effort() float64 { return float64(m.def.Radius / 0.3) }

// trial is how the play of a link came out. It holds until the scenery near it changes.
type trial struct {
	landed, hasHeld bool
	grazed          bool
	start, end      spot
	seconds         float64
}

// prove plays a link, moves its start to where the character really stands, and gives it its cost.
func (k *linker) prove(l *link) bool {
	t, known := k.earlier[*l]
	if !known {
		t = k.stage.playAbout(*l)
	}
	if k.tile.trials[*l] = t; !t.landed || l.move == Climb && !t.hasHeld {
		return false
	}
	// One who has skidded off the mesh is on the very edge of a fall.
	end := k.nearest(t.end, k.def.Radius+float64(k.def.StepHeight/2))
	if end.polygon == nil || distance(end.at, t.end.at) > k.options.Cell/2 && !t.hasHeld || !k.isClear(end, l.to, infinity) {
		return false
	}
	if t.hasHeld && l.move == Jump {
		l.move = Mantle
	}
	l.from, l.cost = t.start, geom.Max(float64(t.seconds*k.def.WalkSpeed), distance(t.start.at, l.to.at))+k.effort()
	return true
}

// playAbout plays a link from either side of its start too where a hair can change
// how it ends: if it glances off a slope, or cannot be put right in the air.
func (s *stage) playAbout(l link) trial {
	t := s.play(l, l.from)
	if way := l.to.at.Sub(l.from.at).Unit().Scale(s.mesh.def.Radius / 20); t.landed && l.move != Climb && (t.grazed || s.mesh.steersPoorly()) {
		for _, off := range [...]geom.Vec2{{X: way.X - way.Y, Y: way.Y + way.X}, {X: way.Y - way.X, Y: -way.X - way.Y}} {
			t.landed = t.landed && s.play(l, spot{t.start.at.Add(off), t.start.height}).landed
		}
	}
	return t
}

func (s *stage) play(l link, start spot) trial {
	var c controls
	if l.move != Climb && !s.mightPass(&l) || !s.standAt(&c, start) {
		return trial{}
	}
	l.from = c.spot
	for v := (manoeuvre{link: &l}); ; s.step(&c) {
		if result := v.play(&c); result != underWay {
			return trial{result == landed, v.hasHeld, v.grazed, l.from, c.spot, v.seconds}
		}
	}
}

// forgetTrials drops those that a piece, which has come or gone, may be in the way of.
func (m *Mesh) forgetTrials(tiles []*tile, p *piece) {
	const astray = 24 // cells
	box := p.bounds.Grow(astray)
	for _, t := range m.around(tiles) {
		maps.DeleteFunc(t.trials, func(l link, _ trial) bool {
			from, to := l.from.at.Scale(1/m.options.Cell), l.to.at.Scale(1/m.options.Cell)
			return max(from.X, to.X) >= box.Min.X && min(from.X, to.X) <= box.Max.X && max(from.Y, to.Y) >= box.Min.Z && min(from.Y, to.Y) <= box.Max.Z
		})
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
	// One who has walked there has stood for a tick, and so has coyote time.
	for seconds := 0.0; seconds == 0 || !c.supported && seconds < patience; seconds += c.dt {
		s.step(c)
	}
	return c.supported && c.state.Carried == (geom.Vec3{}) && c.distance(start) < m.def.Radius+float64(m.def.StepHeight/2)
}
