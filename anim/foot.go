package anim

import "github.com/amble/amble/geom"

type footMode uint8

const (
	footFree footMode = iota // as animated
	footPlanted
	footSwinging
)

// Seconds.
const (
	ownStepTime  = 0.22 // of a step that no clip has, such as one to turn on the spot
	landingTime  = 0.06 // to find the ground after a fall
	commitTime   = 0.07 // before a footfall, from when on its foothold stands
	riseTime     = 0.05 // the least in which a foot gets over an edge
	freeHalfLife = 0.05 // in which a free foot returns to the animation
)

// A foot is in the model space of the frame that was last drawn, so +Y is up whatever gravity does.
// While it is not planted it is the animated foot plus an offset, which only ever changes by degrees.
type foot struct {
	mode   footMode
	spot   geom.Vec3 // see footing
	offset geom.Vec3 // of spot from the animation's
	twist  geom.Quat // from the animation's rotation
	flat   float64   // how much of the animation's roll from heel to toe is taken out, as it is on stairs

	hold    touch     // where it stands or is bound for
	asked   geom.Vec3 // where that would be on open ground
	turn    geom.Quat // on its hold: the twist that it will land with, and once planted its rotation
	carrier carrier

	progress, left float64 // of a swing: from 0 to 1, and the seconds to go
	base           float64 // the height, over the pelvis's floor, from which the animation lifts it
	dodge          float64 // how much higher it is, to clear the ground
	sag            float64 // how far the pelvis has sunk, ready for a foothold below it
	route          route
}

// A pace is what a foot goes by on one frame.
type pace struct {
	*surveyor
	cue
	leg          *leg
	facing       geom.Quat
	animated     footing
	velocity     geom.Vec3 // of the body, across up
	dt           float64
	ground       touch   // under the body
	floor, climb float64 // the height that the pelvis is carried over, and its m/s
}

// carry takes the foot into another frame's model space.
func (f *foot) carry(by geom.Pose) {
	f.spot, f.asked, f.route.from = by.ToWorld(f.spot), by.ToWorld(f.asked), by.ToWorld(f.route.from)
	f.hold.point, f.hold.normal = by.ToWorld(f.hold.point), by.Rotation.Rotate(f.hold.normal)
	f.turn = normalized(by.Rotation.Mul(f.turn))
}

// hang lets the foot drift back to the animation, keeping a share of its difference.
func (f *foot) hang(p *pace, keep float64) {
	f.mode, f.offset, f.twist = footFree, f.offset.Scale(keep), partway(geom.Identity(), f.twist, keep)
	f.spot, f.flat, f.dodge, f.sag = p.animated.spot.Add(f.offset), float64(f.flat*keep), 0, 0
}

// stand keeps a planted foot as it is.
func (f *foot) stand(p *pace) {
	f.spot, f.dodge, f.sag = f.hold.point, 0, 0
	f.offset, f.twist = f.spot.Sub(p.animated.spot), f.turn.Mul(p.animated.yaw.Inverse())
}

// stepTime returns the seconds of the step that the foot should start now, or 0.
// One that is only out of place waits until the other is down.
func (f *foot) stepTime(p *pace, otherIsDown bool) float64 {
	const mild, harsh = 0.96, 0.8 // cosines of half the twist: 33 and 74 degrees
	astray, twist := across(f.asked.Sub(p.animated.spot)).Len(), f.twist.W*sign(f.twist.W)
	strained := twist < harsh || f.overreaches(p) || !f.inReach(p, geom.Vec3{}) || astray > 0.15*p.size && across(f.asked.Sub(p.leg.center)).Len() > 0.7*p.size
	switch {
	case p.swinging && p.progress < 0.7:
		return geom.Max(p.until, commitTime)
	case f.mode == footFree && p.swinging:
		return geom.Max(p.until, landingTime)
	case f.mode == footFree:
		return landingTime
	case p.walking && !p.swinging && (strained && p.stay < ownStepTime || p.pushing && (strained || p.animated.spot.Y > 0.05*p.size)):
		return geom.Max(p.until, commitTime)
	case strained && p.walking:
		return ownStepTime
	case strained || !p.walking && otherIsDown && (astray > 0.12*p.size || twist < mild):
		return ownStepTime
	}
	return 0
}

// overreaches reports whether the body is leaving the foot further behind than the leg can follow.
func (f *foot) overreaches(p *pace) bool {
	leg := f.ankle(p).Sub(p.animated.hip.AddScaled(above, p.floor))
	return leg.Dot(p.velocity.Unit()) < -0.3*p.size &&
		(across(leg).Len() > 0.7*p.animated.reach || leg.Len() > p.animated.reach+float64(0.2*p.size))
}

// inReach reports whether the leg can get to the foot, were that shifted, with the pelvis as low as it goes.
func (f *foot) inReach(p *pace, shift geom.Vec3) bool {
	a := &p.animated
	leg := f.ankle(p).Add(shift).Sub(a.hip.AddScaled(above, p.floor))
	aside := across(leg).Len()
	return aside <= geom.Max(widest*a.reach, across(a.ankle.Sub(a.hip)).Len()+float64(0.05*p.size)) && -leg.Y <= span(a.reach, aside)+float64(0.9*deepest*p.size)
}

// ankle returns where the ankle belongs.
func (f *foot) ankle(p *pace) geom.Vec3 {
	a := &p.animated
	ankle := a.ankle.Sub(a.spot)
	if f.flat > 0 {
		// Half unrolled, a foot is taller than halfway between the two.
		unroll := partway(geom.Identity(), a.unroll, f.flat)
		ankle = ankle.Lerp(a.yaw.Rotate(p.leg.ankle), f.flat)
		lowest := geom.Min(unroll.Rotate(a.corners[0]).Y, unroll.Rotate(a.corners[2].AddScaled(a.bend, 1-f.flat)).Y)
		ankle.Y += float64(geom.Max(0, -lowest-ankle.Y) * ease((1-f.flat)/0.1))
	}
	return f.spot.Add(f.twist.Rotate(ankle))
}

// rotation returns the turn from the animated foot to this one.
func (f *foot) rotation(p *pace) geom.Quat {
	return f.twist.Mul(partway(geom.Identity(), p.animated.unroll, f.flat))
}

// depth returns how far the foot is under the ground.
func (f *foot) depth(p *pace) (depth float64) {
	ankle, turn, window := f.ankle(p), f.rotation(p), stepWindow*p.size
	for i, corner := range p.animated.corners {
		if i == 4 && f.flat == 1 { // The instep is above the sole.
			break
		}
		if i/2 == 1 {
			corner = corner.AddScaled(p.animated.bend, 1-f.flat)
		}
		corner = ankle.Add(turn.Rotate(corner))
		// The shoe bulges beyond its sole, so the ground is taken from a little further out.
		beyond := corner.AddScaled(across(corner.Sub(f.spot)).Unit(), float64(riserGap/2*p.size))
		if t := p.ray(beyond.AddScaled(above, window), above.Scale(-window)); t.found && t.normal.Y > steep {
			depth = geom.Max(depth, -t.above(corner))
		}
	}
	return depth
}
