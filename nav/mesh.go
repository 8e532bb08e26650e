package nav

import (
	"cmp"
	"errors"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav/internal/bake"
)

// Mesh is the places in a world where characters of one definition can go.
// Any number of goroutines may ask it, but none during [Mesh.Update].
type Mesh struct {
	frame
	options     Options
	def         amble.CharacterDef
	fingerprint uint64
	settings    amble.Settings
	ability     abilities

	tiles    map[tileKey]*tile
	polygons int32   // how many IDs have been given out
	spareIDs []int32 // of polygons that are gone
	changes  uint64

	pieces []*piece // the level, and then in order of ID
	climate
	standing []placement // as Update last found them, kept for the room

	// As the scenery was last listed.
	fixtures       []fixture
	world          *amble.World
	sceneryChanges uint64
}

// Build maps a world's level, its platforms that stand still, and its surfaces, ladders and water.
// Up is that of the world's gravity. It changes nothing in the world.
func Build(w *amble.World, def amble.CharacterDef, options Options) (*Mesh, error) {
	m, err := newMesh(w, def, options)
	if err != nil {
		return nil, err
	}
	if _, err := m.Update(w); err != nil {
		return nil, err
	}
	return m, nil
}

func newMesh(w *amble.World, def amble.CharacterDef, options Options) (_ *Mesh, err error) {
	m := &Mesh{settings: w.Settings(), tiles: map[tileKey]*tile{}}
	if m.settings.Gravity == (geom.Vec3{}) {
		return nil, errors.New("the world has no gravity, so a mesh would have no up")
	}
	if m.def, m.fingerprint, err = ownCopy(w, def); err != nil {
		return nil, err
	}
	if m.options, err = options.complete(&m.def); err != nil {
		return nil, err
	}
	m.frame, m.ability = newFrame(m.settings.Gravity.Neg().Unit()), abilitiesOf(&m.def, m.settings.Gravity.Len())
	m.origin = m.cornerOf(w)
	return m, nil
}

// ownCopy checks a definition, and returns one that the caller cannot change.
func ownCopy(w *amble.World, def amble.CharacterDef) (own amble.CharacterDef, fingerprint uint64, err error) {
	scratch, err := amble.NewWorld(w.Level(), w.Settings())
	if err != nil {
		return own, 0, err
	}
	id, err := scratch.Spawn(def, geom.Vec3{})
	if err != nil {
		return own, 0, err
	}
	own, err = scratch.CopyDef(id)
	return own, scratch.Fingerprint(id), err
}

// Update maps again the tiles in which scenery has come, gone, moved or stopped moving, and returns how many.
// Agents plan again by themselves. After an error the mesh is as it was.
func (m *Mesh) Update(w *amble.World) (tiles int, err error) {
	if w.Settings() != m.settings || len(m.pieces) > 0 && w.Level().Hash() != m.pieces[0].hash {
		return 0, errors.New("the mesh is of a world with another level, rate or gravity")
	}
	changed, err := m.takeScenery(w)
	if err != nil || len(changed) == 0 {
		return 0, err
	}
	m.remake(changed)
	return len(changed), nil
}

// remake bakes tiles, and finds again the links that they can bear on. A link is less than a tile long.
func (m *Mesh) remake(changed []*tile) {
	near := m.around(changed)
	wider := m.around(near)
	stage := m.newStage(wider)
	baker := bake.NewBaker(m.body(), stage)
	var faces []bake.Face
	for _, t := range changed {
		faces = m.appendFaces(faces[:0], t)
		m.fill(t, baker.Bake(t.x, t.z, faces))
	}
	for _, t := range near {
		t.links = nil
	}
	m.wireAll(wider)
	linker := newLinker(m, stage)
	for _, t := range near {
		linker.findLinks(t)
	}
	m.wireAll(wider)
	for _, t := range changed {
		if len(t.shares) == 0 {
			delete(m.tiles, t.tileKey)
		}
	}
	m.changes++
}

func (m *Mesh) wireAll(tiles []*tile) {
	for _, t := range tiles {
		m.wire(t)
	}
}

// around returns some tiles and their neighbours, in order.
func (m *Mesh) around(tiles []*tile) (all []*tile) {
	for _, t := range tiles {
		all = slices.AppendSeq(all, m.neighbourhood(t))
	}
	return inOrder(all)
}

func inOrder(tiles []*tile) []*tile {
	slices.SortFunc(tiles, func(a, b *tile) int { return cmp.Or(cmp.Compare(a.z, b.z), cmp.Compare(a.x, b.x)) })
	return slices.Compact(tiles)
}

// allowance is the share by which the capsule is taken to be wider, for its skin and for what lies between cells.
const allowance = 1.05

// body returns the capsule in cells.
func (m *Mesh) body() bake.Body {
	d, cell := &m.def, m.options.Cell
	return bake.Body{
		Radius: d.Radius * allowance / cell, Length: (d.Height - 2*d.Radius) / cell,
		Step: d.StepHeight / cell, Vault: geom.Max(m.ability.rise, d.StepHeight) / cell,
	}
}
