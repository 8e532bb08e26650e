package amble

import (
	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
)

// Character is a character in the middle of its tick, as an [Ability] sees it.
// It is good only until the method that was given it returns.
//
// Read its State freely, but change it through the methods here and the
// arguments of a phase: those respect collision.
type Character struct {
	*State
	world  *World
	member *member
	rules  *rules
	input  *Input
	tick   Tick // the one being made
	dt     float64

	// Scratch for one character's tick.
	gravity geom.Vec3
	ridden  geom.Vec3 // how far platforms have moved it
	anchor  geom.Vec3 // where it was once they had
	// The part of ridden that is the velocity in Carried, so must not be flown as well.
	carriedAlready      geom.Vec3
	shove               geom.Vec3 // out of other characters
	fallSpeed           float64   // before the motor's last move
	placing             bool
	stepLeft, slideLeft float64 // metres that Limits still allow
	facing              Facing
	motion              Motion
	bounds              []motor.Fence // from abilities
	seen                presence      // as the triggers last saw it
	refusals            [MaxInputEvents]locomotion.Refusal

	// Scratch for one thread.
	motor    motor.Motor
	near     []int32
	hits     []level.Hit
	events   []Event
	outcomes []Outcome
}

// bind makes c the world's character number i.
func (c *Character) bind(i int) {
	w := c.world
	c.State, c.member, c.input, c.motor.Cache = &w.states[i], &w.members[i], &idleInput, w.caches[i]
	c.rules = c.member.def.rulesFor(c.State)
	c.bounds, c.anchor = c.bounds[:0], c.Position
	c.ridden, c.carriedAlready = geom.Vec3{}, geom.Vec3{}
	if len(w.triggers) > 0 {
		c.seen = c.presence()
	}
}

// idleInput stands in for input that was not given. Nothing writes to it.
var idleInput Input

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

// Emit reports an [EventCustom] to the game.
func (c *Character) Emit(name string, value float64) {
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
	return c.scene(filter).cast(shape, travel, c.narrow(filter))
}

// Overlap is [World.Overlap] with the exceptions of [Character.Cast].
func (c *Character) Overlap(hits []level.Hit, shape level.Shape, filter level.Filter) []level.Hit {
	return c.scene(filter).overlap(hits, shape, c.narrow(filter))
}

func (c *Character) narrow(filter level.Filter) level.Filter {
	filter.IgnoreLayers |= c.rules.IgnoreLayers
	return filter
}

func (c *Character) scene(filter level.Filter) scene {
	if filter.Characters {
		c.world.census()
	}
	return scene{c.world, c.ID, &c.near}
}
