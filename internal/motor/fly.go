package motor

import "github.com/amble/amble/geom"

// minPerch is the Y of the steepest normal at which a falling capsule catches a ledge.
const minPerch = 0.5

// fly moves the capsule through the air by a share of a travel, and turns the travel along
// what it meets, which never lengthens it. It returns the share used, which is less on landing.
func (m *Motor) fly(travel *geom.Vec3, share float64) (used float64) {
	m.Ground = Ground{}
	var c contact
	start := m.at
	// A jump with round numbers comes down just as a tick ends, and a level flight may skim
	// a floor. Reaching a little lower keeps rounding from deciding whether they touch.
	first, lower := travel.Scale(share), float64(m.skin*(1.0/32768))
	first.Y -= lower
	rest, hit := m.advance(first, &c)
	if !hit {
		m.at.Y += lower
		return share
	}
	var touched planes
	var receding geom.Vec3 // the velocity of the last of them
	firstTouch, wish, way, left := m.at, *travel, *travel, float64(share*rest)
	velocity := m.frame.In(m.Velocity)
	for slides := 1; hit; slides++ {
		m.meet(&c)
		relative := velocity.Sub(m.receding)
		if m.land(&c, relative) {
			break
		}
		if c.owner != ownerFence && m.walkable(&c) && !touched.roofed() {
			wish.Y = geom.Max(wish.Y, rise(c.Normal, way)+m.hair) // a jump carries on over an edge
			wish = wish.Limit(travel.Len())
		} else {
			touched.add(&c)
			receding = m.receding
			m.slipOn(&c, &touched)
		}
		// Planes hold a capsule only if it touches them all at once.
		if relative.Y <= m.hair && m.at.Distance(firstTouch) < m.graze && m.standBetween(&touched, &c) {
			break
		}
		if slides == maxSlides {
			if m.at.Distance(start) < m.hair { // wedged
				*travel, velocity = geom.Vec3{}, m.receding
				m.Velocity = m.frame.Out(velocity)
			}
			break
		}
		way = touched.allowFalling(wish)
		rest, hit = m.advance(way.Scale(left), &c)
		left = float64(left * rest)
	}

	if touched.count > 0 {
		*travel, m.Velocity = touched.allowFalling(*travel), m.frame.Out(touched.allowFalling(velocity.Sub(receding)).Add(receding))
	}
	if m.Ground.Firm {
		m.Velocity = m.Velocity.Across(m.Up)
		return share - left
	}
	return share
}

// land makes a contact the ground, if a flying capsule can come to stand on it.
func (m *Motor) land(c *contact, velocity geom.Vec3) bool {
	switch {
	case c.owner == ownerFence || c.Normal.Y < geom.Min(minPerch, m.limit(c.owner, c.index)):
		return false
	case velocity.Y > m.hair && !(c.Face && velocity.Dot(c.Normal) <= 0):
		return false
	case !m.walkable(c):
		leaving := flat(velocity).Dot(c.Normal) > m.hair
		if leaving || c.Point.Y > m.at.Y-m.radius+m.Config.StepHeight || m.treadAt(c) == nil {
			return false
		}
	}
	m.standAt(c)
	return true
}
