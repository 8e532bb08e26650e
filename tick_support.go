package amble

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
)

// Launch sets the velocity, relative to the ground. With any part along up it leaves the ground.
// A jump whose rise it changes is over, so that letting go of the button cuts nothing from it.
func (c *Character) Launch(velocity geom.Vec3) {
	if !velocity.IsFinite() {
		return
	}
	if math.Abs(velocity.Sub(c.Velocity).Dot(c.Up)) > c.leastRise() {
		c.stop(jumpIndex)
	}
	c.launch(velocity)
}

// leastRise, in metres per second, is more than rounding leaves of a level velocity along up.
func (c *Character) leastRise() float64 { return float64(c.rules.Radius * (1.0 / 3000)) }

func (c *Character) launch(velocity geom.Vec3) {
	if c.Seated {
		c.leaveSeat()
	}
	c.Velocity = velocity.Limit(maxSpeed)
	switch {
	case c.Support >= SupportFloat:
		c.coyote = false
	case c.Velocity.Dot(c.Up) > c.leastRise():
		c.leaveGround()
		c.coyote = false
	case c.Grounded:
		c.Velocity = c.Velocity.Across(c.Up)
	}
}

// leaveGround keeps the ground's velocity, in Carried, as the frame of reference.
func (c *Character) leaveGround() {
	c.Ground = Ground{}
	c.setSupport(SupportNone)
}

// changeFrame gives the frame of reference another velocity, and keeps the character's in the world.
func (c *Character) changeFrame(carried geom.Vec3) {
	c.Velocity, c.Carried = c.Velocity.Add(c.Carried.Sub(carried)), carried
}

func (c *Character) loadMotor() *motor.Motor {
	m := &c.motor
	m.Config = &c.rules.motor
	s := c.State // one by one, since Go would take a tuple through the stack
	m.Position = s.Position
	m.Velocity = s.Velocity
	m.Up = s.Up
	m.Carried = s.Carried
	m.Height = s.Height
	m.Crushed, m.Floating = c.crushed, c.Support >= SupportFloat
	g := &m.Ground
	g.Normal, g.Mover, g.Triangle, g.Surface = s.Ground.Normal, s.Ground.Platform, s.Ground.Triangle, s.Ground.Surface
	g.Foothold, g.Firm, g.Steep = s.Ground.foothold, s.Grounded, s.Sliding
	if !c.Grounded {
		if c.fallSpeed = -c.Velocity.Dot(c.Up); c.Support == SupportGhost {
			m.Config = &c.rules.ghost
		}
	}
	return m
}

// storeMotor takes the motor's position and ground, and sees to what follows from a change of footing.
func (c *Character) storeMotor() {
	if c.world.crowd.heads.any {
		c.restOnHeads()
	}
	g := &c.motor.Ground
	wasGrounded, platform, surface := c.Grounded, c.Ground.Platform, c.Ground.Surface
	if c.motor.KeepCorners {
		c.traceCorners()
	}
	c.Position = c.motor.Position
	switch {
	case g.Firm:
		c.setSupport(SupportGround)
	case g.Steep:
		c.setSupport(SupportSlope)
	case !c.motor.Floating:
		c.setSupport(SupportNone)
	}
	own := &c.Ground // field by field: Go would copy a whole struct through memory, which stalls
	own.Normal, own.Platform, own.Triangle, own.foothold, own.Surface = g.Normal, g.Mover, g.Triangle, g.Foothold, g.Surface
	if g.Firm && (!wasGrounded || g.Mover != platform || g.Surface != surface) {
		c.takeFooting(wasGrounded)
	}
}

// takeFooting makes new ground the frame of reference.
func (c *Character) takeFooting(wasGrounded bool) {
	moving := c.groundVelocity()
	if !wasGrounded && !c.placing {
		c.report(Event{Kind: EventLand, Other: c.Ground.Platform, Value: geom.Max(c.fallSpeed+moving.Sub(c.Carried).Dot(c.Up), 0)})
	}
	if carried := moving.Add(c.feelSurface()); c.placing {
		c.Carried = carried
	} else {
		c.changeFrame(carried)
	}
	c.Velocity = c.Velocity.Across(c.Up)
}
