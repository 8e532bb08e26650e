package anim

import (
	"math"

	"github.com/amble/amble/geom"
)

// A route is the way of a swinging foot over the ground, in model space.
type route struct {
	from    geom.Vec3 // the ground under the foot when the route was laid
	rise    float64   // of the foot over that ground, then
	began   float64   // the swing's progress, then
	lead    float64   // the least share of its time in which the foot rises or drops
	level   bool      // the ground is flat all the way
	hurdles []hurdle
}

// A hurdle is an edge that the foot must be above from one share of its route to another.
type hurdle struct{ enter, leave, height float64 } // the height is from the route's start

// maxHurdles is more than the stairs of any stride.
const maxHurdles = 24

// survey finds the edges that the sole passes over.
func (r *route) survey(s *surveyor, start touch, to geom.Vec3, shape sole, yaw geom.Quat) {
	const maxSamples, glancing = 48, 0.2 // the sine of the least angle at which an edge is taken to be crossed
	line := across(to.Sub(r.from))
	length, direction := line.Len(), line.Unit()
	if length < evenness*s.size {
		return
	}
	// The sole's ends pass over ground before the route's start and beyond its end.
	overhang := shape.extent(yaw, direction)
	samples := 1 + int(bounded((length+2*overhang)/(0.25*s.size), 0, maxSamples))
	stride := direction.Scale((length + 2*overhang) / float64(samples))
	at := s.beside(start, r.from.AddScaled(direction, -overhang))
	for range samples {
		next := s.beside(at, at.point.Add(stride))
		if !s.continues(at, next) && len(r.hurdles) < maxHurdles {
			first, last, reach := at.point, next.point, overhang
			if riser := s.riser(at.point, next.point); riser.found {
				first, last = riser.point, riser.point
				reach = shape.extent(yaw, riser.normal) / geom.Max(math.Abs(riser.normal.Dot(direction)), glancing)
			}
			reach += float64(riserGap / 3 * s.size)
			r.hurdles = append(r.hurdles, hurdle{
				enter:  (first.Sub(r.from).Dot(direction) - reach) / length,
				leave:  (last.Sub(r.from).Dot(direction) + reach) / length,
				height: geom.Max(at.point.Y, next.point.Y) - r.from.Y,
			})
		}
		at = next
	}
}

// riser returns the face between two points of ground, just under the higher, where a nosing would stick out.
func (s *surveyor) riser(a, b geom.Vec3) touch {
	if a.Y > b.Y {
		a, b = b, a
	}
	a.Y = b.Y - float64(evenness/2*s.size)
	face := s.ray(a, across(b.Sub(a)))
	face.found = face.found && face.normal.Y < steep
	return face
}

// share returns how much of the route lies behind a spot.
func (r *route) share(spot, to geom.Vec3) float64 {
	line := across(to.Sub(r.from))
	return ratio(spot.Sub(r.from).Dot(line), line.Dot(line))
}

// hold makes a foot on an uneven route set out late and arrive early, which leaves it time to rise before an edge and to drop after one.
func (r *route) hold(spot, to geom.Vec3, time float64) geom.Vec3 {
	if len(r.hurdles) == 0 {
		return spot
	}
	latest, earliest := ease((time-0.25)/0.6), 1.0
	if r.began == 0 {
		earliest = ease((time - 0.05) / 0.6)
	}
	share := r.share(spot, to)
	return spot.AddScaled(across(to.Sub(r.from)), geom.Clamp(share, latest, earliest)-share)
}

// clearance returns the least height of a foot at a spot, a share of the route's time after it was laid.
func (r *route) clearance(spot, to geom.Vec3, time float64) float64 {
	const least = 0.02 // share of the length in which to rise or drop
	share, end := geom.Clamp(r.share(spot, to), 0, 1), to.Y-r.from.Y
	height := float64(end * share)
	for _, h := range r.hurdles {
		enter, rest := geom.Max(h.enter, least), geom.Max(1-h.leave, least)
		rising := geom.Max(share/enter, time/geom.Lerp(r.lead, 1, geom.Min(enter, 1)))
		falling := geom.Min((1-share)/rest, 1)
		falling = geom.Max(falling, geom.Min(1, (1-time)/geom.Lerp(r.lead, 1, geom.Min(rest, 1))))
		height = geom.Max(height, geom.Min(geom.Lerp(r.rise, h.height, geom.Min(rising, 1)), geom.Lerp(end, h.height, falling)))
	}
	return r.from.Y + height
}

// ease runs from 0 to 1 as t does, starting and ending at rest.
func ease(t float64) float64 {
	t = geom.Clamp(t, 0, 1)
	return float64(t * t * (3 - 2*t))
}
