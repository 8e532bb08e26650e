package scenario_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/scenario"
)

func TestGoTo(t *testing.T) {
	const yard = `ticks = 300
level = [{ box = [[-6, -1, -3], [6, 0, 3]] }, { box = [[0, 0, -4], [0.2, 3, 1]] }]
platform = [{ box = [[0, 0, 1], [0.2, 3, 4]], script = [{ tick = 20, enabled = false }] }]
[[character]]
position = [-4, 0, 0]
script = `
	for _, c := range []struct {
		name, script, events string
		end                  geom.Vec3
	}{
		{"a shut door", `[{ tick = 1, go_to = [4, 0, 0] }]`, "no_path", geom.Vec3{X: -4}},
		{"once it is open", `[{ tick = 1, go_to = [4, 0, 0] }, { tick = 30, go_to = [4, 0, 0] }]`, "no_path arrive", geom.Vec3{X: 4}},
		{"at a run", `[{ tick = 195, hold = "run", go_to = [4, 0, 0] }]`, "arrive", geom.Vec3{X: 4}},
		{"in place of a move", `[{ tick = 1, move = [0, -1] }, { tick = 9, go_to = [-2, 0, 0] }]`, "arrive", geom.Vec3{X: -2}},
		{"until a move", `[{ tick = 30, go_to = [4, 0, 0] }, { tick = 31, move = [0, 0] }]`, "", geom.Vec3{X: -4}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := expect.Must(scenario.LoadFS(fstest.MapFS{"yard.toml": {Data: []byte(yard + c.script)}}, "yard.toml"))
			run := expect.Must(s.Start())
			var events []string
			for range s.Ticks() {
				expect.OK(t, run.Step())
				for _, e := range run.World().Events() {
					if e.Kind == amble.EventCustom {
						events = append(events, e.Name)
					}
				}
			}
			expect.Equal(t, "the events", strings.Join(events, " "), c.events)
			expect.NearVec(t, "the end", run.World().States()[0].Position, c.end, 0.1)
		})
	}
}
