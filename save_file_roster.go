package amble

import (
	"slices"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
)

func (k *roster) appendCharacters(dst []byte) []byte {
	firsts, defs := distinct(len(k.members), func(i int) uint64 { return k.members[i].def.fingerprint })
	dst = wire.AppendCount(dst, len(firsts))
	for _, i := range firsts {
		d := k.members[i].def
		dst = wire.AppendCount(wire.AppendBytes(dst, d.encoded), len(d.regions))
		for _, r := range d.regions {
			dst = r.layout.AppendNames(wire.AppendBytes(dst, r.name))
		}
	}
	dst = wire.AppendCount(stateLayout.AppendNames(dst), len(k.members))
	for i := range k.members {
		dst = k.appendState(wire.AppendCount(dst, defs[i]), i)
	}
	return dst
}

// storedDefinition is a definition with the layouts that its memory had when it was stored.
type storedDefinition struct {
	def     *definition
	regions []region
}

func readDefinition(r *wire.Reader) storedDefinition {
	d, err := compile(r.Bytes())
	if r.Fail(err); r.Err != nil {
		return storedDefinition{}
	}
	return storedDefinition{d, wire.List(r, func() (stored region) {
		name := r.Text()
		if i := slices.IndexFunc(d.regions, func(now region) bool { return now.name == name }); i >= 0 {
			stored = d.regions[i]
		}
		stored.layout = stored.layout.ReadNames(r, stored.changes)
		if r.Err != nil {
			r.Err = fields.Under(name, r.Err)
		}
		return stored
	})}
}

func (k *roster) readCharacters(r *wire.Reader) {
	defs := wire.List(r, func() storedDefinition { return readDefinition(r) })
	layout := stateLayout.ReadNames(r, nil)
	k.states = wire.List(r, func() (state State) {
		stored := pick(r, defs)
		if r.Err != nil {
			return state
		}
		i := len(k.members)
		k.members = append(k.members, member{})
		k.define(i, stored.def)
		readState(r, layout, stored.regions, stored.def, &state, k.members[i].memoryIn(k.memory))
		k.members[i].id = state.ID
		return state
	})
}
