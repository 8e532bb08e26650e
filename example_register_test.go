package amble_test

import (
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Jetpack lifts a character while a button is held, until its fuel is burnt.
type Jetpack struct {
	amble.Lifecycle
	amble.Memory[tank]

	Thrust float64 `range:"0 100"` // m/s²
	Fuel   float64 `range:"0 60"`  // seconds
}

type tank struct{ burnt float64 }

var _ = amble.Register("jetpack", DefaultJetpack)

func DefaultJetpack() *Jetpack {
	j := &Jetpack{Lifecycle: amble.DefaultLifecycle(), Thrust: 15, Fuel: 1}
	j.Start, j.Stop, j.Button = amble.CueButtonDown, amble.CueButtonUp, amble.ButtonGame
	return j
}

func (j *Jetpack) AdjustMotion(c *amble.Character, m *amble.Motion) {
	if s := j.State(c); s.burnt < j.Fuel {
		s.burnt += c.TickLength()
		m.Gravity = m.Gravity.AddScaled(c.Up, j.Thrust)
	}
}

func ExampleRegister() {
	lvl, _ := level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -9, Y: -1, Z: -9}, Max: geom.Vec3{X: 9, Z: 9}}))
	world, _ := amble.NewWorld(lvl, amble.DefaultSettings())
	def := amble.DefaultCharacter()
	def.Abilities = []amble.Ability{DefaultJetpack()}
	hero, _ := world.Spawn(def, geom.Vec3{})

	for range 30 {
		world.SetInput(hero, amble.Input{Held: amble.ButtonGame})
		world.Step()
	}
	used, _ := amble.ReadMemory[tank](world, hero, "jetpack")
	fmt.Printf("%.2f m up on %.1f s of fuel\n", world.State(hero).Position.Y, used.burnt)
	// Output: 0.65 m up on 0.5 s of fuel
}
