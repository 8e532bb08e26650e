package nav_test

import (
	"testing"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/testing/expect"
	"github.com/amble/amble/level"
	"github.com/amble/amble/nav"
)

func at(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func box(x0, y0, z0, x1, y1, z1 float64) level.Mesh {
	return level.BoxMesh(geom.Box{Min: at(x0, y0, z0), Max: at(x1, y1, z1)})
}

func floor(half float64) level.Mesh { return box(-half, -1, -half, half, 0, half) }

func named(surface string, mesh level.Mesh) level.Mesh {
	mesh.SurfaceNames = []string{"", surface}
	for range mesh.Triangles {
		mesh.Surfaces = append(mesh.Surfaces, 1)
	}
	return mesh
}

func join(meshes ...level.Mesh) (all level.Mesh) {
	for _, mesh := range meshes {
		all.Append(mesh)
	}
	return all
}

// stairs go up toward +X from x = 0, on to a landing 3 m long.
func stairs(count int, rise, run float64) (flight level.Mesh) {
	for i := range count {
		flight.Append(box(run*float64(i), rise*float64(i), -1, run*float64(count)+3, rise*float64(i+1), 1))
	}
	return flight
}

// ramp rises toward +X from x = 0 to 4, on to a landing.
func ramp(height float64) level.Mesh {
	slope := level.Mesh{Vertices: []geom.Vec3{at(0, 0, -1), at(0, 0, 1), at(4, height, 1), at(4, height, -1)}, Triangles: [][3]uint32{{0, 1, 2}, {0, 2, 3}}}
	return join(slope, box(4, 0, -1, 7, height, 1))
}

// doorway is a wall along x = 0 across a floor, with a gap in its middle.
func doorway(width float64) level.Mesh {
	return join(floor(6), box(0, 0, -8, 0.3, 3, -width/2), box(0, 0, width/2, 0.3, 3, 8))
}

func banks(gap, rise float64) level.Mesh {
	return join(box(-8, -1, -3, 0, 0, 3), box(gap, rise-1, -3, gap+8, rise, 3))
}

var upright = geom.Pose{Rotation: geom.Identity()}

// placements are where a level is put, with gravity turned to match.
var placements = map[string]geom.Pose{
	"upright": upright,
	"z_up":    {Rotation: geom.Between(at(0, 1, 0), at(0, 0, 1))},
	"tilted":  {Position: at(1000, -200, 50), Rotation: geom.Between(at(0, 1, 0), at(1, 2, 3).Unit()).Mul(geom.Euler(0, 25, 0))},
}

func worldAt(pose geom.Pose, mesh level.Mesh) *amble.World {
	placed := join(mesh)
	for i, v := range placed.Vertices {
		placed.Vertices[i] = pose.ToWorld(v)
	}
	settings := amble.DefaultSettings()
	settings.Gravity = pose.Rotation.Rotate(settings.Gravity)
	return expect.Must(amble.NewWorld(expect.Must(level.New(placed)), settings))
}

func worldOf(meshes ...level.Mesh) *amble.World { return worldAt(upright, join(meshes...)) }

func tuned(values amble.Values) amble.CharacterDef {
	def := amble.DefaultCharacter()
	if err := def.Set(values); err != nil {
		panic(err)
	}
	return def
}

func meshOf(w *amble.World) *nav.Mesh {
	return expect.Must(nav.Build(w, amble.DefaultCharacter(), nav.Options{}))
}

func length(path []nav.Waypoint) (metres float64) {
	for i := 1; i < len(path); i++ {
		metres += path[i].Position.Distance(path[i-1].Position)
	}
	return metres
}

// game is a world with agents.
type game struct {
	*amble.World
	def    amble.CharacterDef
	mesh   *nav.Mesh
	crowd  *nav.Crowd
	ids    []amble.ID
	agents []*nav.Agent
}

func newGame(w *amble.World, def amble.CharacterDef) *game {
	mesh := expect.Must(nav.Build(w, def, nav.Options{}))
	return &game{World: w, def: def, mesh: mesh, crowd: nav.NewCrowd(mesh)}
}

func (g *game) send(from, to geom.Vec3) (amble.ID, *nav.Agent) {
	id := expect.Must(g.Spawn(g.def, from))
	agent := g.crowd.Add(id)
	agent.GoTo(to)
	g.ids, g.agents = append(g.ids, id), append(g.agents, agent)
	return id, agent
}

func (g *game) step() (moving int) {
	for i, agent := range g.agents {
		if err := g.SetInput(g.ids[i], agent.Input(g.World)); err != nil {
			panic(err)
		}
		if agent.Status() == nav.Moving {
			moving++
		}
	}
	g.Step()
	return moving
}

func (g *game) wait(seconds float64) {
	for range int(seconds * g.Settings().Rate) {
		g.step()
	}
}

// finish steps until no agent is on its way.
func (g *game) finish(t testing.TB, seconds float64) {
	t.Helper()
	for end := g.Tick() + amble.Tick(seconds*g.Settings().Rate); g.step() > 0; {
		if g.Tick() > end {
			t.Fatalf("an agent is still on its way after %v s; the first is at %.2f", seconds, g.State(g.ids[0]).Position)
		}
	}
}

func (g *game) wantArrived(t testing.TB, agent int, goal geom.Vec3) {
	t.Helper()
	if got := g.State(g.ids[agent]).Position; g.agents[agent].Status() != nav.Arrived || got.Distance(goal) > g.def.Radius+g.def.StepHeight/2 {
		t.Errorf("agent %d says %v at %.2f; want it at %.2f", agent, g.agents[agent].Status(), got, goal)
	}
}
