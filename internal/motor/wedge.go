package motor

import (
	"math"

	"github.com/amble/amble/geom"
)

// wedge is the last move, if it got the capsule nowhere. One who walks into a corner makes the
// very same move on every tick, and it is among the dearest.
type wedge struct {
	question question
	answer   Body
}

// question is all that decides a move among triangles that stand still and have no traits.
type question struct {
	body    Body
	config  Config
	vectors [3]geom.Vec3
	signs   uint32 // of the parts of the vectors, which tell 0 from -0
}

// isPlain reports whether a question decides a move, and Body is all that comes of it.
func (m *Motor) isPlain() bool {
	return m.Cache != nil && !m.lively && !m.choosy && len(m.Fences) == 0 && !m.Config.KeepTouches
}

func (q *question) set(m *Motor, body *Body, displacement geom.Vec3) {
	q.body, q.config, q.vectors, q.signs = *body, *m.Config, [...]geom.Vec3{displacement, m.Wanted, m.Carried}, 0
	for _, v := range [...]*geom.Vec3{&body.Position, &body.Velocity, &body.Up, &body.Ground.Normal, &q.vectors[0], &q.vectors[1], &q.vectors[2]} {
		q.signs = q.signs<<3 | uint32(math.Float64bits(v.X)>>63<<2|math.Float64bits(v.Y)>>63<<1|math.Float64bits(v.Z)>>63)
	}
}

// staysWedged reports whether the cache knows what comes of a move, and then sets Body.
// Otherwise it notes the question, in case the capsule stays where it is once more.
func (m *Motor) staysWedged(displacement geom.Vec3) bool {
	c, known := m.Cache, m.Cache.wedged == answered
	if c.wedged = 0; !m.isPlain() {
		return false
	}
	var q question
	if q.set(m, &m.Body, displacement); known && q == c.wedge.question {
		m.Body, c.wedged = c.wedge.answer, answered
		return true
	}
	c.wedge.question, c.wedged = q, asked
	return false
}

// noteWedge follows a move, and returns how much the cache then knows.
func (m *Motor) noteWedge(straight bool) uint8 {
	switch c := m.Cache; {
	case m.at != (geom.Vec3{}) || !straight || m.lively:
		return 0
	case c.wedged == asked:
		c.wedge.answer = m.Body
		return answered
	}
	return stopped
}

// How much a cache knows of a wedge.
const (
	stopped = iota + 1
	asked
	answered
)
