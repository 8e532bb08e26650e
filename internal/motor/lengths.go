package motor

import "github.com/amble/amble/geom"

// The motor's small lengths are shares of the radius, so that a world plays the same at any scale.

// What rounding leaves, in metres.
const (
	hair  = 1e-6 // of a contact, for a radius of 0.3 m; it is too small to see
	still = 1e-9 // of the difference between two moves that are the same
)

// Skin returns the gap that a capsule keeps from surfaces: 4 mm for a radius of 0.3 m.
func Skin(radius float64) float64 {
	const widest = 0.02 // metres: what is promised of any capsule, so the one length that stops scaling
	return geom.Min(float64(radius*(1.0/75)), widest)
}

// footReach is how far below a capsule ground is looked for when it does not snap.
func (m *Motor) footReach() float64 { return float64(m.Config.Radius * 0.1) }

// minTread is the depth below which a ledge on a wall is no step.
func (m *Motor) minTread() float64 { return float64(m.Config.Radius * 0.1) }

// leeway lets a step or a drop of exactly the limit pass, though it was saved as float32.
func (m *Motor) leeway() float64 { return float64(m.Config.Radius * (1.0 / 3000)) }
