package motor

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
)

// maxShoves caps the overlaps that one attempt to get free deals with.
const maxShoves = 24

// Settle frees a capsule that has been spawned or teleported from whatever it
// overlaps, and finds its ground. If there is no way out within twice the
// capsule's height, even through a wall, it stays put and returns false.
func (m *Motor) Settle() bool {
	m.begin()
	free := true
	if _, touches := m.deepest(); touches {
		if m.isSunk() {
			m.surmount(0)
		}
		if free = m.pushOut() || m.search(m.Height, false) || m.search(float64(2*m.Height), true); !free {
			m.at = geom.Vec3{}
		}
	}
	m.findGround()
	m.end()
	return free
}

// Refit is Settle for a capsule that was free until its up or radius changed. It
// is only pushed aside, never through anything; if that does not free it, it stays put.
func (m *Motor) Refit() bool {
	m.begin()
	free := m.pushOut()
	m.findGround()
	m.end()
	return free
}

// ClimbOut raises the capsule on to whatever it overlaps below its head, and
// from there to the nearest free place. It goes through no wall or ceiling.
func (m *Motor) ClimbOut() {
	m.begin()
	m.surmount(m.Config.Radius - m.hair)
	if !m.pushOut() {
		m.search(m.Height, false)
	}
	m.findGround()
	m.end()
}

func (m *Motor) findGround() {
	if m.Floating {
		return
	}
	if !m.Ground.Firm && m.frame.In(m.Velocity).Y > m.hair {
		m.Ground = Ground{}
		return
	}
	from := m.footing()
	m.descend(&from, m.footReach(), m.skin)
}

func (m *Motor) isFree() bool {
	c, touches := m.deepest()
	return !touches || c.Distance >= m.Config.Radius-m.hair
}

// isSunk tells a capsule in a floor from one that stands under something too
// low, or has its head in a ceiling. Both sides of a triangle are alike, so only
// what lies below can tell.
func (m *Motor) isSunk() bool {
	const (
		headShare  = 0.75 // of the height, above which a surface may be a ceiling
		roomHeight = 160  // radii
	)
	var c collide.Contact
	feet, lowest := m.at.Y-m.Config.Radius, math.Inf(1)
	for i := range m.finder.Near {
		if m.finder.Near[i].Closest(&c, m.at, m.length); c.Distance == 0 && m.isFloor(&m.finder.Near[i]) {
			lowest = geom.Min(lowest, c.Point.Y-feet)
		}
	}
	depth := m.radius + m.footReach()
	if lowest > headShare*m.Height {
		depth = float64(roomHeight * m.Config.Radius)
	}
	return !math.IsInf(lowest, 1) && !m.crosses(m.at, up.Scale(-depth))
}

// surmount raises the capsule through the floors, below its head, that are within
// a distance of its axis. It gives up rather than take its middle through a ceiling.
func (m *Motor) surmount(distance float64) {
	var c collide.Contact
	head := up.Scale(m.length + m.Config.Radius)
	for range maxShoves {
		m.cover(m.at, m.at)
		top := m.at.Y
		for i := range m.finder.Near {
			t := &m.finder.Near[i]
			if t.Closest(&c, m.at, m.length); c.Distance <= distance && c.Point.Y < head.Y && m.isFloor(t) {
				top = geom.Max(top, t.RestOn(m.at, m.radius).Height)
			}
		}
		if top == m.at.Y {
			break
		}
		m.at.Y = top
	}
	beyond := m.at.Y + float64(m.length*0.5) - head.Y
	risen := m.at
	m.at = geom.Vec3{}
	if _, fence := m.fenceAhead(risen); fence < 0 && (beyond <= 0 || !m.crosses(head, up.Scale(beyond))) {
		m.at = risen
	}
}

// pushOut shoves the capsule away from its deepest contact, again and again,
// and reports whether it got free. If not, it goes back to where it was.
func (m *Motor) pushOut() bool {
	start := m.at
	for range maxShoves {
		c, touches := m.deepest()
		if !touches {
			return true
		}
		// This deep in a surface, its seams would turn the capsule aside. Nothing cuts deeper than the axis.
		m.sweep.Graze = geom.Min(m.graze+(m.radius-c.Distance), m.radius)
		shortfall := m.shoveFrom(&c)
		m.sweep.Graze = m.graze
		if shortfall > m.hair {
			break
		}
	}
	if m.isFree() {
		return true
	}
	m.at = start
	return false
}

// shoveFrom shoves the capsule clear of a contact; off a floor, straight up.
func (m *Motor) shoveFrom(c *contact) (shortfall float64) {
	if m.walkable(c) {
		return m.shove(up, (m.radius-c.Distance)/c.Normal.Y)
	}
	return m.shove(c.Normal, m.radius-c.Distance)
}

// shove moves the capsule until it has gained a distance along a unit
// direction, slipping along what is in the way. It returns the distance not gained.
func (m *Motor) shove(direction geom.Vec3, distance float64) (shortfall float64) {
	const minGain = 0.004 // squared sine of the sharpest wedge that a capsule is squeezed out of
	var touched planes
	var c contact
	for range maxSlides {
		way := touched.allow(direction)
		gain := way.Dot(direction)
		if gain < minGain {
			break
		}
		left, hit := m.advance(way.Scale(distance/gain), &c)
		if !hit {
			return 0
		}
		distance = float64(distance * left)
		touched.add(&c)
	}
	return distance
}

// search tries places ever farther above and beside the start, and stays at the
// first from which the capsule gets free. Failing that it goes back to the start.
func (m *Motor) search(reach float64, throughWalls bool) bool {
	const (
		rings    = 12
		diagonal = math.Sqrt2 / 2
	)
	start := m.at
	middle := start.AddScaled(up, float64(m.length*0.5))
	first, _ := m.deepest()
	across := flat(first.Normal).Unit()
	for ring := 1.0; ring <= rings; ring++ {
		for _, direction := range [...]geom.Vec3{
			up, across.Neg(), across, {X: 1}, {X: -1}, {Z: 1}, {Z: -1},
			{X: diagonal, Z: diagonal}, {X: -diagonal, Z: diagonal}, {X: diagonal, Z: -diagonal}, {X: -diagonal, Z: -diagonal},
		} {
			offset := direction.Scale(reach * ring / rings)
			m.at = start
			if _, fence := m.fenceAhead(offset); fence >= 0 || !throughWalls && m.crosses(middle, offset) {
				continue
			}
			m.at = start.Add(offset)
			if c, _ := m.deepest(); c.Distance > 0 && m.pushOut() {
				return true
			}
		}
	}
	m.at = start
	return false
}

// crosses reports whether a ray meets any triangle.
func (m *Motor) crosses(origin, ray geom.Vec3) bool {
	m.cover(origin, origin.Add(ray))
	for i := range m.finder.Near {
		if _, hit := m.finder.Near[i].Pierce(origin, ray); hit {
			return true
		}
	}
	return false
}
