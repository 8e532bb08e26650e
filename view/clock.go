package view

import (
	"math"

	"github.com/amble/amble/geom"
)

// Clock turns frames of any length into ticks of one. Its settings may change at any time.
type Clock struct {
	Rate float64 // ticks per second

	// MaxFrame is the most seconds that one frame counts for. After a longer
	// stall the game has paused, and does not race to catch up.
	MaxFrame float64

	owed float64 // the part of a tick that has passed and not been stepped
}

// DefaultClock returns a clock that catches up by at most a quarter of a second.
func DefaultClock(rate float64) Clock { return Clock{Rate: rate, MaxFrame: 0.25} }

// Advance takes a frame's length and returns how many ticks to step now.
// A length that is negative or NaN counts as 0.
func (c *Clock) Advance(seconds float64) (ticks int) {
	const (
		rounding = 1e-9    // of a tick; a sum of frames can fall this far short
		maxTicks = 1 << 20 // keeps absurd settings from overflowing
	)
	c.owed += geom.Min(positive(geom.Min(positive(seconds), c.MaxFrame)*c.Rate), maxTicks)
	whole := math.Floor(c.owed + rounding)
	c.owed = geom.Max(c.owed-whole, 0)
	return int(whole)
}

// Alpha returns how far to draw from the tick before last to the last, from 0 to below 1.
func (c *Clock) Alpha() float64 { return c.owed }

// positive returns x, or 0 for one that is negative or NaN.
func positive(x float64) float64 {
	if x > 0 {
		return x
	}
	return 0
}
