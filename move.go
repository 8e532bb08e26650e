package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
)

// Motion is how a character wants to move in this tick.
type Motion struct {
	Direction    geom.Vec3 // its length, up to 1, scales Speed; only the part across up counts
	Speed        float64
	Acceleration float64 // toward that velocity; infinite reaches it at once
	Gravity      geom.Vec3
	Height       float64 // of the capsule, which grows only as far as there is room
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
		a.(MotionAdjuster).AdjustMotion(c, m)
	}
	for a := range c.running(r.confiners) {
		a.(Confiner).Confine(c)
	}
	if c.Seated && c.input.Move != (geom.Vec2{}) {
		c.leaveSeat()
	}
	c.takeHeight(standing)
	if c.Seated {
		return
	}
	c.pullInsideBounds()
	if c.Tracked {
		c.followHead()
	}
	c.travel(c.accelerate())
}

// takeHeight gives the capsule the height that is wanted, and puts the eyes where that leaves them.
func (c *Character) takeHeight(standing float64) {
	r := c.rules
	wanted := geom.Max(c.motion.Height, 2*r.Radius)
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
	change := wanted.Sub(c.Velocity).Across(c.Up)
	if c.Sliding { // air control must not hold the character on the slope
		downhill := c.Ground.Normal.Across(c.Up).Unit()
		change = change.AddScaled(downhill, geom.Max(-change.Dot(downhill), 0))
	}
	c.Velocity = c.Velocity.Add(change.Limit(m.Acceleration * c.dt))
	if c.Grounded && m.Gravity.Dot(c.Up) > 0 {
		c.leaveGround()
	}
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
	c.raiseFences(displacement)
	displacement = displacement.Add(c.shove)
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

// settle gets the character out of whatever it has been put into, and finds the ground.
func (c *Character) settle() bool {
	c.motor.Fences = c.motor.Fences[:0]
	free := c.loadMotor().Settle()
	c.storeMotor()
	return free
}

// refreshRules follows a change of the active presets.
func (c *Character) refreshRules() {
	before := c.rules
	c.rules = c.member.def.rulesFor(c.State)
	c.refit(before)
}

// refit makes room for the character when new rules widen it or change what it touches.
func (c *Character) refit(before *rules) {
	if c.rules.motor != before.motor && !c.Seated {
		c.Height = geom.Max(c.Height, 2*c.rules.Radius)
		c.settle()
	}
}

// place puts the feet somewhere else, at rest, without passing what lies between.
func (c *Character) place(feet geom.Vec3) {
	c.lift(feet)
	c.dropIn()
}

// dropIn settles a character that has just appeared where it is.
func (c *Character) dropIn() {
	c.quietly(func() {
		if !c.settle() {
			c.report(Event{Kind: EventStuck})
		}
	})
	c.arrive()
}

// lift takes the character off the ground and to a new position, which triggers have yet to see.
func (c *Character) lift(feet geom.Vec3) {
	c.touchTriggers()
	c.Position, c.Velocity, c.Carried = feet, geom.Vec3{}, geom.Vec3{}
	c.Ground, c.Grounded, c.Sliding, c.Seated, c.walkedOff = Ground{}, false, false, false, false
	c.Teleports++
	if c.Tracked {
		c.eyes.X, c.eyes.Z = 0, 0
	}
}

// arrive ends what lift began.
func (c *Character) arrive() {
	c.anchor, c.ridden, c.carriedAlready = c.Position, geom.Vec3{}, geom.Vec3{}
	c.compareTriggers(c.presence(), false)
}

// quietly runs a placement: it is no landing, and passes no trigger on its way.
func (c *Character) quietly(placement func()) {
	c.placing = true
	placement()
	c.placing = false
}

// Launch sets the velocity, relative to the ground. With any part along up it leaves the ground.
func (c *Character) Launch(velocity geom.Vec3) {
	if !velocity.IsFinite() {
		return
	}
	if c.Seated {
		c.leaveSeat()
	}
	c.Velocity = velocity.Limit(maxSpeed)
	const flat = 1e-4 // metres per second; below this a rise is rounding
	switch {
	case c.Velocity.Dot(c.Up) > flat:
		c.leaveGround()
		c.walkedOff = false
	case c.Grounded:
		c.Velocity = c.Velocity.Across(c.Up)
	}
}

// leaveGround hands over a platform's velocity. The part along up joins the fall at once.
func (c *Character) leaveGround() {
	c.Ground, c.Grounded, c.Sliding = Ground{}, false, false
	c.handOver()
}

func (c *Character) handOver() {
	if c.Carried != (geom.Vec3{}) {
		rise := c.Up.Scale(c.Carried.Dot(c.Up))
		c.Velocity, c.Carried = c.Velocity.Add(rise), c.Carried.Sub(rise)
	}
}

func (c *Character) loadMotor() *motor.Motor {
	m := &c.motor
	m.Config = &c.rules.motor
	m.Position, m.Velocity, m.Up, m.Height = c.Position, c.Velocity, c.Up, c.Height
	g := &m.Ground
	g.Normal, g.Mover, g.Triangle, g.Surface = c.Ground.Normal, c.Ground.Platform, c.Ground.Triangle, c.Ground.Surface
	g.Foothold, g.Firm, g.Steep = c.Ground.foothold, c.Grounded, c.Sliding
	c.fallSpeed = -c.Velocity.Dot(c.Up)
	return m
}

// storeMotor takes the motor's position and ground, and sees to what follows from a change of footing.
func (c *Character) storeMotor() {
	g := &c.motor.Ground
	wasGrounded, platform := c.Grounded, c.Ground.Platform
	if c.motor.KeepCorners {
		c.traceCorners()
	}
	c.Position, c.Grounded, c.Sliding = c.motor.Position, g.Firm, g.Steep
	c.Ground = Ground{Normal: g.Normal, Platform: g.Mover, Triangle: g.Triangle, foothold: g.Foothold, Surface: g.Surface}
	if c.Grounded != wasGrounded || g.Mover != platform {
		c.changeFooting(wasGrounded)
	}
}

func (c *Character) changeFooting(wasGrounded bool) {
	if !c.Grounded {
		c.handOver()
		return
	}
	carried := c.world.platformVelocity(c.Ground.Platform, c.Position)
	if !c.placing {
		c.Velocity = c.Velocity.Add(c.Carried).Sub(carried)
	}
	c.Velocity, c.Carried = c.Velocity.Across(c.Up), carried
	if !wasGrounded && !c.placing {
		c.report(Event{Kind: EventLand, Other: c.Ground.Platform, Value: geom.Max(c.fallSpeed+carried.Dot(c.Up), 0)})
	}
}
