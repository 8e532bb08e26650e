package view

import "github.com/amble/amble/geom"

// Vignette says how far to narrow the view in VR while it is carried along,
// which spares many players nausea. Its settings may change at any time.
//
// The amount grows evenly from 0 at a Min to 1 at its Max, and the greater of speed's and turning's holds.
type Vignette struct {
	MinSpeed, MaxSpeed       float64 // metres per second
	MinTurnRate, MaxTurnRate float64 // degrees per second

	// Seconds to close fully, to stay after the motion has eased, and to open fully.
	Close, Hold, Open float64

	amount, calm float64 // calm is the seconds since that amount was last called for
}

// DefaultVignette returns one that is closed at a brisk walk or a quarter turn a second.
func DefaultVignette() Vignette {
	return Vignette{MinSpeed: 0.5, MaxSpeed: 4, MinTurnRate: 10, MaxTurnRate: 90, Close: 0.1, Hold: 0.2, Open: 0.2}
}

// Update returns the amount for a frame of some seconds, from 0 for a clear view to 1.
func (v *Vignette) Update(figure Figure, seconds float64) float64 {
	seconds = positive(seconds)
	wanted := geom.Max(ramp(figure.Speed, v.MinSpeed, v.MaxSpeed), ramp(figure.TurnRate, v.MinTurnRate, v.MaxTurnRate))
	if wanted >= v.amount {
		v.amount, v.calm = geom.Min(v.amount+ramp(seconds, 0, v.Close), wanted), 0
		return v.amount
	}
	v.calm += seconds
	opening := geom.Min(v.calm-v.Hold, seconds)
	v.amount = geom.Max(v.amount-ramp(opening, 0, v.Open), wanted)
	return v.amount
}

// ramp goes from 0 at low to 1 at high, in one jump if there is no room between them.
func ramp(x, low, high float64) float64 {
	switch {
	case !(x > low):
		return 0
	case !(x < high):
		return 1
	}
	return (x - low) / (high - low)
}
