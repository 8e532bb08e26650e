package amble

import "github.com/amble/amble/geom"

// Target is what a character's abilities turn to or act on. The zero value is none.
type Target struct {
	point geom.Vec3
	id    ID // of a character, 0 for none, or pointTarget
}

const pointTarget = ^ID(0)

// TargetPoint is a place in the world.
func TargetPoint(point geom.Vec3) Target { return Target{point, pointTarget} }

// TargetCharacter is the middle of another character, for as long as it is there.
func TargetCharacter(character ID) Target { return Target{id: character} }

// Target returns where the character's [Target] is, if it has one.
func (c *Character) Target() (geom.Vec3, bool) {
	if c.target == pointTarget {
		return c.targetPoint, true
	}
	if other := c.world.peer(c.target); other != nil {
		return other.center(), true
	}
	return geom.Vec3{}, false
}
