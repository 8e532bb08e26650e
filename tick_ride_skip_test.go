package amble

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
)

// A character that a piece may have appeared round takes the whole ride, with no shortcut.
func TestSkippingARideChangesNothing(t *testing.T) {
	block := func(half float64) *level.Level {
		return expect.Must(level.New(level.BoxMesh(geom.Box{Min: geom.Vec3{X: -half, Y: -1, Z: -half}, Max: geom.Vec3{X: half, Z: half}})))
	}
	rapid.Check(t, func(t *rapid.T) {
		number := func(most float64) float64 { return rapid.Float64Range(-most, most).Draw(t, "number") }
		quick := expect.Must(NewWorld(block(50), DefaultSettings()))
		for i := range 4 { // far enough apart that none presses a character into another
			def := DefaultPlatform(block(1))
			def.Pose.Position = geom.Vec3{X: float64(i%2*8 - 4), Y: 0.6 + number(0.5), Z: float64(i/2*8 - 4)}
			if rapid.Bool().Draw(t, "moves") {
				def.Swing, def.Period, def.Spin, def.Pivot = geom.Vec3{X: number(1), Z: number(1)}, 2, number(90), def.Pose.Position
			}
			expect.Must(quick.AddPlatform(def))
			expect.Must(quick.Spawn(DefaultCharacter(), def.Pose.Position.Add(geom.Vec3{X: number(2), Y: 0.5, Z: number(2)})))
		}
		var start Snapshot
		quick.Save(&start)
		whole := expect.Must(NewWorld(quick.level, quick.settings))
		expect.OK(t, whole.Restore(&start))
		input := Input{Move: geom.Vec2{X: number(1), Y: number(1)}}
		for tick := range 60 {
			if input.Pressed = 0; tick == 35 {
				input.Pressed = ButtonJump
			}
			for i := range whole.states {
				whole.states[i].intruded = true
				expect.OK(t, errors.Join(quick.SetInput(whole.states[i].ID, input), whole.SetInput(whole.states[i].ID, input)))
			}
			quick.Step()
			whole.Step()
			if !slices.Equal(quick.states, whole.states) {
				t.Fatalf("tick %d: %+v, and with the whole ride %+v", tick, quick.states, whole.states)
			}
		}
	})
}
