package amble

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// Triggers are added on the way, and the events must add up to what an exact test finds on every tick.
func TestAClearanceHidesNoTrigger(t *testing.T) {
	ground := expect.Must(level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -50, Y: -1, Z: -50}, Max: geom.Vec3{X: 50, Z: 50}})))
	rapid.Check(t, func(t *rapid.T) {
		number := func(most float64) float64 { return most * float64(rapid.IntRange(-100, 100).Draw(t, "number")) / 100 }
		w := expect.Must(NewWorld(ground, DefaultSettings()))
		id := expect.Must(w.Spawn(DefaultCharacter(), geom.Vec3{}))
		var triggers []ID
		var input Input
		inside := map[ID]bool{}
		for tick := range 300 {
			if tick%20 == 0 {
				middle := w.State(id).Position.Add(geom.Vec3{X: number(3), Y: 1 + number(2), Z: number(3)})
				half := geom.Vec3{X: 1.1 + number(1), Y: 1.1 + number(1), Z: 1.1 + number(1)}
				box := geom.Box{Min: middle.Sub(half), Max: middle.Add(half)}
				volumes := []Volume{{Center: middle, Radius: half.X}, {Box: box}, {Box: box, Rotation: geom.AxisAngle(half.Unit(), number(90))}}
				triggers = append(triggers, expect.Must(w.AddTrigger(Trigger{Volume: rapid.SampledFrom(volumes).Draw(t, "volume")})))
				input = Input{Move: geom.Vec2{X: number(1), Y: number(1)}, Held: rapid.SampledFrom([]Buttons{0, ButtonJump, ButtonCrouch}).Draw(t, "held")}
			}
			expect.OK(t, w.SetInput(id, input))
			w.Step()
			for _, e := range w.Events() {
				if e.Kind == EventEnter || e.Kind == EventExit {
					inside[e.Other] = e.Kind == EventEnter
				}
			}
			c := w.borrow(0)
			for _, other := range triggers {
				if want := c.isInside(w.scenery.find(other).thing.(*trigger), c.presence()); inside[other] != want {
					t.Fatalf("tick %d: by the events, inside trigger %d is %v; want %v", tick, other, inside[other], want)
				}
			}
			w.giveBack(c)
		}
	})
}
