package nav

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav/internal/bake"
)

// climate is the scenery that can bear on every tile.
type climate struct {
	ground []ground // by area
	fields []amble.GravityField
}

// firstNamed is the first area that is a surface. Area 0 stands for every other name, and then comes water.
const firstNamed = bake.Water + 1

// ground is how the surface of one name is walked.
type ground struct {
	amble.SurfaceDef
	cost float64
}

func (m *Mesh) climateOf(w *amble.World) (c climate, err error) {
	surfaces := map[string]amble.SurfaceDef{}
	for _, name := range slices.Sorted(maps.Keys(m.options.Costs)) {
		surfaces[name] = amble.DefaultSurface(name)
	}
	for _, s := range amble.Scenery[amble.SurfaceDef](w) {
		surfaces[s.Name] = s
	}
	if len(surfaces) > MaxSurfaces {
		return c, errors.New("more than " + number(MaxSurfaces) + " surfaces have a cost or a behaviour")
	}
	c.ground = []ground{{amble.DefaultSurface(""), 1}, bake.Water: {amble.DefaultSurface(""), 1}}
	if swim := m.ability.swim; swim != nil {
		c.ground[bake.Water].cost = geom.Max(m.def.WalkSpeed/geom.Max(swim.Speed, hair), 1)
	}
	for _, name := range slices.Sorted(maps.Keys(surfaces)) {
		c.ground = append(c.ground, ground{surfaces[name], cmp.Or(m.options.Costs[name], 1) * m.slowness(surfaces[name])})
	}
	for _, field := range amble.Scenery[amble.GravityField](w) {
		c.fields = append(c.fields, field)
	}
	return c, nil
}

// slowness is the time that a surface takes at worst, or infinity if a walker has too little say on it.
func (m *Mesh) slowness(s amble.SurfaceDef) float64 {
	const least = 0.1 // share of the usual speed
	if s.Speed == 1 && s.Velocity == (geom.Vec3{}) && s.Traction > 0 {
		return 1
	}
	if against := s.Speed - s.Velocity.Len()/m.def.WalkSpeed; against >= least && s.Traction > 0 {
		return geom.Max(1/against, 1)
	}
	return infinity
}

func (c *climate) equals(other *climate) bool {
	return slices.Equal(c.ground, other.ground) && slices.Equal(c.fields, other.fields)
}

func (c *climate) areaOf(surface string) uint8 {
	if i := slices.IndexFunc(c.ground[firstNamed:], func(g ground) bool { return g.Name == surface }); i >= 0 {
		return uint8(firstNamed + i)
	}
	return 0
}

// groundAt returns the behaviour of what a character stands on.
func (c *climate) groundAt(w *amble.World, s *amble.State) *ground {
	if len(c.ground) == firstNamed || !s.Grounded {
		return &c.ground[0]
	}
	return &c.ground[c.areaOf(w.SurfaceName(s.Ground.Platform, s.Ground.Surface))]
}

// blankFace returns a face of a surface, without its corners.
func (m *Mesh) blankFace(surface string) bake.Face {
	const leeway = 4e-4 // keeps a ramp of just the limit walkable, as the motor does
	area := m.areaOf(surface)
	g, slope := &m.ground[area], m.def.MaxSlope
	if g.MaxSlope >= 0 {
		slope = g.MaxSlope
	}
	if g.cost == infinity {
		area = bake.Forbidden
	}
	_, cos := geom.SinCosDegrees(slope)
	return bake.Face{MinNormalY: cos - leeway, Area: area, OneWay: g.OneWay}
}
