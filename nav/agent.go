package nav

import (
	"strconv"

	"github.com/amble/amble"
	"github.com/amble/amble/geom"
)

// Status is how an agent stands with its goal.
type Status uint8

// The statuses. An agent that is Moving always comes to one of the last two.
const (
	Idle Status = iota // it has no goal
	Moving
	Arrived // at the goal, or as near as the mesh and those who stand there allow
	NoPath  // there is no way, or something has blocked it for too long
)

// String returns "idle", "moving", "arrive" or "no_path".
func (s Status) String() string {
	if s > NoPath {
		return strconv.Itoa(int(s))
	}
	return [...]string{"idle", "moving", "arrive", "no_path"}[s]
}

// Agent steers one character by its input alone, so the character obeys the same rules as a player's and a
// journal records it. The agent is no part of the world: after a restore or a teleport it plans again.
type Agent struct {
	Run    bool    // holds the run button
	Within float64 // metres from the goal that are near enough

	crowd  *Crowd
	id     amble.ID
	status Status
	goal   geom.Vec3
	target amble.ID

	beside    float64 // metres from the target at which it stops
	arrivedAt float64 // metres from the goal
	home      spot    // where it arrived
	displaced bool    // from there, to make way

	way
	manoeuvre manoeuvre
	shunned   [4]*link // the last that it failed at
	claimed   float64  // seconds for which it has held a link without starting it
	watch     watch
	dodge     dodge

	// What the way was planned for.
	tick        amble.Tick
	teleports   uint16
	meshChanges uint64
}

// GoTo sets a goal. See [Finder.Path] for how near to the mesh it must be.
func (a *Agent) GoTo(goal geom.Vec3) {
	if a.status != Moving || goal != a.goal || a.target != 0 {
		a.start(Moving, goal, 0)
	}
}

// Follow makes another character the goal. The agent arrives beside it, and sets off again when it leaves.
func (a *Agent) Follow(character amble.ID) {
	if character == 0 {
		a.start(NoPath, geom.Vec3{}, 0)
	} else if character != a.target {
		a.start(Moving, geom.Vec3{}, character)
	}
}

// Stop drops the goal.
func (a *Agent) Stop() { a.start(Idle, geom.Vec3{}, 0) }

func (a *Agent) start(status Status, goal geom.Vec3, target amble.ID) {
	a.status, a.goal, a.target, a.shunned, a.watch = status, goal, target, [4]*link{}, watch{}
	a.dodge, a.claimed = dodge{}, 0
	a.forget()
}

// Status returns how the agent stood at the last [Agent.Input].
func (a *Agent) Status() Status { return a.status }

// Input returns the character's input for the world's next step. Call it once before each.
// It turns the look the way that the character goes.
func (a *Agent) Input(w *amble.World) amble.Input {
	i, ok := w.Index(a.id)
	if !ok {
		if a.status == Moving {
			a.status = NoPath
		}
		return amble.Input{}
	}
	c := &a.crowd.controls
	c.take(a.crowd.mesh, w, &w.States()[i])
	a.notice(w, c)
	if a.manoeuvre.link != nil && a.playLink(w, c) {
		return c.input
	}
	if a.target != 0 {
		a.track(w, c)
	}
	if a.status == Moving {
		a.steer(w, c)
	} else if a.status == Arrived && c.collides() {
		a.rest(w, c)
	}
	return c.input
}

// notice drops the way after anything that it was not planned for.
func (a *Agent) notice(w *amble.World, c *controls) {
	if w.Tick()-a.tick > 1 || c.state.Teleports != a.teleports {
		a.manoeuvre, a.watch.started, a.here, a.displaced = manoeuvre{}, false, place{}, false
		a.forget()
	}
	if c.mesh.changes != a.meshChanges {
		a.here = place{}
		a.forget()
	}
	a.tick, a.teleports, a.meshChanges = w.Tick(), c.state.Teleports, c.mesh.changes
}

// playLink reports whether the link is still under way.
func (a *Agent) playLink(w *amble.World, c *controls) bool {
	if c.collides() {
		a.crowd.claim(w, a.id, a.manoeuvre.link)
	}
	switch a.manoeuvre.play(c) {
	case underWay:
		return true
	case failed:
		a.shun(a.manoeuvre.link)
	}
	a.manoeuvre = manoeuvre{}
	a.forget()
	return false
}

// track moves the goal with the target, but only by enough to be worth a new plan.
func (a *Agent) track(w *amble.World, c *controls) {
	const slack = 0.15 // share of the distance
	i, ok := w.Index(a.target)
	if !ok {
		a.start(NoPath, a.goal, 0)
		return
	}
	target, radius := &w.States()[i], c.def.Radius
	moved, gap := target.Position.Distance(a.goal), target.Position.Distance(c.state.Position)
	a.beside = float64(2*radius) + w.Def(a.target).Radius
	if a.status == Arrived && gap < a.Within+a.beside+radius {
		return
	}
	fresh := a.status == Moving && !a.watch.started && len(a.stops) == 0
	parted := a.status == Arrived && gap > a.arrivedAt+radius
	if fresh || parted || moved > geom.Max(radius, slack*gap) && (target.Grounded || c.mesh.snap(c.mesh.in(target.Position)).polygon != nil) {
		a.status, a.goal, a.watch = Moving, target.Position, watch{}
		a.forget()
	}
}
