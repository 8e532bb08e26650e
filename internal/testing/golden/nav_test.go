package golden

import (
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/nav"
)

// navigate returns a line for a mesh of leaning boxes under a slanted up, and for agents who cross it.
func navigate(seen map[string]int) string {
	const agents, ticks = 6, 400
	settings, def := amble.DefaultSettings(), amble.DefaultCharacter()
	settings.Gravity, def.Solid = geom.Vec3{X: 1, Y: -9, Z: 0.5}, true
	yard := level.BoxMesh(geom.Box{Min: geom.Vec3{X: -7, Y: -1, Z: -4}, Max: geom.Vec3{X: 0, Z: 4}})
	yard.Append(level.BoxMesh(geom.Box{Min: geom.Vec3{X: 1.5, Y: -1, Z: -4}, Max: geom.Vec3{X: 7, Z: 4}}))
	for i := range 6 {
		rock := level.BoxMesh(geom.Box{Max: geom.Vec3{X: 1, Y: 0.6, Z: 1.2}})
		pose := geom.Pose{Position: geom.Vec3{X: float64(2*i - 5), Y: -0.3, Z: float64(i%3*2 - 2)}, Rotation: geom.Euler(float64(9*i), float64(50*i), 12)}
		for j, v := range rock.Vertices {
			rock.Vertices[j] = pose.ToWorld(v)
		}
		yard.Append(rock)
	}
	w := expect.Must(amble.NewWorld(expect.Must(level.New(yard)), settings))
	mesh := expect.Must(nav.Build(w, def, nav.Options{}))
	crowd := nav.NewCrowd(mesh)
	var all [agents]*nav.Agent
	for i := range all {
		from := geom.Vec3{X: float64(i%2*12 - 6), Y: 0.1, Z: float64(i - 3)}
		all[i] = crowd.Add(expect.Must(w.Spawn(def, from)))
		all[i].GoTo(geom.Vec3{X: -from.X, Z: from.Z})
	}
	for range ticks {
		for i, agent := range all {
			check(w.SetInput(amble.ID(i+1), agent.Input(w)))
			seen["agent: "+agent.Status().String()]++
		}
		w.Step()
	}
	return fmt.Sprintf("nav mesh %016x  state %016x", wire.Hash(0, expect.Must(mesh.AppendBinary(nil))), w.Hash())
}
