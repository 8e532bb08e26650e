package amble

import "github.com/amble/amble/geom"

// Target is what a character's abilities turn to or act on. The zero value is none.
type Target struct{ target target }

type target struct {
	point     geom.Vec3
	character ID
	isSet     bool
}

// TargetPoint is a place in the world.
func TargetPoint(point geom.Vec3) Target { return Target{target{point: point, isSet: true}} }

// TargetCharacter is the middle of another character, for as long as it is there.
func TargetCharacter(character ID) Target { return Target{target{character: character, isSet: true}} }

// Target returns where the character's [Target] is, if it has one.
func (c *Character) Target() (geom.Vec3, bool) {
	if c.target.character == 0 {
		return c.target.point, c.target.isSet
	}
	other := c.world.peer(c.target.character)
	if other == nil {
		return geom.Vec3{}, false
	}
	return other.center(), true
}
