package motor

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
)

// slide moves the capsule along whatever it meets, and reports whether it met anything.
// A move of its own, unlike a push, also spends its velocity.
func (m *Motor) slide(travel geom.Vec3, own bool) (met bool) {
	m.met = false
	for left, strides := 1.0, 0; left > collide.Parallel && strides < maxStrides; strides++ {
		start, share := m.at, m.flightShare(travel, left)
		left -= share
		var touched planes
		var c contact
		for range maxSlides {
			rest, hit := m.advance(touched.allow(travel).Scale(share), &c)
			if !hit {
				break
			}
			share, m.met = float64(share*rest), true
			touched.add(&c)
			if own {
				m.meet(&c)
			} else if m.scope == everything {
				m.noteCorner()
			}
		}
		if own && touched.count > 0 {
			travel = touched.allow(travel)
			m.Velocity = m.frame.Out(touched.allow(m.frame.In(m.Velocity).Sub(m.receding)).Add(m.receding))
		}
		if m.at == start {
			break
		}
	}
	return m.met
}
