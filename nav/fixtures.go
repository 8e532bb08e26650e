package nav

import (
	"cmp"
	"hash/fnv"
	"math"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav/internal/bake"
)

// fixture is a ladder or water that the character has the ability for.
type fixture struct {
	id, platform amble.ID
	hash         uint64
	ladder       *amble.Ladder
	water        *amble.Water
}

func hashOf(data []byte) uint64 {
	hash := fnv.New64a()
	hash.Write(data)
	return hash.Sum64()
}

// fixturesOf returns them in order of ID.
func (m *Mesh) fixturesOf(w *amble.World) (all []fixture) {
	if m.ability.climb != nil {
		for id, ladder := range amble.Scenery[amble.Ladder](w) {
			all = append(all, fixture{id: id, platform: ladder.Platform, hash: hashOf(put(nil, ladder.Bottom, ladder.Top, ladder.Yaw, ladder.Width)), ladder: &ladder})
		}
	}
	if m.ability.swim != nil {
		for id, water := range amble.Scenery[amble.Water](w) {
			all = append(all, fixture{id: id, platform: water.Platform, hash: hashOf(put(nil, water.Volume, water.Flow)), water: &water})
		}
	}
	slices.SortFunc(all, func(a, b fixture) int { return cmp.Compare(a.id, b.id) })
	return all
}

// placeFixture returns a piece that has the fixture in the world's axes.
func (s *sorter) placeFixture(where placement, f *fixture) *piece {
	p, pose := &piece{placement: where, shares: map[tileKey][]int32{}}, where.pose
	if f.ladder != nil {
		facing, _ := geom.HeadingAxes(s.up, f.ladder.Yaw)
		p.ladder = &amble.Ladder{
			Bottom: pose.ToWorld(f.ladder.Bottom), Top: pose.ToWorld(f.ladder.Top),
			Yaw: geom.Heading(s.up, pose.Rotation.Rotate(facing)), Width: f.ladder.Width,
		}
		bottom, top := s.inCells(p.ladder.Bottom), s.inCells(p.ladder.Top)
		s.deal(p, 0, &bake.Quad{bottom, top, top, bottom})
		return p
	}
	box, turn := f.water.Box, pose.Rotation.Mul(cmp.Or(f.water.Rotation, geom.Identity()))
	shift := pose.ToWorld(box.Center()).Sub(box.Center())
	p.water = &amble.Water{Flow: pose.Rotation.Rotate(f.water.Flow)}
	p.water.Volume = amble.Volume{Box: geom.Box{Min: box.Min.Add(shift), Max: box.Max.Add(shift)}, Rotation: turn}
	if surface, ok := s.surfaceOf(p.water); ok && f.water.Radius == 0 {
		p.afloat = surface
		s.deal(p, 0, &p.afloat.Quad)
	}
	return p
}

// surfaceOf returns the floor that a swimmer's feet float at, if a box of water is level and deep enough to have one.
func (m *Mesh) surfaceOf(water *amble.Water) (face bake.Face, ok bool) {
	const level, fastest = 0.9999, 0.9 // the cosine of its tilt; share of the swimmer's speed
	half, swim := water.Box.Size().Scale(0.5), m.ability.swim
	axes := []geom.Vec3{water.Rotation.Rotate(geom.Vec3{X: half.X}), water.Rotation.Rotate(geom.Vec3{Y: half.Y}), water.Rotation.Rotate(geom.Vec3{Z: half.Z})}
	i := slices.IndexFunc(axes, func(axis geom.Vec3) bool { return math.Abs(axis.Unit().Dot(m.up)) > level })
	if i < 0 {
		return face, false
	}
	draft := float64(swim.Draft * geom.Clamp(m.def.Look.Offset.Y, m.def.Radius, m.def.Height))
	middle, a, b := water.Box.Center().AddScaled(m.up, axes[i].Len()-draft), axes[(i+1)%3], axes[(i+2)%3]
	face = bake.Face{MinNormalY: level / 2, Area: bake.Water, Depth: (float64(2*axes[i].Len()) - draft) / m.options.Cell}
	face.Quad = bake.Quad{m.inCells(middle.Add(a).Add(b)), m.inCells(middle.Add(a).Sub(b)), m.inCells(middle.Sub(a).Sub(b)), m.inCells(middle.Sub(a).Add(b))}
	if water.Flow.Len() > fastest*swim.Speed {
		face.Area = bake.Forbidden
	}
	return face, face.Depth > 0
}

// waterAt returns the water that a swimmer is in, if the mesh has it.
func (m *Mesh) waterAt(feet geom.Vec3) *piece {
	if t := m.tiles[m.keyAt(m.in(feet).at)]; t != nil {
		for _, s := range t.shares {
			if w := s.piece.water; w != nil && w.Box.Grow(m.def.Radius).Contains(w.Box.Center().Add(w.Rotation.Inverse().Rotate(feet.Sub(w.Box.Center())))) {
				return s.piece
			}
		}
	}
	return nil
}

// climbLadders links the ends of each ladder whose middle is in a tile.
func (k *linker) climbLadders(t *tile) {
	const before, beyond = 2, 1.5 // radii from the rungs at which a climb starts and ends
	for _, s := range t.shares {
		ladder := s.piece.ladder
		if ladder == nil || k.keyAt(k.in(ladder.Bottom.Lerp(ladder.Top, 0.5)).at) != t.tileKey {
			continue
		}
		low, high := ladder.Bottom, ladder.Top
		if high.Sub(low).Dot(k.up) < 0 {
			low, high = high, low
		}
		facing, _ := geom.HeadingAxes(k.up, ladder.Yaw)
		top := k.floorAlong(k.in(high.AddScaled(facing, beyond*k.def.Radius)), -k.def.Height)
		// Its foot may hang above the floor, or go on below it or under water.
		foot := k.in(low.AddScaled(facing, -before*k.def.Radius).AddScaled(k.up, -k.def.Height/2))
		bottom := k.floorAlong(foot, top.height-foot.height-k.def.Height)
		if top.polygon != nil && bottom.polygon != nil && distance(top.at, bottom.at) < longestLink*k.options.Cell {
			k.tryLadder(bottom, top)
			k.tryLadder(top, bottom)
		}
	}
}

// floorAlong returns the first place that is near to an upright line from a spot.
func (m *Mesh) floorAlong(s spot, rise float64) place {
	const mostStrides = 1000
	stride := m.def.Radius
	for i := 0.0; i <= geom.Min(math.Abs(rise)/stride, mostStrides); i++ {
		if found := m.nearest(spot{s.at, s.height + math.Copysign(i*stride, rise)}, float64(1.5*stride)); found.polygon != nil {
			return m.nearest(spot{s.at, found.height}, 2*stride)
		}
	}
	return place{}
}

func (k *linker) tryLadder(from, to place) {
	if l := (link{from: from.spot, to: to.spot, move: Climb, owner: k.tile}); k.prove(&l) {
		k.add(l)
	}
}
