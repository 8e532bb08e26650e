package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
)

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
		c.coyote = false
	case c.Grounded:
		c.Velocity = c.Velocity.Across(c.Up)
	}
}

// leaveGround hands over a platform's velocity. The part along up joins the fall at once.
func (c *Character) leaveGround() {
	c.Ground = Ground{}
	c.setSupport(SupportNone)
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
	if !c.Grounded {
		c.fallSpeed = -c.Velocity.Dot(c.Up)
	}
	return m
}

// storeMotor takes the motor's position and ground, and sees to what follows from a change of footing.
func (c *Character) storeMotor() {
	g := &c.motor.Ground
	wasGrounded, platform := c.Grounded, c.Ground.Platform
	if c.motor.KeepCorners {
		c.traceCorners()
	}
	c.Position = c.motor.Position
	c.setSupport(supportOf(g))
	own := &c.Ground // field by field: Go would copy a whole struct through memory, which stalls
	own.Normal, own.Platform, own.Triangle, own.foothold, own.Surface = g.Normal, g.Mover, g.Triangle, g.Foothold, g.Surface
	if c.Grounded != wasGrounded || g.Mover != platform {
		c.changeFooting(wasGrounded)
	}
}

func (c *Character) changeFooting(wasGrounded bool) {
	if !c.Grounded {
		c.handOver()
		return
	}
	carried := c.world.scenery.velocityAt(c.Ground.Platform, c.Position)
	if !c.placing {
		c.Velocity = c.Velocity.Add(c.Carried).Sub(carried)
	}
	c.Velocity, c.Carried = c.Velocity.Across(c.Up), carried
	if !wasGrounded && !c.placing {
		c.report(Event{Kind: EventLand, Other: c.Ground.Platform, Value: geom.Max(c.fallSpeed+carried.Dot(c.Up), 0)})
	}
}

func supportOf(g *motor.Ground) Support {
	switch {
	case g.Firm:
		return SupportGround
	case g.Steep:
		return SupportSlope
	}
	return SupportNone
}
