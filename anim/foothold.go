package anim

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Lengths as shares of a leg's.
const (
	stepWindow = 0.7   // how far above and below known ground the next is looked for
	evenness   = 0.015 // ground within this of a plane is that plane
	riserGap   = 0.06  // kept between a planted foot and a riser or a wall
)

// steep is the cosine of 60 degrees, past which a surface is a wall.
const steep = 0.5

// A surveyor feels the ground with rays, in model space.
type surveyor struct {
	terrain level.Querier
	filter  level.Filter
	place   geom.Pose
	size    float64
}

// A touch is a point of ground.
type touch struct {
	point, normal geom.Vec3
	platform      level.ID
	surface       level.Surface
	cramped       bool // as a foothold: an edge or a riser is near
	found         bool // otherwise it only continues the ground before it
}

func (s *surveyor) ray(from, travel geom.Vec3) touch {
	hit, found := s.terrain.Cast(level.Ray(s.place.ToWorld(from)), s.place.Rotation.Rotate(travel), s.filter)
	if !found {
		return touch{}
	}
	return touch{s.place.ToLocal(hit.Point), s.place.Rotation.Inverse().Rotate(hit.FaceNormal), hit.ID, hit.Surface, false, true}
}

// above returns how far a point is over the touch's plane.
func (t *touch) above(point geom.Vec3) float64 { return point.Sub(t.point).Dot(t.normal) / t.normal.Y }

// beside returns the ground at a point's X and Z, looking near the plane of known ground.
func (s *surveyor) beside(known touch, point geom.Vec3) touch {
	point.Y -= known.above(point)
	window := stepWindow * s.size
	t := s.ray(point.AddScaled(above, window), above.Scale(-2*window))
	if !t.found {
		known.point, known.found = point, false
		return known
	}
	if t.normal.Y < steep {
		t.normal = above
	}
	return t
}

// continues reports whether some ground lies in the plane of other ground.
func (s *surveyor) continues(known, next touch) bool {
	return next.found == known.found && math.Abs(known.above(next.point)) < evenness*s.size
}

// follow walks the ground to a point's X and Z, or to a wall on the way. even says that it was one plane.
func (s *surveyor) follow(start touch, to geom.Vec3) (end touch, even bool) {
	knee := above.Scale(float64(stepWindow * s.size))
	end, even = s.march(start, to)
	if wall := s.ray(start.point.Add(knee), end.point.Sub(start.point)); wall.found {
		end, _ = s.march(start, wall.point.AddScaled(across(to.Sub(start.point)).Unit(), float64(-riserGap*s.size)))
		return end, false
	}
	return end, even
}

// march takes strides so short that each finds the ground from the one before.
func (s *surveyor) march(start touch, to geom.Vec3) (end touch, even bool) {
	const maxStrides = 16
	line := across(to.Sub(start.point))
	strides := 1 + int(bounded(line.Len()/float64(0.5*s.size), 0, maxStrides))
	end, even = start, true
	for range strides {
		end = s.beside(end, end.point.AddScaled(line, 1/float64(strides)))
		even = even && s.continues(start, end)
	}
	return end, even
}

// edge narrows down where the plane of some ground ends, on the way to ground that is not in it.
func (s *surveyor) edge(on, off touch) (last, first touch) {
	for range 3 {
		if middle := s.beside(on, on.point.Lerp(off.point, 0.5)); s.continues(on, middle) {
			on = middle
		} else {
			off = middle
		}
	}
	return on, off
}

// foothold returns the nearest place to some ground at which a sole lies well: of two treads the
// nearer, with a liking for the higher, which a leg reaches more easily.
func (s *surveyor) foothold(at touch, shape sole, yaw geom.Quat) touch {
	here := s.seat(at, shape, yaw)
	shift := across(here.point.Sub(at.point))
	if shift.Len() < 0.3*shape.halfLength {
		return here
	}
	other := s.beside(at, at.point.AddScaled(shift.Unit(), -1.2*shape.halfLength))
	if !other.found || math.Abs(other.point.Y-at.point.Y) > 0.5*s.size {
		return here
	}
	if there := s.seat(other, shape, yaw); across(there.point.Sub(at.point)).Len() < shift.Len()+float64(0.6*(there.point.Y-here.point.Y)) {
		return there
	}
	return here
}

// seat draws a sole back from drops and then out of risers, so one that is too long for its tread overhangs it.
func (s *surveyor) seat(at touch, shape sole, yaw geom.Quat) touch {
	if !at.found {
		return at
	}
	turn := geom.Between(above, at.normal).Mul(yaw)
	half := turn.Forward().Scale(shape.halfLength)
	center, flat := at.point, true
	for _, way := range [...]float64{1, -1} {
		end := at.point.AddScaled(half, way)
		under := s.beside(at, end)
		if s.continues(at, under) {
			continue
		}
		if flat = false; !under.found || at.above(under.point) < 0 {
			last, _ := s.edge(at, under)
			center = center.Add(last.point.Sub(end))
		}
	}
	center, open := s.clearOfRisers(center, at.normal, shape, turn)
	if flat && open {
		return at
	}
	if seated := s.beside(at, center); s.continues(at, seated) {
		at = seated
	}
	at.point, at.cramped = center, true
	return s.bridge(s.bridge(at, half), turn.Right().Scale(shape.halfWidth))
}

// clearOfRisers also reports whether nothing at all stood up near the sole.
func (s *surveyor) clearOfRisers(center, normal geom.Vec3, shape sole, turn geom.Quat) (_ geom.Vec3, open bool) {
	gap, open := float64(riserGap*s.size), true
	for _, corner := range [...]geom.Vec3{{X: 1, Z: -1}, {X: -1, Z: -1}, {X: 1, Z: 1}, {X: -1, Z: 1}} {
		from := center.AddScaled(normal, 2*evenness*s.size)
		riser := s.ray(from, turn.Rotate(corner.Mul(geom.Vec3{X: shape.halfWidth + gap, Z: shape.halfLength + gap})))
		if open = open && !riser.found; riser.found && riser.normal.Y < steep {
			away := riser.normal.Across(normal).Unit()
			center = center.AddScaled(away, geom.Max(0, shape.extent(turn, away)+gap-from.Sub(riser.point).Dot(away)))
		}
	}
	return center, open
}

// bridge lays a sole across a hollow, such as the foot of a ramp, on its two ends.
func (s *surveyor) bridge(at touch, half geom.Vec3) touch {
	ends := [2]geom.Vec3{at.point.Add(half), at.point.Sub(half)}
	for i, end := range ends {
		if rise := at.above(s.beside(at, end).point); rise > 0 && rise < half.Len() {
			ends[i].Y += rise
		}
	}
	at.point = ends[0].Lerp(ends[1], 0.5)
	at.normal = at.normal.Across(ends[0].Sub(ends[1]).Unit()).Unit()
	return at
}
