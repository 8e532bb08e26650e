package motor

import (
	"math"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
)

// Trait sets apart the triangles whose surface has a name.
type Trait struct {
	Surface      string
	MinGroundDot float64 // in place of the Config's, unless it is 0
	OneWay       bool    // they hold the capsule only from below
}

func (m *Motor) traitOf(owner, index int32) Trait {
	shape := m.shape(owner)
	if names, surface := shape.SurfaceNames(), int(shape.Surface(index)); surface < len(names) {
		for _, trait := range m.Traits {
			if trait.Surface == names[surface] {
				return trait
			}
		}
	}
	return Trait{}
}

// limit returns the Y of the steepest normal that is walkable on a triangle.
func (m *Motor) limit(owner, index int32) float64 {
	if m.choosy {
		return m.ownLimit(owner, index)
	}
	return m.minGroundY
}

func (m *Motor) ownLimit(owner, index int32) float64 {
	if owner != ownerFence {
		if dot := m.traitOf(owner, index).MinGroundDot; dot != 0 {
			return groundY(dot)
		}
	}
	return m.minGroundY
}

func groundY(minGroundDot float64) float64 { return geom.Max(minGroundDot-slopeLeeway, sheer) }

func (m *Motor) walkable(c *contact) bool { return c.Normal.Y >= m.limit(c.owner, c.index) }

func (m *Motor) isFloor(t *collide.Triangle) bool {
	return math.Abs(t.Normal.Y) >= m.limit(t.Owner, t.Index)
}

func (m *Motor) isOneWay(t *collide.Triangle) bool {
	return slices.Contains(m.passing, t.Owner) || m.traitOf(t.Owner, t.Index).OneWay
}

// dropPassable takes from Near, from first on, the one-way triangles that the capsule is not above.
func (m *Motor) dropPassable(first int) {
	m.covered.slack = 0 // the list holds only for where the capsule is now
	// Sheets are wound either way, so one that faces down is told from the underside
	// of a slab by whether the capsule is in the top of that slab.
	inSlab := slices.ContainsFunc(m.finder.Near[first:], func(t collide.Triangle) bool { return t.Normal.Y < 0 && m.isOneWay(&t) }) && m.isInSlab()
	kept := slices.DeleteFunc(m.finder.Near[first:], func(t collide.Triangle) bool {
		return m.isOneWay(&t) && (inSlab && t.Normal.Y < 0 || !m.isAbove(&t))
	})
	m.finder.Near = m.finder.Near[:first+len(kept)]
}

// isInSlab reports whether a one-way triangle that faces up cuts the capsule.
func (m *Motor) isInSlab() bool {
	m.oneWays = false
	near := m.along(m.at, up.Scale(m.length), m.radius)
	m.oneWays = true
	var c collide.Contact
	for i := range near {
		if t := &near[i]; t.Normal.Y > sheer && m.isOneWay(t) {
			if t.Closest(&c, m.at, m.length); c.Distance < m.Config.Radius-m.graze {
				return true
			}
		}
	}
	return false
}

// isAbove reports whether the capsule is over a triangle's plane, or perched on its edge.
func (m *Motor) isAbove(t *collide.Triangle) bool {
	clear := m.Config.Radius - m.graze
	if math.Abs(t.Normal.Y) <= sheer {
		return false
	}
	if t.Upward().Dot(m.at.Sub(t.A)) >= clear {
		return true
	}
	var c collide.Contact
	t.Closest(&c, m.at, m.length)
	return c.Distance >= clear && c.Normal.Y >= geom.Min(minPerch, m.limit(t.Owner, t.Index))
}
