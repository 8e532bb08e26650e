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

// weighSides writes the input as a sum of the nearest points on either side, if it can.
func (s *BlendSpace) weighSides(input geom.Vec2, at polar, weights []float64) {
	right, left := -1, -1
	toRight, toLeft := -math.Pi, math.Pi
	for i, p := range s.polar {
		switch turn := at.turnTo(p); {
		case i == s.origin:
		case math.Abs(turn) < sameDirection/2:
			weights[i] = at.length / p.length
			return
		case turn < 0 && turn > toRight:
			right, toRight = i, turn
		case turn > 0 && turn < toLeft:
			left, toLeft = i, turn
		}
	}
	if toLeft-toRight > math.Pi-sameDirection {
		return
	}
	a, b := s.points[right], s.points[left]
	weights[right], weights[left] = input.Cross(b)/a.Cross(b), a.Cross(input)/a.Cross(b)
}

// weighFreeform uses gradient bands over length and angle.
func (s *BlendSpace) weighFreeform(input polar, weights []float64) {
	if input.length == 0 {
		return // It has no angle, so the nearest points take all.
	}
	for i, from := range s.polar {
		// Fading to nothing at the opposite direction hides the seam in the angles there.
		weight := 1.0
		if i != s.origin {
			weight -= math.Abs(from.turnTo(input)) / math.Pi
		}
		for j, to := range s.polar {
			if j != i {
				weight = geom.Min(weight, polarBand(from, to, input))
			}
		}
		weights[i] = geom.Max(0, weight)
	}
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
