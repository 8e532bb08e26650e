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
	least   float64 // closing of a gap that is more than rounding
}

// Against shortens the sweep to the first of the picked triangles in its way,
// and returns that triangle's index, or -1. Scratch is at least as long as picks.
func (s *Sweep) Against(triangles []Triangle, picks []int32, scratch []Suspect) int32 {
	distance := s.Travel.Len()
	s.least = float64(Parallel * distance)
	faces, crossed := s.sift(triangles, picks, scratch)

	// Faces go first: they are cheap, and a hit on one rules out most edges.
	first, closing, edges := int32(-1), 0.0, 0
	for i := range faces {
		face := &faces[i]
		t := &triangles[face.index]
		if s.grazes(t, face, distance) || !s.comesFirst(face, closing) {
			continue
		}
		if s.hitFace(t, face) {
			first, closing = face.index, face.closing
		} else {
			faces[edges], edges = *face, edges+1
		}
	}
	among := edges + len(crossed)
	for i := 0; i < edges && s.Share > 0; i++ {
		face := &faces[i]
		if t := &triangles[face.index]; !s.isParted(t, among) && s.hitEdge(t, upTo(face.gap/face.closing, 1)) {
			first = face.index
		}
	}
	for i := len(crossed) - 1; i >= 0 && s.Share > 0; i-- {
		if t := &triangles[crossed[i].index]; !s.isParted(t, among) && s.hitEdge(t, 0) {
			first = crossed[i].index
		}
	}
	return first
}

// Suspect is a triangle whose plane is in a sweep's way.
type Suspect struct {
	index   int32
	side    float64 // has the sign of the capsule's side of the plane
	gap     float64 // between the capsule and the plane; negative where they cross
	closing float64 // by how much the whole travel narrows the gap
}

// sift lists the triangles whose plane the capsule reaches and, last first, those
// whose plane it crosses already, which only an edge can stop.
func (s *Sweep) sift(triangles []Triangle, picks []int32, scratch []Suspect) (faces, crossed []Suspect) {
	half := float64(s.Length * 0.5)
	middle := geom.Vec3{X: s.Base.X, Y: s.Base.Y + half, Z: s.Base.Z}
	low, high := 0, len(picks)
	for _, i := range picks {
		t := &triangles[i]
		if len(picks) >= many && s.isAside(t, 1) {
			continue
		}
		normal := t.Normal
		side := normal.Dot(middle) - t.offset
		gap := math.Abs(side) - float64(math.Abs(normal.Y)*half) - s.Radius
		closing := -signed(normal.Dot(s.Travel), side)
		crosses := negative(gap + s.Graze)
		scratch[low], scratch[high-1].index = Suspect{i, side, gap, closing}, i
		low += negative(s.least-closing) & negative(gap-closing) &^ crosses
		high -= crosses
	}
	return scratch[:low], scratch[high:len(picks)]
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

// hitEdge follows Newton's method from a share that is known to be free. Distance
// is convex along a straight move, so no step overshoots, and a tangent that stays
// clear proves a miss.
func (s *Sweep) hitEdge(t *Triangle, share float64) bool {
	const maxSteps = 40
	var c Contact
	for step := 0; share < s.Share; step++ {
		closing, may := s.approach(&c, t, share)
		if s.Axes.remember(t, c.Normal); !may {
			break
		}
		if c.Distance > s.Radius+s.precision() && step < maxSteps {
			share += (c.Distance - s.Radius) / closing
			continue
		}
		if !s.cutsDeep(t, share, c.Distance, closing) {
			break
		}
		s.Share = share
		s.Contact.set(c.Point, c.Normal, c.Distance, c.Face)
		return true
	}
	return false
}

// precision is how far short of an edge a sweep may stop.
func (s *Sweep) precision() float64 { return float64(s.Graze*(1.0/256)) + tie }

// cutsDeep reports whether a triangle that is touched at a share goes on to do more than graze.
func (s *Sweep) cutsDeep(t *Triangle, share, distance, closing float64) bool {
	const maxSteps = 20
	c, deep, squared := Contact{Distance: distance}, s.Radius-s.Graze, s.Travel.Dot(s.Travel)
	for range maxSteps {
		// The point that is touched bounds the distance to come, which is mostly proof enough.
		ahead := upTo(c.Distance*closing/squared, 1-share)
		nearest := float64(c.Distance*c.Distance) + float64(ahead*(float64(ahead*squared)-float64(2*c.Distance*closing)))
		if c.Distance <= deep+s.precision() || nearest <= deep*deep {
			break
		}
		share += (c.Distance - deep) / closing
		var may bool
		if closing, may = s.approach(&c, t, share); !may {
			return false
		}
	}
	return true
}

// approach sets c to the contact at a share of the travel. It returns the rate at
// which the gap then closes, and whether at that rate it would be more than a graze.
func (s *Sweep) approach(c *Contact, t *Triangle, share float64) (closing float64, may bool) {
	t.Closest(c, s.Base.AddScaled(s.Travel, share), s.Length)
	closing = -c.Normal.Dot(s.Travel)
	return closing, closing > s.least && c.Distance-float64(closing*(1-share)) < s.Radius-s.Graze
}
