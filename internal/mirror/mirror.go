// Package mirror has what passes through the one seam between a world and packages netplay, view and bridge, amble.World.Mirror:
//
//	Character(id, begun) Hidden    Prop(Query) Prop
//	Compose(state, Hidden) State   Props(ids, Selection) ids
//	Abilities(fingerprint)         Data(data, DataSelection) data
//	Poses(into) Poses
//	Apply(Change) error            BeginAt(tick) end
//
// The last two alone change the world, by commands, which a journal records like any other.
package mirror

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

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

// Prop describes one thing in a world that is neither level nor character: a platform, a volume,
// a value of the game's own or a command that waits for its tick. Nobody may see the zero Prop.
type Prop struct {
	Public bool     // every client may see it
	Owner  level.ID // or else only the player of this character; 0 for none

	Placed bool // it has Bounds, and matters only near them
	Bounds geom.Box

	// Of a platform.
	Shape                *level.Level
	Pose, Previous, Goal geom.Pose // it has a goal if game code moves it

	Data []byte // all but the shape, for a [Put]
}

// Poses are those of a world's platforms on one tick, whatever becomes of the world.
// Taking them costs nothing for a platform that stands still or has a motion of its own.
type Poses interface {
	// Of returns where a platform is and was a tick before, if there is one.
	Of(id level.ID) (previous, pose geom.Pose, ok bool)
}

// Query asks for a prop.
type Query struct {
	ID     level.ID
	Encode bool    // with its Data
	Tick   *uint32 // if set, with the Pose that its own motion gives it then
}

// Selection asks for the props that meet any of its conditions.
type Selection struct {
	Since  *Mark     // they have come, gone or changed since; the mark moves to now
	Near   *geom.Box // they may overlap it, or have no place
	Driven bool      // they are platforms that game code moves, and are not parked
}

// Mark is one world's props at one moment. The zero value is from before there were any.
type Mark struct {
	Late    bool                        // it is of the moment of its first use instead
	Advance func([]level.ID) []level.ID // the world's own
}

// Datum is a value of a game's own state, without its Go type. As a [Change], it sets that.
type Datum struct {
	Owner    level.ID
	Name     string
	Audience uint8 // an amble.Audience
	Values   map[string]any

	Written uint64 // rises, within one world, whenever any value is set, to the same too, or is restored to another
}

// DataSelection asks for the data that meets all of its conditions.
type DataSelection struct {
	Owner  *level.ID
	Name   *string
	Values bool // with them
}
