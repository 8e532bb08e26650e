package amble

import (
	"reflect"
	"unsafe"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/rotator"
)

// Ability is a pointer to a struct that embeds [Lifecycle] and has been passed
// to [Register]. Its exported fields are its configuration, which it must not
// change: all characters of a definition share it, on several threads. What
// changes goes in an embedded [Memory].
//
// It takes part in a tick by having any of the methods of [StartGate],
// [StopGate], [Vetoer], [Starter], [Stopper], [Updater], [GravityAdjuster],
// [LookAdjuster], [FacingAdjuster], [FacingConstraint], [MotionAdjuster],
// [Confiner], [Toucher] and [TeleportHearer]. Active abilities run in list order. A [Validator] checks its own settings.
type Ability interface{ lifecycle() *Lifecycle }

// Lifecycle says when an ability starts and stops. Times are seconds.
type Lifecycle struct {
	Name    string `key:"name"`    // unique in a definition; empty means the registered name
	Enabled bool   `key:"enabled"` // switching this off stops the ability

	Start     Cue     `key:"start"`
	Stop      Cue     `key:"stop"`
	Button    Buttons `key:"button"`                   // what the cues listen to
	PressTime float64 `key:"press_time" range:"0 100"` // the most between two presses of a double press; the least of a long one

	// Of the abilities that are not concurrent one runs at a time, and the
	// earlier in the list takes over from the later.
	Concurrent bool     `key:"concurrent"`
	Blocks     []string `key:"blocks"`     // abilities that cannot start while this one is active
	Interrupts []string `key:"interrupts"` // abilities that it stops when it starts

	Duration float64 `key:"duration" range:"0 1e5"` // after which it stops; 0 for never
	Cooldown float64 `key:"cooldown" range:"0 1e5"` // from a stop to the next start
	Preset   string  `key:"state"`                  // the name of one that is active for as long as the ability is

	index int // in the definition's list, built-in abilities included
}

func (l *Lifecycle) lifecycle() *Lifecycle { return l }

// DefaultLifecycle returns that of an ability which is always on, beside any other.
func DefaultLifecycle() Lifecycle {
	return Lifecycle{Enabled: true, Start: CueAutomatic, Stop: CueManual, Concurrent: true, PressTime: 0.3}
}

// Cue is what starts or stops an ability.
type Cue uint8

// The cues. A stop that a [StopGate] refuses is tried again on every tick.
const (
	CueManual       Cue = iota // only game code or another ability
	CueAutomatic               // on every tick that the ability's gate allows
	CueButtonDown              // a press
	CueButtonUp                // a release
	CueButtonToggle            // a press; as a start it also makes the next press a stop
	CueButtonHeld              // starts on every tick that the button is down; stops when it is not
	CueDoublePress             // the second of two presses
	CueLongPress               // once, when a press has lasted
)

var cueNames = fields.Enum[Cue]{
	"manual", "automatic", "button_down", "button_up", "button_toggle", "button_held", "double_press", "long_press",
}

// String returns the name used in files.
func (c Cue) String() string { return cueNames.Name(c) }

// MarshalText returns the name used in files.
func (c Cue) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads the name used in files.
func (c *Cue) UnmarshalText(name []byte) error { return cueNames.Parse(c, name) }

// Memory, embedded in an ability, gives each character an S of its own, which
// starts at zero. The world stores, hashes, rolls back and sends it. S holds
// only bool, sized numbers, and arrays and structs of those, in at most [MaxMemory] bytes.
//
// A field is stored under its name in snake_case, or the one in its `key` tag. A saved game
// with a field that S no longer has is refused, unless a tag on any field says what became of it:
//
//	Charge float64 `key:"charge" renamed:"power=charge" dropped:"heat"`
type Memory[S any] struct{ word int }

// State returns the character's S. The pointer is good until the calling method returns.
func (m *Memory[S]) State(c *Character) *S { return m.in(c.memory()) }

func (m *Memory[S]) in(memory []uint64) *S   { return (*S)(unsafe.Pointer(&memory[m.word])) }
func (m *Memory[S]) stateType() reflect.Type { return reflect.TypeFor[S]() }
func (m *Memory[S]) placeAt(word int)        { m.word = word }

// ReadMemory returns a copy of what a character's ability remembers, say to draw
// a cooldown. It fails unless an ability of that name has a Memory[S].
func ReadMemory[S any](w *World, id ID, name string) (state S, ok bool) {
	i, ok := w.index(id)
	if !ok {
		return state, false
	}
	m := &w.members[i]
	if index := m.def.abilityIndex(name); index >= 0 {
		if a, ok := m.def.base.abilities[index].self.(interface{ in([]uint64) *S }); ok {
			return *a.in(m.memoryIn(w.memory)), true
		}
	}
	return state, false
}

// remembering is an ability that embeds a Memory.
type remembering interface {
	stateType() reflect.Type
	placeAt(word int)
}

// Validator refuses bad settings when a definition is checked. A tag such as
// `range:"0 90"` on a field does the same for a number.
type Validator interface{ Validate() error }

// StartGate decides whether its ability can start now.
type StartGate interface{ CanStart(c *Character) bool }

// StopGate decides whether its ability can stop now. It is not asked when the
// ability is disabled, interrupted or outranked.
type StopGate interface{ CanStop(c *Character) bool }

// Vetoer can keep any other ability from starting while its own is active.
type Vetoer interface {
	Vetoes(c *Character, other Ability) bool
}

// Starter hears that its ability has started.
type Starter interface{ Started(c *Character) }

// Stopper hears that its ability has stopped.
type Stopper interface{ Stopped(c *Character) }

// Updater runs once a tick, after abilities have started and stopped.
type Updater interface{ Update(c *Character) }

// GravityAdjuster changes the gravity that the character feels, and so its up.
type GravityAdjuster interface {
	AdjustGravity(c *Character, gravity geom.Vec3) geom.Vec3
}

// LookAdjuster changes the look that the input asks for. The view is not told;
// to turn it too, use [Character.ForceLook].
type LookAdjuster interface {
	AdjustLook(c *Character, look rotator.Rotator) rotator.Rotator
}

// FacingAdjuster changes the way that the character wants to face.
type FacingAdjuster interface{ AdjustFacing(c *Character, f *Facing) }

// FacingConstraint limits the way that the body faces, but not the way that the
// character wants to, so small turns still add up. It runs in list order with
// the adjusters, and again after turn events.
type FacingConstraint interface{ ConstrainFacing(c *Character, f *Facing) }

// MotionAdjuster changes how the character wants to move.
type MotionAdjuster interface{ AdjustMotion(c *Character, m *Motion) }

// Confiner limits where the character can be in this tick, with [Character.Fence].
type Confiner interface{ Confine(c *Character) }

// Toucher hears what the character has pressed against or stands on, after each move that
// has any. Unlike the other phases it is called while the ability is not active, so can start it.
type Toucher interface {
	Touched(c *Character, contacts []Contact)
}

// TeleportHearer hears that the character is about to be teleported. A move that must not go on afterwards stops here.
type TeleportHearer interface{ Teleporting(c *Character) }

// Find returns the first ability of type A in a definition:
//
//	dash, ok := amble.Find[*ability.Dash](&def)
func Find[A Ability](def *CharacterDef) (found A, ok bool) {
	for _, a := range def.allAbilities() {
		if found, ok = a.(A); ok {
			break
		}
	}
	return found, ok
}

// The places of the built-in abilities in every definition.
const (
	jumpIndex = iota
	crouchIndex
	runIndex
	builtInCount
)

func (d *CharacterDef) allAbilities() []Ability {
	return append([]Ability{&d.Jump, &d.Crouch, &d.Run}, d.Abilities...)
}
