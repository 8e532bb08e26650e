package motor

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
)

// maxShoves caps the overlaps that one attempt to get free deals with.
const maxShoves = 24

// Settle frees the capsule from whatever it overlaps and finds its ground. It
// is for after a spawn, a teleport or a change of up or radius. If there is no
// way out within twice the capsule's height, it stays put and returns false.
func (m *Motor) Settle() bool {
	m.begin()
	free := m.escape()
	m.findGround()
	m.end()
	return free
}

// ClimbOut raises the capsule to the lowest free place on top of what it
// overlaps. If that is more than its height away, it settles instead.
func (m *Motor) ClimbOut() {
	m.begin()
	m.surmount(m.Config.Radius-hair, 0)
	if _, fenced := m.fenceAhead(m.at, new(contact)); fenced || m.at.Y > m.Height || !m.isFree() {
		m.at = geom.Vec3{}
	}
	m.escape()
	m.findGround()
	m.end()
}

func (m *Motor) findGround() {
	if !m.Ground.Firm && m.frame.In(m.Velocity).Y > hair {
		m.Ground = Ground{}
		return
	}
	from := m.footing()
	m.descend(&from, footReach, Skin)
}

func (m *Motor) escape() bool {
	if _, touches := m.deepest(); !touches {
		return true
	}
	if m.isSunk() {
		m.surmount(0, m.Config.MinGroundDot)
	}
	return m.pushOut() || m.search(m.Height, false) || m.search(float64(2*m.Height), true)
}

func (m *Motor) isFree() bool {
	c, touches := m.deepest()
	return !touches || c.Distance >= m.Config.Radius-hair
}

// isSunk tells a capsule in a floor from one that stands under something too
// low, or has its head in a ceiling. Both sides of a triangle are alike, so only
// what lies below can tell.
func (m *Motor) isSunk() bool {
	const (
		headShare  = 0.75 // of the height, above which a surface may be a ceiling
		roomHeight = 50   // metres
	)
	var c collide.Contact
	feet, lowest := m.at.Y-m.Config.Radius, math.Inf(1)
	for i := range m.near {
		if m.near[i].Closest(&c, m.at, m.length); c.Distance == 0 && m.walkable(m.near[i].Upward()) {
			lowest = geom.Min(lowest, c.Point.Y-feet)
		}
	}
	depth := m.radius + footReach
	if lowest > headShare*m.Height {
		depth = roomHeight
	}
	return !math.IsInf(lowest, 1) && !m.crosses(m.at, up.Scale(-depth))
}

// surmount raises the capsule, through anything, until no triangle is within a
// distance of its axis. Only those whose normal has at least minY count.
func (m *Motor) surmount(distance, minY float64) {
	var c collide.Contact
	for range maxShoves {
		m.cover(m.at, m.at)
		top := m.at.Y
		for i := range m.near {
			t := &m.near[i]
			if t.Closest(&c, m.at, m.length); c.Distance <= distance && t.Upward().Y >= minY {
				top = geom.Max(top, t.RestOn(m.at, m.radius).Height)
			}
		}
		if top == m.at.Y {
			return
		}
		m.at.Y = top
	}
}

// pushOut shoves the capsule away from its deepest contact, again and again,
// and reports whether it got free.
func (m *Motor) pushOut() bool {
	for range maxShoves {
		c, touches := m.deepest()
		if !touches {
			return true
		}
		// This deep in a surface, its seams would turn the capsule aside.
		m.sweep.Graze += m.radius - c.Distance
		shortfall := m.shoveFrom(&c)
		m.sweep.Graze = graze
		if shortfall > hair {
			break
		}
	}
	return m.isFree()
}

// shoveFrom shoves the capsule clear of a contact; off a floor, straight up.
func (m *Motor) shoveFrom(c *contact) (shortfall float64) {
	if m.walkable(c.Normal) {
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
	m.at = geom.Vec3{}
	middle := up.Scale(float64(m.length * 0.5))
	first, _ := m.deepest()
	across := flat(first.Normal).Unit()
	for ring := 1.0; ring <= rings; ring++ {
		for _, direction := range [...]geom.Vec3{
			up, across.Neg(), across, {X: 1}, {X: -1}, {Z: 1}, {Z: -1},
			{X: diagonal, Z: diagonal}, {X: -diagonal, Z: diagonal}, {X: diagonal, Z: -diagonal}, {X: -diagonal, Z: -diagonal},
		} {
			offset := direction.Scale(reach * ring / rings)
			m.at = geom.Vec3{}
			if _, fenced := m.fenceAhead(offset, new(contact)); fenced || !throughWalls && m.crosses(middle, offset) {
				continue
			}
			m.at = offset
			if c, _ := m.deepest(); c.Distance > 0 && m.pushOut() {
				return true
			}
		}
	}
	m.at = geom.Vec3{}
	return false
}

// crosses reports whether a ray meets any triangle.
func (m *Motor) crosses(origin, ray geom.Vec3) bool {
	m.cover(origin, origin.Add(ray))
	for i := range m.near {
		if _, hit := m.near[i].Pierce(origin, ray); hit {
			return true
		}
	}
	return false
}
