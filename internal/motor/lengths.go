package motor

// hair, in metres, is more than rounding and too small to see.
const hair = 1e-6

// Skin returns the gap that a capsule of some radius keeps from surfaces.
func Skin(float64) float64 { return 0.004 }

// footReach is how far below a capsule ground is looked for when it does not snap.
func (m *Motor) footReach() float64 { return 0.03 }

// minTread is the depth below which a ledge on a wall is no step.
func (m *Motor) minTread() float64 { return 0.03 }

// leeway lets a step or a drop of exactly the limit pass, though it was saved as float32.
func (m *Motor) leeway() float64 { return 1e-4 }
