package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Contact is something that a character pressed against or stood on in a tick.
type Contact struct {
	Character ID
	Other     ID    // a platform, a solid character, or 0 for the level
	Triangle  int32 // -1 for a character
	Surface   level.Surface
	Ground    bool // the character stands on it

	Point   geom.Vec3
	Normal  geom.Vec3 // toward the character
	Speed   float64   // at which the character ran into it, along the normal
	Impulse geom.Vec3 // on it, in newton seconds: the character's Mass by that speed, and on the ground its weight for the tick
}

// Contacts returns those of the last step, in order of character, for the characters that have a
// Mass. A physics engine answers by applying each impulse. The next step reuses the slice.
func (w *World) Contacts() []Contact { return w.contacts }

// feelContacts tells the game and the abilities what the character's moves have met.
func (c *Character) feelContacts() {
	if c.rules.motor.KeepTouches || len(c.motor.Touches) > 0 {
		c.reportContacts()
	}
}

func (c *Character) reportContacts() {
	first, mass := len(c.contacts), c.rules.Mass
	for _, t := range c.motor.Touches {
		c.contacts = append(c.contacts, Contact{
			Character: c.ID, Other: t.Mover, Triangle: t.Triangle, Surface: t.Surface,
			Point: t.Point, Normal: t.Normal, Speed: t.Speed, Impulse: t.Normal.Scale(-mass * t.Speed),
		})
	}
	if c.motor.Touches = c.motor.Touches[:0]; c.Grounded {
		ground := c.groundContact(first)
		ground.Ground, ground.Impulse = true, ground.Impulse.AddScaled(c.gravity, float64(mass*c.dt))
	}
	for phase := c.rules.touchers; phase != 0 && len(c.contacts) > first; phase &= phase - 1 {
		c.rules.abilities[phase.first()].toucher.Touched(c, c.contacts[first:])
	}
	if mass == 0 {
		c.contacts = c.contacts[:first]
	}
}

// groundContact returns the contact, from first on, by which the character landed, or else a new one.
func (c *Character) groundContact(first int) *Contact {
	const alike = 0.95 // the cosine of the angle between two normals
	g, radius := &c.Ground, c.rules.Radius
	for i := first; i < len(c.contacts); i++ {
		if known := &c.contacts[i]; known.Other == g.Platform && known.Normal.Dot(g.Normal) > alike {
			return known
		}
	}
	c.contacts = append(c.contacts, Contact{
		Character: c.ID, Other: g.Platform, Triangle: g.Triangle, Surface: g.Surface,
		Point: c.Position.AddScaled(c.Up.Sub(g.Normal), radius), Normal: g.Normal,
	})
	return &c.contacts[len(c.contacts)-1]
}
