package amble

import (
	"reflect"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/locomotion"
	"github.com/amble/amble/rotator"
)

// SpawnOption changes how a character enters the world.
type SpawnOption func(*spawnOptions)

type spawnOptions struct {
	yaw     float64
	tracked bool
	head    geom.Vec3
}

// WithHeading spawns a character with its body and look at a heading other than 0.
// The view must start from the look in its [State], or its first input turns it back.
func WithHeading(yaw float64) SpawnOption { return func(o *spawnOptions) { o.yaw = yaw } }

// WithTrackedHead spawns a VR rig whose head is at a place in the play space, and so
// at the player's height. Without it a character becomes one by its input.
func WithTrackedHead(head geom.Vec3) SpawnOption {
	return func(o *spawnOptions) { o.tracked, o.head = true, head }
}

// Spawn adds a character with its feet at a position, standing against the
// gravity there. If that is inside geometry, it is moved out.
func (w *World) Spawn(def CharacterDef, position geom.Vec3, options ...SpawnOption) (ID, error) {
	var chosen spawnOptions
	for _, option := range options {
		option(&chosen)
	}
	d, err := w.library.intern(def)
	if err != nil {
		return 0, err
	}
	return w.spawn(d, position, chosen)
}

func (w *World) spawn(d *definition, position geom.Vec3, o spawnOptions) (ID, error) {
	if err := checkVec("position", position, maxCoordinate); err != nil {
		return 0, err
	}
	if !geom.IsFinite(o.yaw) || !o.head.IsFinite() {
		return 0, notFinite("yaw or head")
	}
	head := geom.Quat{X: o.head.X, Y: o.head.Y, Z: o.head.Z}
	w.log(command{op: opSpawn, data: d.encoded, vec: position, number: o.yaw, flag: o.tracked, quat: head})
	w.lastID++
	yaw := geom.WrapHeading(o.yaw)
	i := len(w.members)
	w.insert(i, d, &State{
		ID: w.lastID, Position: position, Up: upAgainst(w.GravityAt(position), w.up),
		Height: d.base.Height, eyes: d.base.Look.Offset, wantedYaw: yaw,
		Look: rotator.FromDegrees(0, yaw, 0).Normalize(),
	})

	c := w.edit(i)
	c.wantFacing(&c.facing)
	if c.rules.freezeY {
		yaw = geom.WrapHeading(c.facing.Yaw)
	}
	c.Yaw, c.Pitch, c.Roll = yaw, c.facing.Pitch, c.facing.Roll
	if o.tracked {
		c.input = &Input{Tracked: true, Head: o.head}
		c.track()
		c.Height, c.eyes.Y = c.standingHeight(), c.stature()
	}
	c.seen = absent
	c.dropIn()
	w.endEdit(c)
	return w.lastID, nil
}

// insert lists a character, with its memory zeroed.
func (w *World) insert(i int, d *definition, state *State) {
	w.unshare()
	word := int32(len(w.memory))
	if i < len(w.members) {
		word = w.members[i].word
	}
	w.members = inserted(w.members, i, member{def: d, id: state.ID, word: word})
	w.states = inserted(w.states, i, *state)
	w.inputs = inserted(w.inputs, i, inputSlot{})
	w.provideCaches()
	w.replaceMemory(i, nil, d)
	w.reserve()
}

func (w *World) provideCaches() {
	for len(w.caches) < len(w.states) {
		w.caches = append(w.caches, new(motor.Cache))
	}
}

// reserve makes room ahead for a tick on which every character lands and sends an event.
func (w *World) reserve() {
	const spare = 16
	if len(w.states) > cap(w.inputEvents) {
		n, c := len(w.states)*5/4+spare, w.crew.workers[0]
		w.inputEvents, w.crew.batches = make([]locomotion.Event, 0, n), make([]batch, 0, n/batchSize+1)
		w.events, c.events = append(make([]Event, 0, n), w.events...), make([]Event, 0, n)
		w.outcomes, c.outcomes = append(make([]Outcome, 0, n), w.outcomes...), make([]Outcome, 0, n)
		w.pending = append(make([]Event, 0, n), w.pending...)
	}
}

// replaceMemory gives character i zeroed memory for one definition in place of another's. Either may be nil.
func (w *World) replaceMemory(i int, old, next *definition) {
	var oldWords, words int
	if old != nil {
		oldWords, w.social = old.words, w.social-old.censusNeed()
	}
	if next != nil {
		words, w.social = next.words, w.social+next.censusNeed()
	}
	start := int(w.members[i].word)
	rest := w.memory[start+oldWords:]
	w.memory = resized(w.memory, len(w.memory)+words-oldWords)
	copy(w.memory[start+words:], rest)
	clear(w.memory[start:][:words])
	if words != oldWords {
		for j := i + 1; j < len(w.members); j++ {
			w.members[j].word += int32(words - oldWords)
		}
	}
	w.members[i].def = next
	w.crowd.fresh = false
}

// Remove takes a character, platform, trigger or gravity field out of the world.
func (w *World) Remove(id ID) error {
	character, isCharacter := w.index(id)
	platform, isPlatform := w.platformIndex(id)
	volume := slices.IndexFunc(w.triggers, func(t trigger) bool { return t.id == id })
	field := slices.IndexFunc(w.fields, func(f gravityField) bool { return f.id == id })
	if !isCharacter && !isPlatform && volume < 0 && field < 0 {
		return noSuch("character, platform, trigger or gravity field", id)
	}
	w.log(command{op: opRemove, id: id})
	w.unshare()
	switch {
	case isCharacter:
		w.removeCharacter(character)
		return nil
	case isPlatform:
		w.platforms, w.platformDefs = without(w.platforms, platform), without(w.platformDefs, platform)
		w.listMovers()
	case volume >= 0:
		w.reportOccupants(&w.triggers[volume], EventExit)
		w.triggers = without(w.triggers, volume)
	default:
		w.fields = without(w.fields, field)
	}
	w.sceneryChanges++
	return nil
}

func (w *World) removeCharacter(i int) {
	c := w.edit(i)
	c.compareTriggers(absent, false)
	w.endEdit(c)
	w.replaceMemory(i, w.members[i].def, nil)
	w.members, w.states = without(w.members, i), without(w.states, i)
	spare := w.caches[i]
	w.inputs, w.caches = without(w.inputs, i), append(without(w.caches, i), spare)
}

// Reconfigure switches a character to another definition. Abilities and presets
// that keep their names keep their state; abilities that are gone are stopped.
func (w *World) Reconfigure(id ID, def CharacterDef) error {
	d, err := w.library.intern(def)
	if err != nil {
		return err
	}
	return w.reconfigure(id, d)
}

func (w *World) reconfigure(id ID, next *definition) error {
	return w.command(command{op: opReconfigure, id: id, data: next.encoded}, func(c *Character) {
		old := c.member.def
		successors := old.successorsIn(next)
		for index, successor := range successors {
			if successor < 0 {
				c.stop(index)
			}
		}
		memory, seen, before := slices.Clone(c.memory()), c.seen, c.rules
		i, _ := w.index(id)
		w.unshare()
		w.replaceMemory(i, old, next)
		c.renumber(old, next, successors)
		c.bind(i)
		c.seen = seen
		old.copyMemory(memory, next, c.memory())
		c.refit(before)
	})
}

// successorsIn returns for each ability its index in another definition, or -1.
func (d *definition) successorsIn(next *definition) []int {
	successors := make([]int, len(d.base.abilities))
	for i, a := range d.base.abilities {
		j := next.abilityIndex(a.Name)
		if j >= 0 && reflect.TypeOf(a.self) != reflect.TypeOf(next.base.abilities[j].self) {
			j = -1
		}
		successors[i] = j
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
		if bit, _ := next.presetNamed(p.Name); before&(1<<i) != 0 {
			s.presets |= bit
		}
	}
}
