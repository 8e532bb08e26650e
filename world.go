package amble

import (
	"errors"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/format/wire"
	"github.com/amble/amble/internal/mirror"
	"github.com/amble/amble/internal/space"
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
	scenery scenery
	space   space.Space

	level     *level.Level
	setupHash uint64    // of the level and the settings
	up        geom.Vec3 // outside gravity fields

	// Beside the states, one for each character.
	inputs     []inputSlot
	caches     []*cache    // and those of characters that are gone
	clearances []clearance // beside the caches
	crowd      crowd

	inputEvents []locomotion.Event // of all the inputs
	untidy      bool               // see tidy
	spareMemory []uint64

	library library
	pushes  pushes
	threads threads

	reports  // of the last step
	journals []*Journal
	plan     *plan  // within At
	births   uint32 // which no restore takes back
	lineage  uint32 // see mirror.Serve
	buffer   []byte // for whatever is being encoded

	furthest Tick // the latest tick ever simulated
	stepping bool
	partial  bool // it is a client's, and so lacks most characters
}

// contents is what a snapshot keeps of a world, but for the scenery.
type contents struct {
	settings  Settings
	levelHash uint64
	tick      Tick
	lastID    ID
	pending   []Event // from commands since the last step
	roster
}

// NewWorld returns an empty world in a level.
func NewWorld(lvl *level.Level, settings Settings) (*World, error) {
	if lvl == nil {
		return nil, errors.New("a world needs a level, if only an empty one")
	}
	if err := fields.Check(settings); err != nil {
		return nil, err
	}
	w := &World{level: lvl, up: upAgainst(settings.Gravity, geom.Vec3{Y: 1})}
	w.settings, w.levelHash = settings, lvl.Hash()
	w.setupHash = wire.Hash(mirror.Identity(lvl), fields.AppendStruct(nil, settings))
	w.scenery.init(&w.space, settings.Rate)
	w.scenery.expect = w.expect
	w.scenery.floor.init(lvl, settings.Gravity)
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
func (w *World) States() []State {
	w.tidy()
	return w.states
}

// Index returns where in [World.States] a character is, which spares the copy that [World.State] makes.
func (w *World) Index(id ID) (index int, ok bool) {
	w.tidy()
	return w.index(id)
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
	index := w.members[i].def.abilityIndex(name)
	return index >= 0 && w.states[i].active.has(index)
}

// PresetActive reports whether a character's preset is active and not blocked.
func (w *World) PresetActive(id ID, name string) bool {
	i, ok := w.index(id)
	if !ok {
		return false
	}
	d := w.members[i].def
	return d.unblocked(d.activePresets(&w.states[i]))&d.preset(name) != 0
}
