package anim

import (
	"math"

	"github.com/amble/amble/geom"
)

// sameDirection is the angle, in radians, below which two directions are one.
const sameDirection = 1e-6

// A polar point has its angle in radians. At the origin both fields are 0.
type polar struct{ length, angle float64 }

func toPolar(v geom.Vec2) polar {
	if length := v.Len(); length >= minDistance {
		return polar{length, geom.Atan2(v.Y, v.X)}
	}
	return polar{}
}

// turnTo returns the short turn from p to q, positive anticlockwise.
func (p polar) turnTo(q polar) float64 {
	switch turn := q.angle - p.angle; {
	case turn > math.Pi:
		return turn - 2*math.Pi
	case turn < -math.Pi:
		return turn + 2*math.Pi
	default:
		return turn
	}
}

// weighSimple gives what the directions leave to the origin or, without one, to all.
func (s *BlendSpace) weighSimple(input geom.Vec2, weights []float64) {
	if at := toPolar(input); at.length > 0 {
		s.weighSides(input, at, weights)
	}
	left := geom.Max(0, 1-sum(weights))
	if s.origin >= 0 {
		weights[s.origin] = left
		return
	}
	for i := range weights {
		weights[i] += left / float64(len(weights))
	}
}

// weighSides writes the input as a sum of the nearest points on either side. Across
// a gap of half a turn or more there is no such sum, and it is projected on each.
func (s *BlendSpace) weighSides(input geom.Vec2, at polar, weights []float64) {
	const widest = math.Pi - 0.01
	right, left := -1, -1
	toRight, toLeft := -math.Pi, math.Pi
	for i, p := range s.polar {
		switch turn := at.turnTo(p); {
		case i == s.origin:
		case turn <= 0 && turn > toRight:
			right, toRight = i, turn
		case turn > 0 && turn < toLeft:
			left, toLeft = i, turn
		}
	}
	if toLeft-toRight < widest {
		a, b := s.points[right], s.points[left]
		weights[right], weights[left] = geom.Max(0, input.Cross(b)/a.Cross(b)), geom.Max(0, a.Cross(input)/a.Cross(b))
		return
	}
	for _, i := range [...]int{right, left} {
		if i >= 0 {
			weights[i] = geom.Max(0, input.Dot(s.points[i])/s.points[i].Dot(s.points[i]))
		}
	}
}

// weighFreeform uses gradient bands over length and angle. They say nothing at the
// origin, which has no angle, nor far from every point, so there it eases into cartesian ones.
func (s *BlendSpace) weighFreeform(input geom.Vec2, weights []float64) {
	const faint = 0.25 // the sum of weights below which the bands are losing their hold
	at, innermost := toPolar(input), math.Inf(1)
	for i, p := range s.polar {
		weights[i], innermost = s.freeform(i, at), geom.Min(innermost, p.length)
	}
	total := sum(weights)
	trust := geom.Min(1, total/faint)
	if at.length < innermost {
		trust = float64(trust * (at.length / innermost))
	}
	if trust == 1 {
		return
	}
	plainTotal := 0.0
	for i := range weights {
		plainTotal += s.cartesian(i, input)
	}
	for i, weight := range weights {
		weights[i] = geom.Lerp(ratio(s.cartesian(i, input), plainTotal), ratio(weight, total), trust)
	}
}

func (s *BlendSpace) freeform(i int, input polar) float64 {
	if input.length == 0 {
		return 0
	}
	// Fading to nothing at the opposite direction hides the seam in the angles there.
	weight, from := 1.0, s.polar[i]
	if i != s.origin {
		weight -= math.Abs(from.turnTo(input)) / math.Pi
	}
	for j, to := range s.polar {
		if j != i {
			weight = geom.Min(weight, polarBand(from, to, input))
		}
	}
	return geom.Max(0, weight)
}

func polarBand(from, to, input polar) float64 {
	perMeanLength := 2 / (from.length + to.length)
	toInput := geom.Vec2{X: float64((input.length - from.length) * perMeanLength), Y: from.turnTo(input)}
	toOther := geom.Vec2{X: float64((to.length - from.length) * perMeanLength), Y: from.turnTo(to)}
	// The origin lies in every direction, so it takes the input's.
	switch {
	case from.length == 0:
		toInput.Y, toOther.Y = 0, to.turnTo(input)
	case to.length == 0:
		toOther.Y = toInput.Y
	}
	return band(toInput, toOther)
}

// ratio is 0 where there is nothing to divide by.
func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}
