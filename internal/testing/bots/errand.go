package bots

import (
	"math/rand/v2"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
	"github.com/amble/amble/nav"
	"github.com/amble/amble/netplay"
)

// errand takes a bot to one random place after another.
type errand struct {
	finder   *nav.Finder
	crowd    *nav.Crowd
	agent    *nav.Agent
	id       amble.ID
	rest     int // ticks before it looks for another place
	arrivals int
}

// Guide has the bot walk to places of a mesh. It then jumps only where its way needs it, and does not teleport.
func (b *Brain) Guide(mesh *nav.Mesh) {
	b.errand = &errand{finder: mesh.NewFinder(), crowd: nav.NewCrowd(mesh)}
}

// Arrivals returns how many places the bot has come to since the last call.
func (b *Brain) Arrivals() (count int) {
	if b.errand != nil {
		count, b.errand.arrivals = b.errand.arrivals, 0
	}
	return count
}

// steer keeps the look of an input. A bot that is off the mesh keeps all of it.
func (e *errand) steer(in *amble.Input, client *netplay.Client, random *rand.Rand) {
	const radius, pause = 30, 30 // metres; ticks
	w, id := client.World(), client.Character()
	if id != e.id {
		e.id, e.agent = id, e.crowd.Add(id)
	}
	if e.rest--; e.agent.Status() != nav.Moving && e.rest < 0 {
		if goal, ok := e.finder.Random(random, w.State(id).Position, radius); ok {
			e.agent.GoTo(goal)
		}
		e.rest = pause
	}
	if e.agent.Status() != nav.Moving {
		return
	}
	e.agent.Run = in.Held&amble.ButtonRun != 0
	steering := e.agent.Input(w)
	if e.agent.Status() == nav.Arrived {
		e.arrivals, e.rest = e.arrivals+1, 0
	}
	_, turn, _ := in.Look.Sub(steering.Look).Degrees()
	sin, cos := geom.SinCosDegrees(turn)
	in.Move = geom.Vec2{X: steering.Move.X*cos - steering.Move.Y*sin, Y: steering.Move.X*sin + steering.Move.Y*cos}
	in.Held, in.Pressed, in.Events = steering.Held, steering.Pressed|in.Pressed&amble.ButtonGame, nil
}
