package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/space"
)

// ride lets the platforms carry, turn, push and crush the character.
func (c *Character) ride() {
	if c.world.space.Has(space.Triangles) || c.Ground.Platform != 0 || c.crushed {
		c.ridePlatforms()
	}
}

func (c *Character) ridePlatforms() {
	start, under := c.Position, c.world.scenery.mover(c.Ground.Platform)
	riding := under != nil && under.Enabled && (c.Grounded || c.Seated)
	var flown geom.Vec3
	if c.Seated {
		c.Position = c.seatPosition()
	} else {
		flown = c.collideWithPlatforms()
	}
	c.anchor, c.ridden = c.Position, c.Position.Sub(start)
	if !riding {
		if !c.Grounded && c.ridden != (geom.Vec3{}) { // a push is no gain to one who was flying that way
			pushed := c.ridden.Sub(flown)
			own := c.Velocity.Add(c.Carried).Dot(pushed.Unit())
			c.carriedAlready = pushed.Limit(geom.Max(own, 0) * c.dt).Add(flown)
		}
		return
	}
	if turn := under.Pose.Rotation.Mul(under.Previous.Rotation.Inverse()); under.Pose.Rotation != under.Previous.Rotation {
		c.turnFrame(turn.Yaw(c.Up))
		c.turnBody(turn.Yaw(c.Up))
	}
	if c.Grounded {
		c.Carried = c.world.scenery.velocityAt(c.Ground.Platform, c.Position)
	}
	c.carriedAlready = c.ridden
}

// seatPosition returns where a seated character is once its platform, if any, has moved.
func (c *Character) seatPosition() geom.Vec3 {
	if under := c.world.scenery.mover(c.Ground.Platform); under != nil && under.Enabled {
		return under.Pose.ToWorld(under.Previous.ToLocal(c.Position))
	}
	return c.Position
}

// collideWithPlatforms returns the part of the move, if any, that is the character's own flight.
func (c *Character) collideWithPlatforms() (flown geom.Vec3) {
	c.motor.Fences = c.motor.Fences[:0]
	m := c.loadMotor()
	var crushedBy ID
	if r := c.solvedRide(); r != nil {
		m.Body, crushedBy, flown = r.body, r.crushedBy, r.flown
	} else {
		crushedBy = m.Ride(c.dt)
	}
	c.storeMotor()
	if crushedBy != 0 && !c.crushed {
		c.report(Event{Kind: EventCrush, Other: crushedBy})
	}
	c.crushed = crushedBy != 0
	return flown
}
