package motor

import (
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/space"
)

// findPassing lists the movers that are passing through a crushed capsule:
// those that cut it, and those that have closed round it. It can walk out of them.
func (m *Motor) findPassing() {
	m.passing = m.passing[:0]
	m.oneWays = m.Crushed || slices.ContainsFunc(m.Traits, func(t Trait) bool { return t.OneWay })
	if m.lively = m.lively || m.oneWays; !m.Crushed || !m.has(space.Triangles) {
		return
	}
	bounds := m.bounds(m.at, m.length, m.radius)
	for i := m.nextMover(space.Triangles, bounds, 0); i != ownerNone; i = m.nextMover(space.Triangles, bounds, m.mover(i).ID) {
		if m.see(only(i)); !m.isFree() || m.isInside(i) {
			m.passing = append(m.passing, i)
		}
	}
	m.see(everything)
}

// isInside reports whether the capsule's middle is within the solid part of a mover: every
// way out across up leaves more of it than it enters, which is not so from a cabin.
func (m *Motor) isInside(owner int32) bool {
	mover, shape := m.mover(owner), m.shape(owner)
	frame, middle := m.frame.Within(mover.Pose), m.at.AddScaled(up, float64(m.length*0.5))
	origin, reach := frame.Origin.Add(frame.Out(middle)), mover.Bounds.Size().Len()
	// The ways are askew, so that none runs through the seam of a plain face.
	for _, way := range [...]geom.Vec3{{X: 1, Y: 0.013, Z: 0.29}, {X: -1, Y: 0.017, Z: -0.31}, {X: 0.37, Y: 0.019, Z: -1}, {X: -0.23, Y: 0.011, Z: 1}} {
		ray, left := way.Scale(reach), 0
		shape.Along(geom.Box{Min: origin, Max: origin}, frame.Out(ray), func(slot uint32) float64 {
			var room [1]collide.Triangle
			for _, t := range shape.Load(room[:0], []uint32{slot}, &frame, uint32(m.Config.IgnoreLayers), owner) {
				if _, hit := t.Pierce(middle, ray); hit && t.Normal.Dot(ray) > 0 {
					left++
				} else if hit {
					left--
				}
			}
			return 1
		})
		if left <= 0 {
			return false
		}
	}
	return true
}
