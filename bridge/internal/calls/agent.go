package calls

import (
	"errors"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav"
)

// Agent is a [nav.Agent] with its world and its character.
type Agent struct {
	agent *nav.Agent
	world *World
	id    amble.ID
}

// AgentStatus is how an agent stands with its goal.
type AgentStatus uint8

// The statuses, which are those of [nav.Status].
const (
	AgentIdle AgentStatus = iota
	AgentMoving
	AgentArrived
	AgentNoPath
)

// AgentNew returns an idle agent for a character in the world of a mesh.
//
//bridge:nav
func AgentNew(mesh *NavMesh, id amble.ID) (*Agent, error) {
	if mesh.world.keeper != "" {
		return nil, errors.New(mesh.world.keeper)
	}
	if _, err := stateOf(mesh.world.World, id); err != nil {
		return nil, err
	}
	return &Agent{mesh.crowd.Add(id), mesh.world, id}, nil
}

// AgentGoTo sets a goal, to be reached within some metres, at a walk or a run.
//
//bridge:nav
func AgentGoTo(agent *Agent, goal geom.Vec3, within float64, run bool) {
	agent.agent.Within, agent.agent.Run = within, run
	agent.agent.GoTo(goal)
}

// AgentFollow makes another character the goal. The agent arrives beside it, and sets off again when it leaves.
//
//bridge:nav
func AgentFollow(agent *Agent, character amble.ID, within float64, run bool) {
	agent.agent.Within, agent.agent.Run = within, run
	agent.agent.Follow(character)
}

// AgentStop drops the goal.
//
//bridge:nav
func AgentStop(agent *Agent) { agent.agent.Stop() }

// AgentSteer gives the character its input for the next step, and returns how the agent stands. Call it once before each.
//
//bridge:nav
func AgentSteer(agent *Agent) (AgentStatus, error) {
	err := agent.world.SetInput(agent.id, agent.agent.Input(agent.world.World))
	return AgentStatus(agent.agent.Status()), err
}
