package amble

import "github.com/amble/amble/geom"

// Motion is how a character wants to move in this tick.
type Motion struct {
	Direction    geom.Vec3 // its length, up to 1, scales Speed; only the part across up counts
	Speed        float64
	Acceleration float64 // toward that velocity; infinite reaches it at once
	Gravity      geom.Vec3
	Height       float64 // of the capsule, which grows only as far as there is room
}

// standsStill reports whether move would change nothing, for a character that is not steered.
func (c *Character) standsStill() bool {
	r := c.rules
	return c.Velocity == (geom.Vec3{}) && c.Grounded && c.active == 0 &&
		!c.Tracked && !c.Seated && !r.Untrusted && !c.world.crowd.social && len(c.motor.Movers) == 0 &&
		c.Height == r.Height && c.eyes == r.Look.Offset && c.gravity.Dot(c.Up) <= 0
}

// move works out the velocity that is wanted and hands it to the motor.
func (c *Character) move() {
	m, r := &c.motion, c.rules
	standing := c.standingHeight()
	m.Direction, m.Speed, m.Acceleration, m.Gravity, m.Height = c.Move, r.WalkSpeed, r.AirAcceleration, c.gravity, standing
	if c.Grounded {
		m.Acceleration = r.Acceleration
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
	c.takeHeight(standing)
	if c.Seated {
		return
	}
	if len(c.bounds) > 0 {
		c.pullInsideBounds()
	}
	if r.Untrusted {
		c.earn()
	}
	if c.Tracked {
		c.followHead()
	}
	c.travel(c.accelerate())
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
		c.eyes.Y = c.stature() - (standing - wanted)
	case c.Height == r.Height:
		c.eyes = r.Look.Offset
	default:
		c.eyes = r.Look.Offset.Mul(geom.Vec3{X: 1, Y: c.Height / r.Height, Z: 1})
	}
}

// accelerate brings Velocity to the end of the tick, and returns how far that takes the character.
func (c *Character) accelerate() geom.Vec3 {
	m := &c.motion
	wanted := m.Direction.Scale(m.Speed)
	if c.rules.Untrusted {
		wanted = c.affordWalk(wanted)
	}
	if c.Grounded && m.Gravity.Dot(c.Up) > 0 {
		c.leaveGround()
	}
	if c.Grounded && wanted == (geom.Vec3{}) && c.Velocity == (geom.Vec3{}) {
		return geom.Vec3{}
	}
	change := wanted.Sub(c.Velocity).Across(c.Up)
	if c.Sliding { // air control must not hold the character on the slope
		downhill := c.Ground.Normal.Across(c.Up).Unit()
		change = change.AddScaled(downhill, geom.Max(-change.Dot(downhill), 0))
	}
	c.Velocity = c.Velocity.Add(change.Limit(m.Acceleration * c.dt))
	if c.Grounded {
		if wanted == (geom.Vec3{}) && c.Velocity.Dot(c.Velocity) < restSpeed*restSpeed {
			c.Velocity = geom.Vec3{}
		}
		return c.Velocity.Scale(c.dt)
	}
	gain := m.Gravity.Scale(c.dt)
	if c.Velocity.Dot(gain) > c.rules.MaxFallSpeed*gain.Len() {
		gain = geom.Vec3{}
	}
	// Half of the gain is the exact arc, so a jump is as high at any tick rate.
	mean := c.Velocity.AddScaled(gain, 0.5).Add(c.Carried)
	c.Velocity = c.Velocity.Add(gain)
	return mean.Scale(c.dt).Sub(c.carriedAlready)
}

// restSpeed, in metres per second, is what rounding can leave of a velocity that has been braked.
const restSpeed = 1e-9

// travel is the tick's own move: walking or flying, and giving way to other characters.
func (c *Character) travel(displacement geom.Vec3) {
	if c.motor.Fences = c.motor.Fences[:0]; len(c.bounds) > 0 || c.world.crowd.social {
		c.raiseFences(displacement)
		displacement = displacement.Add(c.shove)
	}
	if c.Grounded && displacement == (geom.Vec3{}) && len(c.motor.Movers) == 0 {
		return
	}
	m := c.loadMotor()
	if c.Grounded || c.Carried == (geom.Vec3{}) {
		m.Move(displacement)
		c.Velocity = m.Velocity
	} else {
		c.flyCarried(displacement)
	}
	c.storeMotor()
}

// flyCarried moves through the air with a platform's velocity, which lasts until something is in its way.
func (c *Character) flyCarried(displacement geom.Vec3) {
	const unchanged = 1e-6 // metres per second
	m, before := &c.motor, c.Velocity.Add(c.Carried)
	m.Velocity = before
	m.Move(displacement)
	if m.Velocity.Sub(before).Across(c.Up).Len() > unchanged {
		c.Carried = geom.Vec3{}
	}
	c.Velocity = m.Velocity.Sub(c.Carried)
}

// walk is an extra move across up, which climbs steps and leaves the velocity alone.
func (c *Character) walk(displacement geom.Vec3) {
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
