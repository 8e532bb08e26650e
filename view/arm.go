package view

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Arm holds a third-person camera away from the eyes. It shortens at once for a wall, so the eyes always
// stay in sight, and eases out again. Where that would put the camera inside the character, it swings
// round the eyes to where there is room, upward if it can. Its settings may change at any time.
type Arm struct {
	Offset    geom.Vec3    // of the camera at full length, in the look's axes: right, up and back
	Radius    float64      // of the room kept round the camera; enough for its near plane
	MinLength float64      // below which it swings; with 0 the camera always points as the look does
	HalfLife  float64      // seconds in which it regains half of its length, and swings half of the way back
	Filter    level.Filter // what stops it

	lost  float64 // share of its length
	way   int     // index in swings
	angle float64 // degrees that it has swung
	hits  []level.Hit
}

// swings are the axes, in the look's, about which the camera goes up, right, left and down.
var swings = [...]geom.Vec3{{X: -1}, {Y: 1}, {Y: -1}, {X: 1}}

// DefaultArm returns an arm of 4 metres, straight behind the eyes.
func DefaultArm() Arm { return Arm{Offset: geom.Vec3{Z: 4}, Radius: 0.2, MinLength: 1, HalfLife: 0.15} }

// Place returns the camera for a frame of some seconds. space is a world or a level.
func (a *Arm) Place(space level.Querier, eyes geom.Pose, seconds float64) geom.Pose {
	p := pivot{space, a, eyes, level.Sphere(eyes.Position, positive(a.Radius))}
	p.ball.Radius = p.fittingRadius()
	keep := geom.Damp(1, 0, positive(a.HalfLife), positive(seconds))
	a.swing(&p, keep)
	camera, blocked := p.swung(a.way, a.angle), 0.0
	if length := a.Offset.Len(); length > 0 {
		blocked = 1 - p.room(a.way, a.angle)/length
		a.lost = geom.Min(a.lost, 1-p.least()/length)
	}
	a.lost = geom.Max(geom.Lerp(blocked, a.lost, keep), blocked)
	return geom.Pose{Position: eyes.Position.AddScaled(camera.Rotate(a.Offset), 1-a.lost), Rotation: p.levelled(camera)}
}

// swing eases back as far as there is room, and otherwise goes at once to the nearest angle that has it.
func (a *Arm) swing(p *pivot, keep float64) {
	const step, settled = 15, 1e-3 // degrees
	if a.angle *= keep; a.angle < settled {
		a.way, a.angle = 0, 0
	}
	if p.fits(a.way, a.angle) {
		return
	}
	most := p.room(a.way, a.angle)
	for _, way := range [...]int{a.way, 0, 1, 2, 3} {
		for angle := 0.0; angle <= 135; angle += step {
			if p.fits(way, angle) {
				a.way, a.angle = way, p.firstFit(way, geom.Max(0, angle-step), angle)
				return
			}
			if room := p.room(way, angle); room > 2*most+a.Radius { // in a cupboard, the best that there is
				a.way, a.angle, most = way, angle, room
			}
		}
	}
}

// A pivot is an arm on one frame.
type pivot struct {
	space level.Querier
	arm   *Arm
	eyes  geom.Pose
	ball  level.Shape
}

func (p *pivot) swung(way int, angle float64) geom.Quat {
	if angle == 0 {
		return p.eyes.Rotation
	}
	return p.eyes.Rotation.Mul(geom.AxisAngle(swings[way], angle))
}

// levelled takes out the tilt that a sideways swing gives the horizon of a look that is pitched.
func (p *pivot) levelled(camera geom.Quat) geom.Quat {
	const whole = 5 // degrees of swing from which all of it goes
	if swings[p.arm.way].Y == 0 {
		return camera
	}
	up := geom.Vec3{Y: 1}
	if world, ok := p.space.(interface{ GravityAt(geom.Vec3) geom.Vec3 }); ok {
		up = world.GravityAt(p.eyes.Position)
	}
	up = p.eyes.Rotation.Inverse().Rotate(up)
	if up.X = 0; up.Y < 0 { // The look's own roll stays.
		up = up.Scale(-1)
	}
	up = geom.AxisAngle(swings[p.arm.way], -p.arm.angle).Rotate(up)
	tilt := geom.Atan2(up.X, up.Y) * geom.DegreesPerRadian
	return camera.Mul(geom.AxisAngle(geom.Vec3{Z: -1}, tilt*geom.Min(p.arm.angle/whole, 1)))
}

func (p *pivot) least() float64 { return geom.Min(positive(p.arm.MinLength), p.arm.Offset.Len()) }

// room returns how long the arm can be.
func (p *pivot) room(way int, angle float64) float64 {
	reach := p.swung(way, angle).Rotate(p.arm.Offset)
	if hit, ok := p.space.Cast(p.ball, reach, p.arm.Filter); ok {
		return geom.Min(hit.Distance, p.arm.Offset.Len())
	}
	return p.arm.Offset.Len()
}

func (p *pivot) fits(way int, angle float64) bool { return p.room(way, angle) >= p.least() }

// firstFit narrows down where the room begins, so that the camera slides along a wall and does not step.
func (p *pivot) firstFit(way int, tight, free float64) float64 {
	for range 10 {
		if middle := (tight + free) / 2; p.fits(way, middle) {
			free = middle
		} else {
			tight = middle
		}
	}
	return free
}

// fittingRadius returns the arm's radius, or less if the eyes themselves are nearer than that to something, as a small character's are.
func (p *pivot) fittingRadius() float64 {
	radius := p.ball.Radius
	p.arm.hits = p.space.Overlap(p.arm.hits[:0], p.ball, p.arm.Filter)
	for _, hit := range p.arm.hits {
		radius = geom.Min(radius, 0.9*(p.ball.Radius+hit.Distance))
	}
	return positive(radius)
}
