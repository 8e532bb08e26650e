package nav

import (
	"math"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav/internal/bake"
)

// linker looks beyond each brink of a tile for places that are worth a jump or a drop.
// It heeds no link of another tile, so the order in which tiles are made cannot matter.
type linker struct {
	*Mesh
	finder   *Finder
	stage    *stage
	tile     *tile
	earlier  map[link]trial // the tile's trials before this search
	landings []place
}

func newLinker(m *Mesh, s *stage) *linker {
	return &linker{Mesh: m, finder: m.NewFinder(), stage: s}
}

// Lengths in cells. Together they keep what a link depends on within a tile of its brink.
const (
	longestLink = 56
	detour      = 40 // that a link must save
)

func (k *linker) findLinks(t *tile) {
	k.tile, k.earlier, t.trials = t, t.trials, map[link]trial{}
	k.climbLadders(t)
	for _, b := range t.baked.Brinks {
		edge := spot{k.pointIn(t, float64(b.X), float64(b.Z)), float64(float64(b.Height) * k.options.Cell)}
		start := k.under(edge, k.def.Radius+k.def.StepHeight)
		if start.polygon == nil {
			continue
		}
		start.height = edge.height
		for _, landing := range k.landingsBeyond(start, &b) {
			k.try(start, landing, b.Ledge)
			if b.Ledge && landing.height < start.height {
				k.try(landing, start, false)
			}
		}
	}
}

// landingsBeyond returns the first place at each height in a line out from a brink.
func (k *linker) landingsBeyond(start place, b *bake.Brink) []place {
	const stride, most = 2, 3 // cells; landings
	out, cell := geom.Vec2{X: float64(b.OutX), Y: float64(b.OutZ)}, k.options.Cell
	k.landings = k.landings[:0]
	farthest := geom.Min(k.reach(-k.def.Height), longestLink*cell)
	for gone := k.def.Radius + float64(3*cell); gone <= farthest && len(k.landings) < most; gone += float64(stride * cell) {
		at := start.at.Add(out.Scale(gone))
		block := k.blockAt(at)
		for i := range block.patches {
			p := k.on(&block, &block.patches[i], at)
			rise := p.height - start.height
			hidden := func(q place) bool {
				return math.Abs(q.height-p.height) < float64(k.def.Height/3)+k.def.StepHeight || q.polygon == p.polygon
			}
			if rise > k.ability.rise || rise < -k.options.MaxDrop || gone > k.reach(rise) || slices.ContainsFunc(k.landings, hidden) || !p.polygon.contains(at) {
				continue
			}
			// Well inside is safer than at the very edge.
			if inner := k.under(spot{at.Add(out.Scale(stride * cell)), p.height}, k.def.Radius); inner.polygon != nil && gone > 2*k.def.Radius+float64(3*cell) {
				p = inner
			}
			k.landings = append(k.landings, p)
		}
	}
	return k.landings
}

// reach returns a bound on how far across up a move can go that ends at a rise.
func (k *linker) reach(rise float64) float64 {
	a := &k.ability
	return float64(a.jumpTime(rise)*a.runSpeed) + float64(4*k.def.Radius)
}

// try adds a link if it saves a detour and the simulation can play it.
func (k *linker) try(from, to place, ledge bool) {
	const spare = 0.85 // of the way that it could fly
	a, rise, length := &k.ability, to.height-from.height, distance(from.at, to.at)
	cost := length + float64(a.flightTime(a.jumpSpeed, rise)*k.def.WalkSpeed) + k.effort()
	limit := geom.Min(cost+float64(detour*k.options.Cell), k.tileSize())
	if rise > a.rise || k.finder.search(from, to, &rules{limit: limit, owner: k.tile, effort: k.effort()}) {
		return
	}
	for _, move := range [...]Move{Drop, Jump} {
		seconds := a.flightTime(0, rise)
		if move == Jump && a.rise > 0 {
			seconds = a.jumpTime(rise)
		} else if move == Jump || !ledge || rise > -k.def.StepHeight {
			continue
		}
		l := link{from: from.spot, to: to.spot, move: move, run: length > 0.7*seconds*k.def.WalkSpeed && a.runSpeed > k.def.WalkSpeed, owner: k.tile}
		if length > float64(spare*seconds*a.runSpeed)+float64(3*k.def.Radius) {
			continue
		}
		if k.prove(&l) || k.steersPoorly() && from.polygon.area != bake.Water && k.proveWithRunUp(&l, from, ledge) {
			k.add(l)
			return
		}
	}
}

func (k *linker) add(l link) {
	if from, to := k.ends(&l); from != nil {
		k.tile.links = append(k.tile.links, &l)
		from.exits = append(from.exits, exit{to: to, link: &l})
	}
}

// ends returns the polygons that a link joins, or nil if it has lost either.
func (m *Mesh) ends(l *link) (from, to *polygon) {
	within := m.def.Radius + m.def.StepHeight
	if from, to = m.under(l.from, within).polygon, m.under(l.to, within).polygon; to == nil {
		return nil, nil
	}
	return from, to
}
