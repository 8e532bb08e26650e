package amble

import (
	"unsafe"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/memory"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
	"github.com/amble/amble/locomotion"
)

// scratch is what lasts for one character's tick. It starts empty.
type scratch struct {
	// Whether a phase may have work.
	mayRide, mayTurnUp bool

	gravity geom.Vec3
	facing  Facing
	motion  Motion

	ridden    geom.Vec3   // how far platforms have moved the character
	anchor    geom.Vec3   // where it was once they had
	owed      geom.Vec3   // to its own move: a conveyor's, less what a push has made for it
	surface   *SurfaceDef // that it has stood on in this tick, if that has rules
	shove     geom.Vec3   // out of other characters
	fallSpeed float64     // before the motor's last move
	placing   bool        // see quietly
	probing   bool        // it is a Probe, which meets no character
	arrived   bool        // by a teleport

	heldLow             bool     // see isHeldLow
	seen                presence // as the triggers last saw it
	stepLeft, slideLeft float64  // metres that Limits still allow
	refusals            [MaxInputEvents]locomotion.Refusal
}

// worker is what belongs to one thread: the motor, and lists that it reuses for every character.
type worker struct {
	world *World
	tick  Tick    // the one being made
	dt    float64 // seconds

	hasFields, hasTriggers, hasRides bool // in the world

	sinceMove    int // characters stepped since the last that went anywhere
	character    Character
	motor        motor.Motor
	fences       []motor.Fence // from the character's abilities
	headVelocity geom.Vec3     // of the head that the character was last put on
	hits         []level.Hit
	neighbors    []neighbor
	places       []Place
	probe        *Probe // for abilities; made on first use

	claimer
	reports
}

func newWorker(w *World) *worker {
	k := &worker{world: w, dt: 1 / w.settings.Rate, neighbors: make([]neighbor, 0, maxNeighbors)}
	k.motor.Seconds = k.dt
	k.character.worker, k.motor.Level, k.motor.Movers = k, w.level, &w.scenery.movers
	return k
}

// prepare brings the worker up to date with the world.
func (k *worker) prepare() {
	k.hasFields, k.hasTriggers = k.world.scenery.has(gravityFieldKind), k.world.scenery.has(triggerKind)
	k.hasRides = k.world.space.Has(space.Platforms) || len(k.world.scenery.surfaces) > 0
	k.tick, k.motor.KeepCorners = k.world.tick+1, k.hasTriggers
	k.motor.Traits, k.motor.Touches = k.world.scenery.traits, k.motor.Touches[:0]
	k.motor.WatchesVolumes = k.world.scenery.hasOtherVolumes()
	k.claiming = k.world.scenery.has(pickupKind)
}

// bind returns character i with empty scratch and no input. The worker has one at a time.
func (k *worker) bind(i int) *Character {
	w, c := k.world, &k.character
	s, m, own := &w.states[i], &w.members[i], w.caches[i]
	r := m.def.rulesFor(s)
	c.scratch = scratch{}
	c.slot, c.State, c.member, c.rules, c.input = i, s, m, r, &idleInput
	k.motor.Cache, k.motor.Watch = own.parts()
	k.fences = k.fences[:0]
	k.motor.Wanted = geom.Vec3{}
	c.anchor = s.Position
	c.gravity = w.settings.Gravity
	c.mayRide = k.hasRides || s.isUnsettled()
	c.mayTurnUp = k.hasFields || s.active&r.gravityAdjusters != 0 || s.Up != w.up
	if k.hasTriggers {
		c.describe(&c.seen)
		w.clearances[i].prefetch()
	}
	return c
}

// stepAll steps the characters from first up to end.
func (k *worker) stepAll(first, end int) {
	w := k.world
	for i := first; i < end; i++ {
		if memory.CanPrefetch && i+lookAhead < len(w.states) {
			k.prefetch(i)
		}
		c, slot := k.bind(i), &w.inputs[i]
		if slot.given {
			c.input, slot.given = &slot.Input, false
			if c.rules.Frozen {
				slot.freeze()
			}
		}
		c.step(&slot.bearing)
	}
}

// lookAhead is how many characters a worker fetches ahead.
const lookAhead = 3

func (k *worker) prefetch(i int) {
	w := k.world
	memory.Prefetch(unsafe.Pointer(&w.states[i+1]), unsafe.Pointer(&w.inputs[i+1]))
	const still = 4 // characters in a row; among such, triangles would be fetched for nothing
	if k.sinceMove++; k.sinceMove <= still {
		caches := (*[lookAhead + 1]*cache)(w.caches[i:])
		own, _ := caches[0].parts()
		second, _ := caches[1].parts()
		third, _ := caches[2].parts()
		last, _ := caches[3].parts()
		k.motor.Prefetch(own, second, third, last)
	}
}
