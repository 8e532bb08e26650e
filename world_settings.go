package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/inputs"
	"github.com/amble/amble/level"
)

// SimulationVersion rises whenever the same inputs come to give other bits.
// Hashes compare only within one version.
const SimulationVersion = 2

// Settings are what holds for a whole world.
type Settings struct {
	Rate    float64   `key:"rate" range:"1 10000"`     // ticks per second
	Gravity geom.Vec3 `key:"gravity" range:"-1e4 1e4"` // m/s², outside gravity fields; up is its opposite
}

// DefaultSettings returns 60 ticks a second on Earth, with +Y up.
func DefaultSettings() Settings {
	return Settings{Rate: 60, Gravity: geom.Vec3{Y: -9.81}}
}

// Tick counts steps. A new world is at tick 0, and the first step makes tick 1.
type Tick uint32

// ID names a character or a thing of the scenery, such as a platform or a trigger.
// A world hands them out from 1 upward and never reuses one.
type ID = level.ID

// Bounds on what game code and input may ask for. They keep every sum finite.
const (
	maxCoordinate = inputs.MaxCoordinate // metres
	maxSpeed      = inputs.MaxSpeed      // metres or degrees per second
	maxMagnitude  = 1e15                 // of any number in a state that is read back
)
