package amble

import "github.com/amble/amble/geom"

// move works out the velocity that is wanted and hands it to the motor.
func (c *Character) move() {
	m, r := &c.motion, c.rules
	standing := c.standingHeight()
	m.Direction = c.Move
	m.Gravity = c.gravity
	m.Speed, m.Acceleration, m.Height = r.WalkSpeed, r.AirAcceleration, standing
	if c.Grounded {
		m.Acceleration = r.Acceleration
	}
	if c.surface != nil && c.Grounded {
		m.Acceleration = c.surface.grip(m.Acceleration)
	}
	if c.heldLow = r.Untrusted && c.isHeldLow(); c.heldLow {
		m.Speed = r.CrouchSpeed
	}
	for a := range c.running(r.motionAdjusters) {
		a.motionAdjuster.AdjustMotion(c, m)
	}
	for a := range c.running(r.confiners) {
		a.confiner.Confine(c)
	}
	if c.Seated && c.input.Move != (geom.Vec2{}) {
		c.leaveSeat()
	}
	if m.Mode != ModeWalk || c.Support >= SupportFloat {
		c.takeMode()
	}
	if c.surface != nil && c.Grounded {
		m.Speed = float64(m.Speed * c.surface.Speed)
	}
	c.takeHeight(standing)
	if c.Seated {
		return
	}
	if len(c.fences) > 0 {
		c.pullInsideFences()
	}
	if r.Untrusted {
		c.earn()
	}
	if c.Tracked && !c.rules.Frozen {
		c.followHead()
	}
	wanted := m.Direction.Scale(m.Speed)
	if r.Untrusted {
		wanted = c.affordWalk(wanted)
	}
	if c.Grounded && m.Gravity.Dot(c.Up) > 0 {
		c.leaveGround()
	}
	switch {
	case c.Grounded:
		c.walk(wanted)
	case c.Support >= SupportFloat:
		c.float(wanted.Add(m.Flow))
	default:
		c.fall(wanted.Add(m.Flow))
	}
}

// takeHeight gives the capsule the height that is wanted, and puts the eyes where that leaves them.
func (c *Character) takeHeight(standing float64) {
	r := c.rules
	wanted := geom.Max(c.motion.Height, 2*r.Radius)
	if c.Tracked && r.Untrusted { // or ducking and crouching would add up
		wanted = geom.Max(wanted, geom.Min(r.CrouchHeight, r.Height))
	}
	if wanted != c.Height {
		if c.Seated {
			c.Height = wanted
		} else {
			c.loadMotor().Resize(wanted)
			c.Height = c.motor.Height
		}
	}
	switch {
	case c.Tracked:
		if c.eyes.Y = c.stature() - (standing - wanted); r.Untrusted {
			c.eyes.Y = geom.Max(c.eyes.Y, r.Radius)
		}
	case c.Height == r.Height:
		c.eyes = r.Look.Offset
	default:
		c.eyes = r.Look.Offset.Mul(geom.Vec3{X: 1, Y: c.Height / r.Height, Z: 1})
	}
}

// walk is a tick on the ground, toward a wanted velocity.
func (c *Character) walk(wanted geom.Vec3) {
	if wanted != (geom.Vec3{}) || c.Velocity != (geom.Vec3{}) {
		c.accelerate(wanted.Sub(c.Velocity).Across(c.Up))
		if wanted == (geom.Vec3{}) && c.Velocity.Dot(c.Velocity) < restSpeed*restSpeed {
			c.Velocity = geom.Vec3{}
		}
	}
	c.motor.Wanted = wanted
	c.travel(c.Velocity)
}

// fall is a tick in the air or on ground that is too steep, toward a wanted velocity.
func (c *Character) fall(wanted geom.Vec3) {
	change := wanted.Sub(c.Velocity).Across(c.Up)
	if c.Sliding { // air control must not hold the character on the slope
		downhill := c.Ground.Normal.Across(c.Up).Unit()
		change = change.AddScaled(downhill, geom.Max(-change.Dot(downhill), 0))
		if c.Ground.foothold > 0 { // steering on to one side of a gully would let it brake along that
			change = downhill.Scale(change.Dot(downhill))
		}
	}
	c.accelerate(change)
	gain := c.motion.Gravity.Scale(c.dt)
	if c.Velocity.Dot(gain) > c.rules.MaxFallSpeed*gain.Len() {
		gain = geom.Vec3{}
	}
	// Half of the gain is the exact arc, so a jump is as high at any tick rate.
	mean := c.Velocity.AddScaled(gain, 0.5)
	c.Velocity, c.motor.Wanted = c.Velocity.Add(gain), wanted
	c.travel(mean)
}

// float is a tick in which an ability holds the character up, toward a wanted velocity along any axis.
func (c *Character) float(wanted geom.Vec3) {
	c.accelerate(wanted.Sub(c.Velocity))
	c.travel(c.Velocity)
}

// travel makes the tick's own move, at a mean velocity, within its fences and out of other characters.
func (c *Character) travel(velocity geom.Vec3) {
	way := c.owed.AddScaled(velocity, c.dt)
	if c.motor.Fences = c.motor.Fences[:0]; len(c.fences) > 0 || c.world.crowd.meets() && !c.probing {
		c.raiseFences(way)
		way = way.Add(c.shove)
	}
	if way != (geom.Vec3{}) {
		c.sinceMove = 0
		c.loadMotor().Move(way)
		c.Velocity = c.motor.Velocity
		c.storeMotor()
	}
}

// accelerate makes as much of a change of velocity as one tick allows.
func (c *Character) accelerate(change geom.Vec3) {
	c.Velocity = c.Velocity.Add(change.Limit(c.motion.Acceleration * c.dt))
}

// restSpeed, in metres per second, is what rounding can leave of a velocity that has been braked.
const restSpeed = 1e-9

// stepBy is an extra move across up, which climbs steps and leaves the velocity alone.
func (c *Character) stepBy(displacement geom.Vec3) {
	c.raiseFences(displacement)
	c.loadMotor().Move(displacement)
	c.storeMotor()
}

// push is an extra move in any direction, which only slides.
func (c *Character) push(displacement geom.Vec3) {
	c.raiseFences(displacement)
	c.loadMotor().Push(displacement)
	c.storeMotor()
}
