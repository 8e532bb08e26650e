package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// sit holds the eyes at a point, whatever the body then overlaps. A platform below carries the seat.
func (c *Character) sit(head geom.Vec3) {
	c.report(Event{Kind: EventTeleport})
	c.lift(head)
	c.Position = head.Sub(c.Head().Sub(c.Position))
	c.setSupport(SupportSeat)
	if hit, ok := c.Cast(level.Ray(head), c.Up.Scale(-c.rules.Height), level.Filter{}); ok {
		c.Ground.Platform = hit.ID
	}
	c.arrive()
}

// leaveSeat stands the character on top of what it overlaps.
func (c *Character) leaveSeat() {
	c.Ground = Ground{}
	c.setSupport(SupportNone)
	c.Teleports++
	c.quietly(func() {
		c.loadMotor().ClimbOut()
		c.storeMotor()
	})
	c.arrive()
}
