package nav

import (
	"cmp"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// stage is a world with only the scenery of some tiles, and one character, on which to try things out.
type stage struct {
	*amble.World
	mesh  *Mesh
	probe *amble.Probe
	id    amble.ID
	fresh []byte // the character as it was spawned
}

// newStage drops errors, as each call repeats one that another world has accepted.
func (m *Mesh) newStage(tiles []*tile) *stage {
	s := &stage{mesh: m}
	s.World, _ = amble.NewWorld(m.pieces[0].shape, m.settings)
	for _, g := range m.ground[firstNamed:] {
		_, _ = s.AddSurface(g.SurfaceDef)
	}
	for _, field := range m.fields {
		_, _ = s.AddGravityField(field)
	}
	var pieces []*piece
	for _, t := range tiles {
		for _, share := range t.shares {
			pieces = append(pieces, share.piece)
		}
	}
	slices.SortFunc(pieces, func(a, b *piece) int { return cmp.Compare(a.id, b.id) })
	for _, p := range slices.Compact(pieces) {
		switch {
		case p.ladder != nil:
			_, _ = s.AddLadder(*p.ladder)
		case p.water != nil:
			_, _ = s.AddWater(*p.water)
		case p.id != 0:
			def := amble.DefaultPlatform(p.shape)
			def.Pose = p.pose
			_, _ = s.AddPlatform(def)
		}
	}
	s.probe, _ = s.NewProbe(m.def)
	s.id, _ = s.Spawn(m.def, m.origin)
	s.fresh, _ = s.SaveCharacter(nil, s.id)
	return s
}

func (s *stage) outOfCells(point geom.Vec3) geom.Vec3 {
	point = point.Scale(s.mesh.options.Cell)
	return s.mesh.out(spot{geom.Vec2{X: point.X, Y: point.Z}, point.Y})
}

// Place and Walk make the stage a bake.Walker.
func (s *stage) Place(feet geom.Vec3) bool {
	return s.probe.Place(s.outOfCells(feet)) && s.probe.Grounded
}

func (s *stage) Walk(toward geom.Vec3) (geom.Vec3, bool) {
	s.probe.Move(s.outOfCells(toward).Sub(s.probe.Position))
	return s.mesh.inCells(s.probe.Position), s.probe.Grounded
}
