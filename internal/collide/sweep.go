package collide

import "github.com/amble/amble/geom"

// Parallel is the sine of the angle below which a move runs along a surface, not into it.
const Parallel = 1e-11

// Sheer is the Y of a normal below which a surface bears no weight.
const Sheer = 0.02

const (
	// shallow is the sine of the angle below which a wall or a ceiling may be
	// grazed as an edge is. Faces that are meant to be parallel never quite are.
	shallow = 1e-3
	// tie is the distance within which two hits are at the same time.
	tie = 1e-9
)

// Sweep is an upright capsule on a straight move, and the first thing found in its way.
//
// A triangle that the capsule already touches or overlaps stops it, at once,
// only if the move goes deeper.
type Sweep struct {
	Base   geom.Vec3 // centre of the lower sphere
	Length float64   // from there up to the centre of the upper one
	Radius float64
	Travel geom.Vec3
	// Graze is how far an edge may cut into the capsule without stopping it.
	// It hides the seams of a surface that the capsule slides along.
	Graze float64

	Share   float64 // of Travel that is free; start it at 1
	Contact Contact // at Share, once something is hit
	closing float64 // length of Travel against the contact's normal
}

// Against shortens the sweep to the first of some triangles in its way, and
// returns that triangle's index, or -1. Pending is scratch space for as many indices.
func (s *Sweep) Against(triangles []Triangle, pending []int32) int {
	// Faces go first: they are cheap, and a hit on one rules out most edges.
	first, edges := -1, pending[:0]
	least := float64(Parallel * s.Travel.Len())
	for i := range triangles {
		t := &triangles[i]
		normal, gap := s.planeGap(t)
		closing := -normal.Dot(s.Travel)
		if gap > -s.Graze && (closing <= least || gap > float64(closing*s.Share)+tie) {
			continue
		}
		if closing < shallow/Parallel*least && normal.Y < Sheer && gap-geom.Max(closing, 0) > -s.Graze/2 {
			continue
		}
		if closing > least && gap > -s.Radius && s.hitFace(t, normal, gap, closing) {
			first = i
		} else {
			edges = append(edges, int32(i))
		}
	}
	for _, i := range edges {
		if s.Share > 0 && s.hitEdge(&triangles[i], least) {
			first = int(i)
		}
	}
	return first
}

// planeGap returns the normal on the capsule's side of a triangle's plane, and
// the room between the two, which is negative where they cross.
func (s *Sweep) planeGap(t *Triangle) (geom.Vec3, float64) {
	normal := t.Normal
	half := float64(float64(normal.Y*s.Length) * 0.5)
	middle := normal.Dot(s.Base.Sub(t.A)) + half
	if middle < 0 {
		normal, middle = normal.Neg(), -middle
	}
	return normal, middle - geom.Max(half, -half) - s.Radius
}

func (s *Sweep) hitFace(t *Triangle, normal geom.Vec3, gap, closing float64) bool {
	share := geom.Max(gap, 0) / closing
	end := s.Base.AddScaled(s.Travel, share)
	if normal.Y < 0 {
		end.Y += s.Length
	}
	if !s.improves(share, closing) || !t.covers(end) {
		return false
	}
	distance := s.Radius + geom.Min(gap, 0)
	s.Share, s.closing = geom.Min(share, s.Share), closing
	s.Contact = Contact{end.AddScaled(normal, -distance), normal, distance, true}
	return true
}

// improves reports whether a hit comes before the best so far. Of two at once,
// the one met more squarely wins, which gets a slide to its answer in fewer turns.
func (s *Sweep) improves(share, closing float64) bool {
	earlier := float64((s.Share - share) * closing)
	return earlier > tie || earlier >= -tie && closing > s.closing+tie
}

// hitEdge follows Newton's method. Distance is convex along a straight move, so
// no step overshoots, and a tangent that stays clear proves a miss.
func (s *Sweep) hitEdge(t *Triangle, least float64) bool {
	const (
		maxSteps  = 40
		precision = 1e-9
	)
	share := 0.0
	if normal, gap := s.planeGap(t); gap > 0 {
		share = gap / -normal.Dot(s.Travel)
	}
	// The first goal is to touch. The second, to cut deeper than a graze, confirms the hit.
	goal, touchedAt, touch := s.Radius, -1.0, Contact{}
	for step := 0; ; step++ {
		if touchedAt < 0 && share >= s.Share-precision && s.Share < 1 {
			return false
		}
		c := t.Closest(s.Base.AddScaled(s.Travel, share), s.Length)
		closing := -c.Normal.Dot(s.Travel)
		if closing <= least || c.Distance-float64(closing*(1-share)) >= s.Radius-s.Graze {
			return false
		}
		arrived := step >= maxSteps || c.Distance <= goal+precision
		if arrived && touchedAt < 0 {
			goal, touchedAt, touch = s.Radius-s.Graze, share, c
			arrived = step >= maxSteps || c.Distance <= goal+precision
		}
		if arrived {
			s.Share, s.Contact, s.closing = touchedAt, touch, -touch.Normal.Dot(s.Travel)
			return true
		}
		share += (c.Distance - goal) / closing
	}
}
