package amble

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/level"
)

// Character is a character in the middle of its tick, as an [Ability] sees it.
// It is good only until the method that was given it returns.
//
// Read its State freely, but change it through the methods here and the
// arguments of a phase: those respect collision.
type Character struct {
	*State
	*worker
	slot   int // in the world's lists
	member *member
	rules  *rules
	input  *Input
	scratch
}

func (c *Character) memory() []uint64 { return c.member.memoryIn(c.world.memory) }

func (c *Character) report(e Event) {
	e.Tick, e.Character = c.tick, c.ID
	c.events = append(c.events, e)
}

// Def returns the character's settings with its active presets applied. Do not change them.
func (c *Character) Def() *CharacterDef { return &c.rules.CharacterDef }

// Input returns this tick's input, rounded. Do not change it.
func (c *Character) Input() *Input { return c.input }

// Tick returns the tick that is being made.
func (c *Character) Tick() Tick { return c.tick }

// TickLength returns the seconds that a tick lasts.
func (c *Character) TickLength() float64 { return c.dt }

// Since returns the seconds from an earlier tick to this one.
func (c *Character) Since(earlier Tick) float64 {
	return float64(c.tick-earlier) / c.world.settings.Rate
}

// Elapsed returns the seconds since one of the character's abilities last started or stopped.
func (c *Character) Elapsed(a Ability) float64 {
	return c.Since(c.timers(a.lifecycle().index).changed)
}

// Emit reports an [EventCustom] to the game. NaN, whose bits differ between platforms, becomes 0.
func (c *Character) Emit(name string, value float64) {
	if math.IsNaN(value) {
		value = 0
	}
	c.report(Event{Kind: EventCustom, Name: name, Value: value})
}

// AbilityActive reports whether the character has an active ability of that name.
func (c *Character) AbilityActive(name string) bool {
	i := c.member.def.abilityIndex(name)
	return i >= 0 && c.active.has(i)
}

// StartAbility tries to start an ability, and reports whether it did.
func (c *Character) StartAbility(name string) bool {
	i := c.member.def.abilityIndex(name)
	return i >= 0 && c.start(i)
}

// StopAbility tries to stop an ability, and reports whether it is now inactive.
// One that its [StopGate] holds back stops on the first tick that it can.
func (c *Character) StopAbility(name string) bool {
	i := c.member.def.abilityIndex(name)
	return i < 0 || c.askToStop(i)
}

// Capsule returns the character's shape where it stands now.
func (c *Character) Capsule() level.Shape {
	return level.Capsule(c.Position, c.Up, c.rules.Radius, c.Height)
}

// Fits reports whether there is room here for the character at a height.
func (c *Character) Fits(height float64) bool { return c.loadMotor().Fits(height) }

// Cast is [World.Cast] with other characters as they were at the start of the
// tick. It passes through this character and the layers that it ignores.
func (c *Character) Cast(shape level.Shape, travel geom.Vec3, filter level.Filter) (level.Hit, bool) {
	return c.ask(filter).cast(shape, travel)
}

// Overlap is [World.Overlap] with the exceptions of [Character.Cast].
func (c *Character) Overlap(hits []level.Hit, shape level.Shape, filter level.Filter) []level.Hit {
	return c.ask(filter).overlap(hits, shape)
}

func (c *Character) ask(filter level.Filter) query {
	filter.IgnoreLayers |= c.rules.IgnoreLayers
	return c.query(filter, c.ID)
}
