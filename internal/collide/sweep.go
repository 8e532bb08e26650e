package collide

import (
	"math"

	"github.com/amble/amble/geom"
)

// Parallel is the sine of the angle below which a move runs along a surface, not into it.
const Parallel = 1e-11

// Sheer is the Y of a normal below which a surface bears no weight.
const Sheer = 0.02

const (
	// shallow is the sine of the angle below which a wall or a ceiling may be
	// grazed as an edge is. Faces that are meant to be parallel never quite are.
	shallow = 1e-3
	// unnoticed is that for any other face. It is more than a cache's float32 loses.
	unnoticed = 1e-5
	// tie is the distance within which two hits are at the same time.
	tie = 1e-9
	// coarse is the part of a number that a float32 may lose.
	coarse = 1.0 / (1 << 23)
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
	// It hides the seams of a surface that the capsule slides along. It must
	// not exceed Radius, or a result would depend on the triangles' bounds.
	Graze  float64
	Floors *Floors // to leave out, or nil. It marks them.

	Share   float64 // of Travel that is free; start it at 1
	Contact Contact // at Share, once something is hit

	distance    float64 // of Travel
	least       float64 // closing of a gap that is more than rounding
	faceClosing float64 // of the face that is hit
}

// Against shortens the sweep to the first of the triangles in its way, and returns that one, or nil.
func (s *Sweep) Against(triangles []Triangle) *Triangle { return s.against(triangles, nil) }

// against takes the finder that has found the triangles, or nil.
func (s *Sweep) against(triangles []Triangle, f *Finder) (first *Triangle) {
	if s.Floors != nil && s.Floors.Mark(triangles) == 0 {
		return nil
	}
	s.distance = s.Travel.Len()
	s.least, s.faceClosing = float64(Parallel*s.distance), 0
	half := float64(s.Length * 0.5)

	// Faces go first: they are cheap, and a hit on one rules out most edges.
	edges := int32(-1)
	for i := range triangles {
		t := &triangles[i]
		if t.Floor && s.Floors != nil {
			continue
		}
		side := t.Normal.Dot(s.Base) + (float64(t.Normal.Y*half) - t.offset)
		gap := math.Abs(side) - (float64(math.Abs(t.Normal.Y)*half) + s.Radius)
		t.free = 0
		if gap >= -s.Graze { // else the plane cuts the capsule already, and only an edge can stop it
			closing := -signed(t.Normal.Dot(s.Travel), side)
			if negative(s.least-closing)&negative(gap-closing) == 0 || !s.comesFirst(gap, closing) || s.grazes(t, side, gap, closing) {
				continue
			}
			if s.hitFace(t, side, gap, closing) {
				first = t
				continue
			}
		}
		t.next, edges = edges, int32(i)
	}
	if edges >= 0 && s.Share > 0 {
		share := s.Share
		if first != nil { // a face wins a tie, as with the edge of a neighbour in its plane
			s.Share = float64(share * (1 - 4*coarse))
		}
		if t := s.againstEdges(triangles, edges, f); t != nil {
			return t
		}
		s.Share = share
	}
	return first
}

// The plane of a triangle is given by three numbers. Side has the sign of the capsule's side of it,
// gap is negative where they cross, and closing is by how much the whole travel narrows the gap.

func (s *Sweep) grazes(t *Triangle, side, gap, closing float64) bool {
	return closing < shallow*s.distance && gap-closing > -s.Graze/2 && (signed(t.Normal.Y, side) < Sheer || closing < unnoticed*s.distance)
}

// comesFirst reports whether a plane is reached before the best hit so far. Of two at once, the
// one met more squarely wins, which gets a slide to its answer in fewer turns. One that is touched
// already beats any that is not, so a hit at the very start depends on those alone.
func (s *Sweep) comesFirst(gap, closing float64) bool {
	if touched := gap < tie; touched != (s.Share == 0) {
		return touched
	}
	earlier := float64(s.Share*closing) - orZero(gap)
	return earlier > tie || earlier >= -tie && closing > s.faceClosing+tie
}

// hitFace notes in t how much of the travel is free of its plane.
func (s *Sweep) hitFace(t *Triangle, side, gap, closing float64) bool {
	end := s.Base
	if gap >= tie {
		t.free = geom.Min(gap/closing, s.Share)
		end = end.AddScaled(s.Travel, t.free)
	}
	normal := t.Normal.Scale(signed(1, side))
	end.Y += float64(s.Length * float64(negative(normal.Y+Parallel)))
	if !t.covers(end) {
		return false
	}
	distance := s.Radius - orZero(-gap)
	s.Share, s.faceClosing = t.free, closing
	s.Contact.set(end.AddScaled(normal, -distance), normal, distance, true)
	return true
}
