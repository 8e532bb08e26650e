package amble

import (
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
)

// Mirror is for amble's own packages alone. Any release may change it.
func (w *World) Mirror() seam { return seam{w} }

// seam is how netplay reads a world on a server, and keeps a copy of it on a client,
// and how the bridge does without Go's types and functions. See package [mirror].
type seam struct{ w *World }

// Character returns the rest of one's state, or zero if there is no such character. To begun, unless
// that is nil, it appends an enter for each trigger that it is in and a start for each of its active abilities.
func (m seam) Character(id ID, begun *[]Event) mirror.Hidden {
	i, ok := m.w.index(id)
	if !ok {
		return mirror.Hidden{}
	}
	if begun != nil {
		*begun = m.w.borrow(i).appendBegun(*begun)
	}
	s, own := &m.w.states[i], &m.w.members[i]
	return mirror.Hidden{
		Eyes: s.eyes, Abilities: uint32(s.active), Presets: uint32(own.def.activePresets(s)), Held: uint32(s.held),
		Watched: [2]ID{s.target, ID(s.lookFrom)}, Birth: own.birth, Edits: own.edits,
	}
}

func (c *Character) appendBegun(events []Event) []Event {
	c.seen, c.tick = absent, c.world.tick
	c.compareTriggers(c.presence(), false)
	for a := range c.running(c.active) {
		c.report(Event{Kind: EventStart, Name: a.Name})
	}
	events, c.events = append(events, c.events...), c.events[:0]
	return events
}

// Compose returns a state that has the eyes, presets and buttons of some hidden parts.
func (seam) Compose(s State, h mirror.Hidden) State {
	s.eyes, s.presets, s.held, s.wantedYaw = h.Eyes, presetSet(h.Presets), Buttons(h.Held), s.Yaw
	return s
}

// Abilities describes those of a definition that the world has met, the built-in ones first.
func (m seam) Abilities(fingerprint uint64) (abilities []mirror.Ability) {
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

// Data appends the values that are selected, in order of owner.
func (m seam) Data(data []mirror.Datum, which mirror.DataSelection) []mirror.Datum {
	list := m.w.scenery.data.list
	if which.Owner != nil {
		list = m.w.scenery.data.of(*which.Owner)
	}
	for _, d := range list {
		if which.Name != nil && d.Name != *which.Name {
			continue
		}
		found := mirror.Datum{Owner: d.Owner, Name: d.Name, Audience: uint8(d.Audience), Written: d.written}
		if which.Values && d.decoded != nil { // which has today's keys
			found.Values, _ = fields.Table(d.decoded)
		} else if which.Values {
			found.Values, _ = fields.AsTable(d.tree()) // it has been checked
		}
		data = append(data, found)
	}
	return data
}

// BeginAt is [World.At] in two halves, for a caller that cannot pass a function. It puts off
// the commands up to the call of end, which must come once, and which may keep them or not.
func (m seam) BeginAt(tick Tick) (end func(keep bool) ([]ID, error), err error) {
	return m.w.beginAt(tick)
}
