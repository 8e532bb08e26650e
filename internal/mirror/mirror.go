// Package mirror has the values that pass between a world and package netplay, through amble.Mirror.
package mirror

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Prop describes one thing in a world that is neither level nor character:
// a platform, a volume, a value of the game's own or a command that waits for its tick.
type Prop struct {
	Public bool     // every client may see it
	Owner  level.ID // or else only the player of this character; 0 for none

	Placed bool // it has Bounds, and matters only near them
	Bounds geom.Box

	// Of a platform.
	Shape          *level.Level
	Pose, Previous geom.Pose
}

// Drive is a platform that game code moves.
type Drive struct {
	ID                   level.ID
	Pose, Previous, Goal geom.Pose
}

// Hidden is the part of a character that its state does not show.
type Hidden struct {
	Eyes      geom.Vec3   // from the feet, in axes of the character's own
	Abilities uint32      // the active ones, by their place in the whole list
	Presets   uint32      // likewise, blocked ones too
	Held      uint32      // buttons, on the last tick
	Watched   [2]level.ID // characters that it may be targeting or taking its look from

	Birth uint32 // tells it from others that have had its ID in this world
	Edits uint32 // counts the commands that have changed it
}

// Ability is one of a definition's.
type Ability struct {
	Name   string
	Button uint32
	Memory uint64 // a hash of the names and types of the fields of its state
}
