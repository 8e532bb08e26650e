package motor

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
)

// overhead is the Y of a normal below which a surface is a ceiling, not a leaning wall.
const overhead = -0.5

// isStep reports whether what the capsule touches ends within a step's height of its footing.
func (m *Motor) isStep(c *contact, from *footing) bool {
	if c.owner == ownerFence {
		return false
	}
	limit := m.stepLimit(from, c.Point)
	if m.walkable(c) {
		return c.Point.Y <= limit || m.crestsRamp(c, limit)
	}
	if c.Point.Y > limit || c.Normal.Y < overhead {
		return false
	}
	// A ray at the limit's height passes over a step, however its riser leans or
	// is bevelled. It is as long as it takes to meet the surface if that goes on rising.
	away := flat(c.Normal)
	lean := 0.0
	if c.Normal.Y > sheer && m.treadAt(c) == nil {
		lean = c.Normal.Y / away.Len()
	}
	origin := geom.Vec3{X: m.at.X, Y: limit, Z: m.at.Z}
	ray := flat(c.Point.Sub(m.at)).AddScaled(away.Unit(), -m.minTread()-float64(lean*(limit-c.Point.Y)))
	// The triangles at hand settle most cases.
	if !m.oneWays && (m.meetsWall(m.finder.Near, origin, ray) || m.meetsWall(m.glance(origin, ray), origin, ray)) {
		return false
	}
	return !m.meetsWall(m.along(origin, ray, 0), origin, ray)
}

func (m *Motor) meetsWall(triangles []collide.Triangle, origin, ray geom.Vec3) bool {
	for i := range triangles {
		if t := &triangles[i]; !m.isFloor(t) {
			if _, hit := t.Pierce(origin, ray); hit {
				return true
			}
		}
	}
	return false
}

// crestsRamp reports whether a contact above the limit is on a walkable
// triangle that comes down to it on the capsule's side. That is a slope, which no step height forbids.
func (m *Motor) crestsRamp(c *contact, limit float64) bool {
	m.cover(m.at, m.at)
	for i := range m.finder.Near {
		if t := &m.finder.Near[i]; geom.Min(t.A.Y, geom.Min(t.B.Y, t.C.Y)) <= limit && m.isTread(t, c.Point) &&
			c.Point.Y+rise(t.Upward(), m.at.Sub(c.Point)) <= limit+m.skin {
			return true
		}
	}
	return false
}

// climb lifts the capsule just enough to go on with a travel over the step that
// it touches, so that it fits under any lintel that the top of the step does.
// It reports whether the way has changed.
func (m *Motor) climb(c *contact, travel geom.Vec3, from *footing) bool {
	to, start := m.at.Add(flat(travel)), m.at.Y
	limit := geom.Max(m.stepLimit(from, c.Point), c.Point.Y+m.graze)
	m.cover(to, geom.Vec3{X: to.X, Y: geom.Max(to.Y, limit-m.length), Z: to.Z})
	needed := math.Inf(-1)
	for i := range m.finder.Near {
		t := &m.finder.Near[i]
		if top := geom.Max(t.A.Y, geom.Max(t.B.Y, t.C.Y)); top+m.radius <= geom.Max(needed, start) {
			continue
		}
		if rest := t.RestOn(to, m.radius); rest.Point.Y <= limit {
			needed = geom.Max(needed, rest.Height)
		}
	}
	downhill := travel.Y < -m.hair
	if needed < start+m.hair && !downhill { // the travel ends beyond the step's edge
		needed = c.Point.Y + m.radius
	}

	var walls planes
	var above contact
	spare := float64(m.leeway() * 0.01)
	for range maxSlides {
		if needed <= m.at.Y {
			break
		}
		if _, hit := m.advance(walls.allow(up).Scale(needed+spare-m.at.Y), &above); !hit || above.Normal.Y < overhead {
			break
		}
		walls.add(&above)
	}
	return m.at.Y > start+m.hair || downhill
}

// hasFloorBeyond reports whether there is ground to step down to past the edge or bevel at c.
func (m *Motor) hasFloorBeyond(c *contact, from *footing) bool {
	probe := c.Point.AddScaled(flat(c.Normal).Unit(), m.radius+m.graze)
	low, high := from.height-m.snapDistance()-m.radius-m.radius, m.stepLimit(from, probe)
	m.cover(geom.Vec3{X: probe.X, Y: low, Z: probe.Z}, geom.Vec3{X: probe.X, Y: high, Z: probe.Z})
	for i := range m.finder.Near {
		if t := &m.finder.Near[i]; m.isFloor(t) {
			if rest := t.RestOn(probe, m.radius); !math.IsInf(rest.Height, -1) && low <= rest.Point.Y && rest.Point.Y <= high && m.snapsTo(from, rest.Point, t.Upward()) {
				return true
			}
		}
	}
	return false
}
