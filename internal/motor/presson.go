package motor

import "github.com/amble/amble/geom"

// On rough ground a steep slope that turns a stride aside often ends a little farther
// on. Waiting for the next stride to find that is a snag, so this one presses on.

// Shares of a wish.
const (
	open   = 0.5   // that a stride gains where the way is open
	crawl  = 0.25  // below which a slide looks like a halt
	detour = 0.125 // the least that going round costs
)

// pressOn follows a stride that a steep slope has slowed to a crawl.
func (m *Motor) pressOn(wish geom.Vec3, from *footing) {
	slid := flat(m.at.Sub(from.center))
	aside := slid.Len() / wish.Len()
	if aside == 0 || aside >= crawl || !m.Ground.Firm {
		return
	}
	turned, unbraked, more := m.attempt(), m.unbraked, geom.Max(aside, detour)
	if m.opens(wish.Scale(1-more), unbraked) {
		return
	}
	m.resume(&turned)
	next := m.footing() // it goes on as far as the next slide would, or farther
	if m.clamber(slid.Scale(more/aside), &next); !m.Ground.Firm || !m.opens(wish.Scale(1-aside-more), unbraked) {
		m.resume(&turned)
	}
}

// opens takes a stride at a velocity, and reports whether the way was open.
func (m *Motor) opens(wish, velocity geom.Vec3) bool {
	from := m.footing()
	m.Velocity = velocity
	m.clamber(wish, &from)
	return m.progress(from.center, wish) >= open
}

// nearsStep reports whether the slope that a glide has crawled along turns into a step as far on as pressOn looks.
func (m *Motor) nearsStep(wish geom.Vec3, from *footing) bool {
	slid, c := m.at.Sub(from.center), &m.glider.contact
	aside := flat(slid).Len() / wish.Len()
	if aside == 0 || aside >= crawl {
		return false
	}
	here, ahead, next := m.at, slid.Scale(geom.Max(aside, detour)/aside), m.footing()
	m.at, c.Point = here.Add(ahead), c.Point.Add(slid).Add(ahead)
	step := m.isStep(c, &next)
	m.at = here
	return step
}
