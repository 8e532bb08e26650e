package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

// bound is a plane between a triangle and a capsule's axis, which proves most misses
// at a fraction of the cost of a closest point. A plane in any direction gives a sound
// proof or none, so no result depends on which is held. The zero value proves nothing.
type bound struct {
	toward geom.Vec3 // the triangle; no longer than 1
	limit  float64
}

// distance returns at most the distance from the triangle to the axis that rises from base.
func (b *bound) distance(base geom.Vec3) float64 { return b.limit - b.toward.Dot(base) }

// setBound sets the bound that has a direction, for an axis of some length.
func (t *Triangle) setBound(toward geom.Vec3, length float64) {
	const rounding = 1e-7 // more than the corners of any level lose
	a, b, c := toward.Dot(t.A), toward.Dot(t.B), toward.Dot(t.C)
	a -= orZero(a - b)
	a -= orZero(a - c)
	t.bound.toward, t.bound.limit = toward, a-float64(orZero(toward.Y)*length)-rounding
}

// guessBound sets a bound that is good for a small triangle: the one toward a corner.
func (t *Triangle) guessBound(base geom.Vec3, length float64) {
	way := t.A.Sub(base)
	way.Y -= upTo(way.Y, length)
	t.setBound(way.Scale(1/math.Sqrt(way.Dot(way)+minLengthSquared)), length)
}

// passes reports whether a bound proves that a triangle is at most grazed by
// the whole travel, or not reached by its free share.
func (s *Sweep) passes(t *Triangle) bool {
	if s.Axes != nil && t.bound.limit == 0 {
		s.recall(t)
	}
	nearing := orZero(t.nearing)
	return eitherNegative(nearing-s.Graze-t.room, float64(nearing*s.Share)-t.room) != 0
}

func (s *Sweep) recall(t *Triangle) {
	t.setBound(s.Axes.recall(t), s.Length)
	t.room, t.nearing = t.bound.distance(s.Base)-s.Radius-s.spare(), t.bound.toward.Dot(s.Travel)
}

// spare is the margin of a proof, so that hitEdge would surely agree with it.
func (s *Sweep) spare() float64 { return float64(2 * s.precision()) }

// Axes remembers in which direction each triangle last lay from a capsule, which
// mostly gives a good bound on the next tick. Triangles may share an entry.
type Axes [32][3]int16

const axisScale = math.MaxInt16

func (a *Axes) remember(t *Triangle, away geom.Vec3) {
	if a != nil {
		v := away.Scale(1 - axisScale) // rounds toward zero, so it stays no longer than 1
		entry := &a[uint32(t.Index)%uint32(len(a))]
		entry[0], entry[1], entry[2] = int16(v.X), int16(v.Y), int16(v.Z)
	}
}

func (a *Axes) recall(t *Triangle) geom.Vec3 {
	entry := &a[uint32(t.Index)%uint32(len(a))]
	return geom.Vec3{X: float64(entry[0]), Y: float64(entry[1]), Z: float64(entry[2])}.Scale(1.0 / axisScale)
}
