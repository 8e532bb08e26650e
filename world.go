package amble

import (
	"errors"
	"math"
	"slices"
	"sort"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/collide"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
)

// World is characters and platforms in a level, advanced one fixed tick at a time.
//
// A method that changes it between steps is a command: it takes effect at once,
// goes into any [Journal], and its events come out with the next step's. A
// command that returns an error has changed nothing.
//
// A World is for one goroutine at a time. Worlds can share a level.
type World struct {
	contents

	level         *level.Level
	up            geom.Vec3 // outside gravity fields
	lowestAllowed float64   // along up

	// Beside the states, one for each character. No result depends on which cache is whose.
	inputs []inputSlot
	caches []*motor.Cache // and those of characters that are gone

	inputEvents []locomotion.Event // of all the inputs

	library library
	movers  []motor.Mover
	crowd   crowd
	jostle  jostle
	crew    crew

	events        []Event
	outcomes      []Outcome
	journals      []*Journal
	scratch       []byte
	scratchMemory []uint64

	furthest       Tick // the latest tick ever simulated
	sceneryChanges uint64
	hashedScenery  struct{ changes, hash uint64 }
	shared         bool // whether a snapshot holds the lists of definitions
	stepping       bool
}

// contents is what a snapshot keeps of a world. Every list is in order of ID.
type contents struct {
	settings  Settings
	levelHash uint64
	tick      Tick
	lastID    ID

	// What changes from tick to tick has no pointers, and is saved by copying.
	states    []State
	memory    []uint64
	platforms []Platform
	pending   []Event // from commands since the last step

	// What only commands change is shared with snapshots until one does.
	members      []member
	social       int // how many members' definitions need a census of the crowd
	platformDefs []*PlatformDef
	triggers     []trigger
	fields       []gravityField
}

// member is the part of a character that a tick does not change.
type member struct {
	def  *definition
	id   ID
	word int32 // where its memory starts
}

func (m *member) memoryIn(all []uint64) []uint64 { return all[m.word:][:m.def.words] }

type inputSlot struct {
	bearing bearing
	given   bool
	Input
}

// NewWorld returns an empty world in a level.
func NewWorld(lvl *level.Level, settings Settings) (*World, error) {
	if lvl == nil {
		return nil, errors.New("a world needs a level, if only an empty one")
	}
	if _, err := fields.Checked(settings); err != nil {
		return nil, err
	}
	w := &World{level: lvl, up: upAgainst(settings.Gravity, geom.Vec3{Y: 1}), lowestAllowed: math.Inf(-1)}
	w.settings, w.levelHash = settings, lvl.Hash()
	if lvl.Len() > 0 && settings.Gravity != (geom.Vec3{}) {
		w.lowestAllowed = -collide.ShapeOf(lvl).Reach(w.up.Neg()) - outOfBoundsDepth
	}
	w.SetThreads(1)
	return w, nil
}

// Level returns the level that the world was made with.
func (w *World) Level() *level.Level { return w.level }

// Settings returns the settings that the world was made with.
func (w *World) Settings() Settings { return w.settings }

// Tick returns how many steps have been made.
func (w *World) Tick() Tick { return w.tick }

// State returns a character's state, or the zero State, whose ID is 0, if there is none.
func (w *World) State(id ID) State {
	if i, ok := w.index(id); ok {
		return w.states[i]
	}
	return State{}
}

// States returns every character's state, in order of ID. The slice is the
// world's own: do not change it, or keep it past the next step or command.
func (w *World) States() []State { return w.states }

// SetInput gives a character its input for the next step alone. One that gets
// none lets go of the stick and buttons, and keeps its look and its head.
func (w *World) SetInput(id ID, input Input) error {
	i, ok := w.index(id)
	if !ok {
		return noSuch("character", id)
	}
	if err := input.check(); err != nil {
		return err
	}
	w.give(i, &input)
	return nil
}

// give stores a checked input. Its events go at the end of the tick's list, unless they fit in place of others.
func (w *World) give(i int, input *Input) {
	slot := &w.inputs[i]
	if n := len(input.Events); n > 0 && (!slot.given || n > cap(slot.Events)) {
		start := len(w.inputEvents)
		w.inputEvents = append(w.inputEvents, input.Events...)
		slot.Events = w.inputEvents[start : start+n : start+n]
	} else if !slot.given && slot.Events != nil {
		slot.Events = nil
	}
	slot.given = true
	slot.setRounded(input)
}

func (w *World) dropInputs() {
	for i := range w.inputs {
		w.inputs[i].given = false
	}
	w.inputEvents = w.inputEvents[:0]
}

// Def returns a character's settings with its active presets applied, or nil if
// there is no such character. Do not change them: see [World.CopyDef].
func (w *World) Def(id ID) *CharacterDef {
	if i, ok := w.index(id); ok {
		return &w.members[i].def.rulesFor(&w.states[i]).CharacterDef
	}
	return nil
}

// AbilityActive reports whether a character has an active ability of that name.
func (w *World) AbilityActive(id ID, name string) bool {
	i, ok := w.index(id)
	if !ok {
		return false
	}
	set, _ := w.members[i].def.abilitiesNamed(name)
	return w.states[i].active&set != 0
}

// PresetActive reports whether a character's preset is active and not blocked.
func (w *World) PresetActive(id ID, name string) bool {
	i, ok := w.index(id)
	if !ok {
		return false
	}
	d := w.members[i].def
	set, _ := d.presetNamed(name)
	return d.unblocked(d.activePresets(&w.states[i]))&set != 0
}

// index returns where a character is in the lists, or where it would go.
func (k *contents) index(id ID) (int, bool) {
	if len(k.members) > 0 { // IDs mostly follow each other
		if guess := id - k.members[0].id; uint64(guess) < uint64(len(k.members)) && k.members[guess].id == id {
			return int(guess), true
		}
	}
	return k.search(id)
}

func (k *contents) search(id ID) (int, bool) {
	i := sort.Search(len(k.members), func(i int) bool { return k.members[i].id >= id })
	return i, i < len(k.members) && k.members[i].id == id
}

// unshare must come before any change to the lists that snapshots share.
func (w *World) unshare() {
	if w.shared {
		w.members, w.platformDefs = slices.Clone(w.members), slices.Clone(w.platformDefs)
		w.triggers, w.fields = slices.Clone(w.triggers), slices.Clone(w.fields)
		w.shared = false
	}
}

// newScenery hands out the ID of the platform, trigger or field that has just been listed.
func (w *World) newScenery() ID {
	w.sceneryChanges++
	w.lastID++
	return w.lastID
}
