package anim

import (
	"math"

	"github.com/amble/amble/geom"
)

// pelvisLag is the seconds by which each of the pelvis's two filters trails the ground.
const pelvisLag = 0.06

// A pelvis is carried over a smooth floor, however the capsule jolts. That is the ground ahead, filtered
// twice. The ground is taken as far ahead as the filters lag, so on steady stairs the floor is under the body.
type pelvis struct {
	rough, floor float64 // heights in model space, after the first filter and the second
	drop         float64 // from the floor, for the legs to reach
	duck         float64 // the least drop
	carrier      carrier
}

func (p *pelvis) carry(by geom.Pose) {
	p.rough, p.floor = p.rough+by.Position.Y, p.floor+by.Position.Y
}

func (p *pelvis) hang(keep float64) { p.rough, p.floor = float64(p.rough*keep), float64(p.floor*keep) }

// follow solves both filters exactly, so that the frame rate does not matter.
func (p *pelvis) follow(height, dt float64) {
	keep := geom.Exp(-dt / pelvisLag)
	p.floor = height + float64((p.floor-height+(p.rough-height)*dt/pelvisLag)*keep)
	p.rough = geom.Lerp(height, p.rough, keep)
}

// climb returns the floor's m/s.
func (p *pelvis) climb() float64 { return (p.rough - p.floor) / pelvisLag }

// groundAhead returns the ground that the pelvis makes for: at rest, halfway between the footholds.
func (f *Feet) groundAhead(under touch, velocity geom.Vec3) touch {
	s, left, right := &f.surveyor, &f.feet[0], &f.feet[1]
	if velocity.Len() < 0.1*s.size && left.mode != footFree {
		return touch{point: left.hold.point.Lerp(right.hold.point, 0.5), platform: left.hold.platform}
	}
	ground, _ := s.follow(under, velocity.Scale(2*pelvisLag))
	return ground
}

// bendLegs lowers the pelvis until the feet that bear it are in reach, and solves each leg.
func (f *Feet) bendLegs(pose *Pose, paces *[2]pace, dt float64) {
	const riseHalfLife = 0.06 // seconds
	f.pelvis.drop = geom.Max(geom.Damp(f.pelvis.drop, 0, riseHalfLife, dt), f.pelvis.duck)
	for side := range paces {
		foot, p := &f.feet[side], &paces[side]
		leg := foot.ankle(p).Sub(p.animated.hip)
		aside := across(leg).Len()
		if foot.mode == footSwinging && foot.progress > 0.5 { // The body will have come nearer by the time that it lands.
			aside -= geom.Clamp(across(leg).Dot(p.velocity)*foot.left/geom.Max(aside, minDistance), 0, aside)
		}
		need := f.pelvis.floor + foot.dodge - leg.Y - span(p.animated.reach, aside)
		f.pelvis.drop = geom.Max(f.pelvis.drop, geom.Min(geom.Max(float64(need*foot.bearing()), foot.sag), float64(deepest*p.size)))
	}
	shift := above.Scale(f.pelvis.floor - f.pelvis.drop)
	pose.Move(f.body.pelvis, shift)
	for side := range paces {
		f.feet[side].bend(pose, &paces[side], shift)
	}
}

// bend solves the leg, whose hip has been shifted from where it was animated.
func (f *foot) bend(pose *Pose, p *pace, shift geom.Vec3) {
	l, a := p.leg, &p.animated
	hip, ankle := a.hip.Add(shift), f.ankle(p)
	// A foot that is out of reach rises, which keeps it out of the ground, and only then is drawn in.
	ankle.Y = geom.Max(ankle.Y, hip.Y-span(a.reach, across(ankle.Sub(hip)).Len()))
	ankle = hip.Add(ankle.Sub(hip).Limit(a.reach))
	turn := f.rotation(p)
	if turned := pose.reach(l.Limb, a.ankle.Add(shift), ankle, p.facing.Forward()); l.attached {
		turn = turn.Mul(turned.Inverse())
	} else {
		pose.Move(l.End, ankle.Sub(pose.position(l.End)))
	}
	pose.Turn(l.End, turn)
	if l.toes >= 0 {
		toes := &pose.joints[l.toes].Rotation
		*toes = partway(*toes, l.flatToes, f.flat)
	}
}

// deepest is the share of a leg's length by which the pelvis may drop.
const deepest = 0.5

// widest is the share of its length by which a leg may reach to the side. Nearer the level, its height would change without bound.
const widest = 0.85

// span returns how far down a leg reaches at a distance to the side.
func span(length, aside float64) float64 {
	aside = geom.Min(aside, widest*length)
	return math.Sqrt(float64(length*length) - float64(aside*aside))
}
