package bridge

import (
	"sort"

	"github.com/amble/amble"
	"github.com/amble/amble/level"
)

// world is a host's own world, or the one that a network client predicts in.
type world struct {
	*amble.World
	predicted bool
	changes   uint64 // of scenery, in the worlds that this one has replaced
}

func (w *world) replace(next *amble.World) {
	if w.World != nil && w.World != next {
		w.changes += w.SceneryChanges() + 1
	}
	w.World = next
}

func (w *world) checkJoined() {
	if w.World == nil {
		refuse("the client has not joined yet")
	}
}

func newWorld(e *engine) {
	settings := amble.DefaultSettings()
	e.settings(&settings)
	w, err := amble.NewWorld(object[*level.Level](e), settings)
	check(err)
	e.keep(&world{World: w})
}

func (e *engine) world() *world {
	w := object[*world](e)
	w.checkJoined()
	return w
}

// ownWorld reads a world that is about to be changed.
func (e *engine) ownWorld() *world {
	w := e.world()
	if w.predicted {
		refuse("a client's world is the server's to change")
	}
	return w
}

// state returns a character without copying it, since a crowd asks for each on every tick.
func (w *world) state(id amble.ID) *amble.State {
	states := w.States()
	// IDs are consecutive until something else is added or removed.
	if len(states) > 0 {
		if i := id - states[0].ID; uint64(i) < uint64(len(states)) && states[i].ID == id {
			return &states[i]
		}
	}
	i := sort.Search(len(states), func(i int) bool { return states[i].ID >= id })
	if i == len(states) || states[i].ID != id {
		refuseMissing("character", id)
	}
	return &states[i]
}

func step(e *engine) {
	w := e.ownWorld()
	w.Step()
	e.putEvents(w.Events())
}

func (e *engine) putEvents(events []amble.Event) {
	e.put(float64(len(events)))
	for i := range events {
		event := &events[i]
		e.putText(event.Kind.String())
		e.putText(event.Name)
		e.put(float64(event.Tick), float64(event.Character), float64(event.Other), event.Value, asNumber(event.Replayed))
	}
}

func worldTick(e *engine)     { e.put(float64(e.world().Tick())) }
func hashWorld(e *engine)     { e.putHash(e.world().Hash()) }
func worldSettings(e *engine) { e.putSettings(e.world().Settings()) }
func worldLevel(e *engine)    { e.keep(e.world().Level()) }
func hasCharacter(e *engine)  { e.putFlag(e.world().Def(e.id()) != nil) }

func sceneryChanges(e *engine) {
	w := e.world()
	e.put(float64(w.changes + w.SceneryChanges()))
}
