package scenario_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/amble/amble"
	"github.com/amble/amble/scenario"
)

// Haste is a game's own ability.
type Haste struct {
	amble.Lifecycle
	Factor float64 `range:"1 10"`
}

func (h *Haste) AdjustMotion(_ *amble.Character, m *amble.Motion) { m.Speed *= h.Factor }

var _ = amble.Register("haste", func() *Haste { return &Haste{amble.DefaultLifecycle(), 2} })

func Example() {
	files := fstest.MapFS{"race.toml": {Data: []byte(`
		ticks = 120
		level = [{ box = [[-5, -1, -50], [5, 0, 5]] }]
		trigger = [{ name = "goal", box = [[-5, 0, -21], [5, 2, -20]] }]

		[[character]]
		name = "hare"
		ability = [{ type = "haste", factor = 3 }]
		script = [{ tick = 1, move = [0, 1] }]
	`)}}
	race, err := scenario.LoadFS(files, "race.toml")
	if err != nil {
		log.Fatal(err)
	}
	run, _ := race.Start()
	for range race.Ticks() {
		run.Step()
		for _, event := range run.World().Events() {
			fmt.Println(event)
		}
	}
	// Output:
	// start:haste
	// enter:goal
	// exit:goal
}
