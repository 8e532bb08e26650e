package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// refreshRules follows a change of the active presets.
func (c *Character) refreshRules() {
	before := c.rules
	c.rules = c.member.def.rulesFor(c.State)
	c.refit(before)
	for c.active&^c.rules.enabled != 0 { // or it would have its say for the rest of the tick
		c.stop((c.active &^ c.rules.enabled).first())
	}
}

// refit makes room for the character when new rules widen it or change what it
// touches. Where there is none, it stays: no wall is passed for that.
func (c *Character) refit(before *rules) {
	if c.rules.motor != before.motor && !c.Seated {
		c.Height = geom.Max(c.Height, 2*c.rules.Radius)
		c.motor.Fences = c.motor.Fences[:0]
		if !c.loadMotor().Refit() {
			c.report(Event{Kind: EventStuck})
		}
		c.storeMotor()
	}
}

// Teleport is [World.Teleport]. It ignores a position that is not finite or is out of all range.
func (c *Character) Teleport(feet geom.Vec3) {
	if !(feet.Len() <= 2*maxCoordinate) {
		return
	}
	c.report(Event{Kind: EventTeleport})
	c.lift(feet)
	c.dropOn()
}

// dropIn settles a character that has just appeared where it is.
func (c *Character) dropIn() {
	c.quietly(func() {
		if !c.loadMotor().Settle() {
			c.report(Event{Kind: EventStuck})
		}
		c.storeMotor()
	})
	c.arrive()
}

// dropOn is dropIn for one who has no frame of reference yet. Just above a platform it takes that one's.
func (c *Character) dropOn() {
	if c.dropIn(); c.Grounded || !c.world.scenery.has(platformKind) {
		return
	}
	feet := level.Sphere(c.Position.AddScaled(c.Up, c.rules.Radius), c.rules.Radius)
	if hit, ok := c.Cast(feet, c.Up.Scale(-c.rules.SnapDistance-c.rules.Radius), level.Filter{}); ok {
		c.Carried = c.world.scenery.velocityAt(hit.ID, hit.Point)
	}
}

// forget drops all that was under way before a teleport.
func (c *Character) forget() {
	c.stop(jumpIndex)
	for a := range c.running(c.rules.teleportHearers) {
		a.teleportHearer.Teleporting(c)
	}
	c.byButton &^= c.buffered &^ c.active
	c.buffered, c.AirTicks, c.crushed, c.arrived = 0, 0, false, true
}

// lift takes the character off the ground and to a new position, which triggers have yet to see.
func (c *Character) lift(feet geom.Vec3) {
	c.touchTriggers()
	c.forget()
	c.Position, c.Velocity, c.Carried = feet, geom.Vec3{}, geom.Vec3{}
	if c.Ground, c.coyote = (Ground{}), false; c.Support != SupportGhost {
		c.setSupport(SupportNone)
	}
	c.Teleports++
	c.takeLocalUp()
	if c.Tracked {
		c.eyes.X, c.eyes.Z = 0, 0
	}
}

// arrive ends what lift began.
func (c *Character) arrive() {
	c.anchor, c.ridden, c.owed = c.Position, geom.Vec3{}, geom.Vec3{}
	c.compareTriggers(c.presence(), false)
}

// quietly runs a placement: it is no landing, and passes no trigger on its way.
func (c *Character) quietly(placement func()) {
	c.placing, c.motor.Fences = true, c.motor.Fences[:0]
	placement()
	c.placing = false
}
