package anim

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/amble/amble/geom"
)

// BlendKind is the rule by which a [BlendSpace] shares out weight.
// Its values are the names used in files.
type BlendKind string

const (
	// Blend1D blends the two neighbours along X, and holds the ends beyond them.
	Blend1D BlendKind = "1d"
	// BlendCartesian suits axes that mean different things, such as the two dots.
	BlendCartesian BlendKind = "cartesian"
	// BlendSimpleDirectional blends the nearest direction on each side with the
	// origin. It allows one point in each direction.
	BlendSimpleDirectional BlendKind = "simple_directional"
	// BlendFreeformDirectional blends by angle and length, so a walk and a run may share a direction.
	BlendFreeformDirectional BlendKind = "freeform_directional"
)

// MaxBlendPoints is how many points a [BlendSpace] may have.
const MaxBlendPoints = 256

// These keep every square and quotient far from overflow.
const (
	maxPoint    = 1e9
	maxInput    = 1e12
	minDistance = 1e-9 // closer points are the same point; beyond length 1 it grows with them
)

// BlendSpace gives each of a set of points a weight, by how near an input is to it.
type BlendSpace struct {
	kind   BlendKind
	points []geom.Vec2
	polar  []polar
	origin int // the point at (0, 0), or -1
}

// NewBlendSpace checks and copies points, which must be finite and distinct.
// They may come in any order. Those of a [Blend1D] have a Y of 0.
func NewBlendSpace(kind BlendKind, points []geom.Vec2) (*BlendSpace, error) {
	switch kind {
	case Blend1D, BlendCartesian, BlendSimpleDirectional, BlendFreeformDirectional:
	default:
		return nil, errors.New("unknown blend type " + strconv.Quote(string(kind)) + ": want 1d, cartesian, simple_directional or freeform_directional")
	}
	if len(points) == 0 || len(points) > MaxBlendPoints {
		return nil, errors.New("points has " + strconv.Itoa(len(points)) + " entries, want 1 to " + strconv.Itoa(MaxBlendPoints))
	}
	s := &BlendSpace{kind: kind, points: slices.Clone(points), origin: -1}
	for i, point := range points {
		s.polar = append(s.polar, toPolar(point))
		if fault := s.faultOf(i); fault != "" {
			return nil, errors.New(indexed("points", i) + " " + fault)
		}
		if s.polar[i].length == 0 {
			s.origin = i
		}
	}
	return s, nil
}

// faultOf says what is wrong with a point, alone or beside those before it.
func (s *BlendSpace) faultOf(i int) string {
	point, p := s.points[i], s.polar[i]
	switch {
	case !point.IsFinite():
		return "is not finite"
	case p.length > maxPoint:
		return "is further than 1e9 from the origin"
	case s.kind == Blend1D && point.Y != 0:
		return "has a Y, which a 1d blend does not use"
	}
	for j, q := range s.polar[:i] {
		switch {
		case point.Sub(s.points[j]).Len() < minDistance*geom.Max(1, p.length) || p.length+q.length == 0:
			return "is a duplicate of " + indexed("points", j)
		case s.kind == BlendSimpleDirectional && p.length > 0 && q.length > 0 && math.Abs(p.turnTo(q)) < sameDirection:
			return "has the direction of " + indexed("points", j) + "; that needs freeform_directional"
		}
	}
	return ""
}

// Len returns the number of points.
func (s *BlendSpace) Len() int { return len(s.points) }

// Weights returns a weight for each point, in out if that has room. Whatever
// the input, none is negative and they sum to one, and none jumps as the input
// moves. NaN counts as 0.
func (s *BlendSpace) Weights(input geom.Vec2, out []float64) []float64 {
	weights := sized(out, len(s.points))
	clear(weights)
	input = geom.Vec2{X: bounded(input.X, -maxInput, maxInput), Y: bounded(input.Y, -maxInput, maxInput)}
	switch s.kind {
	case Blend1D:
		s.weighLine(input.X, weights)
	case BlendCartesian:
		for i := range weights {
			weights[i] = s.cartesian(i, input)
		}
	case BlendSimpleDirectional:
		s.weighSimple(input, weights)
	case BlendFreeformDirectional:
		s.weighFreeform(input, weights)
	}
	total := sum(weights)
	if total == 0 { // Rounding has hidden which point is nearest to an input far beyond them all.
		weights[0], total = 1, 1
	}
	for i := range weights {
		weights[i] /= total
	}
	return weights
}

// bounded clamps x to a range that holds 0, and takes NaN for 0.
func bounded(x, low, high float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return geom.Clamp(x, low, high)
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

func (s *BlendSpace) weighLine(x float64, weights []float64) {
	below, above := -1, -1
	for i, p := range s.points {
		if p.X <= x && (below < 0 || p.X > s.points[below].X) {
			below = i
		}
		if p.X > x && (above < 0 || p.X < s.points[above].X) {
			above = i
		}
	}
	if below < 0 || above < 0 {
		weights[max(below, above)] = 1
		return
	}
	weights[below], weights[above] = s.points[above].X-x, x-s.points[below].X
}

// cartesian uses gradient bands: a point's weight falls from 1 to 0 on the way
// to each other point, and the least of these counts. The nearest has at least 1/2.
func (s *BlendSpace) cartesian(i int, input geom.Vec2) float64 {
	weight, from := 1.0, s.points[i]
	for j, to := range s.points {
		if j != i {
			weight = geom.Min(weight, band(input.Sub(from), to.Sub(from)))
		}
	}
	return geom.Max(0, weight)
}

func band(toInput, toOther geom.Vec2) float64 { return 1 - toInput.Dot(toOther)/toOther.Dot(toOther) }
