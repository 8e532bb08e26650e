package nav

import (
	"cmp"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
	"github.com/amble/amble/nav/internal/bake"
)

// placement tells one piece from another.
type placement struct {
	id   amble.ID
	hash uint64 // of its shape
	pose geom.Pose
}

// piece is the level, a platform that stands still, or a fixture of either.
type piece struct {
	placement
	shape        *level.Level
	faces        []face
	plots        []plot // numbered on from the faces
	surfaceNames []string
	shares       map[tileKey][]int32
	bounds       geom.Box // in cells

	ladder *amble.Ladder
	water  *amble.Water
	afloat bake.Face // of the water
}

// share is the faces of a piece that bear on a tile.
type share struct {
	piece *piece
	faces []int32
}

func standsStill(w *amble.World, p *amble.Platform) bool {
	def, _ := w.PlatformDef(p.ID)
	idle := def.Velocity == (geom.Vec3{}) && def.Swing == (geom.Vec3{}) && def.Spin == 0
	_, waiting, hasPath := w.Waypoint(p.ID)
	return p.Enabled && p.Pose == p.Previous && (waiting || !hasPath && (idle || p.Driven))
}

func appendPlacements(all []placement, w *amble.World, fixtures []fixture) []placement {
	all = append(all, placement{hash: w.Level().Hash(), pose: geom.Pose{Rotation: geom.Identity()}})
	for _, p := range w.Platforms() {
		if standsStill(w, &p) {
			all = append(all, placement{p.ID, shapeOf(w, p.ID).Hash(), p.Pose})
		}
	}
	solid := len(all)
	for _, f := range fixtures {
		if i, ok := slices.BinarySearchFunc(all[:solid], f.platform, func(p placement, id amble.ID) int { return cmp.Compare(p.id, id) }); ok {
			all = append(all, placement{f.id, f.hash, all[i].pose})
		}
	}
	if len(all) > solid {
		slices.SortFunc(all, func(a, b placement) int { return cmp.Compare(a.id, b.id) })
	}
	return all
}

func shapeOf(w *amble.World, id amble.ID) *level.Level {
	if def, ok := w.PlatformDef(id); ok {
		return def.Shape
	}
	return w.Level()
}

// cornerOf returns the origin for a mesh: beside the level, so that it needs few tiles, and at half its height.
func (m *Mesh) cornerOf(w *amble.World) geom.Vec3 {
	const offset = 0.37 // cells, which keeps round numbers off the grid
	bounds := w.Level().Bounds()
	if still := appendPlacements(nil, w, nil); w.Level().Len() == 0 && len(still) > 1 {
		bounds = shapeOf(w, still[1].id).Bounds().Placed(still[1].pose)
	}
	box, shift := m.boxIn(bounds), float64(offset*m.options.Cell)
	return m.out(spot{geom.Vec2{X: box.Min.X - shift, Y: box.Min.Z - shift}, box.Center().Y})
}

// boxIn returns the box in the mesh's frame that holds one of the world.
func (m *Mesh) boxIn(box geom.Box) geom.Box {
	return box.Placed(geom.Pose{Position: m.origin, Rotation: geom.Upright(m.up, 0)}.Inverse())
}

// takeScenery brings the mesh's copy of the scenery up to date, and returns the tiles in which any has changed.
func (m *Mesh) takeScenery(w *amble.World) (changed []*tile, err error) {
	climate := m.climate
	if w != m.world || w.SceneryChanges() != m.sceneryChanges {
		if climate, err = m.climateOf(w); err != nil {
			return nil, err
		}
		m.fixtures = m.fixturesOf(w)
	}
	m.standing = appendPlacements(m.standing[:0], w, m.fixtures)
	if !slices.EqualFunc(m.standing, m.pieces, func(now placement, old *piece) bool { return now == old.placement }) {
		if changed, err = m.takePieces(w); err != nil {
			return nil, err
		}
	}
	if m.world, m.sceneryChanges = w, w.SceneryChanges(); !climate.equals(&m.climate) {
		m.climate, changed = climate, m.allTiles()
		for _, t := range changed {
			t.trials = nil
		}
	}
	return changed, nil
}

func (m *Mesh) takePieces(w *amble.World) (changed []*tile, err error) {
	var now, added, gone []*piece
	old, sorter := m.pieces, m.newSorter()
	for _, p := range m.standing {
		for len(old) > 0 && old[0].id <= p.id && old[0].placement != p {
			gone, old = append(gone, old[0]), old[1:]
		}
		if len(old) > 0 && old[0].placement == p {
			now, old = append(now, old[0]), old[1:]
			continue
		}
		var fresh *piece
		if i, ok := slices.BinarySearchFunc(m.fixtures, p.id, func(f fixture, id amble.ID) int { return cmp.Compare(f.id, id) }); ok {
			fresh = sorter.placeFixture(p, &m.fixtures[i])
		} else {
			fresh = sorter.newPiece(p, shapeOf(w, p.id))
		}
		if sorter.isFull() {
			return nil, errTooLarge
		}
		now, added = append(now, fresh), append(added, fresh)
	}
	m.pieces = now
	for _, p := range append(gone, old...) {
		before := len(changed)
		changed = m.dropShares(changed, p)
		m.forgetTrials(changed[before:], p)
	}
	for _, p := range added {
		before := len(changed)
		changed = m.addShares(changed, p)
		m.forgetTrials(changed[before:], p)
	}
	return inOrder(changed), nil
}

func (m *Mesh) dropShares(changed []*tile, p *piece) []*tile {
	for key := range p.shares { //amble:ignore the caller sorts
		t := m.tiles[key]
		t.shares = slices.DeleteFunc(t.shares, func(s share) bool { return s.piece == p })
		changed = append(changed, t)
	}
	return changed
}

func (m *Mesh) addShares(changed []*tile, p *piece) []*tile {
	for key, faces := range p.shares { //amble:ignore the caller sorts
		t := m.tileAt(key)
		i, _ := slices.BinarySearchFunc(t.shares, p.id, func(s share, id amble.ID) int { return cmp.Compare(s.piece.id, id) })
		t.shares = slices.Insert(t.shares, i, share{p, faces})
		changed = append(changed, t)
	}
	return changed
}
