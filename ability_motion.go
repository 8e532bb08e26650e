package amble

import "github.com/amble/amble/geom"

// Motion is how a character wants to move in this tick.
type Motion struct {
	Direction    geom.Vec3 // its length, up to 1, scales Speed; in ModeWalk only the part across up counts
	Speed        float64
	Acceleration float64   // toward that velocity; infinite reaches it at once
	Gravity      geom.Vec3 // in ModeWalk
	Height       float64   // of the capsule, which grows only as far as there is room

	// Flow is added to the wanted velocity, off the ground. Put a current here and not
	// in Speed, which an untrusted player may spend on steps in any direction.
	Flow geom.Vec3

	Mode     Mode
	Platform ID // in ModeHold; 0 is the level
}

// Aim sets Direction and Speed to make a velocity, with no Flow.
func (m *Motion) Aim(velocity geom.Vec3) {
	m.Direction, m.Speed, m.Flow = velocity.Unit(), velocity.Len(), geom.Vec3{}
}

// Mode is a way of moving. It lasts for one tick, so a character is back on
// its feet as soon as no ability asks for another. Later versions may add modes.
type Mode uint8

// The modes. In all but the first a character moves along any axis, feels no gravity and does not land.
const (
	ModeWalk  Mode = iota // on the ground, or falling
	ModeFloat             // keeps the velocity of what it last stood on, as in the air
	ModeHold              // is carried and turned by the Motion's Platform, as a rider is
	ModeGhost             // floats, and passes through the level and platforms
)

// takeMode follows the mode of this tick's motion, unless that and the last were both ModeWalk.
func (c *Character) takeMode() {
	m, was := &c.motion, c.Support
	if c.Seated {
		c.leaveSeat()
	}
	support, held := SupportFloat, ID(0)
	switch m.Mode {
	case ModeHold:
		if p := c.world.scenery.mover(m.Platform); p != nil && p.Enabled {
			held = m.Platform
		}
		c.changeFrame(c.world.scenery.velocityAt(held, c.Position))
	case ModeGhost:
		support = SupportGhost
	case ModeFloat:
	default:
		support = SupportNone
	}
	c.Ground = Ground{Platform: held}
	switch c.setSupport(support); {
	case was == SupportGhost && support != SupportGhost:
		c.emerge()
	case support == SupportNone: // it may have been set down on a floor
		c.motor.Fences = c.motor.Fences[:0]
		c.loadMotor().Refit()
		c.storeMotor()
	}
}

// emerge frees one who has stopped passing through things.
func (c *Character) emerge() {
	if !c.Fits(c.Height) {
		c.Teleports++
	}
	c.touchTriggers()
	c.dropIn()
}
