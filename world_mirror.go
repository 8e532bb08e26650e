package amble

import (
	"cmp"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
)

// Mirror is how package netplay reads a world on a server, and keeps a copy of it on a client.
// What it changes, it changes by commands. Games have no use for it, and any release may change it.
type Mirror struct{ w *World }

// Mirror returns the world's.
func (w *World) Mirror() Mirror { return Mirror{w} }

// Serve gives the world a lineage, unless it has one: a random number other than 0, by which
// the characters of its stored snapshots are told from those of any other world's.
func (m Mirror) Serve(lineage uint32) { m.w.lineage = cmp.Or(m.w.lineage, lineage) }

// Hidden returns the rest of a character's state, or zero if there is no such character.
func (m Mirror) Hidden(id ID) mirror.Hidden {
	i, ok := m.w.index(id)
	if !ok {
		return mirror.Hidden{}
	}
	s, own := &m.w.states[i], &m.w.members[i]
	return mirror.Hidden{
		Eyes: s.eyes, Abilities: uint32(s.active), Presets: uint32(own.def.activePresets(s)), Held: uint32(s.held),
		Watched: [2]ID{s.target, ID(s.lookFrom)}, Birth: own.birth, Edits: own.edits,
	}
}

// With returns a state that has the eyes, presets and buttons of some hidden parts.
func (Mirror) With(s State, h mirror.Hidden) State {
	s.eyes, s.presets, s.held, s.wantedYaw = h.Eyes, presetSet(h.Presets), Buttons(h.Held), s.Yaw
	return s
}

// Abilities describes those of a definition that the world has met, the built-in ones first.
func (m Mirror) Abilities(fingerprint uint64) (abilities []mirror.Ability) {
	d := m.w.definitionWith(fingerprint)
	if d == nil {
		return nil
	}
	for _, a := range d.base.abilities {
		described := mirror.Ability{Name: a.Name, Button: uint32(a.Button)}
		for _, r := range d.regions {
			if r.name == a.Name {
				described.Memory = wire.Hash(described.Memory, r.layout.AppendNames(nil))
			}
		}
		abilities = append(abilities, described)
	}
	return abilities
}

// Begun appends an enter for each trigger that a character is in, and a start for each of its active abilities.
func (m Mirror) Begun(events []Event, id ID) []Event {
	i, ok := m.w.index(id)
	if !ok {
		return events
	}
	c := m.w.borrow(i)
	c.seen, c.tick = absent, m.w.tick
	c.compareTriggers(c.presence(), false)
	for a := range c.running(c.active) {
		c.report(Event{Kind: EventStart, Name: a.Name})
	}
	events, c.events = append(events, c.events...), c.events[:0]
	return events
}

// PutStandIn adds or replaces a character of a definition that the world has met, with its abilities at rest.
func (m Mirror) PutStandIn(fingerprint uint64, s State) error {
	d := m.w.definitionWith(fingerprint)
	if d == nil {
		return ErrUndefined
	}
	if err := s.check(d); err != nil {
		return err
	}
	return do(m.w, restoreCharacter{packedCharacter{def: d, state: s}})
}

// Drives appends the platforms that game code moves, but for those that have been parked.
func (m Mirror) Drives(drives []mirror.Drive) []mirror.Drive {
	for _, d := range m.w.scenery.driven {
		drives = append(drives, mirror.Drive{ID: d.ID, Pose: d.Pose, Previous: d.Previous, Goal: d.Goal})
	}
	return drives
}

// PoseOn returns where a platform is on a tick, unless game code moves it.
func (m Mirror) PoseOn(id ID, tick Tick) (geom.Pose, bool) {
	if slot, ok := m.w.scenery.movers.Find(id); ok {
		return m.w.scenery.platforms[slot].poseOn(tick, m.w.settings.Rate), true
	}
	return geom.Pose{}, false
}

// Park turns the driven platforms that are at rest into scenery that stands still.
func (m Mirror) Park() error { return do(m.w, park{}) }

type park struct{}

var _ = defineCommand("park", park{})

func (park) apply(w *World) error {
	w.scenery.parkResting()
	return nil
}

// Seek goes to a tick at which game code moves these platforms and no others. Commands for earlier ticks are dropped.
func (m Mirror) Seek(tick Tick, drives []mirror.Drive) error { return do(m.w, seek{tick, drives}) }

type seek struct {
	Tick   Tick           `key:"tick"`
	Drives []mirror.Drive `key:"drives"`
}

var _ = defineCommand("seek", seek{})

func (cmd seek) apply(w *World) error {
	s := &w.scenery
	for _, told := range cmd.Drives {
		if err := (&drivenPlatform{Pose: told.Pose, Previous: told.Previous, Goal: told.Goal}).check(); err != nil {
			return err
		}
	}
	w.tick, s.tick, w.pending = cmd.Tick, cmd.Tick, w.pending[:0]
	for len(s.schedule) > 0 && s.schedule[0].Tick <= w.tick {
		s.put(s.schedule[0].id, nil)
	}
	s.releaseDriven(&sceneryState{})
	for _, told := range cmd.Drives {
		if slot, ok := s.movers.Find(told.ID); ok && s.platforms[slot].driven == 0 {
			s.driven = append(s.driven, drivenPlatform{Pose: told.Pose, Previous: told.Previous, Goal: told.Goal, ID: told.ID})
			s.platforms[slot].driven = int32(len(s.driven))
		}
	}
	s.poseAll()
	return nil
}
