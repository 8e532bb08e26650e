package locomotion

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// clearance, in metres, tells a body that touches a surface from one that overlaps it.
const clearance = 0.001

// land judges the ground that an arc hit, and moves the target to where the body rests.
func (t *Teleporter) land(target *Target, up geom.Vec3) {
	if target.Refusal = t.checkGround(&target.Hit, up); target.Refusal != Accepted {
		return
	}
	var feet geom.Vec3
	if feet, target.Refusal = t.fit(&target.Hit, up); target.Refusal == Accepted {
		target.Event.Pose.Position = feet
	}
}

func (t *Teleporter) checkGround(hit *level.Hit, up geom.Vec3) Refusal {
	const rounding = 1e-9 // so that a slope of exactly MaxSlope passes
	_, leastRise := geom.SinCosDegrees(t.settings.MaxSlope)
	switch rise := hit.FaceNormal.Dot(up); {
	case hit.Triangle < 0: // a character
		return RefusedBlocked
	case t.settings.NoLand.Has(hit.Layer):
		return RefusedLayer
	case rise < leastRise-rounding || rise <= 0:
		return RefusedSlope
	default:
		return Accepted
	}
}

// fit finds where the body stands at a point of walkable ground. It holds the
// body a step above the ground, moves it out of walls, and lowers it again.
func (t *Teleporter) fit(ground *level.Hit, up geom.Vec3) (feet geom.Vec3, refusal Refusal) {
	s := &t.settings
	// On a slope a round foot touches uphill of its lowest point, which so hangs in the air.
	hang := s.Radius/ground.FaceNormal.Dot(up) - s.Radius
	lift := geom.Min(s.StepHeight, s.Height-float64(2*s.Radius)) + clearance
	raised := ground.Point.AddScaled(up, hang+lift)
	feet, ok := t.clearWalls(raised, up, geom.Max(s.Height-lift-clearance, 2*s.Radius))
	if !ok {
		return feet, RefusedHeadRoom
	}

	center := feet.AddScaled(up, s.Radius)
	drop := hang + lift + s.StepHeight + feet.Distance(raised) + clearance
	if feet != raised {
		if refusal := t.checkAside(ground, center, up.Scale(-s.Radius-drop)); refusal != Accepted {
			return feet, refusal
		}
	}
	support, ok := t.world.Cast(level.Sphere(center, s.Radius), up.Scale(-drop), s.Filter)
	if !ok {
		return feet, RefusedNoGround
	}

	feet = feet.AddScaled(up, -support.Distance)
	body := level.Capsule(feet, up, s.Radius, s.Height)
	body.Radius -= clearance
	if _, overlaps := t.deepest(body); overlaps {
		return feet, RefusedHeadRoom
	}
	return feet, Accepted
}

// checkAside judges a place that walls moved the body to. It must be on this
// side of them, and over ground: a narrow ledge would leave it hanging off the edge.
func (t *Teleporter) checkAside(aimed *level.Hit, center, down geom.Vec3) Refusal {
	back := aimed.Point.AddScaled(aimed.FaceNormal, clearance).Sub(center)
	if _, crossed := t.world.Cast(level.Ray(center), back, t.settings.Filter); crossed {
		return RefusedHeadRoom
	}
	below, ok := t.world.Cast(level.Ray(center), down, t.settings.Filter)
	if !ok {
		return RefusedNoGround
	}
	return t.checkGround(&below, down.Unit().Neg())
}

// clearWalls moves a capsule across up until it overlaps nothing, if a short way does.
func (t *Teleporter) clearWalls(start, up geom.Vec3, height float64) (feet geom.Vec3, ok bool) {
	const (
		maxPushes = 8
		maxRadii  = 2 // enough for the very corner of a room, even at 60 degrees
	)
	feet = start
	for range maxPushes {
		hit, overlaps := t.deepest(level.Capsule(feet, up, t.settings.Radius, height))
		if !overlaps {
			return feet, true
		}
		away := hit.Normal.Across(up)
		feet = feet.AddScaled(away, (clearance-hit.Distance)/away.Dot(away))
		if !(feet.Distance(start) <= maxRadii*t.settings.Radius) { // a level ceiling gives NaN
			break
		}
	}
	return start, false
}

func (t *Teleporter) deepest(shape level.Shape) (deepest level.Hit, found bool) {
	t.overlaps = t.world.Overlap(t.overlaps[:0], shape, t.settings.Filter)
	for _, hit := range t.overlaps {
		if !found || hit.Distance < deepest.Distance {
			deepest, found = hit, true
		}
	}
	return deepest, found
}
