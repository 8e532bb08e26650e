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
	Axes  *Axes // may be nil

	Share   float64 // of Travel that is free; start it at 1
	Contact Contact // at Share, once something is hit
}

// Suspect is a triangle whose plane is in a sweep's way.
type Suspect struct {
	index   int
	side    float64 // has the sign of the capsule's side of the plane
	gap     float64 // between the capsule and the plane; negative where they cross
	closing float64 // by how much the whole travel narrows the gap
}

// Against shortens the sweep to the first of some triangles in its way, and
// returns that triangle's index, or -1. Scratch is at least as long as triangles.
func (s *Sweep) Against(triangles []Triangle, scratch []Suspect) int {
	distance := s.Travel.Len()
	suspects := s.sift(triangles, scratch, float64(Parallel*distance))
	if len(suspects) == 0 {
		return -1
	}

	// Faces go first: they are cheap, and a hit on one rules out most edges.
	first, closing, edges := -1, 0.0, suspects[:0]
	for i := range suspects {
		suspect := &suspects[i]
		t := &triangles[suspect.index]
		if suspect.gap > -s.Graze {
			if s.grazes(t, suspect, distance) || !s.comesFirst(suspect, closing) {
				continue
			}
			if s.hitFace(t, suspect) {
				first, closing = suspect.index, suspect.closing
				continue
			}
		}
		edges = append(edges, *suspect)
	}
	if s.Share == 0 || len(edges) == 0 {
		return first
	}

	for i := range edges {
		if t := &triangles[edges[i].index]; !s.isParted(t, len(edges)) && s.hitEdge(t, &edges[i], float64(Parallel*distance)) {
			if first = edges[i].index; s.Share == 0 {
				break
			}
		}
	}
	return first
}

// sift keeps the triangles whose plane the capsule crosses, or reaches by closing more than least.
func (s *Sweep) sift(triangles []Triangle, suspects []Suspect, least float64) []Suspect {
	half := float64(s.Length * 0.5)
	middle, n := geom.Vec3{X: s.Base.X, Y: s.Base.Y + half, Z: s.Base.Z}, 0
	for i := range triangles {
		t := &triangles[i]
		side := t.Normal.Dot(middle) - t.offset
		gap := math.Abs(side) - float64(math.Abs(t.Normal.Y)*half) - s.Radius
		closing := -signed(t.Normal.Dot(s.Travel), side)
		suspects[n] = Suspect{i, side, gap, closing}
		n += negative(gap+s.Graze) | negative(least-closing)&negative(gap-closing)
	}
	return suspects[:n]
}

func (s *Sweep) grazes(t *Triangle, suspect *Suspect, distance float64) bool {
	return suspect.closing < shallow*distance && signed(t.Normal.Y, suspect.side) < Sheer && suspect.gap-suspect.closing > -s.Graze/2
}

// comesFirst reports whether a plane is reached before the best hit so far. Of two at
// once, the one met more squarely wins, which gets a slide to its answer in fewer turns.
func (s *Sweep) comesFirst(suspect *Suspect, bestClosing float64) bool {
	earlier := float64(s.Share*suspect.closing) - upTo(suspect.gap, math.MaxFloat64)
	return earlier > tie || earlier >= -tie && suspect.closing > bestClosing+tie
}

func (s *Sweep) hitFace(t *Triangle, suspect *Suspect) bool {
	share := upTo(suspect.gap/suspect.closing, s.Share)
	if suspect.gap < tie {
		share = 0
	}
	normal, end := t.Normal.Scale(signed(1, suspect.side)), s.Base.AddScaled(s.Travel, share)
	end.Y += float64(s.Length * float64(negative(normal.Y+Parallel)))
	if !t.covers(end) {
		return false
	}
	s.Share = share
	s.Contact.set(end.AddScaled(normal, -s.Radius-geom.Min(suspect.gap, 0)), normal, s.Radius+geom.Min(suspect.gap, 0), true)
	return true
}

// hitEdge follows Newton's method. Distance is convex along a straight move, so
// no step overshoots, and a tangent that stays clear proves a miss.
func (s *Sweep) hitEdge(t *Triangle, suspect *Suspect, least float64) bool {
	const maxSteps = 40
	share := 0.0
	if suspect.gap > 0 {
		share = suspect.gap / suspect.closing
	}
	var c Contact
	for step := 0; ; step++ {
		if share >= s.Share-tie && s.Share < 1 {
			return false
		}
		closing, may := s.approach(&c, t, share, least)
		if s.Axes.remember(t, c.Normal); !may {
			return false
		}
		if c.Distance <= s.Radius+tie || step == maxSteps {
			if !s.cutsDeep(t, share, c.Distance, closing, least) {
				return false
			}
			s.Share = share
			s.Contact.set(c.Point, c.Normal, c.Distance, c.Face)
			return true
		}
		share += (c.Distance - s.Radius) / closing
	}
}

// cutsDeep reports whether a triangle that is touched at a share goes on to do more than graze.
func (s *Sweep) cutsDeep(t *Triangle, share, distance, closing, least float64) bool {
	const maxSteps = 20
	c, deep := Contact{Distance: distance}, s.Radius-s.Graze
	for range maxSteps {
		if c.Distance <= deep+s.Graze/64 {
			break
		}
		share += (c.Distance - deep) / closing
		var may bool
		if closing, may = s.approach(&c, t, share, least); !may {
			return false
		}
	}
	return true
}

// approach sets c to the contact at a share of the travel. It returns the rate at
// which the gap then closes, and whether at that rate it would be more than a graze.
func (s *Sweep) approach(c *Contact, t *Triangle, share, least float64) (closing float64, may bool) {
	t.Closest(c, s.Base.AddScaled(s.Travel, share), s.Length)
	closing = -c.Normal.Dot(s.Travel)
	return closing, closing > least && c.Distance-float64(closing*(1-share)) < s.Radius-s.Graze
}
