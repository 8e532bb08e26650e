package amble

import (
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/amble/amble/geom"
	"github.com/amble/amble/internal/fields"
	"github.com/amble/amble/internal/motor"
	"github.com/amble/amble/internal/space"
	"github.com/amble/amble/level"
)

// abilitySet has bit i for a definition's ability i.
type abilitySet uint32

func (s abilitySet) has(i int) bool { return s&(1<<(i&31)) != 0 }
func (s abilitySet) first() int     { return bits.TrailingZeros32(uint32(s)) }
func (s abilitySet) last() int      { return bits.Len32(uint32(s)) - 1 }

// rules are a definition with one set of presets applied, in the form that the tick reads.
type rules struct {
	CharacterDef
	motor, ghost              motor.Config
	freezeX, freezeY, freezeZ bool
	minPitch, maxPitch        int32      // in rotator units
	kind                      space.Kind // of its capsule

	abilities []linkedAbility
	enabled   abilitySet
	exclusive abilitySet // not concurrent
	eager     abilitySet // enabled, and start without a button
	watched   abilitySet // may stop without a button

	// Which abilities take part in each phase. A phase that has none costs one test.
	vetoers, updaters, gravityAdjusters, lookAdjusters             abilitySet
	facingAdjusters, facingConstraints, motionAdjusters, confiners abilitySet
	touchers, teleportHearers                                      abilitySet
}

// linkedAbility is an ability with the names in its Lifecycle looked up.
type linkedAbility struct {
	*Lifecycle
	self               Ability
	blocks, interrupts abilitySet
	holds              presetSet
	buffer             float64 // seconds for which a refused press is tried again
	restarts           bool    // whether it can start while it is active

	// Self, or nil where it lacks the method. A type assertion in the tick could allocate.
	startGate        StartGate
	stopGate         StopGate
	vetoer           Vetoer
	starter          Starter
	stopper          Stopper
	updater          Updater
	gravityAdjuster  GravityAdjuster
	lookAdjuster     LookAdjuster
	facingAdjuster   FacingAdjuster
	facingConstraint FacingConstraint
	motionAdjuster   MotionAdjuster
	confiner         Confiner
	toucher          Toucher
	teleportHearer   TeleportHearer
}

func (d *definition) newRules(active presetSet) (*rules, error) {
	def, err := d.withPresets(active)
	if err == nil {
		err = def.check()
	}
	if err != nil {
		return nil, err
	}
	_, minGroundDot := geom.SinCosDegrees(def.MaxSlope)
	r := &rules{
		CharacterDef: def,
		motor: motor.Config{
			Radius: def.Radius, StepHeight: def.StepHeight, SnapDistance: def.SnapDistance,
			MinGroundDot: minGroundDot, IgnoreLayers: def.IgnoreLayers,
		},
		freezeX:  slices.Contains(def.Look.Freeze, AxisX),
		freezeY:  slices.Contains(def.Look.Freeze, AxisY),
		freezeZ:  slices.Contains(def.Look.Freeze, AxisZ),
		minPitch: int32(math.Round(def.Look.MinPitch / degreesPerUnit)),
		maxPitch: int32(math.Round(def.Look.MaxPitch / degreesPerUnit)),
		kind:     capsuleKind(&def),
	}
	for _, a := range r.allAbilities() {
		if err := r.link(d, a); err != nil {
			return nil, fields.Under(abilityPath(a), err)
		}
	}
	r.motor.KeepTouches = def.Mass > 0 || r.touchers != 0
	r.ghost = motor.Config{Radius: def.Radius, IgnoreLayers: ^level.Layers(0)}
	jump := &r.abilities[jumpIndex]
	jump.buffer, jump.restarts = def.JumpBuffer, true
	return r, nil
}

func (r *rules) link(d *definition, a Ability) (err error) {
	linked := linkedAbility{Lifecycle: a.lifecycle(), self: a}
	if linked.blocks, err = d.abilitiesNamed(linked.Blocks...); err != nil {
		return fields.Under("blocks", err)
	}
	if linked.interrupts, err = d.abilitiesNamed(linked.Interrupts...); err != nil {
		return fields.Under("interrupts", err)
	}
	if linked.Preset != "" {
		if linked.holds, err = d.presetNamed(linked.Preset); err != nil {
			return fields.Under(presetsKey, err)
		}
	}
	if err := d.checkAbility(a); err != nil {
		return err
	}
	linked.findPhases()
	r.enlist(&linked)
	r.abilities = append(r.abilities, linked)
	return nil
}

func (d *definition) checkAbility(a Ability) error {
	l := a.lifecycle()
	if original := d.source.allAbilities()[l.index].lifecycle(); l.Name != original.Name || l.Preset != original.Preset {
		return errors.New("a preset cannot change the name of an ability, or the preset that it holds")
	}
	if l.Button == 0 && (l.Start > CueAutomatic || l.Stop > CueAutomatic) {
		return fields.Fault("button", "is not set, but the ability starts or stops by one")
	}
	if v, ok := a.(Validator); ok {
		return v.Validate()
	}
	return nil
}

func (a *linkedAbility) findPhases() {
	a.startGate, _ = a.self.(StartGate)
	a.stopGate, _ = a.self.(StopGate)
	a.vetoer, _ = a.self.(Vetoer)
	a.starter, _ = a.self.(Starter)
	a.stopper, _ = a.self.(Stopper)
	a.updater, _ = a.self.(Updater)
	a.gravityAdjuster, _ = a.self.(GravityAdjuster)
	a.lookAdjuster, _ = a.self.(LookAdjuster)
	a.facingAdjuster, _ = a.self.(FacingAdjuster)
	a.facingConstraint, _ = a.self.(FacingConstraint)
	a.motionAdjuster, _ = a.self.(MotionAdjuster)
	a.confiner, _ = a.self.(Confiner)
	a.toucher, _ = a.self.(Toucher)
	a.teleportHearer, _ = a.self.(TeleportHearer)
}

func (r *rules) enlist(a *linkedAbility) {
	add := func(set *abilitySet, belongs bool) {
		if belongs {
			*set |= 1 << a.index
		}
	}
	add(&r.enabled, a.Enabled)
	add(&r.exclusive, !a.Concurrent)
	add(&r.eager, a.Enabled && a.Start == CueAutomatic)
	add(&r.watched, !a.Enabled || a.Stop == CueAutomatic || a.Duration > 0)
	add(&r.vetoers, a.vetoer != nil || a.blocks != 0)
	add(&r.updaters, a.updater != nil)
	add(&r.gravityAdjusters, a.gravityAdjuster != nil)
	add(&r.lookAdjusters, a.lookAdjuster != nil)
	add(&r.facingAdjusters, a.facingAdjuster != nil)
	add(&r.facingConstraints, a.facingConstraint != nil)
	add(&r.motionAdjusters, a.motionAdjuster != nil)
	add(&r.confiners, a.confiner != nil)
	add(&r.touchers, a.Enabled && a.toucher != nil)
	add(&r.teleportHearers, a.teleportHearer != nil)
}
