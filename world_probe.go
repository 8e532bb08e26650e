package amble

import (
	"math"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/space"
)

// Probe tries moves by the rules of the tick, and changes nothing in its world. It meets the level
// and the platforms where they are now, as if they stood still, and has no abilities. It passes
// through characters and triggers.
//
// Its State is where it has got to. Copy that to come back later, and set Position and Velocity freely.
// Any number of probes may work at once, each on one goroutine, while their world neither steps nor takes a command.
type Probe struct {
	State

	worker    *worker
	triangles motor.Cache
	near      space.Watch
}

// NewProbe returns a probe with a definition's body, in the air at the origin.
func (w *World) NewProbe(def CharacterDef) (*Probe, error) {
	encoded, err := def.MarshalBinary()
	if err != nil {
		return nil, err
	}
	d, err := compile(encoded)
	if err != nil {
		return nil, err
	}
	p := newProbe(w)
	p.State, p.worker.character.rules = State{Up: w.up, Height: d.base.Height}, d.base
	return p, nil
}

// Probe returns a probe that starts as the character is now. It is good until the next call, or until the ability's method returns.
func (c *Character) Probe() *Probe {
	if c.probe == nil {
		c.probe = newProbe(c.world)
	}
	c.probe.State, c.probe.worker.character.rules = *c.State, c.rules
	if c.Support >= SupportSeat {
		c.probe.character().leaveGround()
	}
	return c.probe
}

func newProbe(w *World) *Probe {
	p := &Probe{worker: newWorker(w)}
	p.worker.character.State, p.worker.character.input = &p.State, &idleInput
	p.worker.motor.Economize()
	p.worker.motor.Cache, p.worker.motor.Watch = &p.triangles, &p.near
	return p
}

// character returns the probe as the rules of the tick take it.
func (p *Probe) character() *Character {
	k := p.worker
	k.motor.Traits, k.motor.Touches, k.events = k.world.scenery.traits, k.motor.Touches[:0], k.events[:0]
	k.character.scratch, k.motor.Wanted = scratch{probing: true}, geom.Vec3{}
	return &k.character
}

// Place puts the probe at rest with its feet at a point, and finds its ground. It is nudged clear
// of what it overlaps, but never through anything, and reports whether that has freed it.
func (p *Probe) Place(feet geom.Vec3) (free bool) {
	c := p.character()
	c.Position, c.Velocity, c.Carried, c.crushed, c.placing = feet, geom.Vec3{}, geom.Vec3{}, false, true
	c.leaveGround()
	free = feet.Len() <= 2*maxCoordinate && c.loadMotor().Refit()
	if free {
		c.storeMotor()
	}
	return free
}

// Fits reports whether the capsule is clear of everything where it is.
func (p *Probe) Fits() bool { return p.Position.IsFinite() && p.character().Fits(p.Height) }

// Move takes the probe through a displacement. On the ground it walks, over steps and
// slopes. Otherwise it flies in a straight line, slides along what it meets, and may land.
func (p *Probe) Move(displacement geom.Vec3) {
	c := p.character()
	m := c.loadMotor()
	m.Carried, m.Seconds = geom.Vec3{}, math.Inf(1) // so nothing moves, and no floor draws away from a landing
	m.Move(displacement)
	c.Velocity, m.Seconds = m.Velocity, c.dt
	c.storeMotor()
}

// Push slides the probe by a displacement in any direction, with no stepping.
func (p *Probe) Push(displacement geom.Vec3) {
	c := p.character()
	c.loadMotor().Push(displacement)
	c.storeMotor()
}

// Jump starts a jump of full height, wherever the probe is.
func (p *Probe) Jump() {
	c := p.character()
	if c.Grounded {
		c.feelSurface()
	}
	c.takeOff()
}

// Step is one tick of walking or falling toward a velocity, with the definition's acceleration, the surface and the gravity there.
func (p *Probe) Step(wanted geom.Vec3) {
	c := p.character()
	c.motion = Motion{Acceleration: c.rules.AirAcceleration, Gravity: c.gravityAt(c.Position.AddScaled(c.Up, c.pivotHeight()))}
	if !c.Grounded {
		c.owed = c.Carried.Scale(c.dt)
		c.fall(wanted)
		return
	}
	c.Carried, c.motion.Acceleration = c.feelSurface(), c.rules.Acceleration
	if c.owed = c.Carried.Scale(c.dt); c.surface != nil {
		wanted, c.motion.Acceleration = wanted.Scale(c.surface.Speed), c.surface.grip(c.motion.Acceleration)
	}
	c.walk(wanted)
}
