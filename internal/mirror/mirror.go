// Package mirror lets package netplay keep a copy of a world that runs elsewhere,
// by means that are no part of package amble's API. None of them is journaled.
package mirror

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Root is the [Hooks] for package amble's types. That package sets it.
var Root any

// Hooks are the means. The type parameters stand for the types of those names in package amble.
type Hooks[World, State, Platform, Input any] interface {
	// AppendScenery appends what does not change by the tick of platforms, triggers and gravity fields.
	// Of a platform's shape it has only the hash.
	AppendScenery(dst []byte, w *World) []byte
	// SetScenery replaces the scenery. Seek must follow.
	SetScenery(w *World, data []byte, shapes map[uint64]*level.Level) error
	// Seek goes to a tick. The listed platforms take their Enabled and, if Driven,
	// their poses from the list; the rest are enabled and follow their built-in motion.
	Seek(w *World, tick uint32, platforms []Platform)
	// BuiltInPose returns where a platform's built-in motion has it at a tick.
	BuiltInPose(w *World, id level.ID, tick uint32) (geom.Pose, bool)

	// Reveal returns the parts of a character's state that others need.
	Reveal(w *World, s *State) Hidden
	// Dress gives a state those of them that place its head and choose its settings.
	Dress(s State, h Hidden) State
	// PutStandIn adds or replaces a character of a defined kind, with its abilities at rest.
	PutStandIn(w *World, fingerprint uint64, s *State)
	// Memories describes the state types of a defined kind's abilities.
	Memories(w *World, fingerprint uint64) []Memory
	// AbilityNames returns those of a defined kind, in the order of [Hidden.Abilities].
	AbilityNames(w *World, fingerprint uint64) []string
	// Contact returns the point of a capsule that is nearest to a shape, and the gap to it.
	Contact(capsule level.Shape, up geom.Vec3, shape level.Shape) level.Hit

	// Flatten appends an input as whole numbers, which change little from tick to tick.
	Flatten(dst []int64, in *Input) ([]int64, error)
	// Unflatten undoes Flatten. Numbers that are missing count as 0.
	Unflatten(in *Input, numbers []int64) error
}

// MaxInputNumbers is more than Flatten ever appends.
const MaxInputNumbers = 200

// Hidden is what [Hooks.Reveal] returns.
type Hidden struct {
	Eyes      geom.Vec3   // from the feet, in axes of the character's own
	Abilities uint32      // the active ones, by their place in the whole list
	Presets   uint32      // likewise, blocked ones too
	Watched   [2]level.ID // characters that it may be targeting or taking its look from
}

// Memory is a run of an ability's state.
type Memory struct {
	Name string
	Hash uint64 // of the names and types of its fields
}
