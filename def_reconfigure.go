package amble

import (
	"reflect"
	"slices"
)

// Reconfigure switches a character to another definition. Abilities and presets
// that keep their names keep their state; abilities that are gone are stopped.
func (w *World) Reconfigure(id ID, def CharacterDef) error {
	encoded, err := def.MarshalBinary()
	if err != nil {
		return err
	}
	return do(w, reconfigure{id, encoded})
}

type reconfigure struct {
	Character  ID          `key:"character"`
	Definition packedBytes `key:"definition"`
}

var _ = defineCommand("reconfigure", reconfigure{})

func (cmd reconfigure) apply(w *World) error {
	next, err := w.library.intern(cmd.Definition)
	if err != nil {
		return err
	}
	return w.change(cmd.Character, func(c *Character) {
		old := c.member.def
		successors := old.appendSuccessors(make([]int, 0, MaxAbilities), next)
		for index, successor := range successors {
			if successor < 0 {
				c.stop(index)
			}
		}
		w.spareMemory = append(w.spareMemory[:0], c.memory()...)
		before := c.rules
		w.redefine(c.slot, next)
		c.renumber(old, next, successors)
		old.copyMemory(w.spareMemory, next, c.memory())
		c.rules = next.rulesFor(c.State)
		c.refit(before)
	})
}

// laterReconfigure leaves a character untrusted if it is, since within a step a server cannot see to that.
type laterReconfigure struct{ plain, untrusted reconfigure }

func (cmd reconfigure) putOff() laterReconfigure {
	later := laterReconfigure{cmd, cmd}
	var def CharacterDef
	if def.UnmarshalBinary(cmd.Definition) == nil { // or both will fail
		def.Untrusted = true
		later.untrusted.Definition, _ = def.MarshalBinary() // it was read from that form
	}
	return later
}

func (cmd laterReconfigure) expect(w *World) {
	_, _ = w.library.intern(cmd.plain.Definition) // apply reports any error
	_, _ = w.library.intern(cmd.untrusted.Definition)
}

func (cmd laterReconfigure) apply(w *World) error {
	if now := w.Def(cmd.plain.Character); now != nil && now.Untrusted {
		return cmd.untrusted.apply(w)
	}
	return cmd.plain.apply(w)
}

// appendSuccessors appends for each ability its index in another definition, or -1.
func (d *definition) appendSuccessors(successors []int, next *definition) []int {
	for _, a := range d.base.abilities {
		j := next.abilityIndex(a.Name)
		if j >= 0 && reflect.TypeOf(a.self) != reflect.TypeOf(next.base.abilities[j].self) {
			j = -1
		}
		successors = append(successors, j)
	}
	return successors
}

func (d *definition) copyMemory(memory []uint64, next *definition, nextMemory []uint64) {
	for _, from := range d.regions {
		for _, to := range next.regions {
			if from.name == to.name && slices.Equal(from.layout, to.layout) {
				copy(nextMemory[to.word:][:to.words], memory[from.word:][:from.words])
			}
		}
	}
}

// renumber rewrites the sets of abilities and presets for another definition.
func (s *State) renumber(old, next *definition, successors []int) {
	for _, set := range []*abilitySet{&s.active, &s.stopping, &s.buffered, &s.byButton} {
		before := *set
		*set = 0
		for i, successor := range successors {
			if before.has(i) && successor >= 0 {
				*set |= 1 << successor
			}
		}
	}
	before := s.presets
	s.presets = 0
	for i, p := range old.source.Presets {
		if before&(1<<i) != 0 {
			s.presets |= next.preset(p.Name)
		}
	}
}
