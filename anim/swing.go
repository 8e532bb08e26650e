package anim

import (
	"math"

	"github.com/amble/amble/geom"
)

// mostTurn is the sine of half of 16 degrees, by which the body may turn before a foothold is chosen anew.
const mostTurn = 0.14

// setOut starts a swing.
func (f *foot) setOut(p *pace, seconds float64) {
	f.mode, f.progress, f.left = footSwinging, 0, seconds
	f.base, f.dodge = f.spot.Y-p.floor-geom.Max(0, p.animated.spot.Y), 0
	f.plan(p)
}

// aim returns where the foot should come down on open ground, and where the animation will have it then.
// It lands as far ahead as it will be left behind, which suits any speed and direction.
func (f *foot) aim(p *pace) (wanted, animated geom.Vec3) {
	travel, now := p.velocity.Scale(f.left), across(p.animated.spot)
	if !p.walking {
		return now.Add(travel), now.Add(travel)
	}
	late := f.progress * f.progress * f.progress
	if math.Abs(f.left-p.until) > landingTime { // out of step with the walk
		late = 1
	}
	ahead := p.velocity.Scale(p.stay / 2).Limit(0.5 * p.size)
	return p.middle.Add(ahead).Add(travel), p.landing.Lerp(now, late*late).Add(travel)
}

// plan chooses a foothold, and lays a route to it from where the foot is.
func (f *foot) plan(p *pace) {
	f.asked, _ = f.aim(p)
	end, even := p.follow(p.ground, f.asked)
	if !end.found && p.ground.found { // Rather than stand on air, it stays on the brink if that is near.
		if brink, _ := p.edge(p.ground, end); across(brink.point.Sub(end.point)).Len() < p.size/2 {
			end = brink
		}
	}
	hold := p.foothold(end, p.leg.sole, p.facing)
	if f.progress > 0 && hold.cramped && hold.point.Distance(f.hold.point) < riserGap*p.size && math.Abs(f.turn.Y) < mostTurn {
		return // It is the same place on the same tread.
	}
	f.hold, f.turn, f.base, f.dodge = hold, geom.Between(above, hold.normal), f.base+f.dodge, 0
	start, evenBehind := p.follow(p.ground, f.spot)
	start.point.Y = geom.Min(start.point.Y, f.spot.Y)
	even = even && evenBehind && !f.hold.cramped
	f.route = route{
		from: start.point, rise: f.spot.Y - start.point.Y, began: f.progress, lead: geom.Clamp(riseTime/f.left, 0.2, 0.6),
		level: even && f.hold.normal.Y > 1-1e-6 && f.twist.Up().Y > 1-1e-6, hurdles: f.route.hurdles[:0],
	}
	if !even {
		f.route.survey(p.surveyor, start, f.hold.point, p.leg.sole, p.facing)
	}
}

// keepTime follows the walk's clock as closely as a foot can. It returns the share of
// what is still to be made up, in place, height and twist, that falls to this frame.
func (f *foot) keepTime(p *pace) float64 {
	left := f.left - p.dt
	switch {
	case left <= minDistance:
		f.progress, f.left = 1, 0
		return 1
	case p.swinging && f.progress < 0.5 && p.until > left:
		left = p.until
	case p.swinging && p.until > left/2:
		left = geom.Clamp(p.until, left-p.dt, left+float64(p.dt/2))
	case !p.walking:
		left = geom.Max(geom.Min(left, ownStepTime), left-float64(8*p.dt))
	}
	before := 1 - ease(f.progress)
	f.progress, f.left = geom.Lerp(f.progress, 1, p.dt/(left+p.dt)), left
	return 1 - ratio(1-ease(f.progress), before)
}

// swing moves the foot on, and plants it when its time is up.
func (f *foot) swing(p *pace) {
	const fastestDrop = 6 // m/s
	share := f.keepTime(p)
	if f.left == 0 && !f.inReach(p, f.hold.point.Sub(f.spot)) { // The body has gone another way.
		f.setOut(p, ownStepTime/2)
		share = 0
	}
	if f.left == 0 {
		f.mode, f.turn, f.flat = footPlanted, f.turn.Mul(p.animated.yaw), f.flatness()
		f.stand(p)
		return
	}
	wanted, animated := f.aim(p)
	drifted := across(wanted.Sub(f.asked)).Len() > (0.04+float64(0.4*f.left))*p.size || math.Abs(f.turn.Y) > mostTurn
	if drifted && f.left > commitTime {
		f.plan(p)
	}
	f.offset = across(f.offset).Lerp(across(f.hold.point.Sub(animated)), share)
	f.twist, f.flat = partway(f.twist, f.turn, share), geom.Lerp(f.flat, f.flatness(), share)
	if len(f.route.hurdles) > 0 {
		f.flat = geom.Min(1, f.flat+p.dt/ownStepTime)
	}
	time := ratio(f.progress-f.route.began, 1-f.route.began)
	f.spot = f.route.hold(p.animated.spot.Add(f.offset), f.hold.point, time)
	leg, animatedLeg := across(f.ankle(p).Sub(p.animated.hip)), across(p.animated.ankle.Sub(p.animated.hip))
	f.spot = f.spot.Sub(leg).Add(leg.Limit(geom.Max(widest*p.animated.reach, animatedLeg.Len())))
	height := f.rise(p, share)
	f.spot.Y = geom.Max(height+geom.Max(0, float64(f.dodge*(1-share))-float64(fastestDrop*p.dt)), f.route.clearance(f.spot, f.hold.point, time))
	if !f.route.level || math.Abs(p.floor-f.hold.point.Y) > evenness*p.size {
		f.spot.Y += f.depth(p)
	}
	f.dodge, f.offset = f.spot.Y-height, f.spot.Sub(p.animated.spot)
}

// rise returns the foot's height over open ground: its lift in the animation, from a base that passes from foothold to foothold.
func (f *foot) rise(p *pace, share float64) float64 {
	const arc = 0.3 // four times the least height of a step, in legs
	// How far the foothold will be above the pelvis's floor: at first by the route's slope, and in the end as it is.
	line, ahead := f.hold.point.Sub(f.route.from), f.hold.point.AddScaled(p.velocity, -f.left)
	guess := line.Y * across(line).Dot(ahead) / geom.Max(across(line).Dot(line), p.size*p.size/4)
	step := geom.Lerp(guess, f.hold.point.Y-p.floor-float64(p.climb*f.left), f.progress*f.progress*f.progress)
	f.base, f.sag = geom.Lerp(f.base, step, share), geom.Lerp(f.sag, float64(-0.8*step), share)
	lift := geom.Max(p.animated.spot.Y, arc*p.size*f.progress*(1-f.progress))
	return p.floor + f.base + float64(lift*ease((1-f.progress)/0.12))
}

func (f *foot) flatness() float64 {
	if f.hold.cramped || len(f.route.hurdles) > 0 {
		return 1
	}
	return 0
}

// bearing returns how much the pelvis must see to it that the foot is within reach, from 0 to 1.
func (f *foot) bearing() float64 {
	switch f.mode {
	case footPlanted:
		return 1
	case footSwinging:
		return geom.Max(1-ease(f.progress/0.3), ease((f.progress-0.5)/0.5))
	}
	return 0
}
