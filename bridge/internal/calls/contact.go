package calls

import (
	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// Contact is something that a character pressed against or stood on in a tick.
type Contact struct {
	Character amble.ID
	Other     amble.ID // a platform, a solid character, or 0 for the level
	Ground    bool     // the character stands on it
	Point     geom.Vec3
	Normal    geom.Vec3 // toward the character
	Impulse   geom.Vec3 // on it, in newton seconds
}

// WorldContacts lists the contacts of the last step, for the characters that have a mass.
func WorldContacts(world *World, into []Contact) []Contact {
	contacts := world.Contacts()
	for i := range contacts {
		c := &contacts[i]
		into = append(into, Contact{c.Character, c.Other, c.Ground, c.Point, c.Normal, c.Impulse})
	}
	return into
}
