// Package pace cuts long work into slices, by counting it and not by a clock.
//
//amble:simulation
package pace

// slice is how many items make one, where an item is some nanoseconds of work, such as a pass over a triangle.
const slice = 1 << 14

// Pace calls a function between slices. Nil never does.
type Pace struct {
	Pause func()
	spent int
}

// Spend counts some items.
func (p *Pace) Spend(items int) {
	if p != nil {
		p.spend(items)
	}
}

//go:noinline
func (p *Pace) spend(items int) {
	if p.spent += items; p.spent >= slice {
		p.spent = 0
		p.Pause()
	}
}
