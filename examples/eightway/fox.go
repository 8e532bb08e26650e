package main

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/view"
)

var fur, socks = rgb(0xf5813a), rgb(0x5a3a32)

// part is one of the balls that the fox is made of, in its own axes: X right, Y up and -Z forward.
type part struct {
	ink     color.NRGBA
	x, y, z float64
	radius  float64
}

func (p part) center() geom.Vec3 { return geom.Vec3{X: p.x, Y: p.y, Z: p.z} }

// foxParts poses the fox with its legs and tail swung by -1 to 1.
func foxParts(step, wag float64) []part {
	bob := 0.03 * math.Abs(step)
	parts := []part{
		{fur, 0, 0.36 + bob, 0.05, 0.26}, {cream, 0, 0.38 + bob, -0.1, 0.17},
		{fur, 0, 0.72 + bob, -0.12, 0.25}, {cream, 0, 0.66 + bob, -0.35, 0.11}, {night, 0, 0.69 + bob, -0.46, 0.045},
		{fur, 0.03 * wag, 0.38, 0.34, 0.11}, {fur, 0.08 * wag, 0.46, 0.48, 0.15}, {cream, 0.13 * wag, 0.55, 0.62, 0.1},
	}
	for _, side := range [...]float64{-1, 1} {
		parts = append(parts,
			part{socks, 0.14 * side, 0.08, 0.16 * side * step, 0.09},
			part{night, 0.11 * side, 0.8 + bob, -0.32, 0.036},
			part{fur, 0.16 * side, 0.94 + bob, -0.1, 0.09}, part{socks, 0.19 * side, 1.04 + bob, -0.1, 0.055})
	}
	return parts
}

func (s *scene) fox(figure view.Figure) {
	state := s.game.World.State(s.game.Fox)
	parts := foxParts(math.Sin(s.stride)*min(state.Velocity.Len()/3, 1), math.Sin(5*s.time))
	place := func(p part) geom.Vec3 { return figure.Body.ToWorld(p.center()) }
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(nearness(place(a)), nearness(place(b))) })
	for _, p := range parts {
		s.ball(p.ink, place(p), p.radius)
	}
}
