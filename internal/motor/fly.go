package motor

import "github.com/amble/amble/geom"

// minPerch is the Y of the steepest normal at which a falling capsule catches a ledge.
const minPerch = 0.5

// fly moves the capsule through the air by a share of a travel, and turns the
// travel along what it meets. It returns the share used, which is less on landing.
func (m *Motor) fly(travel *geom.Vec3, share float64) (used float64) {
	m.Ground = Ground{}
	var touched planes
	var c contact
	var firstTouch geom.Vec3
	wish, left := *travel, share
	velocity := m.frame.In(m.Velocity)
	for range maxSlides {
		rest, hit := m.advance(travel.Scale(left), &c)
		if !hit {
			left = 0
			break
		}
		left = float64(left * rest)
		if m.noteCorner(); touched.count == 0 {
			firstTouch = m.at
		}
		if m.land(&c, velocity) {
			break
		}
		if c.owner != ownerFence && m.walkable(c.Normal) {
			wish.Y = geom.Max(wish.Y, rise(c.Normal, *travel)+hair) // a jump carries on over an edge
		} else {
			touched.add(&c)
			m.slipOn(&c, &touched)
		}
		*travel = touched.allowFalling(wish)
		// Planes hold a capsule only if it touches them all at once.
		if velocity.Y <= 0 && m.at.Distance(firstTouch) < m.graze && m.standBetween(&touched, &c) {
			break
		}
	}

	if touched.count > 0 {
		m.Velocity = m.frame.Out(touched.allowFalling(velocity))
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
	case c.owner == ownerFence || c.Normal.Y < geom.Min(minPerch, m.minGroundY):
		return false
	case velocity.Y > 0 && !(c.Face && velocity.Dot(c.Normal) <= 0):
		return false
	case !m.walkable(c.Normal):
		leaving := flat(velocity).Dot(c.Normal) > hair
		if leaving || c.Point.Y > m.at.Y-m.radius+m.Config.StepHeight || m.treadAt(c) == nil {
			return false
		}
	}
	m.standAt(c)
	return true
}
