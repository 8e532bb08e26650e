package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

// A plane between a triangle and a capsule's axis proves most misses at a fraction of the cost of a
// closest point. A plane in any direction gives a sound proof or none, so no result depends on which is tried.

// measure sets a triangle's room and nearing: by the bound that the cache has, or else by a guess.
func (s *Sweep) measure(t *Triangle, f *Finder) {
	var toward geom.Vec3
	limit := float64(unbounded)
	if f != nil && t.entry != 0 {
		toward, limit = f.cache.bound(t.entry - 1)
		limit -= toward.Dot(f.shift)
	}
	if limit < unbounded/2 {
		// The way to a corner is a good guess for a small triangle.
		toward = t.A.Sub(s.Base)
		toward.Y -= upTo(toward.Y, s.Length)
		toward = toward.Scale(1 / math.Sqrt(toward.Dot(toward)+minLengthSquared))
		limit = t.least(toward)
	}
	// The margin is such that hitEdge would surely agree.
	t.room = limit - toward.Dot(s.Base) - float64(orZero(toward.Y)*s.Length) - (s.Radius + float64(2*s.precision()))
	t.nearing = orZero(toward.Dot(s.Travel))
}

// least returns no more than the least dot product of a corner with a direction.
func (t *Triangle) least(direction geom.Vec3) float64 {
	const rounding = 1e-7 // more than the corners of any level lose
	a, b, c := direction.Dot(t.A), direction.Dot(t.B), direction.Dot(t.C)
	a -= orZero(a - b)
	return a - orZero(a-c) - rounding
}

// passes reports whether a bound proves that a triangle is at most grazed by
// the whole travel, or not reached by its free share.
func (s *Sweep) passes(t *Triangle) bool {
	return eitherNegative(t.nearing-s.Graze-t.room, float64(t.nearing*s.Share)-t.room) != 0
}
