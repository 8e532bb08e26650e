package scenario

import (
	"fmt"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav"
)

// maxMeshes is the most definitions in one run whose characters find their own way.
const maxMeshes = 64

// guides has a mesh for each definition, from its first go_to on.
type guides struct {
	world      *amble.World
	crowds     map[uint64]*nav.Crowd // by fingerprint
	meshes     []*nav.Mesh
	updated    amble.Tick
	rehearsing bool // which maps nothing
}

func (g *guides) crowdFor(id amble.ID) (*nav.Crowd, error) {
	fingerprint := g.world.Fingerprint(id)
	if crowd, known := g.crowds[fingerprint]; known {
		return crowd, nil
	}
	if len(g.crowds) == maxMeshes {
		return nil, fmt.Errorf("is used by characters of more than %d different settings", maxMeshes)
	}
	if g.rehearsing {
		g.crowds[fingerprint] = nil
		return nil, nil
	}
	def, err := g.world.CopyDef(id)
	if err != nil {
		return nil, err
	}
	mesh, err := nav.Build(g.world, def, nav.Options{})
	if err != nil {
		return nil, err
	}
	g.meshes, g.crowds[fingerprint] = append(g.meshes, mesh), nav.NewCrowd(mesh)
	return g.crowds[fingerprint], nil
}

// update follows the doors, once in a tick.
func (g *guides) update() error {
	for i := 0; i < len(g.meshes) && g.updated != g.world.Tick(); i++ {
		if _, err := g.meshes[i].Update(g.world); err != nil {
			return err
		}
	}
	g.updated = g.world.Tick()
	return nil
}

func (p *player) goTo(goal geom.Vec3) error {
	crowd, err := p.guides.crowdFor(p.id)
	if crowd != nil {
		p.agent, p.input.Move = crowd.Add(p.id), geom.Vec2{}
		p.agent.GoTo(goal)
	}
	return err
}

// guided returns the script's input with the agent's steering, and reports the end of the way.
func (p *player) guided() (amble.Input, error) {
	input := p.input
	if err := p.guides.update(); err != nil {
		return input, err
	}
	run := p.world.Def(p.id).Run.Button
	p.agent.Run = input.Held&run != 0
	before := p.agent.Status()
	steering := p.agent.Input(p.world)
	if before == nav.Moving {
		p.input.Look = steering.Look
	}
	if before == nav.Moving || steering.Move != (geom.Vec2{}) { // one that has arrived still makes way for others
		input.Move, input.Look, input.Held, input.Pressed = steering.Move, steering.Look, input.Held&^run|steering.Held, input.Pressed|steering.Pressed
	}
	if status := p.agent.Status(); status != before {
		return input, p.world.Emit(p.id, status.String(), 0)
	}
	return input, nil
}
