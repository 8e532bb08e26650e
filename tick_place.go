package amble

import "github.com/amble/amble/geom"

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
	c.dropIn()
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

// lift takes the character off the ground and to a new position, which triggers have yet to see.
func (c *Character) lift(feet geom.Vec3) {
	c.touchTriggers()
	c.Position, c.Velocity, c.Carried = feet, geom.Vec3{}, geom.Vec3{}
	c.Ground, c.coyote = Ground{}, false
	c.setSupport(SupportNone)
	c.Teleports++
	c.takeLocalUp()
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
	c.placing, c.motor.Fences = true, c.motor.Fences[:0]
	placement()
	c.placing = false
}
