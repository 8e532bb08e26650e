package motor

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/space"
)

// region is the places within slack of an upright segment.
type region struct {
	center geom.Vec3
	reach  float64 // up and down from center
	slack  float64
}

func (r *region) holds(p geom.Vec3) bool {
	p = p.Sub(r.center)
	p.Y = math.Abs(p.Y) - r.reach
	p.Y = float64((p.Y + math.Abs(p.Y)) * 0.5)
	return p.Dot(p) < r.slack*r.slack
}

// cover makes sure that Near has all that the capsule can touch between two places.
func (m *Motor) cover(from, to geom.Vec3) {
	if m.covered.holds(from) && m.covered.holds(to) {
		return
	}
	half, f := to.Sub(from).Scale(0.5), &m.finder
	r := region{from.Add(half), math.Abs(half.Y), flat(half).Len() + m.skin}
	f.Base, f.Travel, f.Length = r.center.AddScaled(up, -r.reach), geom.Vec3{Y: r.reach + r.reach}, m.tall
	f.Reach, f.Give, f.Kind, f.Near = m.radius+m.graze+r.slack, 0, collide.Around, f.Near[:0]
	m.covered, m.glider.swept = r, false
	m.gather(f.Sift(), 0)
}

// aim readies the finder for just what may stop a sweep. With a give, that leaves out what the capsule slides along.
func (m *Motor) aim(from, travel geom.Vec3, give float64) {
	f := &m.finder
	f.Base, f.Travel, f.Length, f.Reach, f.Give, f.Kind = from, travel, m.tall, m.radius+m.sweep.Margin(), give, collide.Stride
	f.Near, m.covered.slack = f.Near[:0], 0
}

// along returns the triangles that may be within reach of a ray, and leaves Near as it is.
func (m *Motor) along(origin, ray geom.Vec3, reach float64) []collide.Triangle {
	f, kept := &m.finder, len(m.finder.Near)
	f.Base, f.Travel, f.Length, f.Reach, f.Give, f.Kind = origin, ray, 0, reach+hair, 0, collide.Ray
	m.gather(f.Sift(), kept)
	found := f.Near[kept:]
	f.Near = f.Near[:kept]
	return found
}

// glance is along for only some of those triangles: the ones that the cache has at hand.
func (m *Motor) glance(origin, ray geom.Vec3) []collide.Triangle {
	f, kept := &m.finder, len(m.finder.Near)
	f.Base, f.Travel, f.Length, f.Reach, f.Give, f.Kind = origin, ray, 0, hair, 0, collide.Glance
	if sifted := f.Sift(); sifted > 0 {
		m.loadTagged(f.Tags(sifted))
	}
	found := f.Near[kept:]
	f.Near = f.Near[:kept]
	return found
}

// gather finishes what the finder has sifted. Near then has, from first on, what the probe
// may touch of the level, the pieces and the platforms, in that order.
func (m *Motor) gather(sifted, first int) {
	if sifted != 0 || m.lively {
		m.gatherRest(sifted, first)
	}
}

func (m *Motor) gatherRest(sifted, first int) {
	if sifted != 0 {
		m.lively = m.lively || sifted < 0 && m.has(space.Platforms)
		m.gatherStill(sifted)
	}
	if !m.lively {
		return
	}
	if m.has(space.Platforms & m.scope.kinds()) {
		m.searchMovers(space.Platforms)
	}
	if m.oneWays {
		m.dropPassable(first)
	}
}

// searchStill adds to Near what the probe may touch of the level and the pieces, with no cache.
func (m *Motor) searchStill() {
	if m.Level != nil && m.scope.has(ownerLevel) {
		m.finder.Search(collide.ShapeOf(m.Level), &m.frame, ownerLevel)
	}
	if m.has(space.Pieces) {
		m.searchMovers(space.Pieces)
	}
}

func (m *Motor) searchMovers(kinds space.Kinds) {
	bounds := m.finder.Bounds(&m.frame)
	for _, item := range m.moversNear(kinds, bounds) {
		if mover, owner := m.mover(item.Slot), item.Slot; mover.Bounds.Overlaps(bounds) && m.scope.has(owner) {
			frame := m.frame.Within(mover.Pose)
			m.finder.Search(m.shape(owner), &frame, owner)
		}
	}
}
