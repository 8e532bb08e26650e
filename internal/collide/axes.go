package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

// Axes remembers in which direction a capsule last lay from each triangle. On
// the next sweep that direction nearly always proves a miss, at a fraction of
// the cost of a closest point. Any direction gives a sound proof or none, so
// triangles may share an entry and no result depends on what is remembered.
type Axes [32][3]int16

const axisScale = math.MaxInt16

func (a *Axes) remember(t *Triangle, unit geom.Vec3) {
	if a != nil {
		v := unit.Scale(axisScale - 1) // rounds toward zero, so it stays no longer than 1
		entry := &a[uint32(t.Index)%uint32(len(a))]
		entry[0], entry[1], entry[2] = int16(v.X), int16(v.Y), int16(v.Z)
	}
}

func (a *Axes) recall(t *Triangle) geom.Vec3 {
	entry := &a[uint32(t.Index)%uint32(len(a))]
	return geom.Vec3{X: float64(entry[0]), Y: float64(entry[1]), Z: float64(entry[2])}.Scale(1.0 / axisScale)
}

// many is a number of triangles that are near one capsule only if they are small.
const many = 24

// isParted reports whether a guessed axis proves that the sweep misses one of a number of triangles.
func (s *Sweep) isParted(t *Triangle, among int) bool {
	return among >= many && s.isAside(t, s.Share) || s.Axes != nil && s.partedAlong(t, s.Axes.recall(t))
}

// isAside reports whether a share of the travel stays clear of a small triangle,
// as seen along the line from one of its corners to the capsule.
func (s *Sweep) isAside(t *Triangle, share float64) bool {
	away := s.Base.Sub(t.A).AddScaled(s.Travel, float64(share*0.5))
	away.Y += upTo(-away.Y, s.Length)
	squared := away.Dot(away)
	room := squared - float64(math.Abs(away.Dot(s.Travel))*share*0.5) - float64((s.Radius+s.spare())*math.Sqrt(squared))
	return room > 0 && away.Dot(t.B.Sub(t.A)) < room && away.Dot(t.C.Sub(t.A)) < room
}

// partedAlong reports whether, along an axis no longer than 1, the triangle is
// at most grazed by the whole travel, or not reached by its free share.
func (s *Sweep) partedAlong(t *Triangle, axis geom.Vec3) bool {
	closing := upTo(-axis.Dot(s.Travel), math.MaxFloat64)
	needed := float64(closing*s.Share) - upTo(s.Graze-float64(closing*(1-s.Share)), s.Graze)
	bound := axis.Dot(s.Base) - float64(upTo(-axis.Y, 1)*s.Length) - s.Radius - needed - s.spare()
	return allNegative(axis.Dot(t.A)-bound, axis.Dot(t.B)-bound, axis.Dot(t.C)-bound) != 0
}

// spare is the margin of a proof, so that hitEdge would surely agree with it.
func (s *Sweep) spare() float64 { return float64(2 * s.precision()) }
