package scenario

import (
	"math"

	"github.com/amble/amble"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/nav"
)

// Run is a scenario that is being played.
type Run struct {
	world      *amble.World
	characters []Character
	players    []player // in order of ID
	drivers    []driver
	guides     guides
	respawned  amble.Tick
}

// driver plays one platform's script.
type driver struct {
	id     amble.ID
	script script[platformEntry]
}

// Start returns a new run at tick 0.
func (s *Scenario) Start() (*Run, error) {
	w, err := amble.NewWorld(s.level, s.settings)
	if err != nil {
		return nil, err
	}
	r := &Run{world: w, guides: guides{world: w, crowds: map[uint64]*nav.Crowd{}}}
	// First, so that the scenario's own surfaces are the newer.
	if _, err := s.markup.AddTo(w); err != nil {
		return nil, fields.Under("level", err)
	}
	if _, err := each("gravity_field", s.fields, w.AddGravityField); err != nil {
		return nil, err
	}
	if _, err := each("trigger", s.triggers, w.AddTrigger); err != nil {
		return nil, err
	}
	if _, err := each("surface", s.surfaces, w.AddSurface); err != nil {
		return nil, err
	}
	if err := s.fixtures.addTo(w, 0); err != nil {
		return nil, err
	}
	r.drivers, err = each("platform", s.platforms, func(p platform) (driver, error) {
		id, err := w.AddPlatform(p.def)
		if err == nil {
			err = p.fixtures.addTo(w, id)
		}
		return driver{id, p.script}, err
	})
	if err != nil {
		return nil, err
	}
	cast := map[string]amble.ID{}
	r.players, err = each("character", s.characters, func(c character) (player, error) {
		id, err := w.Spawn(c.def, c.Position, c.spawnOptions()...)
		cast[c.Name], r.characters = id, append(r.characters, Character{id, c.Name, c.Blend})
		return player{world: w, guides: &r.guides, cast: cast, id: id, spawn: c.Position, script: c.script, input: amble.Input{Look: w.State(id).Look}}, err
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}

// World returns the run's world, to read, record or give more commands.
func (r *Run) World() *amble.World { return r.world }

// Characters returns the characters in the file's order, which is that of their IDs. Do not change them.
func (r *Run) Characters() []Character { return r.characters }

// Step is [Run.Prepare] and then a step of the world. A character that the step finds out of bounds is back at its spawn on return.
func (r *Run) Step() error {
	if err := r.Prepare(); err != nil {
		return err
	}
	r.world.Step()
	return r.respawn()
}

// Prepare plays the scripts for the next tick, for a caller that steps the world
// itself, such as a server. Before that it puts back at its spawn any character
// that the last step found out of bounds. It fails if one of its own characters has been removed.
func (r *Run) Prepare() error {
	if err := r.respawn(); err != nil {
		return err
	}
	tick := r.world.Tick() + 1
	for i := range r.drivers {
		if err := r.drive(i, tick); err != nil {
			return err
		}
	}
	for i := range r.players {
		if err := r.play(i, tick); err != nil {
			return err
		}
	}
	return nil
}

// respawn acts once on each step's events.
func (r *Run) respawn() error {
	if r.respawned == r.world.Tick() {
		return nil
	}
	r.respawned = r.world.Tick()
	for _, e := range r.world.Events() {
		// The IDs follow each other; one that the game spawned later is its own to put back.
		if i := e.Character - r.players[0].id; e.Kind == amble.EventOutOfBounds && i < amble.ID(len(r.players)) {
			if err := r.world.Teleport(e.Character, r.players[i].spawn); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Run) drive(i int, tick amble.Tick) error {
	d := &r.drivers[i]
	if err := d.script.play(tick, func(e *platformEntry) error { return e.apply(r.world, d.id) }); err != nil {
		return fields.Under(fields.Index("platform", i), err)
	}
	return nil
}

func (r *Run) play(i int, tick amble.Tick) error {
	if err := r.players[i].play(tick); err != nil {
		return fields.Under(fields.Index("character", i), err)
	}
	return nil
}

// rehearse puts every definition and script entry to a world without stepping
// it, so that what the world would refuse is an error of loading.
func (s *Scenario) rehearse() error {
	r, err := s.Start()
	if err != nil {
		return err
	}
	r.guides.rehearsing = true
	for i := range r.drivers {
		if err := r.drive(i, math.MaxUint32); err != nil {
			return err
		}
	}
	for i := range r.players {
		for p := &r.players[i]; len(p.script) > 0; {
			if err := r.play(i, max(p.script[0].tick, 1)); err != nil {
				return err
			}
		}
	}
	return nil
}
