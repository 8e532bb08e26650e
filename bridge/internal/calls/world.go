package calls

import (
	"errors"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/level"
)

// World is a world to be read: the caller's own, or the one that a network client predicts in.
type World struct {
	*amble.World
	keeper  string // why the caller may not change it, if so
	midTick bool   // a step has begun and not ended, as after a panic
	changes uint64 // of scenery, in the worlds that this one has replaced
	count   uint32 // of those and this one, for a client

	endAt  func(keep bool) ([]amble.ID, error) // after WorldBeginAt
	putOff []amble.ID
}

// From refuses the world of a client that has none yet.
func (*World) From(object any) (*World, error) {
	if w, ok := object.(*World); ok {
		return w, w.checkJoined()
	}
	return nil, nil
}

func (w *World) checkJoined() error {
	if w.World == nil {
		return errors.New("the client has not joined yet")
	}
	return nil
}

// OwnWorld is a world that is about to be changed.
type OwnWorld World

// From refuses a client's world, and a replay's.
func (*OwnWorld) From(object any) (*OwnWorld, error) {
	w, _ := object.(*World)
	if w != nil && w.keeper != "" {
		return nil, errors.New(w.keeper)
	}
	return (*OwnWorld)(w), nil
}

func (w *World) replace(next *amble.World) {
	if w.World != nil && w.World != next {
		w.changes += w.SceneryChanges() + 1
	}
	if w.World != next {
		w.World, w.count = next, w.count+1
	}
}

// stateOf returns a character without copying it, since a crowd asks for each on every tick.
func stateOf(w *amble.World, id amble.ID) (*amble.State, error) {
	i, ok := w.Index(id)
	if !ok {
		return nil, noSuch("character", id)
	}
	return &w.States()[i], nil
}

// WorldNew makes an empty world in a level. Its settings are "rate" and "gravity".
func WorldNew(level *level.Level, settings amble.Values) (*World, error) {
	chosen := amble.DefaultSettings()
	if err := fields.Assign(&chosen, settings); err != nil {
		return nil, err
	}
	w, err := amble.NewWorld(level, chosen)
	return &World{World: w}, err
}

// WorldStep simulates one tick, with the inputs that were set since the last.
func WorldStep(world *OwnWorld) error { return (*World)(world).step() }

var errMidTick = errors.New("a panic left the world in the middle of a tick; restore a snapshot into it")

func (w *World) step() error {
	if w.midTick {
		return errMidTick
	}
	w.midTick = true
	w.Step()
	w.midTick = false
	return nil
}

// WorldSetThreads says how many threads a step may use. The result is the same with any number.
//
//bridge:native
func WorldSetThreads(world *OwnWorld, threads uint8) { world.SetThreads(int(threads)) }

// WorldTick returns how many steps have been made.
func WorldTick(world *World) amble.Tick { return world.Tick() }

// WorldHash returns a hash of everything that can affect a later tick. It is the same as Go's.
func WorldHash(world *World) uint64 { return world.Hash() }

// WorldSettings returns the settings that the world was made with.
func WorldSettings(world *World) (amble.Values, error) { return fields.Table(world.Settings()) }

// WorldLevel returns a new handle to the level, which for a client is the server's.
func WorldLevel(world *World) *level.Level { return world.Level() }

// WorldRemove takes out a character, a platform, or whatever else has an ID.
func WorldRemove(world *OwnWorld, id amble.ID) error { return world.Remove(id) }

// WorldEvent is something that happened to a character.
type WorldEvent struct {
	Kind      amble.EventKind
	Tick      amble.Tick
	Character amble.ID // its ID
	Other     amble.ID // the trigger or pickup, or the platform landed on or crushed by
	Name      string   // of the ability, the trigger, the pickup or the custom event
	Value     float64  // for a landing, the speed of the fall; for an action, the action; otherwise what an ability gave
	Replayed  bool     // the tick was simulated before a restore; skip these, and a sound plays once
}

// WorldEvents lists what happened in the last step.
func WorldEvents(world *World, into []WorldEvent) []WorldEvent {
	return appendEvents(into, world.Events())
}

func appendEvents(into []WorldEvent, events []amble.Event) []WorldEvent {
	for i := range events {
		e := &events[i]
		into = append(into, WorldEvent{e.Kind, e.Tick, e.Character, e.Other, e.Name, e.Value, e.Replayed})
	}
	return into
}
