// Package glider stands for a game's own abilities in the tests of the wasm module and the C library.
package glider

import (
	"fmt"
	"runtime"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// Glide falls at a steady speed while the jump button is held.
type Glide struct {
	amble.Lifecycle
	FallSpeed float64 `range:"0 100"`
}

var _ = amble.Register("glide", func() *Glide {
	g := &Glide{Lifecycle: amble.DefaultLifecycle(), FallSpeed: 1}
	g.Start, g.Stop, g.Button = amble.CueButtonHeld, amble.CueButtonHeld, amble.ButtonJump
	return g
})

// AdjustMotion takes gravity's place.
func (g *Glide) AdjustMotion(c *amble.Character, m *amble.Motion) {
	m.Gravity = geom.Vec3{}
	c.Launch(c.Velocity.Across(c.Up).AddScaled(c.Up, -g.FallSpeed))
}

// Faulty has the bugs that a game's ability might.
type Faulty struct {
	amble.Lifecycle
	Fault string
}

var _ = amble.Register("faulty", func() *Faulty { return &Faulty{Lifecycle: amble.DefaultLifecycle()} })

// Update commits the fault, under a collection so that the stack is walked in the middle of it.
func (f *Faulty) Update(*amble.Character) {
	defer runtime.GC()
	var nowhere *Faulty
	switch f.Fault {
	case "nil":
		f.Fault = nowhere.Fault
	case "index":
		f.Fault = f.Blocks[len(f.Fault)]
	case "panic":
		panic("out of feathers")
	case "print":
		fmt.Println("still gliding")
	}
}
