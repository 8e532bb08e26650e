// Package board is the race's own state, which its server writes and its clients read.
package board

import "github.com/amble/amble"

// Round is on the world.
type Round struct {
	Number  int
	Go, End amble.Tick // of the start, and of the next map; 0 until they are known
}

// Racer is on each character.
type Racer struct {
	Name               string
	Points, Checkpoint int
	Released           bool    // its start is set
	Seconds            float64 // from its round's start to the finish; 0 until then
}

// The two kinds of data.
var (
	Rounds = amble.RegisterData[Round]("round", amble.Everyone)
	Racers = amble.RegisterData[Racer]("racer", amble.Everyone)
)
