package amble

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/space"
)

// definition is a checked CharacterDef, made ready for the tick. Worlds and snapshots share it.
type definition struct {
	source      CharacterDef // a private copy, with every ability named
	encoded     []byte
	fingerprint uint64 // of the settings and of the abilities' state types

	// A character's memory is one word of timers for each ability, then the regions of their states.
	regions []region
	words   int

	blockers    []presetSet
	presetOrder []int
	holders     abilitySet // abilities that hold a preset

	base    *rules
	byIndex []*rules // for every set of presets, when there are few
	mutex   sync.RWMutex
	bySet   map[presetSet]*rules // for the sets met so far, when there are many
}

// region is a run of a character's memory that one layout describes.
type region struct {
	name    string // the ability's, then ".timers" or nothing
	word    int
	words   int
	layout  fields.Layout
	changes []fields.Change // since earlier versions of the ability
}

const (
	// fewPresets is how many presets get all their combinations worked out ahead.
	fewPresets = 8
	// maxCachedSets bounds the memory that combinations of more presets can take.
	maxCachedSets = 4096
)

// compile checks a definition in its binary form, which thereby is all that can affect a result.
func compile(encoded []byte) (*definition, error) {
	d := &definition{}
	if err := d.source.UnmarshalBinary(encoded); err != nil {
		return nil, err
	}
	d.encoded, _ = d.source.MarshalBinary() // with the keys that older data lacks
	for _, step := range []func() error{d.placeAbilities, d.linkPresets, d.prepareRules} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	identity := slices.Clone(d.encoded)
	for _, r := range d.regions {
		identity = r.layout.AppendNames(identity)
	}
	d.fingerprint = wire.Hash(0, identity)
	return d, nil
}

func (d *definition) placeAbilities() error {
	abilities := d.source.allAbilities()
	if len(abilities) > MaxAbilities {
		return fields.TooMany("abilities", len(abilities), MaxAbilities)
	}
	d.words = len(abilities)
	for i, a := range abilities {
		l := a.lifecycle()
		l.index = i
		if d.abilityIndex(l.Name) != i || i >= builtInCount && isReservedKey(l.Name) {
			return fields.Fault(abilityPath(a)+".name", strconv.Quote(l.Name)+" is taken; give each ability a name of its own")
		}
		if l.Preset != "" {
			d.holders |= 1 << i
		}
		d.regions = append(d.regions, region{name: l.Name + ".timers", word: i, words: 1, layout: timersLayout})
		if r, _ := memoryRegion(a); r.words > 0 {
			a.(remembering).placeAt(d.words)
			r.word, d.words = d.words, d.words+r.words
			d.regions = append(d.regions, r)
		}
	}
	return nil
}

func isReservedKey(key string) bool {
	return key == abilitiesKey || key == presetsKey || fields.Has(&CharacterDef{}, key) || fields.Has(&Preset{}, key)
}

func abilityPath(a Ability) string {
	i := a.lifecycle().index
	if i < builtInCount {
		return [...]string{"jump", "crouch", "run"}[i]
	}
	return fields.Index(abilitiesKey, i-builtInCount)
}

// abilityIndex returns the place of an ability in the whole list, or -1.
func (d *definition) abilityIndex(name string) int {
	s := &d.source
	switch name {
	case s.Jump.Name:
		return jumpIndex
	case s.Crouch.Name:
		return crouchIndex
	case s.Run.Name:
		return runIndex
	}
	for i, a := range s.Abilities {
		if a.lifecycle().Name == name {
			return builtInCount + i
		}
	}
	return -1
}

func (d *definition) abilitiesNamed(names ...string) (set abilitySet, err error) {
	for _, name := range names {
		i := d.abilityIndex(name)
		if i < 0 {
			return 0, errors.New("there is no ability named " + strconv.Quote(name))
		}
		set |= 1 << i
	}
	return set, nil
}

// prepareRules works out, and so checks, all sets of presets, or of many presets each one and each pair.
func (d *definition) prepareRules() (err error) {
	if d.base, err = d.newRules(0); err != nil {
		return err
	}
	count := len(d.source.Presets)
	d.bySet = map[presetSet]*rules{0: d.base}
	var sets []presetSet
	for i := range count {
		for j := i; j >= 0; j-- {
			sets = append(sets, 1<<i|1<<j)
		}
	}
	if count <= fewPresets {
		d.byIndex = make([]*rules, 1<<count)
		for set := range d.byIndex {
			sets = append(sets, presetSet(set))
		}
	}
	for _, set := range sets {
		if d.bySet[set] == nil {
			if d.bySet[set], err = d.newRules(set); err != nil {
				return d.blame(set, err)
			}
		}
		if d.byIndex != nil {
			d.byIndex[set] = d.bySet[set]
		}
	}
	return nil
}

// blame places an error in the last of the presets that cause it, and names any others.
func (d *definition) blame(set presetSet, err error) error {
	last := abilitySet(set).last()
	if fault, ok := errors.AsType[*fields.Error](err); ok && strings.HasPrefix(fault.Path, presetsKey+"[") {
		return err
	}
	if others := set &^ (1 << last); others != 0 {
		err = errors.New("together with " + d.presetNames(others) + ": " + err.Error())
	}
	return d.inPreset(last, err)
}

// looksAround reports whether a character of this definition may ask about others during a tick.
func (d *definition) looksAround() bool {
	return d.base.kind != space.Ghost || len(d.source.Abilities) > 0 || len(d.source.Presets) > 0
}

// rulesFor returns the rules that hold for a character now.
func (d *definition) rulesFor(s *State) *rules {
	if s.presets == 0 && s.active&d.holders == 0 {
		return d.base
	}
	return d.presetRules(s)
}

// Keeping this out of line lets rulesFor be inlined.
//
//go:noinline
func (d *definition) presetRules(s *State) *rules { return d.rulesWith(d.activePresets(s)) }

func (d *definition) activePresets(s *State) presetSet {
	set := s.presets
	for holding := s.active & d.holders; holding != 0; holding &= holding - 1 {
		set |= d.base.abilities[holding.first()].holds
	}
	return set
}

func (d *definition) rulesWith(set presetSet) *rules {
	if d.byIndex != nil {
		return d.byIndex[set]
	}
	d.mutex.RLock()
	r := d.bySet[set]
	d.mutex.RUnlock()
	if r != nil {
		return r
	}
	r, err := d.newRules(set)
	if err != nil { // three or more presets that are bad only together: the latest gives way
		r = d.rulesWith(set &^ (1 << abilitySet(set).last()))
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if len(d.bySet) >= maxCachedSets {
		clear(d.bySet)
	}
	d.bySet[set] = r
	return r
}
